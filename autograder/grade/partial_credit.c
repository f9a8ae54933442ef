// The points that a course may give for an answer that fails (docs/course-file.md#partial-credit).
#include "suite.h"

static const double CASE_SECONDS = 20, SECONDS_WITH_RESETS = 120;

typedef enum { NO_SUCH_CASE, RIGHT, FAILS, NEVER_ENDS, PROVES_NOTHING } CaseEnd;

typedef struct {
    size_t right, counted;
    bool was_cut_short; // by a case that never ended. The answer fails those that follow
    Verdict fault;      // of the machine or the workbook, which leaves the count unknown; or a pass
} Tally;

// In a process of its own, since the first failure ends a test.
static CaseEnd try_case(Grading *grading, const char *test, long place, Tally *tally) {
    const Suite suite = {.job = {.stage = CORRECT, .test = test, .only_case = place},
                         .build = grading->target->build,
                         .seconds = CASE_SECONDS,
                         .seconds_with_resets = SECONDS_WITH_RESETS};
    const SuiteRun run = run_suite(grading, &suite);
    if (run.verdict.gap == NEEDS_GPU) {
        return PROVES_NOTHING;
    }
    if (run.verdict.status == NOT_RUN) {
        tally->fault = run.verdict;
    }
    if (run.verdict.status == NOT_RUN || run.kit.cases.count == 0) {
        return NO_SUCH_CASE;
    }
    if (run.verdict.status != PASSED) {
        return run.verdict.status == TIMEOUT ? NEVER_ENDS : FAILS;
    }
    long launches = 0;
    FOR_EACH(done, run.kit.done) {
        launches += done->launches;
    }
    const bool host_did_it = grading->exercise->language == LANGUAGE_CUDA &&
                             (launches == 0 || run.kit.right_without_kernels.count > 0);
    return host_did_it ? PROVES_NOTHING : RIGHT;
}

// Only the cases that the starter fails count. So an empty input earns nothing, and nor does the
// code that was handed out.
static Tally tally_cases(Grading *grading) {
    const Exercise *exercise = grading->exercise;
    Grading starter = *grading;
    starter.answer.source = read_source(exercise->starter);
    starter.answer.folder = text("%s/starter", grading->answer.folder);
    const Build build = starter.answer.source.state == SOURCE_READ
                            ? build_of(&starter, starter.target->build)
                            : (Build){.output = starter.answer.source.problem};
    if (starter.answer.source.state != SOURCE_READ || build.state != BUILT) {
        return (Tally){.fault = not_run(WORKBOOK_FAULT, "The starter does not build: %s",
                                        first_lines(build.output, 2))};
    }
    Tally tally = {0};
    const List tests = tests_in_manifest(exercise->cases, STAGE_NAMES[CORRECT]);
    FOR_VALUES(test, tests) {
        for (long place = 1; tally.fault.status == PASSED; place++) {
            const CaseEnd starters = try_case(&starter, test, place, &tally);
            if (starters == NO_SUCH_CASE) {
                break;
            }
            if (starters == FAILS || starters == NEVER_ENDS) {
                const CaseEnd end =
                    tally.was_cut_short ? FAILS : try_case(grading, test, place, &tally);
                tally.right += end == RIGHT;
                tally.counted += end != PROVES_NOTHING;
                tally.was_cut_short |= end == NEVER_ENDS;
            }
        }
    }
    return tally;
}

static void award(Result *result, double part, const char *reason) {
    result->points = in_hundredths(part * result->correctness_points);
    result->message = text("%s\nPartial credit: %g of the %g points for correct and safe, %s.",
                           result->message, result->points, result->correctness_points, reason);
}

void give_partial_credit(Grading *grading, Result *result) {
    const PartialCredit credit = grading->exercise->credit;
    if (result->status == UNSAFE && credit.unsafe > 0) {
        award(result, credit.unsafe, "since the results are right");
    }
    if ((result->status != WRONG && result->status != CRASHED) || credit.partly_right == 0) {
        return;
    }
    Tally tally = tally_cases(grading);
    if (tally.fault.status != PASSED) {
        record_verdict(result, not_run(tally.fault.gap,
                                       "%s\nIts partial credit could not be worked out. %s",
                                       result->message, tally.fault.message));
    } else if (tally.right > 0) {
        // If it passes them all, it failed a later check, which then counts as one more.
        tally.counted += tally.right == tally.counted;
        award(result, credit.partly_right * (double)tally.right / (double)tally.counted,
              text("for being right on %zu of %zu cases", tally.right, tally.counted));
    }
}
