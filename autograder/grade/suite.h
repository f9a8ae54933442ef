// Running one stage's Criterion tests on a built answer, and what their run amounts to.
//
//     const SuiteRun run = run_suite(grading, &suite);
//     take_remarks(&grading->remarks, &run);
#ifndef GRADE_SUITE_H
#define GRADE_SUITE_H

#include "grading.h"
#include "protocol/job.h"

typedef struct {
    // With its stage, and what the fast stage needs. run_suite fills in the rest. If it has `test`
    // or `cases`, they take the place of the stage's tests and of the manifest's lines.
    TestJob job;
    BuildKind build;
    List wrapper; // a checker's command, which the test program follows
    List environment;
    double seconds;             // for each test
    double seconds_with_resets; // if not 0, for an answer that is seen to call cudaDeviceReset
} Suite;

// Of one test, or of a stage's tests together.
typedef struct {
    KitRecords kit;
    CheckerRecords checker;
    const char *output;
    size_t tests;
    // The rest are of the last test that was run.
    const char *test;
    Verdict verdict;
    Outcome outcome;
    bool started; // it got as far as loading the answer
    bool shared_the_gpu;
    double seconds;    // its limit
    const char *token; // the kit prints it on a line before each call of the answer
    int disk_error;    // not 0 if the disk was full, so that records may be missing
} SuiteRun;

// Runs the stage's tests, or the one that the job names. Stops at the first that does not pass.
SuiteRun run_suite(Grading *grading, const Suite *suite);

// For a caller that starts the suite's one test, `job.test`, itself.
typedef struct {
    TestJob job;
    Command command;
    const char *reports; // the file of the checkers' records
} PreparedTest;
PreparedTest prepare_test(const Grading *grading, const Suite *suite);

// How a checker runs the safe or the scale stage, and what it found in a run (checkers.c).
Suite suite_of_checker(const Grading *grading, Checker checker, double seconds);
Findings findings_of_checker(const Grading *grading, Checker checker, const SuiteRun *run);

// The warnings of the kit and the checkers, and the kit's word on the exercise's idea.
void take_remarks(Remarks *remarks, const SuiteRun *run);

// Only the kit's record of completion makes a test a pass: Criterion counts exit(0) as one, and its
// exit status is 0 when no test ran.
Verdict test_verdict(const SuiteRun *run, uint32_t seed, size_t cases_before);

// Whether it did not start, as when Criterion has left a socket behind, or failed in a way that
// someone else's endless kernel or hoard of GPU memory could cause.
bool may_have_been_disturbed(const SuiteRun *test);

#endif
