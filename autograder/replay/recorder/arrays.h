// The arrays that one launch or parallel region touches: what they held before and after it, and
// which thread last wrote each cell.
#ifndef REPLAY_RECORDER_ARRAYS_H
#define REPLAY_RECORDER_ARRAYS_H

#include "session.h"

#include <glib.h>

enum { CELLS_IN_ROW = 32 };

typedef struct {
    uint32_t thread; // its number in the whole grid or team, plus 1; 0 if nobody has written
    int line;
    uint32_t time; // in a parallel region
} Writer;

typedef struct {
    int number;
    const char *allocation; // which may have guard zones round the array
    const char *start;
    size_t bytes;
    const char *space;   // "global", "shared", "constant" or "host"
    char *name;          // the kernel's own, or NULL
    char *outer_name;    // the host's, or NULL
    char type;           // as in CaseArray, or 0 if it is not known
    unsigned cell_bytes; // 0 until it is known
    size_t columns;
    bool is_only_output; // what it held before is junk

    // From the first access on. Shared memory has none of these: each block has its own copy.
    bool is_touched;
    char *before;
    bool *was_set; // for each cell
    Writer *writers;
    GHashTable *wanted_rows;
} RecordedArray;

// Adds an array to the list, which is of RecordedArray pointers. If it is one of the case's, that
// gives its bounds and its type.
RecordedArray *array_new(GPtrArray *arrays, const char *allocation, size_t bytes,
                         const char *space);
void array_free(void *pointer);
RecordedArray *array_of_allocation(const GPtrArray *arrays, const char *allocation);

// Call it before each access. `is_set` says whether memory has been written. If it is NULL, all
// has been but for a case's outputs.
void array_touch(RecordedArray *array, size_t bytes, bool (*is_set)(const void *, size_t));
bool array_holds(const RecordedArray *array, ptrdiff_t offset, size_t bytes);
void array_note_writer(RecordedArray *array, ptrdiff_t offset, size_t bytes, Writer writer);
Writer array_writer_at(const RecordedArray *array, ptrdiff_t offset);

// Of a large array the page gets only the first rows, and those that are wanted.
void array_want(RecordedArray *array, ptrdiff_t offset);

// The memory must still be there.
json_t *arrays_json(const GPtrArray *arrays);

#endif
