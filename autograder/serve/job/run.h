// `make run` on the server: a student's own program, under the limits of a test.
#ifndef SERVE_JOB_RUN_H
#define SERVE_JOB_RUN_H

#include "book/source.h"
#include "machine/machine.h"

// An object with the `output` of the compiler and the program, and the `exit_status`.
json_t *run_students_program(const Machine *machine, const Sandbox *sandbox, const json_t *job,
                             Source source);

#endif
