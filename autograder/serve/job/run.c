#include "run.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "compile/answer.h"
#include "compile/programs.h"
#include "process/queue.h"

enum { RUN_SECONDS = 20, RUN_GIGABYTES = 8, KILLED_BY_SIGNAL = 128 };

static Outcome launch(const Machine *machine, const Sandbox *sandbox, const json_t *job,
                      const char *library, bool on_gpu) {
    const char *launcher = text("%s/bin/launcher", machine->tools.build);
    Command command = {.seconds = RUN_SECONDS,
                       .memory_bytes = (size_t)RUN_GIGABYTES << 30,
                       .file_bytes = (size_t)MOST_OUTPUT_MEGABYTES << 20,
                       .confinement = {sandbox, our_libraries(&machine->tools), folder_of(library),
                                       .gpu = on_gpu}};
    list_add(&command.confinement.readable, launcher, "datasets",
             on_gpu ? machine->gpu_plugin : NULL);
    list_add(&command.arguments, launcher, on_gpu ? machine->gpu_plugin : "", library,
             base_name(get_text(job, "file")));
    const json_t *argument;
    size_t index;
    json_array_foreach(json_object_get(job, "arguments"), index, argument) {
        list_add(&command.arguments, json_string_value(argument));
    }
    list_add(&command.environment, text("OMP_NUM_THREADS=%zu", timing_threads(machine)),
             json_is_true(json_object_get(job, "counters")) ? "SIMULATOR_COUNTERS=1" : NULL);
    return run_queued(command, on_gpu ? CLAIM_PART_OF_GPU : CLAIM_PROCESSOR);
}

static json_t *as_outcome(const char *output, int exit_status) {
    return json_pack("{sosi}", "output", printable_json(output), "exit_status", exit_status);
}

json_t *run_students_program(const Machine *machine, const Sandbox *sandbox, const json_t *job,
                             Source source) {
    const bool simulates = json_is_true(json_object_get(job, "simulator")) ||
                           json_is_true(json_object_get(job, "counters"));
    Toolchain tools = machine->tools;
    tools.cuda = simulates ? FOR_SIMULATOR : tools.cuda;
    const BuiltProgram built =
        build_one_file(&tools, &source, simulates && is_openmp(&source), (List){0}, sandbox);
    if (built.exit_status != 0) {
        return as_outcome(built.said, built.exit_status);
    }
    const Outcome outcome =
        launch(machine, sandbox, job, built.path, tools.cuda == FOR_GPU && !is_openmp(&source));
    const char *output = text("%s%s", built.said, outcome.output);
    if (outcome.ending == EXITED) {
        return as_outcome(output, outcome.code);
    }
    const char *limit =
        outcome.ending == OUT_OF_TIME ? text(": the server allows %d s", RUN_SECONDS) : "";
    return as_outcome(text("%s\nThe program %s%s.\n", output, describe_ending(outcome), limit),
                      outcome.ending == SIGNALLED ? KILLED_BY_SIGNAL + outcome.code
                                                  : EXIT_NOT_PASSED);
}
