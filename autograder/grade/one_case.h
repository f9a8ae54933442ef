// One case of an exercise, for a student to look into: make run, make debug and make trace.
//
//     OneCase one = open_one_case(&grader, &request, size);      builds, and chooses the case
//     const SuiteRun run = run_suite(&one.grading, &one.suite);  runs that case again
//
// In the test program, job.watching is true during that case alone (kit/watching.h).
#ifndef GRADE_ONE_CASE_H
#define GRADE_ONE_CASE_H

#include "suite.h"

typedef struct {
    Grading grading;
    Suite suite;       // its build is a checker's, if that checker found something
    const char *label; // "n = 33"
    Verdict verdict;   // UNSAFE, if findings are all that is wrong with it
} OneCase;

// `size` is a case in the manifest's notation, such as "6x7". If it is NULL, the case is the first
// of these that exists:
//   - the first case with a wrong result, if a checker has a finding there;
//   - the first small case in which a checker has a finding;
//   - the first case with a wrong result;
//   - the first case.
// Dies, saying why, if the answer does not build, `size` is no case, or nothing can be run.
OneCase open_one_case(const Grader *grader, const Request *request, const char *size);

// Another case of the same answer, which is not built again.
OneCase case_of_size(const OneCase *one, const char *size);

// Runs the case again, and gives all that each call of the answer printed, in order.
List output_of_each_call(OneCase *one);

#endif
