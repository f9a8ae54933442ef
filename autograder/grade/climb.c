#include "climb.h"

#include "base/error.h"

#include <math.h>

// No two answers with one idea are equally fast. So a step counts from this part of its speed, or
// from half-way up from the step below if that is nearer.
static const double NEAR_ENOUGH = 0.85;
// A step that gains less than this cannot be told from the one below by its time.
static const double NOISE = 0.97;

double speed_over_reference(const Result *result) {
    if (result->speed) {
        return result->speed->speedup / result->speed->reference_speedup;
    }
    const Forecast *forecast = result->forecast;
    return forecast && forecast->basis != BASIS_BLIND ? forecast->share : 0;
}

double speed_of_stair(const Stair *stair, const Result *result) {
    return result->speed ? stair->speed : stair->forecast;
}

const Climb *climb_of(const Exercise *exercise, const Result *result) {
    const double speed = speed_over_reference(result);
    const Stair *stairs = exercise->stairs.items;
    const size_t count = exercise->stairs.count;
    if (count == 0 || speed_of_stair(&stairs[count - 1], result) == 0 || !(speed > 0)) {
        return NULL;
    }
    size_t reached = 0;
    double below = 0, needed = 0;
    for (; reached < count; reached++) {
        const double own = speed_of_stair(&stairs[reached], result);
        if (NOISE * own > below) {
            needed = fmax(NEAR_ENOUGH * own, (below + own) / 2);
            below = own;
        }
        if (speed < needed) {
            break;
        }
    }
    Climb *climb = allocate(1, sizeof *climb);
    *climb = (Climb){(long)reached, (long)count, reached > 0 ? stairs[reached - 1].title : NULL,
                     reached < count ? stairs[reached].title : NULL};
    return climb;
}
