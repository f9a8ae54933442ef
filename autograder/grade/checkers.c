// The tools that watch a correct answer run, and what the run of one amounts to.
#include "checker_output.h"
#include "suite.h"

enum { OTHER_KINDS_OF_JUNK = 3 };

static const struct {
    const char *name;
    BuildKind build;
} CHECKERS[CHECKER_COUNT] = {
    [SIMULATOR] = {"the simulator", FOR_SIMULATOR},
    [ADDRESS_SANITIZER] = {"AddressSanitizer and UBSan", FOR_ADDRESS_CHECK},
    [RACE_CHECKER] = {"the OpenMP race checker", FOR_RACE_CHECK},
    [REAL_SIZES] = {.name = "the test of real sizes"},
    [REAL_SIZES_IN_SIMULATOR] = {"the test of real sizes", FOR_SIMULATOR},
    [MEMCHECK] = {"memcheck", FOR_GPU},
    [RACECHECK] = {"racecheck", FOR_GPU},
    [INITCHECK] = {"initcheck", FOR_GPU},
    [SYNCCHECK] = {"synccheck", FOR_GPU},
};

const char *checker_name(Checker checker) {
    return CHECKERS[checker].name;
}

BuildKind checker_build(const Grading *grading, Checker checker) {
    return checker == REAL_SIZES ? grading->target->build : CHECKERS[checker].build;
}

Suite suite_of_checker(const Grading *grading, Checker checker, double seconds) {
    const Toolchain *tools = &grading->machine->tools;
    Suite suite = {.job.stage = SAFE, .build = checker_build(grading, checker), .seconds = seconds};
    if (tries_real_sizes(checker)) {
        suite.job.stage = SCALE;
        list_add(&suite.environment, "SIMULATOR_SHARED_RACES=on");
    } else if (is_compute_sanitizer(checker)) {
        list_add(&suite.wrapper, tools->compute_sanitizer, "--tool", checker_name(checker),
                 "--target-processes", "all", "--report-api-errors", "no", "--show-backtrace",
                 "device", "--print-limit", "8");
    } else if (checker == ADDRESS_SANITIZER) {
        // The kit looks for leaks itself; LeakSanitizer would blame the tests' own memory.
        list_add(&suite.environment, text("LD_PRELOAD=%s", address_sanitizer_runtime(tools)),
                 "ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1");
    }
    return suite;
}

// Only proof fails an answer here: one that is merely too slow for these sizes passes.
static Verdict at_real_sizes(Grading *grading, Checker checker, const SuiteRun *run) {
    if (run->outcome.ending == OUT_OF_TIME) {
        list_add(&grading->remarks.not_checked, "the test of real sizes ran out of time");
    }
    if (run->kit.faulty_tests.count > 0) {
        return run->verdict;
    }
    const Finding *finding = last_of(run->checker.finding);
    if (finding && same_text(finding->kind, KIND_RACE)) {
        const char *label = run->kit.cases.count ? last_of(run->kit.cases)->label : "";
        return (Verdict){.status = UNSAFE,
                         .message = text("unsafe: the simulator found a fault for %s (seed %u)",
                                         label, grading->options.seed),
                         .findings = run->checker.finding};
    }
    if (run->verdict.status == TIMEOUT || run->verdict.gap == NEEDS_GPU ||
        (checker == REAL_SIZES_IN_SIMULATOR && run->verdict.status != WRONG)) {
        return (Verdict){.status = PASSED};
    }
    return run->verdict.doubt == KILLED ? not_run(MACHINE_FAULT, "%s", run->verdict.message)
                                        : run->verdict;
}

// The answer has already finished, with right results, on the real thing. So it proves nothing if
// it runs out of steps or goes wrong in a model.
static bool is_only_a_model(const Grading *grading, Checker checker) {
    return grading->target->is_real && (checker == RACE_CHECKER || checker == SIMULATOR);
}

Findings findings_of_checker(const Grading *grading, Checker checker, const SuiteRun *run) {
    const char *source = grading->answer.source.path;
    if (!run->started) {
        return (Findings){0};
    }
    if (is_compute_sanitizer(checker)) {
        return findings_of_compute_sanitizer(run->output, source);
    }
    if (checker == ADDRESS_SANITIZER) {
        // These end the test at their first report, so in a test that passed, the answer printed
        // it.
        return findings_of_gcc_sanitizers(run->verdict.status == PASSED ? "" : run->output, source);
    }
    return is_only_a_model(grading, checker)
               ? findings_other_than(run->checker.finding, KIND_ENDLESS_LOOP)
               : run->checker.finding;
}

