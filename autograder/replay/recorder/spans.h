// One thread's row of a timeline: the stretches of time in which it does one thing.
#ifndef REPLAY_RECORDER_SPANS_H
#define REPLAY_RECORDER_SPANS_H

#include "arrays.h"

enum { MOST_ARRAYS = 16 };

typedef enum {
    WORK,
    ITERATIONS,
    ONE_BLOCK,
    TASK,
    LOCK,
    LOCK_WAIT,
    BARRIER,
    TASK_WAIT,
    MIXED,
} SpanKind;

// How a span's first iteration is counted.
typedef enum {
    IN_LOOP,
    IN_RUN,    // within the thread's run of iterations, which follows that of the thread before
    IN_THREAD, // among the thread's own, wherever in the loop those lie
} Counting;

typedef struct {
    size_t first, end; // both are 0 if there is no cell
} Cells;

typedef struct {
    SpanKind kind;
    int line;
    int loop; // which of the thread's loops the iterations belong to
    Counting counting;
    uint64_t first, count;

    uint64_t start, end, waited, lock_waited;
    Cells touched[MOST_ARRAYS][2]; // read, and written
} Span;

// Adds a finished span to a row. When the row is full, its shortest neighbours are joined.
void spans_add(GArray *row, Span span);
void span_touch(Span *span, int array, bool writes, Cells cells);
void spans_append_json(json_t *list, const GArray *row, unsigned thread);

#endif
