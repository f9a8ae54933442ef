#include "suite.h"

#include "base/files.h"
#include "base/json.h"
#include "process/queue.h"

#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ROOM_FOR_RECORDS = 1 << 15, MOST_WARNINGS = 20 };

// The lines that tests have left in the kit's file and in the checkers'.
typedef struct {
    json_t *kit, *checker;
} Lines;

// The manifest's keys, such as "correct", and then the program's own tests, as "correct/name".
// At real sizes those come first: they judge a demand such as a bound on memory, and an answer that
// breaks it should hear of that, and not of the huge launch that follows from it.
static List tests_in_stage(const Exercise *exercise, const char *listing, Stage stage) {
    const List words = split(listing, " \n");
    List keys = tests_in_manifest(exercise->cases, STAGE_NAMES[stage]), own = {0};
    for (size_t i = 0; i + 1 < words.count; i += 2) {
        if (same_text(words.items[i], STAGE_NAMES[stage])) {
            list_add(&own, text("%s/%s", words.items[i], words.items[i + 1]));
        }
    }
    List names = stage == SCALE ? own : keys;
    list_extend(&names, stage == SCALE ? keys : own);
    return names;
}

static TestJob job_for(const Grading *grading, const Suite *suite, const char *test,
                       const char *folder) {
    const Machine *machine = grading->machine;
    TestJob job = suite->job;
    job.exercise = grading->exercise->name;
    job.language = language_name(grading->exercise->language);
    job.cases = job.cases.count ? job.cases : grading->exercise->cases;
    job.test = test;
    job.seed = grading->options.seed;
    job.records = text("%s/records", folder);
    job.token = g_uuid_string_random();
    job.simulated = suite->build == FOR_SIMULATOR || suite->build == FOR_FORECAST;
    job.device = job.simulated ? text("%s/lib/device_simulator.so", machine->tools.build)
                 : suite->build == FOR_GPU ? machine->gpu_plugin
                                           : NULL;
    job.answer = (Contender){answer_library(&grading->answer, suite->build), job.exercise};
    return job;
}

// Timing needs quiet, and the large cases need all the GPU's memory.
static bool needs_the_machine(const Suite *suite) {
    return (suite->job.stage == FAST && !suite->job.forecast) ||
           (suite->job.stage == LARGE && suite->build == FOR_GPU);
}

// A test sees the data sets, our libraries, its own program and what its job names.
static Confinement confinement_for(const Grading *grading, const TestJob *job,
                                   const char *program) {
    List readable = our_libraries(&grading->machine->tools);
    list_add(&readable, "datasets", grading->exercise->chapter->datasets, program,
             job->answer.path);
    const bool on_gpu = job->device && !job->simulated;
    list_add(&readable, on_gpu ? job->device : NULL);
    list_add(&readable, job->reference.path);
    list_add(&readable, job->baseline.path);
    list_add(&readable, job->serial.path);
    return (Confinement){grading->answer.sandbox, readable, folder_of(job->records), on_gpu};
}

static Command test_command(const Grading *grading, const Suite *suite, const TestJob *job,
                            const char *program) {
    Command command = {
        .seconds = suite->seconds,
        .memory_bytes = job->stage == LARGE ? 0 : (size_t)8 << 30,
        .file_bytes = suite->wrapper.count ? 0 : (size_t)MOST_OUTPUT_MEGABYTES << 20,
        .fixed_addresses = suite->build == FOR_ADDRESS_CHECK,
        .confinement = confinement_for(grading, job, program),
    };
    list_extend(&command.arguments, suite->wrapper);
    list_add(&command.arguments, program, "--jobs", "1", "--filter",
             strchr(job->test, '/') ? job->test : "manifest/cases");
    list_extend(&command.environment, suite->environment);
    list_add(&command.environment, text(JOB_VARIABLE "=%s", job_as_text(job)),
             text(REPORT_VARIABLE "=%s/reports", folder_of(job->records)),
             job->stage == SAFE ? NULL : "SIMULATOR_CHECKS=off");
    // A C answer gets a fixed team for the marked cases, so that its mark does not depend on the
    // processor. Beside a CUDA answer only the tests use threads.
    list_add(&command.environment,
             text("OMP_NUM_THREADS=%zu",
                  needs_the_machine(suite) ? timing_threads(grading->machine) : 4),
             job->stage == FAST && !job->forecast ? NULL : "OMP_WAIT_POLICY=passive");
    return command;
}

static Outcome try_when_due(const Grading *grading, const Suite *suite, Command command,
                            bool *had_company) {
    if (needs_the_machine(suite) || (suite->build == FOR_GPU && grading->alone)) {
        return try_queued(command, CLAIM_MACHINE, NULL);
    }
    if (suite->build == FOR_GPU) {
        return try_queued(command, CLAIM_PART_OF_GPU, had_company);
    }
    give_way_to_timings();
    return try_command(&command);
}

// The answer could have left anything under that name. Its processes have all ended by now.
static json_t *read_left_behind(const char *path) {
    struct stat status;
    const bool is_plain_file = lstat(path, &status) == 0 && S_ISREG(status.st_mode);
    return is_plain_file ? read_json_lines(path) : json_array();
}

