#include "spans.h"

void span_touch(Span *span, int array, bool writes, Cells cells) {
    Cells *known = &span->touched[array][writes];
    if (cells.end) {
        *known = known->end ? (Cells){MIN(known->first, cells.first), MAX(known->end, cells.end)}
                            : cells;
    }
}

static void join(Span *span, const Span *next) {
    const bool same_loop = span->kind == ITERATIONS && next->kind == ITERATIONS &&
                           span->loop == next->loop && span->first + span->count == next->first;
    if (same_loop) {
        span->count += next->count;
    } else if (span->kind != next->kind || span->kind == ITERATIONS) {
        span->kind = MIXED;
    }
    span->end = next->end;
    span->waited += next->waited;
    span->lock_waited += next->lock_waited;
    for (int array = 0; array < MOST_ARRAYS; array++) {
        span_touch(span, array, false, next->touched[array][false]);
        span_touch(span, array, true, next->touched[array][true]);
    }
}

// Of any two neighbours that are left, one is long, so at most half of the spans remain.
static void compact(GArray *row) {
    Span *spans = (Span *)row->data;
    const uint64_t grain = 4 * (spans[row->len - 1].end - spans[0].start) / row->len + 1;
    guint kept = 0;
    for (guint i = 1; i < row->len; i++) {
        if (spans[i].end - spans[kept].start <= grain) {
            join(&spans[kept], &spans[i]);
        } else {
            spans[++kept] = spans[i];
        }
    }
    g_array_set_size(row, kept + 1);
}

void spans_add(GArray *row, Span span) {
    const bool waits = span.kind == LOCK_WAIT || span.kind == BARRIER || span.kind == TASK_WAIT;
    span.waited = waits ? span.end - span.start : 0;
    span.lock_waited = span.kind == LOCK_WAIT ? span.waited : 0;
    if (row->len >= (guint)MAX(plan.visits, 8)) {
        compact(row);
    }
    g_array_append_val(row, span);
}

static json_t *touches_json(const Span *span) {
    json_t *list = json_array();
    for (int writes = 0; writes < 2; writes++) {
        for (int array = 0; array < MOST_ARRAYS; array++) {
            const Cells cells = span->touched[array][writes];
            if (cells.end) {
                json_array_append_new(list, json_pack("{si sb sI sI}", "array", array, "writes",
                                                      writes, "first", (json_int_t)cells.first,
                                                      "last", (json_int_t)cells.end - 1));
            }
        }
    }
    return list;
}

void spans_append_json(json_t *list, const GArray *row, unsigned thread) {
    static const char *const KINDS[] = {"work",      "iterations", "block",     "task", "lock",
                                        "lock wait", "barrier",    "task wait", "mixed"};
    static const char *const COUNTINGS[] = {"in loop", "in run", "in thread"};
    for (guint i = 0; i < row->len; i++) {
        const Span *span = &g_array_index(row, Span, i);
        json_t *fields = json_pack(
            "{si ss si sI sI sI sI si ss sI sI so}", "thread", thread, "kind", KINDS[span->kind],
            "line", span->line, "start", (json_int_t)span->start, "end", (json_int_t)span->end,
            "waited", (json_int_t)span->waited, "lockWaited", (json_int_t)span->lock_waited, "loop",
            span->loop, "counted", COUNTINGS[span->counting], "first", (json_int_t)span->first,
            "count", (json_int_t)span->count, "touches", touches_json(span));
        if (session_has_room_for(fields)) {
            json_array_append(list, fields);
        }
        json_decref(fields);
    }
}
