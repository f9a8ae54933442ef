#include "arrays.h"

#include <string.h>

enum { FIRST_ROWS = 2, ALIGNMENT_SHOWN = 128 };

RecordedArray *array_new(GPtrArray *arrays, const char *allocation, size_t bytes,
                         const char *space) {
    RecordedArray *array = g_new(RecordedArray, 1);
    *array = (RecordedArray){.number = (int)arrays->len,
                             .allocation = allocation,
                             .start = allocation,
                             .bytes = bytes,
                             .space = space,
                             .wanted_rows = g_hash_table_new(NULL, NULL)};
    const CaseArray *given = case_array_within(allocation, bytes);
    if (given) {
        array->start = given->start;
        array->bytes = given->bytes;
        array->outer_name = g_strdup(given->name);
        array->type = given->type;
        array->cell_bytes = given->cell_bytes;
        array->columns = given->columns;
        array->is_only_output = !given->is_input;
    }
    g_ptr_array_add(arrays, array);
    return array;
}

void array_free(void *pointer) {
    RecordedArray *array = pointer;
    g_free(array->name);
    g_free(array->outer_name);
    g_free(array->before);
    g_free(array->was_set);
    g_free(array->writers);
    g_hash_table_unref(array->wanted_rows);
    g_free(array);
}

RecordedArray *array_of_allocation(const GPtrArray *arrays, const char *allocation) {
    for (guint i = 0; i < arrays->len; i++) {
        RecordedArray *array = arrays->pdata[i];
        if (array->allocation == allocation) {
            return array;
        }
    }
    return NULL;
}

static size_t cell_count(const RecordedArray *array) {
    return array->bytes / array->cell_bytes;
}

void array_touch(RecordedArray *array, size_t bytes, bool (*is_set)(const void *, size_t)) {
    if (array->is_touched) {
        return;
    }
    array->is_touched = true;
    if (!array->cell_bytes) {
        array->cell_bytes = bytes == 1 || bytes == 2 || bytes == 8 ? bytes : 4;
    }
    if (strcmp(array->space, "shared") == 0) {
        return;
    }
    array->before = memcpy(g_malloc(array->bytes + 1), array->start, array->bytes);
    array->writers = g_new0(Writer, cell_count(array));
    array->was_set = g_new(bool, cell_count(array));
    for (size_t cell = 0; cell < cell_count(array); cell++) {
        array->was_set[cell] =
            is_set ? is_set(array->start + cell * array->cell_bytes, array->cell_bytes)
                   : !array->is_only_output;
    }
}

bool array_holds(const RecordedArray *array, ptrdiff_t offset, size_t bytes) {
    return offset >= 0 && (size_t)offset + bytes <= array->bytes;
}

void array_note_writer(RecordedArray *array, ptrdiff_t offset, size_t bytes, Writer writer) {
    if (!array->writers || !array_holds(array, offset, bytes)) {
        return;
    }
    for (size_t cell = offset / array->cell_bytes;
         cell * array->cell_bytes < offset + bytes && cell < cell_count(array); cell++) {
        array->writers[cell] = writer;
    }
}

Writer array_writer_at(const RecordedArray *array, ptrdiff_t offset) {
    return array->writers && array_holds(array, offset, array->cell_bytes)
               ? array->writers[offset / array->cell_bytes]
               : (Writer){0};
}

void array_want(RecordedArray *array, ptrdiff_t offset) {
    const bool has_room = g_hash_table_size(array->wanted_rows) < (guint)plan.rows;
    if (array->is_touched && array_holds(array, offset, 1) &&
        (has_room || offset == plan.focus.offset)) {
        g_hash_table_add(array->wanted_rows,
                         GSIZE_TO_POINTER(offset / array->cell_bytes / CELLS_IN_ROW));
    }
}

static json_t *row_json(const RecordedArray *array, size_t first) {
    const size_t count = MIN(CELLS_IN_ROW, cell_count(array) - first);
    const size_t offset = first * array->cell_bytes, bytes = count * array->cell_bytes;
    json_t *threads = json_array(), *lines = json_array(), *times = json_array();
    json_int_t unset = 0;
    bool is_written = false;
    for (size_t i = 0; i < count; i++) {
        const Writer writer = array->writers[first + i];
        json_array_append_new(threads, json_integer((json_int_t)writer.thread - 1));
        json_array_append_new(lines, json_integer(writer.line));
        json_array_append_new(times, json_integer(writer.time));
        unset |= (json_int_t)!array->was_set[first + i] << i;
        is_written |= writer.thread != 0;
    }
    json_t *row = json_pack("{sI so sI}", "first", (json_int_t)first, "before",
                            bytes_json(array->before + offset, bytes), "unset", unset);
    if (is_written) {
        json_object_set_new(row, "after", bytes_json(array->start + offset, bytes));
        json_object_set(row, "threads", threads);
        json_object_set(row, "lines", lines);
    }
    if (is_written && strcmp(array->space, "host") == 0) {
        json_object_set(row, "times", times);
    }
    json_decref(times);
    json_decref(threads);
    json_decref(lines);
    return row;
}

static json_t *rows_json(RecordedArray *array) {
    json_t *rows = json_array();
    if (!array->before) {
        return rows;
    }
    array_want(array, plan.focus.offset);
    const bool is_small = cell_count(array) <= (size_t)plan.rows * CELLS_IN_ROW;
    for (size_t row = 0; row * CELLS_IN_ROW < cell_count(array); row++) {
        if (is_small || row < FIRST_ROWS ||
            g_hash_table_contains(array->wanted_rows, GSIZE_TO_POINTER(row))) {
            json_array_append_new(rows, row_json(array, row * CELLS_IN_ROW));
        }
    }
    if (!session_has_room_for(rows)) {
        json_array_clear(rows);
    }
    return rows;
}

json_t *arrays_json(const GPtrArray *arrays) {
    json_t *list = json_array();
    for (guint i = 0; i < arrays->len; i++) {
        RecordedArray *array = arrays->pdata[i];
        json_array_append_new(
            list,
            json_pack("{so so ss sI ss# si sI si sb so}", "name", text_json(array->name),
                      "outerName", text_json(array->outer_name), "space", array->space, "bytes",
                      (json_int_t)array->bytes, "type", &array->type, array->type != 0, "cellBytes",
                      array->cell_bytes, "columns", (json_int_t)array->columns, "alignment",
                      (int)((uintptr_t)array->start % ALIGNMENT_SHOWN), "isTouched",
                      array->is_touched, "rows", rows_json(array)));
    }
    return list;
}
