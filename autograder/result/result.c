#include "result.h"

#include <math.h>
#include <string.h>

const char *const GAP_NAMES[] = {"",
                                 "needs-gpu",
                                 "speed-off",
                                 "not-timed-yet",
                                 "not-graded-yet",
                                 "machine-busy",
                                 "too-little-gain",
                                 "machine-fault",
                                 "workbook-fault",
                                 NULL};
const char *const DOUBT_NAMES[] = {"", "shortage", "killed", "check-skipped", NULL};
static const char *const STEP_NAMES[] = {"none", "half", "full", "", NULL};

static const Layout SPEED =
    LAYOUT(Speed, {ENUM_FIELD(Speed, step, STEP_NAMES)}, {FIELD(Speed, baseline)},
           {FIELD(Speed, speedup)}, {FIELD(Speed, required)}, {FIELD(Speed, reference_speedup)},
           {FIELD(Speed, share)}, {FIELD(Speed, half_at)}, {FIELD(Speed, noise)},
           {FIELD(Speed, gave_up)}, {FIELD(Speed, too_slow_on), .nullable = true},
           {FIELD(Speed, over_serial)}, {FIELD(Speed, serial_on_a_slice)},
           {FIELD(Speed, bytes_per_s)}, {FIELD(Speed, flops_per_s)}, {FIELD(Speed, items_per_s)},
           {POINTER_FIELD(Speed, ceilings, CEILINGS)}, {ARRAY_FIELD(Speed, workloads, TIMING)});

static const Layout PROFILE = LAYOUT(Profile, {ARRAY_FIELD(Profile, workloads, TIMING)},
                                     {FIELD(Profile, nsight), .nullable = true});

static const Layout CLIMB =
    LAYOUT(Climb, {FIELD(Climb, reached)}, {FIELD(Climb, steps)},
           {FIELD(Climb, title), .nullable = true}, {FIELD(Climb, next), .nullable = true});

static const Layout ORIGIN =
    LAYOUT(Origin, {FIELD(Origin, tests)}, {FIELD(Origin, settings)}, {FIELD(Origin, inputs)});

const char *const OUTLOOK_NAMES[] = {"fast", "slow", "unsure", NULL};

const Layout FORECAST =
    LAYOUT(Forecast, {ENUM_FIELD(Forecast, verdict, OUTLOOK_NAMES)}, {FIELD(Forecast, card)},
           {FIELD(Forecast, card_is_checked)}, {ENUM_FIELD(Forecast, basis, BASIS_NAMES)},
           {FIELD(Forecast, share)}, {FIELD(Forecast, low)}, {FIELD(Forecast, high)},
           {FIELD(Forecast, required)}, {ENUM_FIELD(Forecast, limit, CAUSE_NAMES)},
           {FIELD(Forecast, line)}, {FIELD(Forecast, amount)}, {FIELD(Forecast, limited_on)},
           {ARRAY_FIELD(Forecast, workloads, WORKLOAD_FORECAST)});

const Layout RESULT = LAYOUT(
    Result, {FIELD(Result, name)}, {FIELD(Result, chapter)},
    {ENUM_FIELD(Result, status, STATUS_NAMES)}, {FIELD(Result, message)}, {FIELD(Result, points)},
    {FIELD(Result, max_points)}, {FIELD(Result, unmeasured_points)},
    {ENUM_FIELD(Result, gap, GAP_NAMES)}, {FIELD(Result, speed_not_measured), .nullable = true},
    {ENUM_FIELD(Result, doubt, DOUBT_NAMES)}, {FIELD(Result, cause), .nullable = true},
    {FIELD(Result, numbers), .nullable = true}, {FIELD(Result, output), .nullable = true},
    {ARRAY_FIELD(Result, findings, FINDING)}, {ARRAY_FIELD(Result, warnings, FINDING)},
    {POINTER_FIELD(Result, speed, SPEED)}, {FIELD(Result, correctness_points)},
    {FIELD(Result, bonus)}, {FIELD(Result, timed)}, {FIELD(Result, shows_bug)},
    {FIELD(Result, summary)}, {FIELD(Result, file)}, {FIELD(Result, sandbox)},
    {FIELD(Result, source_sha256), .nullable = true}, {FIELD(Result, seed)}, {FIELD(Result, flags)},
    {ARRAY_FIELD(Result, pictures, PICTURE_RECORD), .optional = true},
    {ARRAY_FIELD(Result, advice, TIP)}, {ARRAY_FIELD(Result, counters, LINE_COUNTERS)},
    {FIELD(Result, checked_by)}, {FIELD(Result, not_checked)},
    {POINTER_FIELD(Result, forecast, FORECAST), .optional = true},
    {POINTER_FIELD(Result, climb, CLIMB), .optional = true},
    {POINTER_FIELD(Result, profile, PROFILE), .optional = true},
    {POINTER_FIELD(Result, origin, ORIGIN), .optional = true},
    {FIELD(Result, kept), .optional = true}, {FIELD(Result, measured_on), .optional = true},
    {FIELD(Result, measured_at), .optional = true}, {FIELD(Result, submitted_as), .optional = true},
    {FIELD(Result, remote), .optional = true}, {FIELD(Result, title), .optional = true});

