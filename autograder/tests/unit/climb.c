#include "grade/climb.h"

#include <criterion/criterion.h>

static Stair STAIRS[] = {{"first", .speed = 0.2, .forecast = 0.1},
                         {"second", .speed = 0.9, .forecast = 0.3},
                         {"saves only memory", .speed = 0.89, .forecast = 0.5},
                         {"last", .speed = 1, .forecast = 1}};
static const Exercise CHALLENGE = {.stairs = {STAIRS, 4, 4}};

static const Climb *measured_at(double speed) {
    return climb_of(&CHALLENGE,
                    &(Result){.speed = &(Speed){.speedup = 10 * speed, .reference_speedup = 10}});
}

Test(climb, a_step_counts_from_a_little_below_its_speed) {
    cr_expect_eq(measured_at(0.16)->reached, 0);
    cr_expect_null(measured_at(0.16)->title);
    cr_expect_eq(measured_at(0.18)->reached, 1);
    cr_expect_eq(measured_at(0.75)->reached, 1);
    cr_expect_str_eq(measured_at(0.75)->next, "second");
}

Test(climb, steps_of_one_speed_are_reached_together) {
    cr_expect_eq(measured_at(0.78)->reached, 3);
}

Test(climb, a_small_step_counts_from_half_way) {
    cr_expect_eq(measured_at(0.94)->reached, 3);
    cr_expect_eq(measured_at(0.96)->reached, 4);
    cr_expect_null(measured_at(5)->next);
}

Test(climb, a_forecast_serves_unless_it_is_blind) {
    Forecast forecast = {.basis = BASIS_SAMPLED, .share = 0.3};
    cr_expect_eq(climb_of(&CHALLENGE, &(Result){.forecast = &forecast})->reached, 2);
    forecast.basis = BASIS_BLIND;
    cr_expect_null(climb_of(&CHALLENGE, &(Result){.forecast = &forecast}));
    cr_expect_null(climb_of(&(Exercise){0},
                            &(Result){.speed = &(Speed){.speedup = 1, .reference_speedup = 1}}));
}
