// The recorder for OpenMP. It watches the race checker, and makes a timeline of the threads in each
// of the first few parallel regions, and in any region that has a race.
#include "racecheck/observer.h"
#include "spans.h"

enum { MOST_THREADS = 256, MOST_NESTING = 32, RUNS_OF_ONE_REGION = 3, MOST_REMEMBERED = 1 << 20 };

typedef struct {
    GArray *spans;
    // What it is doing: the last is the open span, and it goes back to the others in turn.
    Span nested[MOST_NESTING];
    int depth, too_deep;
    // Its part in loops.
    int loops;
    bool is_in_loop;
    uint64_t iterations;
} Row;

static struct {
    bool is_open;
    int number, line;
    uint64_t start;
    Row *rows[MOST_THREADS];
    GPtrArray *arrays;
    GHashTable *access_times; // see times_of
} region;

static int region_count, recorded_count;
static bool is_in_region; // whether or not it is recorded
static GHashTable *runs_by_place, *lines_by_place;

static void recording_begins(bool is_first_call) {
    (void)is_first_call;
    region_count = recorded_count = 0;
    g_hash_table_remove_all(runs_by_place);
}

static int line_at(const void *place) {
    void *line = NULL;
    if (!g_hash_table_lookup_extended(lines_by_place, place, NULL, &line)) {
        line = GINT_TO_POINTER(racecheck_line_at(place));
        g_hash_table_insert(lines_by_place, (void *)place, line);
    }
    return GPOINTER_TO_INT(line);
}

static uint64_t now(void) {
    return racecheck_time() - region.start;
}

