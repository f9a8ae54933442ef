// What the kit tells a recorder that has been linked into the answer. It finds the table with
// dlsym(answer's library, "replay_recorder"), and looks only if PLAN_VARIABLE is set.
#ifndef REPLAY_RECORDER_RECORDER_H
#define REPLAY_RECORDER_RECORDER_H

#include <stdbool.h>
#include <stddef.h>

// Holds the plan of a recording, as JSON: see session.h.
#define PLAN_VARIABLE "WORKBOOK_REPLAY"

// One of a case's arrays, as the answer sees it.
typedef struct {
    const char *name;
    const char *start;
    size_t bytes;
    size_t columns;      // numbers from one row to the next, or 0 for a vector
    unsigned cell_bytes; // of one number
    char type;           // 'u' for unsigned, 'i' for signed, 'f' for floating point
    bool is_input;
} CaseArray;

typedef struct {
    size_t cell; // numbers from the array's start
    double got, expected;
} WrongNumber;

typedef struct {
    void (*call_begins)(const CaseArray *arrays, size_t count);
    void (*call_ends)(void); // once the device has finished
    // After call_ends: the first `listed` of the `count` numbers of an output that are wrong.
    void (*output_is_wrong)(const void *start, const WrongNumber *numbers, size_t listed,
                            size_t count);
} Recorder;

#endif