static bool only_reads_unset_memory(const SuiteRun *run) {
    return run->verdict.status == PASSED &&
           findings_other_than(run->checker.finding, KIND_UNSET_MEMORY).count == 0;
}

// If the results are right whatever unset memory holds, its value does not matter: that is a pass.
static Verdict with_other_junk(Grading *grading, Suite suite, Verdict if_it_matters) {
    for (int junk = 1; junk <= OTHER_KINDS_OF_JUNK; junk++) {
        suite.environment = list_of(text("SIMULATOR_JUNK=%d", junk));
        const SuiteRun run = run_suite(grading, &suite);
        if (run.verdict.doubt == KILLED || run.verdict.gap == MACHINE_FAULT) {
            return not_run(MACHINE_FAULT, "%s", first_lines(run.verdict.message, 2));
        }
        if (!only_reads_unset_memory(&run)) {
            return if_it_matters;
        }
    }
    FOR_EACH(finding, if_it_matters.findings) {
        finding->message = text("%s; no result depends on its value", finding->message);
        add_warning(&grading->remarks, *finding);
    }
    return (Verdict){.status = PASSED};
}

static Verdict without_findings(Grading *grading, Checker checker, const SuiteRun *run,
                                bool reported_elsewhere) {
    const Verdict verdict = run->verdict;
    const bool is_gpu_tool = is_compute_sanitizer(checker);
    const char *summary = verdict.message ? first_lines(verdict.message, 2) : "";
    if (is_gpu_tool && verdict.status != PASSED && compute_sanitizer_refuses_gpu(run->output)) {
        grading->remarks.disturbed = false; // it would refuse again
        return not_run(NEEDS_GPU, "%s", first_lines(run->output, 3));
    }
    if (verdict.doubt == KILLED) {
        return not_run(MACHINE_FAULT, "%s", summary);
    }
    if (verdict.status == PASSED && run->tests == 0) {
        return not_run(WORKBOOK_FAULT, "the chapter has no `safe` test");
    }
    if (verdict.status == PASSED && is_gpu_tool && !reported_elsewhere &&
        !compute_sanitizer_found_nothing(run->output)) {
        return not_run(NEEDS_GPU, "%s", first_lines(run->output, 3));
    }
    const bool went_wrong = verdict.status == WRONG || verdict.status == CRASHED;
    if (verdict.status == TIMEOUT || (is_gpu_tool && verdict.status == CRASHED) ||
        (is_only_a_model(grading, checker) && went_wrong && !verdict.is_certain)) {
        const Gap gap = verdict.doubt != NO_DOUBT && !is_gpu_tool ? MACHINE_FAULT
                        : checker == SIMULATOR                    ? NEEDS_GPU
                                                                  : WORKBOOK_FAULT;
        return not_run(gap, "%s", summary);
    }
    return verdict;
}

Verdict consult(Grading *grading, Checker checker, double seconds) {
    const Suite suite = suite_of_checker(grading, checker, seconds);
    const Build build = build_of(grading, suite.build);
    if (build.state != BUILT) {
        return tries_real_sizes(checker)
                   ? (Verdict){.status = PASSED}
                   : not_run(is_the_machines_doing(build) ? MACHINE_FAULT : WORKBOOK_FAULT, "%s",
                             first_lines(build.output, 2));
    }
    const SuiteRun run = run_suite(grading, &suite);
    take_remarks(&grading->remarks, &run);
    grading->remarks.skipped_a_check |= run.outcome.ending == OUT_OF_TIME;
    if (tries_real_sizes(checker)) {
        return at_real_sizes(grading, checker, &run);
    }
    const Findings reported = findings_of_checker(grading, checker, &run);
    Verdict verdict = {.status = UNSAFE,
                       .message =
                           text("unsafe: the results are right, but %s found a fault (seed %u)",
                                checker_name(checker), grading->options.seed)};
    FOR_EACH(finding, reported) {
        // A report from inside NVIDIA's own headers is often about their code, which is meant as it
        // is.
        if (finding->line > 0 || !is_compute_sanitizer(checker)) {
            array_add(&verdict.findings, *finding);
        }
    }
    if (verdict.findings.count == 0) {
        return without_findings(grading, checker, &run, reported.count > 0);
    }
    return checker == SIMULATOR && only_reads_unset_memory(&run)
               ? with_other_junk(grading, suite, verdict)
               : verdict;
}
