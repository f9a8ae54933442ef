// What the recorders for CUDA and for OpenMP share: their plan, their file, and the case's arrays.
// A recorder runs inside the student's program, and appends lines of JSON (docs/replay.md).
#ifndef REPLAY_RECORDER_SESSION_H
#define REPLAY_RECORDER_SESSION_H

#include "recorder.h"

#include <jansson.h>
#include <stdint.h>

// How much to record. replay/takes.c writes it.
typedef struct {
    const char *output;
    int waits_for_call; // the program is a test, and the kit says when to record
    int launches;       // or parallel regions
    int blocks;         // of each launch
    int visits;         // of one warp to one statement
    int rows;           // of 32 cells, of each array
    json_int_t bytes;
    // What must be recorded whatever the limits say: two blocks of a launch, and the accesses at
    // one offset of their arrays. The launch is -1 if there is nothing.
    struct {
        int launch;
        json_int_t blocks[2], offset;
    } focus;
} Plan;
extern Plan plan;

// What a recorder hears of the kit's calls. The second may be NULL.
typedef struct {
    void (*recording_begins)(bool is_first_call);
    void (*first_wrong_number_is_at)(const void *address);
} CallListener;

// False if this process has no plan, and so records nothing.
bool session_open(CallListener listener);
bool session_is_recording(void);

// Appends a record, and releases the fields.
void session_write(const char *record, json_t *fields);

// Whether there is room for this value in the page. Once there is not, there is room for nothing.
bool session_has_room_for(const json_t *value);
bool session_is_full(void);

// The case's array that starts within these bytes, or that holds this address. Otherwise NULL.
const CaseArray *case_array_within(const char *start, size_t bytes);
const CaseArray *case_array_holding(const void *address);

// JSON from text that need not be UTF-8, and from bytes, which become two hex digits each.
json_t *text_json(const char *text);
json_t *bytes_json(const void *bytes, size_t count);

#endif
