// Building whole programs: the chapters', and one in a single file of CUDA C or OpenMP.
#ifndef COMPILE_PROGRAMS_H
#define COMPILE_PROGRAMS_H

#include "book/selection.h"
#include "book/source.h"
#include "process/sandbox.h"
#include "toolchain.h"

// Makes OUT/bin/NAME for each chapter, and beside it OUT/programs/, which holds each exercise as a
// library, or a note on why not (chapters/lib/exercise.h).
// `from` is the folder of answers. Prints each program's path, and the exercises that it lacks.
void build_programs(const Toolchain *tools, size_t cores, const Book *book, Selection selection,
                    const char *from, const char *out);

// Dies unless the file can be given to a compiler.
Source read_program(const char *path);
bool is_openmp(const Source *source);

typedef struct {
    const char *path; // in a folder that lasts as long as this process
    const char *said; // by the compiler
    int exit_status;  // 0 if it was built, or else what make run ends with
} BuiltProgram;

// With a sandbox, it is built there, as a shared library that has a `main`. Whoever runs it can
// then start CUDA and give up its rights before loading it. `link_flags` are added to the command
// that links.
BuiltProgram build_one_file(const Toolchain *tools, const Source *source, bool check_races,
                            List link_flags, const Sandbox *sandbox);

// The program replaces this process, in the user's terminal and without limits. If it does not
// build, this exits after the compiler's message.
__attribute__((noreturn)) void build_and_run(const Toolchain *tools, const Source *source,
                                             bool check_races, List arguments);

#endif
