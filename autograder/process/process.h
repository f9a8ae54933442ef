// The one way to start a child process.
//
// A supervisor process stands between us and the child. It enforces the limits, and ends every
// descendant, also one that left the process group, when the child exits or we do.
#ifndef PROCESS_PROCESS_H
#define PROCESS_PROCESS_H

#include "base/text.h"
#include "sandbox.h"

typedef struct {
    List arguments;
    List environment; // "NAME=value", on top of a short list of inherited variables
    // Time spent waiting for a processor is not counted, so a busy machine fails nobody.
    double seconds;
    size_t memory_bytes;  // resident, over all descendants; 0 for no limit
    size_t file_bytes;    // of any one file; 0 for no limit
    bool fixed_addresses; // older sanitizers crash at random under a new kernel's address layout
    Confinement confinement;

    // Called several times a second. Returning false abandons the run.
    bool (*keep_going)(void *context);
    void *context;
} Command;

typedef enum {
    EXITED,
    SIGNALLED,
    NOT_STARTED,
    OUT_OF_TIME,
    TOO_MUCH_OUTPUT,
    TOO_MUCH_MEMORY,
    TOO_MANY_PROCESSES,
    TOO_MANY_THREADS, // this and the next only in a sandbox
    TOO_MUCH_DISK,
    ABANDONED, // by keep_going, or because we were suspended: the run says nothing of the child
} Ending;

typedef struct {
    Ending ending;
    int code;           // the exit status, the signal, or errno if it was not started
    const char *output; // stdout and stderr, printable, with the middle of a long one cut out
} Outcome;

enum { MOST_OUTPUT_MEGABYTES = 64, MOST_PROCESSES = 128 };

// One run, which may be ABANDONED. Exits if we are interrupted.
Outcome try_command(const Command *command);

// Tries until a run is not abandoned. Only for a command that its own leftovers cannot disturb.
Outcome run_command(const Command *command);
Outcome run_program(List arguments, double seconds); // with no other limit

char **environment_for(const Command *command); // all that the child gets

bool succeeded(Outcome outcome);

// NULL if it succeeded. Otherwise the first line that it printed, or how `what` ended.
const char *trouble_with(Outcome outcome, const char *what);

// Completes "the program ...", as in "was killed by signal 11 (Segmentation fault)".
const char *describe_ending(Outcome outcome);

#endif
