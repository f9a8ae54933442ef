// A whole program in one CUDA C or OpenMP file.
#include "programs.h"

#include "answer.h"
#include "base/error.h"
#include "base/files.h"
#include "process/queue.h"
#include "recipes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Source read_program(const char *path) {
    const Source source = read_source(path);
    if (source.state != SOURCE_READ) {
        die("%s", source.problem);
    }
    if (strpbrk(path, "\"\\\n")) {
        die("The name of FILE may not hold a double quote, a backslash or a line end.");
    }
    return source;
}

// The name alone does not tell, since a .c file may hold CUDA.
bool is_openmp(const Source *source) {
    return ends_with(source->path, ".c") && !strstr(source->code, "__global__") &&
           (strstr(source->code, "<omp.h>") || strstr(source->code, "pragma omp"));
}

static const char *copy_for_compiler(const Source *source, const char *folder) {
    const char *copy = text("%s/program.%s", folder, is_openmp(source) ? "c" : "cu");
    write_text(copy, text("#line 1 \"%s\"\n%s\n", source->path, source->code));
    return copy;
}

typedef struct {
    const Toolchain *tools;
    const Source *source;
    const char *folder;
    Confinement confinement; // with a sandbox, the product is a library
    BuiltProgram built;
} ProgramBuild;

// As in a program, its own names come first, and the linker must find all the others.
#define AS_A_PROGRAM "--no-undefined,-Bsymbolic,--require-defined=main"

static List compiler_for(const ProgramBuild *build) {
    const Source *source = build->source;
    const CudaOptions cuda = cuda_options(build->tools);
    List command = is_openmp(source) ? openmp_compiler(build->tools) : cuda.compiler;
    list_add(&command, copy_for_compiler(source, build->folder), "-Ichapters/common");
    // Headers beside the file are reached through a link, whose name nvcc's shell cannot misread.
    const char *beside = text("%s/beside", build->folder);
    const char *real = realpath(folder_of(source->path), NULL);
    if (build->confinement.sandbox) {
        list_extend(&command, is_openmp(source) ? list_of("-shared", "-fPIC") : cuda.for_library);
        list_extend(&command, !is_openmp(source) && build->tools->cuda == FOR_GPU
                                  ? list_of("-Xlinker", AS_A_PROGRAM)
                                  : list_of("-Wl," AS_A_PROGRAM));
    } else if (real && symlink(real, beside) == 0) {
        list_add(&command, text("-I%s", beside));
    }
    if (is_openmp(source)) {
        list_add(&command, "-lm");
    } else if (cuda.runtime) {
        list_add(&command, "-Xlinker", text("-rpath=%s", cuda.runtime));
    }
    return command;
}

static void say(ProgramBuild *build, const char *lines) {
    build->built.said = text("%s%s", build->built.said, lines);
}

static bool compile(ProgramBuild *build, List arguments, const char *output) {
    Command command = compiler_command(arguments, output);
    command.confinement = build->confinement;
    const Outcome outcome =
        build->confinement.sandbox ? run_queued(command, CLAIM_PROCESSOR) : run_command(&command);
    say(build, outcome.output);
    if (outcome.ending != EXITED) {
        say(build, text("The compiler %s.\n", describe_ending(outcome)));
    } else if (!is_openmp(build->source) &&
               strstr(outcome.output, "undefined reference to `omp_")) {
        say(build, "This was built as CUDA. For OpenMP, use a .c file that has no kernel.\n");
    }
    // simcc's status is also that of a program that meets one of the simulator's limits.
    build->built.exit_status = outcome.ending != EXITED            ? EXIT_ERROR
                               : outcome.code == SIMCC_UNSUPPORTED ? SIMCC_UNSUPPORTED
                               : outcome.code != 0                 ? EXIT_NOT_PASSED
                                                                   : 0;
    return succeeded(outcome);
}

// Linked apart, or gcc would add the runtimes that the race checker stands in for.
static void build_for_race_checker(ProgramBuild *build, List command, List link_flags) {
    const char *object = text("%s.o", build->built.path);
    const char *libraries = text("%s/lib", realpath(build->tools->build, NULL));
    list_extend(&command, race_check_flags(build->tools));
    if (!compile(build, command, object)) {
        return;
    }
    List link = list_of("gcc", "@autograder/racecheck/link.flags", object, text("-L%s", libraries),
                        "-lracecheck", "-lm", "-Wl,--allow-shlib-undefined,--disable-new-dtags",
                        "-Xlinker", text("-rpath=%s:%s/deps/lib", libraries, libraries));
    if (build->confinement.sandbox) {
        list_add(&link, "-shared", "-Wl," AS_A_PROGRAM);
    }
    list_extend(&link, link_flags);
    if (!compile(build, link, build->built.path)) {
        say(build, "The race checker lacks a few parts of OpenMP, and POSIX threads: see "
                   "docs/openmp-races.md. Without TARGET=simulator the program runs unchecked.\n");
    }
}

BuiltProgram build_one_file(const Toolchain *tools, const Source *source, bool check_races,
                            List link_flags, const Sandbox *sandbox) {
    const char *folder = scratch_folder(text("%s/scratch", tools->build));
    ProgramBuild build = {tools, source, folder,
                          .confinement = {sandbox, our_compilers_files(tools), .folder = folder},
                          .built = {text("%s/program", folder), .said = ""}};
    List command = compiler_for(&build);
    if (check_races) {
        build_for_race_checker(&build, command, link_flags);
    } else {
        list_extend(&command, link_flags);
        compile(&build, command, build.built.path);
    }
    return build.built;
}

void build_and_run(const Toolchain *tools, const Source *source, bool check_races, List arguments) {
    const BuiltProgram built = build_one_file(tools, source, check_races, (List){0}, NULL);
    fputs(built.said, stderr);
    if (built.exit_status != 0) {
        exit(built.exit_status);
    }

    // The program runs from an open file, so that nothing is left over.
    FILE *file = fopen(built.path, "re");
    remove_tree(folder_of(built.path));
    if (file) {
        fexecve(fileno(file), (char **)arguments.items, environ);
    }
    die("Cannot run the program: %m.");
}
