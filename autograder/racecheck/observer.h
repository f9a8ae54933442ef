// The one place where a tool watches an OpenMP program run under the race checker.
//
// While there is an observer, each thread has a time: the basic blocks that it has run, and those
// that it would have waited for others if every thread had a processor of its own. The earliest
// thread then gets each chunk, lock and task, as it would in a real run.
#ifndef RACECHECK_OBSERVER_H
#define RACECHECK_OBSERVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// These nest: a thread that waits at a barrier may run a task, which may take a lock.
typedef enum {
    IN_REGION,
    IN_TASK,
    HOLDS_LOCK,
    WAITS_FOR_LOCK,
    WAITS_AT_BARRIER,
    WAITS_FOR_TASKS,
} Activity;

// A part of a construct that shares out work, which the running thread now begins.
typedef struct {
    enum {
        ITERATION,         // of a static loop that gives each thread one run of iterations
        CHUNKED_ITERATION, // of a static loop with a chunk size
        CHUNK,             // of any other loop
        BLOCK,             // a `single` or a section
        NO_PIECE,          // it has none left
    } kind;
    uint64_t first, count; // a chunk's iterations, counted from 0
    const void *place;
} Piece;

typedef struct {
    unsigned thread;
    int line;
    bool writes;
} RacecheckRival;

typedef struct {
    const char *kind, *message;
    int line;
    uintptr_t address; // of a race, or 0
    RacecheckRival earlier, later;
} RacecheckFinding;

// A `place` is an address in the program for racecheck_line_at, or NULL. All are about the running
// thread, and the observer must have them all.
typedef struct {
    void (*region_begins)(const void *place); // the outermost one that has several threads
    void (*region_ends)(void);
    void (*activity_begins)(Activity activity, const void *place);
    void (*activity_ends)(Activity activity);
    void (*piece)(Piece piece);
    void (*access)(const void *address, size_t bytes, bool writes, const void *place); // before it
    void (*finding)(const RacecheckFinding *finding);
} RacecheckObserver;

// The observer must last as long as the process.
void racecheck_observe(const RacecheckObserver *wanted);

unsigned racecheck_thread(void);
uint64_t racecheck_time(void);
// The innermost line that is not in a header, among the place and the calls that led to it; or 0.
int racecheck_line_at(const void *place);
// Each race is reported once. After this, one that has been reported is reported again.
void racecheck_forget_findings(void);

// For the checker's own files --------------------------------------------------------------------

extern const RacecheckObserver *observer; // NULL while nobody watches

// The first two let the threads that are earlier in time catch up.
void observe_beginning(Activity activity, const void *place);
void observe_end(Activity activity);
void observe_piece(Piece piece);

#endif
