// The steps of grading one answer, for the driver and for each other. A Grading is passed to each.
//
//     check_answer      check.c: build_stage, the correct stage, safety_stage, details.c
//     time_answer       timing.c, if it awaits timing
//     profile_answer    profile.c, if that was asked for
#ifndef GRADE_GRADING_H
#define GRADE_GRADING_H

#include "compile/answer.h"
#include "driver.h"
#include "verdict.h"

// What the stages note about an answer beside their verdicts.
typedef struct {
    Findings warnings;
    const char *lacks_idea; // how it shows that the exercise's idea is not at work; or NULL
    List checked_by, not_checked;
    bool skipped_a_check; // that another try might get to the end of
    bool lacks_nvcc;      // it is installed and does not work, which a second try does not mend
    bool disturbed;       // a test did not start, or failed as it would beside a greedy neighbour
} Remarks;

typedef struct {
    const Grader *grader;
    size_t request; // its place among the driver's
    const Machine *machine;
    const Target *target;
    const Exercise *exercise;
    Answer answer;
    Options options;
    size_t cores;   // how many processes this one answer may keep busy
    bool alone;     // its tests wait until they have the GPU to themselves
    double started; // by the system's clock, before any of it was built
    Remarks remarks;
} Grading;

// Tells the driver's caller something about this answer.
static inline void announce(const Grading *grading, Event event) {
    event.request = (long)grading->request;
    event.exercise = grading->exercise->name;
    if (grading->grader->on_event) {
        grading->grader->on_event(&event, grading->grader->context);
    }
}

// Fills in all but its speed. Any number of answers may be checked at once.
void check_answer(Grading *grading, Result *result);

// Builds what decides the stage's verdict and, where there are cores to spare, the rest as well.
Verdict build_stage(Grading *grading);
// Each kind is built once: the answer's folder remembers it, across processes and tries.
Build build_of(const Grading *grading, BuildKind kind);
// The headers that any of the builds read, or none if they are not known.
List inputs_of(const Grading *grading);

// What follows a correct answer: every checker of its target that can run it here.
Verdict safety_stage(Grading *grading);
// For an answer that is already wrong: what the quick checkers find, which often is the cause.
Findings findings_for_diagnosis(Grading *grading);

// What the course gives for a result that is unsafe, wrong or crashed (partial_credit.c).
void give_partial_credit(Grading *grading, Result *result);

// PASSED, the answer's failure, or NOT_RUN. The gap is then MACHINE_FAULT if the checker should
// have run and did not; any other gap means that this answer is beyond it, or this machine always
// is.
Verdict consult(Grading *grading, Checker checker, double seconds);
BuildKind checker_build(const Grading *grading, Checker checker);
const char *checker_name(Checker checker);

// Each kind is kept once for each line.
void add_warnings(Remarks *remarks, Findings warnings);
void add_warning(Remarks *remarks, Finding warning);

// Warns where a C answer holds a count in 32 bits that the contract allows to be larger.
void warn_of_narrow_counts(Grading *grading);

// The answer's pictures beside the expected ones; and the simulator's counters and advice.
void add_pictures(Grading *grading, Result *result);
void add_counters(Grading *grading, Result *result);

bool can_be_forecast(const Exercise *exercise);
// Whether the options ask for a forecast, and the exercise can have one.
bool wants_forecast(const Grading *grading);
void add_forecast(const Grading *grading, Result *result);

// Builds what the answer will be timed against. Call it while answers are still being checked:
// compiling is then done in parallel, and disturbs no timing.
void prepare_timing(const Grading *grading);
// Nothing else should be running.
void time_answer(Grading *grading, Result *result);

// The answer must be correct and safe, and timed if it can be.
void profile_answer(Grading *grading, Result *result);

// grade_requests, for a grader that has an executor.
Results grade_elsewhere(const Grader *grader, Requests requests);

// The newest kept result of this very answer, from any machine, or the mark that was measured for
// it if that says more. NULL if there is none.
const KeptResult *result_that_holds(const char *build, const Request *request);

// Taken before grading, so that it is of the tests as they were before any of them ran.
Origin origin_now(const Exercise *exercise);

// Adds the inputs of the answer's builds. NULL if they are unknown, or one was saved since that
// moment of the system's clock: a result without an origin never holds.
const Origin *with_headers(Origin origin, List headers, double since);

// For a result from another machine, whose compiler's headers and settings are not ours.
bool origin_holds_in_this_folder(const Result *result, const Exercise *exercise);

#endif
