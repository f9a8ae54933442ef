#include "session.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

// A case calls the answer twice, on different data. Any further call only looks for leaks.
enum { CALLS_RECORDED = 2 };

Plan plan;

static bool is_recording, is_full;
static CallListener recorder;
static int calls;
static pid_t writer; // not the copies of the process that the checkers make
static json_int_t bytes_used;
static CaseArray *case_arrays;
static size_t case_array_count;

bool session_open(CallListener listener) {
    recorder = listener;
    const char *text = getenv(PLAN_VARIABLE);
    json_t *given = text ? json_loads(text, 0, NULL) : NULL; // the plan borrows its path
    if (json_unpack(given, "{ss sb si si si si sI s{si s[II] sI}}", "output", &plan.output,
                    "waits_for_call", &plan.waits_for_call, "launches", &plan.launches, "blocks",
                    &plan.blocks, "visits", &plan.visits, "rows", &plan.rows, "bytes", &plan.bytes,
                    "focus", "launch", &plan.focus.launch, "blocks", &plan.focus.blocks[0],
                    &plan.focus.blocks[1], "offset", &plan.focus.offset) != 0) {
        return false;
    }
    is_recording = !plan.waits_for_call;
    writer = getpid();
    return true;
}

bool session_is_recording(void) {
    return is_recording;
}

// The file is opened for each record, since the program may end in any way at any time.
void session_write(const char *record, json_t *fields) {
    json_object_set_new(fields, "record", json_string(record));
    json_object_set_new(fields, "call", json_integer(calls));
    FILE *file = getpid() == writer ? fopen(plan.output, "ae") : NULL;
    if (file) {
        json_dumpf(fields, file, JSON_COMPACT);
        fputc('\n', file);
        fclose(file);
    }
    json_decref(fields);
}

bool session_has_room_for(const json_t *value) {
    bytes_used += (json_int_t)json_dumpb(value, NULL, 0, JSON_COMPACT) + 1;
    if (bytes_used > plan.bytes && !is_full) {
        is_full = true;
        session_write("full", json_object());
    }
    return !is_full;
}

bool session_is_full(void) {
    return is_full;
}

const CaseArray *case_array_within(const char *start, size_t bytes) {
    for (size_t i = 0; i < case_array_count; i++) {
        if (case_arrays[i].start >= start && case_arrays[i].start <= start + bytes) {
            return &case_arrays[i];
        }
    }
    return NULL;
}

const CaseArray *case_array_holding(const void *address) {
    for (size_t i = 0; i < case_array_count; i++) {
        if ((uintptr_t)address - (uintptr_t)case_arrays[i].start < case_arrays[i].bytes) {
            return &case_arrays[i];
        }
    }
    return NULL;
}

json_t *text_json(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

json_t *bytes_json(const void *bytes, size_t count) {
    static const char DIGITS[] = "0123456789abcdef";
    char text[2 * count + 1]; // of one value or one row
    for (size_t i = 0; i < count; i++) {
        text[2 * i] = DIGITS[((const uint8_t *)bytes)[i] >> 4];
        text[2 * i + 1] = DIGITS[((const uint8_t *)bytes)[i] & 15];
    }
    return json_stringn(text, 2 * count);
}

static void call_begins(const CaseArray *arrays, size_t count) {
    is_recording = ++calls <= CALLS_RECORDED;
    if (!is_recording) {
        return;
    }
    case_arrays = g_renew(CaseArray, case_arrays, count);
    for (case_array_count = 0; case_array_count < count; case_array_count++) {
        case_arrays[case_array_count] = arrays[case_array_count];
    }
    bytes_used = 0;
    is_full = false;
    recorder.recording_begins(calls == 1);
}

static void call_ends(void) {
    is_recording = false;
}

// As text, since JSON has no NaN and no infinity.
static json_t *number_text(double number, const CaseArray *array) {
    return json_sprintf(array->type != 'f'       ? "%.0f"
                        : array->cell_bytes == 4 ? "%.7g"
                                                 : "%.16g",
                        number);
}

static void output_is_wrong(const void *start, const WrongNumber *numbers, size_t listed,
                            size_t count) {
    const CaseArray *array = case_array_holding(start);
    if (!array || calls > CALLS_RECORDED) {
        return;
    }
    json_t *list = json_array();
    for (const WrongNumber *number = numbers; number < numbers + listed; number++) {
        json_array_append_new(list, json_pack("{sI so so}", "cell", (json_int_t)number->cell, "got",
                                              number_text(number->got, array), "expected",
                                              number_text(number->expected, array)));
    }
    session_write("wrong", json_pack("{ss sI so}", "name", array->name, "count", (json_int_t)count,
                                     "numbers", list));
    if (recorder.first_wrong_number_is_at) {
        recorder.first_wrong_number_is_at(array->start + numbers->cell * array->cell_bytes);
    }
}

__attribute__((visibility("default")))
const Recorder replay_recorder = {call_begins, call_ends, output_is_wrong};