static SuiteRun run_test(const Grading *grading, const Suite *suite, const char *program,
                         const char *test, Lines *lines) {
    // Made afresh for each run, so that nothing is handed from one to the next.
    const char *folder = text("%s/run-%d", grading->answer.folder, getpid());
    const TestJob job = job_for(grading, suite, test, folder);
    const Command command = test_command(grading, suite, &job, program);
    SuiteRun run = {.test = test, .seconds = suite->seconds, .token = job.token};
    do {
        remove_tree(folder);
        make_folders(folder);
        run.outcome = try_when_due(grading, suite, command, &run.shared_the_gpu);
    } while (run.outcome.ending == ABANDONED);

    *lines = (Lines){lines_with_token(read_left_behind(job.records), job.token),
                     read_left_behind(text("%s/reports", folder))};
    run.kit = kit_records(lines->kit);
    run.checker = checker_records(lines->checker);
    run.started = run.kit.started.count > 0;
    if (run.outcome.ending == EXITED && run.kit.done.count == 0) {
        run.disk_error = lack_of_room(folder, ROOM_FOR_RECORDS);
    }
    remove_tree(folder);
    return run;
}

static SuiteRun run_tests(Grading *grading, Suite suite, const char *program, List tests) {
    SuiteRun run = {0};
    Lines all = {json_array(), json_array()}, lines;
    List outputs = {0};
    for (size_t i = 0, cases_before = 0; i < tests.count && run.verdict.status == PASSED; i++) {
        run = run_test(grading, &suite, program, tests.items[i], &lines);
        // After a reset a GPU starts CUDA anew, which can take most of a second in every call.
        if (run.kit.reset.count > 0 && suite.seconds < suite.seconds_with_resets) {
            suite.seconds = suite.seconds_with_resets;
            if (run.outcome.ending == OUT_OF_TIME) {
                run = run_test(grading, &suite, program, tests.items[i], &lines);
            }
        }
        grading->remarks.disturbed |= may_have_been_disturbed(&run);
        run.verdict = test_verdict(&run, grading->options.seed, cases_before);
        if (run.verdict.status == CRASHED && grading->machine->stack_shortage) {
            run.verdict = not_run(MACHINE_FAULT, "It crashed, perhaps for lack of stack. %s",
                                  grading->machine->stack_shortage);
            run.started = false; // so that a checker's report of the overflow does not count
        }
        cases_before += run.kit.cases.count;
        list_add(&outputs, run.outcome.output);
        json_array_extend(all.kit, lines.kit);
        json_array_extend(all.checker, lines.checker);
        const bool has_finding = suite.job.until_finding && run.checker.finding.count > 0;
        if (has_finding || (suite.job.watched_case && run.kit.cases.count > 0)) {
            break;
        }
    }
    run.kit = kit_records(all.kit);
    run.checker = checker_records(all.checker);
    run.output = list_join(outputs, "");
    run.tests = tests.count;
    return run;
}

// Asked once for each answer: its checkers inherit what the first stage learnt.
static Outcome listing_of(const char *program) {
    static const char *latest;
    static Outcome listing;
    if (!same_text(program, latest) || !succeeded(listing)) {
        latest = program;
        listing = run_program(list_of(program, "--list"), 20);
    }
    return listing;
}

SuiteRun run_suite(Grading *grading, const Suite *suite) {
    const Product program = test_program(&grading->machine->tools, grading->exercise);
    if (!program.path) {
        return (SuiteRun){.output = "",
                          .verdict =
                              not_run(WORKBOOK_FAULT, "The tests themselves do not build:\n%s",
                                      first_lines(program.problem, 20))};
    }
    if (suite->job.test) {
        return run_tests(grading, *suite, program.path, list_of(suite->job.test));
    }
    const Outcome listing = listing_of(program.path);
    if (!succeeded(listing)) {
        return (SuiteRun){.output = "",
                          .verdict =
                              not_run(MACHINE_FAULT, "The test program %s: %s",
                                      describe_ending(listing), first_lines(listing.output, 5))};
    }
    return run_tests(grading, *suite, program.path,
                     tests_in_stage(grading->exercise, listing.output, suite->job.stage));
}

PreparedTest prepare_test(const Grading *grading, const Suite *suite) {
    const char *folder = scratch_folder(grading->answer.folder);
    const TestJob job = job_for(grading, suite, suite->job.test, folder);
    const Product program = test_program(&grading->machine->tools, grading->exercise);
    return (PreparedTest){job, test_command(grading, suite, &job, program.path),
                          text("%s/reports", folder)};
}

void add_warning(Remarks *remarks, Finding warning) {
    FOR_EACH(known, remarks->warnings) {
        if (same_text(known->kind, warning.kind) && known->line == warning.line) {
            return;
        }
    }
    if (remarks->warnings.count < MOST_WARNINGS) {
        array_add(&remarks->warnings, warning);
    }
}

void add_warnings(Remarks *remarks, Findings warnings) {
    FOR_EACH(warning, warnings) {
        add_warning(remarks, *warning);
    }
}

void take_remarks(Remarks *remarks, const SuiteRun *run) {
    add_warnings(remarks, run->checker.warning);
    add_warnings(remarks, run->kit.warning);
    if (run->kit.lacks_idea.count > 0 && !remarks->lacks_idea) {
        remarks->lacks_idea = run->kit.lacks_idea.items[0].message;
    }
}
