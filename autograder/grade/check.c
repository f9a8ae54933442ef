// The stages up to "safe", in order, stopping at the first that fails.
#include "suite.h"

static const double CORRECT_SECONDS = 20, SECONDS_WITH_RESETS = 120, LARGE_SECONDS = 300;

static Verdict correct_stage(Grading *grading) {
    const Suite suite = {.job.stage = CORRECT,
                         .build = grading->target->build,
                         .seconds = CORRECT_SECONDS,
                         .seconds_with_resets = SECONDS_WITH_RESETS};
    const SuiteRun run = run_suite(grading, &suite);
    take_remarks(&grading->remarks, &run);
    // Where a grader was seen beside it, the second try will tell.
    if (suite.build == FOR_GPU && run.outcome.ending == OUT_OF_TIME && !run.shared_the_gpu &&
        gpu_is_busy(grading->machine)) {
        return not_run(MACHINE_BUSY,
                       "It ran out of time while another program was using the GPU, so this is no "
                       "verdict:\n%s",
                       run.verdict.message);
    }
    if (run.verdict.status != PASSED) {
        return run.verdict;
    }
    long cases = 0, launches = 0;
    FOR_EACH(done, run.kit.done) {
        cases += done->cases;
        launches += done->launches;
    }
    if (cases == 0) {
        return not_run(WORKBOOK_FAULT, "The chapter's tests ran no case.");
    }
    const bool no_launch = grading->exercise->language == LANGUAGE_CUDA && launches == 0;
    if (no_launch || run.kit.right_without_kernels.count == run.tests) {
        return (Verdict){
            .status = WRONG,
            .message = no_launch ? "wrong: the results are right, but no kernel was launched"
                                 : "wrong: the results are right, but they stay right when "
                                   "the kernels are not run",
            .cause = "The host does the work, and the contract asks that a kernel do it."};
    }
    if (!grading->options.large || !grading->target->is_real) {
        return run.verdict;
    }
    const Suite large = {.job.stage = LARGE, .build = suite.build, .seconds = LARGE_SECONDS};
    return run_suite(grading, &large).verdict;
}

static Verdict diagnosed(Grading *grading, Verdict verdict) {
    if (verdict.findings.count == 0) {
        verdict.findings = findings_for_diagnosis(grading);
        verdict.findings_are_of_other_cases = true;
    }
    if (verdict.cause_is_a_guess && verdict.findings.count > 0) {
        verdict.cause = NULL;
    }
    return verdict;
}

static Verdict run_stages(Grading *grading, Result *result) {
    Verdict verdict = build_stage(grading);
    if (verdict.status != PASSED) {
        return verdict;
    }
    verdict = correct_stage(grading);
    const bool ran = verdict.status == PASSED || verdict.status == WRONG;
    if (verdict.status == WRONG || verdict.status == CRASHED) {
        verdict = diagnosed(grading, verdict);
    } else if (verdict.status == PASSED) {
        verdict = safety_stage(grading);
    }
    if (grading->options.details && ran) {
        add_pictures(grading, result);
    }
    if (grading->options.details && verdict.status == PASSED) {
        add_counters(grading, result);
    }
    return verdict;
}

// What can be said of a correct and safe answer's speed before it is timed.
static void foresee_speed(Grading *grading, Result *result) {
    const char *lacks_idea = grading->remarks.lacks_idea;
    const bool is_real = grading->target->is_real, speed = grading->options.speed;
    if (!result->timed) {
        result->message = is_real ? "Correct and safe." : "Correct and safe in the simulator.";
    } else if (lacks_idea && speed) {
        record_speed_step(result, STEP_NONE,
                          text("slow: correct and safe, but the speed points are for this "
                               "exercise's idea, which is not at work\n%s",
                               lacks_idea));
    } else if (!is_real) {
        record_speed_gap(result, NEEDS_GPU, "that needs a GPU");
    } else if (!speed) {
        record_speed_gap(result, SPEED_OFF, "SPEED=off");
    } else {
        record_speed_gap(result, NOT_TIMED_YET, "it has not been timed yet");
    }
    if (result->timed && lacks_idea && !speed) {
        add_warning(&grading->remarks,
                    (Finding){grading->answer.source.path, "idea",
                              text("This would earn no speed points. %s", lacks_idea), 0});
    }
}

void check_answer(Grading *grading, Result *result) {
    const Origin origin = origin_now(grading->exercise);
    Verdict verdict = run_stages(grading, result);
    result->origin = with_headers(origin, inputs_of(grading), grading->started);
    result->shows_bug = is_untouched_starter(grading->exercise, &grading->answer.source);
    verdict.status = result->shows_bug ? TODO : verdict.status;
    record_verdict(result, verdict);
    if (verdict.status == PASSED) {
        foresee_speed(grading, result);
    } else {
        give_partial_credit(grading, result);
    }
    if (verdict.status == PASSED && result->status == PASSED && wants_forecast(grading)) {
        add_forecast(grading, result);
    }
    result->warnings = grading->remarks.warnings;
    result->checked_by = grading->remarks.checked_by;
    result->not_checked = grading->remarks.not_checked;
    if ((grading->remarks.skipped_a_check || grading->remarks.lacks_nvcc) &&
        result->doubt == NO_DOUBT && !is_failure(result->status)) {
        result->doubt = CHECK_SKIPPED;
    }
}
