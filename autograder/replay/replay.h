// A replay: one HTML page on which a student steps through a run of their code (docs/replay.md).
//
//     const Replay replay = replay_of_program(&machine.tools, "x.cu", (List){0});
//     if (replay.page) { write_text("build/trace.html", replay.page); }
//
// The page needs no other file. "#dark" or "#light" after its address chooses its colours.
#ifndef REPLAY_REPLAY_H
#define REPLAY_REPLAY_H

#include "book/source.h"
#include "compile/toolchain.h"

typedef struct {
    const char *page;    // NULL if there is none
    const char *problem; // then, why
    const char *opening; // otherwise, what has gone wrong, to complete "It opens at"; or NULL
} Replay;

// For a whole program in one file of CUDA or OpenMP. `tools` must build for the simulator.
Replay replay_of_program(const Toolchain *tools, const char *path, List arguments);

// Code that has been built with recorder_flags, and how to run it.
typedef struct {
    Source source;
    bool is_openmp;
    const char *title;
    const char *label;   // of the case, if it is an answer that the kit calls; otherwise NULL
    const char *verdict; // what the tests said of that case, or NULL
    int blamed_line;     // by that verdict, or 0
    const char *folder;  // for the recording
    // Runs it once with these variables, and gives what it printed. It may be called several times.
    const char *(*run)(List environment, void *context);
    void *context;
} Subject;

// What simcc, or the link for the race checker, needs besides.
List recorder_flags(const Toolchain *tools, bool is_openmp);

Replay replay_of(const Subject *subject);

#endif
