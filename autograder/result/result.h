// What became of one answer. Members have the names and meanings of docs/result-file.md.
//
// The driver (grade/driver.h) makes Results, result/file.h stores them, and report/ words them.
// Text in a Result is printable, and never NULL unless a comment says so.
#ifndef RESULT_RESULT_H
#define RESULT_RESULT_H

#include "protocol/records.h"

// Why some of an answer's points are neither won nor lost.
typedef enum {
    ALL_MEASURED,
    NEEDS_GPU, // for its speed, or for something that the simulator lacks
    SPEED_OFF,
    NOT_TIMED_YET,
    NOT_GRADED_YET, // only in make report, which grades nothing
    MACHINE_BUSY,
    TOO_LITTLE_GAIN, // even the reference is hardly faster than the baseline here
    MACHINE_FAULT,
    WORKBOOK_FAULT,
} Gap;

// Why another try might give another result through no fault of the answer. This rests on how
// processes ended and on the kit's records, never on what the student wrote or printed.
typedef enum {
    NO_DOUBT,
    SHORTAGE,      // it failed as it would if something else had taken the memory or the threads
    KILLED,        // from outside, as the kernel does when memory runs out
    CHECK_SKIPPED, // it passed, but a tool that is installed did not work
} Doubt;

// How much of the speed points an answer earns.
typedef enum { STEP_NONE, STEP_HALF, STEP_FULL, STEP_NOT_MEASURED } Step;

// Within this factor of the baseline, an answer is no faster than it.
static const double LEAST_SPEEDUP_FOR_HALF = 1.2;

typedef struct {
    Step step;
    const char *baseline;
    double speedup, required, reference_speedup, share, half_at, noise;
    bool gave_up;
    const char *too_slow_on; // a workload's label, or NULL
    double over_serial;      // 0 if there is no serial C
    bool serial_on_a_slice;
    double bytes_per_s, flops_per_s, items_per_s;
    const Ceilings *ceilings; // or NULL
    Timings workloads;
    bool is_close; // more rounds could change the step. It is not written down
} Speed;

typedef enum { OUTLOOK_FAST, OUTLOOK_SLOW, OUTLOOK_UNSURE } Outlook;

// What the speed would probably be on a card, worked out without one. It carries no points.
typedef struct {
    Outlook verdict;
    const char *card;
    bool card_is_checked;
    Basis basis;                       // if it is BASIS_BLIND, only `required` follows
    double share, low, high, required; // of the reference's speed
    Cause limit;                       // with its line and amount, as in a TimePart
    long line;
    double amount;
    const char *limited_on; // the label of the workload on which the answer does worst
    WorkloadForecasts workloads;
} Forecast;

// How far up a challenge's steps an answer's speed is, as measured or else by forecast.
typedef struct {
    long reached, steps;      // `reached` is 0 if the answer is slower than the first
    const char *title, *next; // of that step and of the one after it; each may be NULL
} Climb;

// What only `make profile` asks for.
typedef struct {
    Timings workloads;  // described, if the answer was not timed
    const char *nsight; // Nsight Compute's table, or why there is none; NULL off a GPU
} Profile;

// All but the answer's own file that went into a result, to tell whether it holds (grade/driver.h).
typedef struct {
    const char *tests, *settings; // digests
    List inputs;                  // as in compile/product.h
} Origin;

typedef struct {
    const char *name;
    long chapter;
    Status status;
    const char *message;
    double points, max_points, unmeasured_points, correctness_points;
    Gap gap;
    const char *speed_not_measured; // or NULL
    Doubt doubt;
    const char *cause, *numbers, *output; // each may be NULL
    Findings findings, warnings;
    const Speed *speed;       // NULL unless it was measured
    const Forecast *forecast; // or NULL
    const Climb *climb;       // or NULL

    bool bonus, timed;
    bool shows_bug; // it is TODO, but was graded to show what is wrong with the starter
    const char *summary, *file, *sandbox, *flags;
    const char *source_sha256; // NULL if the file could not be read
    uint32_t seed;
    List checked_by, not_checked;

    Counters counters;
    Advice advice; // the weightiest first
    Pictures pictures;

    // These are NULL or false in most results.
    const Profile *profile;
    const Origin *origin; // never in a result file
    bool kept;
    const char *measured_on, *measured_at;
    const char *remote;       // the machine or server that graded it, if that was not this one
    const char *submitted_as; // in a class
    const char *title;        // in the corpus
} Result;
typedef ARRAY_OF(Result) Results;

// It is in doubt, or was not run.
bool could_be_the_machines_fault(const Result *result);

// It passed, and its speed could be measured here, but has not been.
bool awaits_timing(const Result *result);

bool baseline_is_serial_c(const Speed *speed);

// "file:line: message", or the message alone if the place is not known.
const char *placed_message(const Finding *finding);

double in_hundredths(double points);

Result *result_from_json(const json_t *json); // also one that an earlier release wrote
extern const char *const GAP_NAMES[], *const DOUBT_NAMES[], *const OUTLOOK_NAMES[];
extern const Layout RESULT, FORECAST; // for one inside something that we wrote

// What the driver tells its caller while it grades. report/ words these.
typedef enum {
    EVENT_STARTED,       // on the `total` answers that need building; `exercise` is the first's
    EVENT_CHECKED,       // `done` of `total`. `result` is NULL if it will be checked again
    EVENT_CHECKED_AGAIN, // alone: `done` of the `total` that needed it, with its `result`
    EVENT_FINISHED,      // with its final `result`. Every request gets this

    // These come from a forked process, so they can be shown or written down, but not remembered.
    EVENT_TIMING,       // of number `done` of `total` begins
    EVENT_QUEUED,       // behind `total` other graders on this machine
    EVENT_MACHINE_BUSY, // other programs use the GPU or the processors; the timing waits
    EVENT_TIMING_AGAIN, // because the verdict is close
} EventKind;

typedef struct {
    EventKind kind;
    long request; // its place among the requests
    const char *exercise;
    long done, total;
    const Result *result; // or NULL
} Event;

// One line of JSON, without its line end (docs/requests.md).
const char *event_as_text(const Event *event);
extern const Layout EVENT; // to read one back

#endif
