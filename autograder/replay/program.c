// The replay of a whole program in one file.
#include "replay.h"

#include "base/files.h"
#include "compile/programs.h"
#include "process/process.h"
#include "protocol/names.h"

enum { PROGRAM_SECONDS = 60 };

List recorder_flags(const Toolchain *tools, bool is_openmp) {
    // No code calls the recorder, so the linker has to be told to keep it.
    List flags = list_of(text("-L%s/lib", tools->build),
                         text("-Wl,--push-state,--no-as-needed,-lreplay_%s,--pop-state",
                              is_openmp ? "openmp" : "cuda"));
    list_add(&flags, is_openmp ? NULL : "-traced");
    return flags;
}

static const char *run_program_once(List environment, void *arguments) {
    Command command = {*(const List *)arguments, environment, PROGRAM_SECONDS,
                       .memory_bytes = (size_t)8 << 30};
    list_add(&command.environment, REPORT_VARIABLE "=/dev/null");
    const Outcome outcome = run_command(&command);
    return outcome.ending == EXITED
               ? outcome.output
               : text("The program %s.\n%s", describe_ending(outcome), outcome.output);
}

Replay replay_of_program(const Toolchain *tools, const char *path, List arguments) {
    const Source source = read_program(path);
    const BuiltProgram built = build_one_file(tools, &source, is_openmp(&source),
                                              recorder_flags(tools, is_openmp(&source)), NULL);
    if (built.exit_status != 0) {
        return (Replay){.problem =
                            text("%s%s does not build for the simulator, so it has no replay.",
                                 built.said, path)};
    }
    List command = list_of(built.path);
    list_extend(&command, arguments);
    return replay_of(&(Subject){source, is_openmp(&source), base_name(path),
                                .folder = folder_of(built.path), .run = run_program_once,
                                .context = &command});
}