bool could_be_the_machines_fault(const Result *result) {
    return result->doubt != NO_DOUBT || result->status == NOT_RUN;
}

bool awaits_timing(const Result *result) {
    return result->status == PASSED && result->gap != ALL_MEASURED && result->gap != NEEDS_GPU &&
           result->gap != SPEED_OFF;
}

bool baseline_is_serial_c(const Speed *speed) {
    return same_text(speed->baseline, "serial C");
}

const char *placed_message(const Finding *finding) {
    return *finding->file && finding->line > 0
               ? text("%s:%ld: %s", finding->file, finding->line, finding->message)
               : finding->message;
}

double in_hundredths(double points) {
    return round(100 * points) / 100;
}

// Earlier releases gave some reasons only in these words. No other code reads a message.
static void take_reasons_from_message(Result *result) {
    static const char UNMEASURED[] = "Speed not measured: ";
    static const struct {
        const char *words;
        Gap gap;
    } REASONS[] = {{"needs a GPU", NEEDS_GPU},
                   {"measured: SPEED=off", SPEED_OFF},
                   {"Speed not measured yet", NOT_TIMED_YET},
                   {"measured: another program is using", MACHINE_BUSY},
                   {"measured: other programs are using", MACHINE_BUSY},
                   {"measured: the reference itself gains only", TOO_LITTLE_GAIN},
                   {"", MACHINE_FAULT}};
    for (size_t i = 0; result->unmeasured_points > 0 && result->gap == ALL_MEASURED; i++) {
        result->gap = strstr(result->message, REASONS[i].words) ? REASONS[i].gap : ALL_MEASURED;
    }
    const char *sentence = strstr(result->message, UNMEASURED);
    if (sentence && result->status == PASSED && !result->speed_not_measured) {
        const char *why = sentence + strlen(UNMEASURED);
        result->speed_not_measured = text("%.*s", (int)strlen(why) - ends_with(why, "."), why);
    }
    result->shows_bug = result->status == TODO && !same_text(result->message, "Not started.");
}

Result *result_from_json(const json_t *json) {
    Result *result = from_json(&RESULT, json);
    if (!json_object_get(json, "shows_bug")) { // the latest of the reasons to become a field
        take_reasons_from_message(result);
    }
    return result;
}

static const char *const KIND_NAMES[] = {"started",      "checked",      "checked-again",
                                         "finished",     "timing",       "queued",
                                         "machine-busy", "timing-again", NULL};

const Layout EVENT = LAYOUT(Event, {ENUM_FIELD(Event, kind, KIND_NAMES)}, {FIELD(Event, request)},
                            {FIELD(Event, exercise)}, {FIELD(Event, done)}, {FIELD(Event, total)},
                            {POINTER_FIELD(Event, result, RESULT), .optional = true});

const char *event_as_text(const Event *event) {
    json_t *json = to_json(&EVENT, event);
    json_object_del(json_object_get(json, "result"), "origin"); // it holds only on this machine
    return json_dumps(json, JSON_COMPACT);
}
