// make trace: the replay of one case of an exercise, or of a program in one file.
#include "commands.h"
#include "look.h"

#include "base/error.h"
#include "base/files.h"
#include "base/progress.h"
#include "replay/example_size.h"
#include "replay/replay.h"

#include <stdio.h>

static const double RECORDING_SECONDS = 60;

static const char *run_case(List environment, void *context) {
    OneCase one = *(const OneCase *)context;
    one.suite.environment = environment;
    const List calls = output_of_each_call(&one);
    return calls.count ? calls.items[0] : "";
}

// Some failures, such as a leak, show in no step. Then the page says what the tests said.
static const char *failure_of(Verdict verdict) {
    List lines = list_of(verdict.message);
    FOR_EACH(finding, verdict.findings) {
        list_add(&lines, placed_message(finding));
    }
    return verdict.status == PASSED ? NULL : list_join(lines, "\n");
}

static Replay replay_of_exercise(const Settings *settings, const Machine *machine) {
    const Book book = read_book(setting(settings, "BOOK"));
    const Exercise *exercise = chosen_exercise(settings, &book, "trace");
    if (exercise->language == LANGUAGE_C) {
        die("%s runs on one thread, so it has no replay. To step through it: make debug EX=%s",
            exercise->name, exercise->name);
    }
    const bool is_openmp = exercise->language == LANGUAGE_OPENMP;
    OneCase one = chosen_case(settings, machine, "trace");
    const char *example = example_size(exercise);
    if (one.verdict.status == PASSED && !setting(settings, "SIZE") && example) {
        one = case_of_size(&one, example);
    }
    progress("Recording %s", one.label);
    // In the safe stage arrays have their exact sizes, and the checks are on.
    one.suite = (Suite){.job = one.suite.job,
                        .build = is_openmp ? FOR_RACE_CHECK : FOR_SIMULATOR,
                        .seconds = RECORDING_SECONDS};
    one.suite.job.stage = SAFE;
    Answer *answer = &one.grading.answer;
    answer->extra_flags = recorder_flags(&machine->tools, is_openmp);
    const Build build = build_answer(&machine->tools, answer, one.suite.build);
    if (build.state != BUILT) {
        die("%s cannot be built for a replay:\n%s", answer->source.path,
            first_lines(build.output, 10));
    }
    const Findings findings = one.verdict.findings;
    return replay_of(&(Subject){
        answer->source, is_openmp, exercise->name, one.label, failure_of(one.verdict),
        findings.count ? (int)findings.items[0].line : 0, answer->folder, run_case, &one});
}

int command_trace(const Settings *settings) {
    const char *path = setting(settings, "FILE");
    if (!path == !setting(settings, "EX")) {
        die("Name either an exercise or a program: make trace EX=multiply, or make trace "
            "FILE=x.cu");
    }
    const List misplaced = split(path ? "SIZE SEED FROM" : "ARGS", " ");
    FOR_VALUES(name, misplaced) {
        if (setting(settings, name)) {
            die("make trace takes %s= only with %s=.", name, path ? "EX" : "FILE");
        }
    }
    const List words = program_arguments("", setting_or(settings, "ARGS", ""));
    const Machine machine = inspect_machine(settings->build, "simulator", "none");
    const Replay replay = path
                              ? replay_of_program(&machine.tools, path,
                                                  (List){words.items + 1, .count = words.count - 1})
                              : replay_of_exercise(settings, &machine);
    progress_clear();
    if (!replay.page) {
        die("%s", replay.problem);
    }
    const char *page = text("%s/trace.html", setting_or(settings, "OUT", "build"));
    write_text(page, replay.page);
    printf("Wrote %s. Open it in a browser.\n", page);
    if (replay.opening) {
        printf("It opens at %s.\n", replay.opening);
    } else if (!path && !setting(settings, "SIZE")) {
        puts("No case fails, so it shows a small one. SIZE= chooses another (docs/debugging.md).");
    }
    return 0;
}
