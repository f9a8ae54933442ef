// make steps: grades the file of each step as an answer, and prints its speed for the manifest.
#include "commands.h"

#include "base/error.h"
#include "base/progress.h"
#include "grade/climb.h"
#include "report/terminal.h"
#include "report/wording.h"

#include <stdio.h>

// An early step may well lack the idea that the points for speed need.
static bool has_a_fault(const Result *result) {
    FOR_EACH(warning, result->warnings) {
        if (!same_text(warning->kind, "idea")) {
            return true;
        }
    }
    return result->status != PASSED && result->status != SLOW;
}

static bool print_step(const Result *result, const Stair *stair, size_t number) {
    const bool is_right = !has_a_fault(result);
    const double speed = speed_over_reference(result);
    printf("%s - %s, step %zu: %s, %g points%s\n", is_right ? "ok" : "not ok", result->name, number,
           status_name(result->status), result->points,
           speed > 0
               ? text(", %s = %.3g (the manifest has %g)", result->speed ? "speed" : "forecast",
                      speed, speed_of_stair(stair, result))
               : "");
    if (!is_right) {
        List lines = split(result->message, "\n");
        list_extend(&lines, warnings_on(result));
        printf("    %s\n", list_join(lines, "\n    "));
    }
    return is_right;
}

int command_steps(const Settings *settings) {
    const Book book = read_book(setting(settings, "BOOK"));
    const Selection selection = chosen_exercises(settings, &book);
    const Options options = chosen_options(settings, &book);
    Requests requests = {0};
    FOR_VALUES(exercise, selection) {
        FOR_EACH(stair, exercise->stairs) {
            array_add(&requests, (Request){exercise, read_source(stair->file), options, NULL});
        }
    }
    if (requests.count == 0) {
        die("None of these exercises is divided into steps.");
    }
    const Grader grader = chosen_grader(settings);
    const Result *result = grade_requests(&grader, requests).items;
    progress_clear();
    bool all = true;
    FOR_VALUES(exercise, selection) {
        for (size_t i = 0; i < exercise->stairs.count; i++) {
            all = print_step(result++, &exercise->stairs.items[i], i + 1) && all;
        }
    }
    return all ? 0 : EXIT_NOT_PASSED;
}