static void region_begins(const void *place) {
    if (!session_is_recording()) {
        return;
    }
    const int number = region_count++;
    is_in_region = true;
    const int runs = GPOINTER_TO_INT(g_hash_table_lookup(runs_by_place, place)) + 1;
    g_hash_table_insert(runs_by_place, (void *)place, GINT_TO_POINTER(runs));
    if (number == plan.focus.launch ||
        (recorded_count < plan.launches && runs <= RUNS_OF_ONE_REGION)) {
        recorded_count++;
        // The checker may have found a race already, in copies of the process, which nobody
        // watches.
        racecheck_forget_findings();
        region = (typeof(region)){true,
                                  number,
                                  line_at(place),
                                  racecheck_time(),
                                  .arrays = g_ptr_array_new_with_free_func(array_free),
                                  .access_times = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    } else if (number == recorded_count) {
        session_write("more_launches", json_object());
    }
}

// NULL outside a recorded region.
static Row *running_row(void) {
    if (!region.is_open) {
        return NULL;
    }
    Row **row = &region.rows[racecheck_thread()];
    if (!*row) {
        *row = g_new0(Row, 1);
        (*row)->spans = g_array_new(false, false, sizeof(Span));
    }
    return *row;
}

static Span *open_span(Row *row) {
    return row && row->depth > 0 ? &row->nested[row->depth - 1] : NULL;
}

// Adds what has been done of the open span so far, and lets the rest of it start at this time.
static void cut_span(Row *row, uint64_t time) {
    Span *span = open_span(row);
    if (!span) {
        return;
    }
    span->end = time;
    span->line = span->line ? span->line : region.line;
    if (span->end > span->start) {
        spans_add(row->spans, *span);
    }
    span->start = time;
    memset(span->touched, 0, sizeof span->touched);
}

static void region_ends(void) {
    is_in_region = false;
    if (!region.is_open) {
        return;
    }
    json_t *spans = json_array();
    uint64_t end = 0;
    for (unsigned thread = 0; thread < MOST_THREADS; thread++) {
        const Span *span = open_span(region.rows[thread]); // only in a deadlock
        end = span ? MAX(end, span->start + span->start / 4 + 1) : end;
    }
    for (unsigned thread = 0; thread < MOST_THREADS; thread++) {
        Row *row = region.rows[thread];
        if (row) {
            cut_span(row, end);
            spans_append_json(spans, row->spans, thread);
            g_array_unref(row->spans);
            g_free(row);
        }
    }
    session_write("region", json_pack("{si si so so}", "number", region.number, "line", region.line,
                                      "spans", spans, "arrays", arrays_json(region.arrays)));
    g_ptr_array_unref(region.arrays);
    g_hash_table_unref(region.access_times);
    region.is_open = false;
}

static void begin_piece(Piece piece) {
    Row *row = running_row();
    Span *span = open_span(row);
    // A guided loop has both chunks and marked iterations.
    if (!span || (piece.place && span->kind == ITERATIONS && span->counting == IN_LOOP)) {
        return;
    }
    cut_span(row, now());
    *span = (Span){.kind = piece.kind == BLOCK ? ONE_BLOCK : WORK, .start = now()};
    const bool is_in_loop = piece.kind != BLOCK && piece.kind != NO_PIECE;
    if (is_in_loop && !row->is_in_loop) {
        row->loops++;
        row->iterations = 0;
    }
    row->is_in_loop = is_in_loop;
    if (is_in_loop) {
        span->kind = ITERATIONS;
        span->line = line_at(piece.place);
        span->loop = row->loops;
        span->counting = piece.kind == CHUNK       ? IN_LOOP
                         : piece.kind == ITERATION ? IN_RUN
                                                   : IN_THREAD;
        span->first = piece.kind == CHUNK ? piece.first : row->iterations++;
        span->count = piece.kind == CHUNK ? piece.count : 1;
    }
}

static const SpanKind KINDS[] = {[IN_REGION] = WORK,           [IN_TASK] = TASK,
                                 [HOLDS_LOCK] = LOCK,          [WAITS_FOR_LOCK] = LOCK_WAIT,
                                 [WAITS_AT_BARRIER] = BARRIER, [WAITS_FOR_TASKS] = TASK_WAIT};

static void activity_begins(Activity activity, const void *place) {
    Row *row = running_row();
    if (!row) {
        return;
    }
    if (activity == WAITS_AT_BARRIER) { // which ends any loop or block
        begin_piece((Piece){.kind = NO_PIECE});
    }
    if (row->depth == MOST_NESTING) {
        row->too_deep++;
        return;
    }
    cut_span(row, now());
    row->nested[row->depth++] = (Span){KINDS[activity], line_at(place), .start = now()};
}

static void activity_ends(Activity activity) {
    Row *row = running_row();
    if (row && row->too_deep > 0) {
        row->too_deep--;
        return;
    }
    // A lock that omp_test_lock has taken has no beginning.
    if (!open_span(row) || (activity == HOLDS_LOCK && open_span(row)->kind != LOCK)) {
        return;
    }
    cut_span(row, now());
    if (--row->depth > 0) {
        open_span(row)->start = now();
    }
}

// When a thread last read or wrote at an address, and when it did so before that.
typedef struct {
    uint64_t latest, previous;
} AccessTimes;

static AccessTimes *times_of(uintptr_t address, unsigned thread, bool writes) {
    static AccessTimes forgotten;
    void *key = GSIZE_TO_POINTER(address << 9 | thread << 1 | writes);
    AccessTimes *times = g_hash_table_lookup(region.access_times, key);
    if (!times && g_hash_table_size(region.access_times) < MOST_REMEMBERED) {
        times = g_new0(AccessTimes, 1);
        g_hash_table_insert(region.access_times, key, times);
    }
    forgotten = (AccessTimes){0};
    return times ? times : &forgotten;
}

static void note_access(const void *address, size_t bytes, bool writes, const void *place) {
    Span *span = open_span(running_row());
    if (!span) {
        return;
    }
    AccessTimes *times = times_of((uintptr_t)address, racecheck_thread(), writes);
    *times = (AccessTimes){now(), times->latest};
    if (!span->line && span->kind != WORK) {
        span->line = line_at(place);
    }
    const CaseArray *given = case_array_holding(address);
    if (!given) {
        return;
    }
    RecordedArray *array = array_of_allocation(region.arrays, given->start);
    array = array ? array : array_new(region.arrays, given->start, given->bytes, "host");
    array_touch(array, bytes, NULL);
    const size_t offset = (const char *)address - array->start;
    span_touch(span, array->number, writes,
               (Cells){offset / array->cell_bytes, (offset + bytes - 1) / array->cell_bytes + 1});
    if (writes) {
        array_note_writer(array, (ptrdiff_t)offset, bytes,
                          (Writer){racecheck_thread() + 1, line_at(place), MIN(now(), UINT32_MAX)});
    }
}

static json_t *rival_json(RacecheckRival rival, uint64_t time) {
    return json_pack("{si si sb sI}", "thread", rival.thread, "line", rival.line, "writes",
                     rival.writes, "time", (json_int_t)time);
}

static void note_finding(const RacecheckFinding *finding) {
    if (!session_is_recording()) {
        return;
    }
    // The copies of the process run before their region does.
    const int number = region_count - is_in_region;
    json_t *fields =
        json_pack("{ss ss si so si}", "kind", finding->kind, "severity", "fault", "line",
                  finding->line, "message", text_json(finding->message), "region", number);
    if (region.is_open && finding->address) {
        const RacecheckRival earlier = finding->earlier, later = finding->later;
        const AccessTimes first = *times_of(finding->address, earlier.thread, earlier.writes);
        const bool is_alike = earlier.thread == later.thread && earlier.writes == later.writes;
        json_object_set_new(
            fields, "rivals",
            json_pack(
                "[oo]", rival_json(earlier, is_alike ? first.previous : first.latest),
                rival_json(later, times_of(finding->address, later.thread, later.writes)->latest)));
    }
    session_write("finding", fields);
    session_write("focus",
                  json_pack("{ss sb s{si s[ii] si}}", "reason", "race", "is_shown", region.is_open,
                            "focus", "launch", number, "blocks", -1, -1, "offset", -1));
}

__attribute__((constructor)) static void start_recording(void) {
    static const RacecheckObserver recorder = {region_begins, region_ends, activity_begins,
                                               activity_ends, begin_piece, note_access,
                                               note_finding};
    if (session_open((CallListener){.recording_begins = recording_begins})) {
        runs_by_place = g_hash_table_new(NULL, NULL);
        lines_by_place = g_hash_table_new(NULL, NULL);
        racecheck_observe(&recorder);
    }
}
