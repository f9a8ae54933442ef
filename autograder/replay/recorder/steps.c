#include "steps.h"

#include <string.h>

// A statement that calls a header's function may make any number of accesses.
enum { MOST_EVENTS = 96, WIDEST_VALUE = 32, MOST_STEPS_AT_FOCUS = 300 };

typedef enum { ACCESS, VARIABLE, EXCHANGE } EventKind;

typedef struct {
    ptrdiff_t offset; // or for an exchange, the lane that the value comes from
    uint8_t value[WIDEST_VALUE], old_value[sizeof(uint64_t)];
} LanePart;

// What makes the parts of two lanes one event.
typedef struct {
    EventKind kind;
    uintptr_t place;
    const char *name; // of a variable
    RecordedArray *array;
    Direction direction;
    size_t bytes;
    char type;
} EventKey;

typedef struct {
    EventKey key;
    unsigned lanes, unset_lanes, unsettled_lanes;
    LanePart parts[WARP_SIZE];
} Event;

static struct {
    bool is_open, continues, is_wanted, is_needed, has_more_events;
    uint32_t block;
    unsigned warp, lanes, at_barrier, live;
    int statement, call_depth;
    size_t event_count;
} step;
static Event events[MOST_EVENTS];

static json_t *steps;
static GHashTable *visits; // how often each warp has begun each statement
static GHashTable *gaps;   // the warps whose latest step was left out
static int steps_at_focus;
static bool were_left_out;

char type_letter(enum simulator_type type) {
    return (char)(type == SIMULATOR_FLOATING ? 'f' : type == SIMULATOR_SIGNED ? 'i' : 'u');
}

void steps_begin(void) {
    steps = json_array();
    visits = g_hash_table_new(NULL, NULL);
    gaps = g_hash_table_new(NULL, NULL);
    steps_at_focus = 0;
    were_left_out = false;
}

static void *key_of(uint32_t block, unsigned warp, int statement) {
    return GSIZE_TO_POINTER((size_t)block << 32 | (size_t)statement << 6 | warp);
}

// A long loop is recorded only for its first rounds, so that what follows it still has room.
static bool count_visit(uint32_t block, unsigned warp, int statement, int more) {
    void *key = key_of(block, warp, statement);
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(visits, key)) + more;
    if (more && count <= plan.visits + 1) {
        g_hash_table_insert(visits, key, GINT_TO_POINTER(count));
    }
    return count <= plan.visits;
}

static void settle(bool stores_too) {
    for (Event *event = events; event < events + step.event_count; event++) {
        if (!event->unsettled_lanes || (event->key.direction != READS && !stores_too)) {
            continue;
        }
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
            if (event->unsettled_lanes >> lane & 1) {
                memcpy(event->parts[lane].value,
                       event->key.array->start + event->parts[lane].offset,
                       MIN(event->key.bytes, WIDEST_VALUE));
            }
        }
        event->unsettled_lanes = 0;
    }
}

void step_settle(void) {
    settle(true);
}

static json_t *event_json(const Event *event) {
    static const char *const DIRECTIONS[] = {"read", "write", "atomic"};
    const EventKey *key = &event->key;
    json_t *offsets = json_array(), *values = json_array(), *old_values = json_array();
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        const LanePart *part = &event->parts[lane];
        if (!(event->lanes >> lane & 1)) {
            continue;
        }
        const bool has_value = !key->array || array_holds(key->array, part->offset, key->bytes);
        const size_t bytes = has_value ? MIN(key->bytes, WIDEST_VALUE) : 0;
        json_array_append_new(offsets, json_integer(part->offset));
        json_array_append_new(values, bytes_json(part->value, bytes));
        json_array_append_new(old_values,
                              bytes_json(part->old_value, MIN(bytes, sizeof part->old_value)));
        if (key->array) {
            array_want(key->array, part->offset);
        }
    }
    json_t *fields =
        key->kind == VARIABLE ? json_pack("{ss so ss#}", "kind", "variable", "name",
                                          text_json(key->name), "type", &key->type, 1)
        : key->kind == EXCHANGE
            ? json_pack("{ss si ss# sO sO}", "kind", "exchange", "call", (int)key->place, "type",
                        &key->type, 1, "sources", offsets, "before", old_values)
            : json_pack("{ss si sI sO sI sO*}", "kind", DIRECTIONS[key->direction], "array",
                        key->array->number, "bytes", (json_int_t)key->bytes, "offsets", offsets,
                        "unset", (json_int_t)event->unset_lanes, "before",
                        key->direction == UPDATES ? old_values : NULL);
    json_object_set_new(fields, "lanes", json_integer(event->lanes));
    json_object_set_new(fields, "values", values);
    json_decref(offsets);
    json_decref(old_values);
    return fields;
}

static void add_step(json_t *fields, bool is_needed) {
    if (session_has_room_for(fields) || is_needed) {
        json_array_append(steps, fields);
    } else {
        were_left_out = true;
    }
    json_decref(fields);
}

static void close_step(void) {
    if (!step.is_open) {
        return;
    }
    step_settle();
    step.is_open = false;
    void *warp = key_of(step.block, step.warp, 0);
    if (!step.is_needed && (!step.is_wanted || session_is_full())) {
        were_left_out = true;
        g_hash_table_add(gaps, warp);
        return;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < step.event_count; i++) {
        json_array_append_new(list, event_json(&events[i]));
    }
    add_step(json_pack("{sI si si si sI sI sI so so* so* so*}", "block", (json_int_t)step.block,
                       "warp", step.warp, "statement", step.statement, "depth", step.call_depth,
                       "lanes", (json_int_t)step.lanes, "waiting", (json_int_t)step.at_barrier,
                       "live", (json_int_t)step.live, "events", list, "continues",
                       step.continues ? json_true() : NULL, "hasMoreEvents",
                       step.has_more_events ? json_true() : NULL, "followsGap",
                       g_hash_table_remove(gaps, warp) ? json_true() : NULL),
             step.is_needed);
}

json_t *steps_end(void) {
    close_step();
    g_hash_table_unref(visits);
    g_hash_table_unref(gaps);
    step.event_count = 0;
    return steps;
}

static void start_step(SimulatorThread thread, unsigned lanes, bool continues) {
    close_step();
    const unsigned warp = thread.thread / WARP_SIZE;
    step =
        (typeof(step)){.is_open = true,
                       .continues = continues,
                       .is_wanted = count_visit(thread.block, warp, thread.statement, !continues),
                       .block = thread.block,
                       .warp = warp,
                       .lanes = lanes,
                       .live = ~0u,
                       .statement = thread.statement,
                       .call_depth = thread.call_depth};
}

void step_open(SimulatorThread thread, unsigned lanes) {
    start_step(thread, lanes, false);
}

void step_resume(SimulatorThread thread, unsigned lanes) {
    if (step.is_open && step.block == thread.block && step.warp == thread.thread / WARP_SIZE &&
        step.statement == thread.statement && step.call_depth == thread.call_depth) {
        step.lanes |= lanes;
    } else {
        start_step(thread, lanes, true);
    }
}

void step_note_warp(uint32_t block, unsigned warp, unsigned at_barrier, unsigned live) {
    if (step.is_open && step.block == block && step.warp == warp) {
        step.at_barrier = at_barrier;
        step.live = live;
    }
}

// The barrier is shown if the last warp's arrival at it was.
void step_barrier(uint32_t block) {
    const bool is_wanted = !step.is_open || step.is_wanted;
    close_step();
    if (is_wanted && !session_is_full()) {
        add_step(json_pack("{sI sb}", "block", (json_int_t)block, "opensBarrier", true), false);
    }
}

static bool is_same_event(const EventKey *a, const EventKey *b) {
    return a->kind == b->kind && a->place == b->place && a->name == b->name &&
           a->array == b->array && a->direction == b->direction && a->bytes == b->bytes;
}

// A lane's second visit to a place joins the other lanes' second visits. NULL if there is no room.
static Event *event_for(unsigned lane, EventKey key) {
    Event *event = events;
    while (event < events + step.event_count &&
           (!is_same_event(&event->key, &key) || event->lanes >> lane & 1)) {
        event++;
    }
    if (event == events + MOST_EVENTS) {
        step.has_more_events = true;
        return NULL;
    }
    if (event == events + step.event_count) {
        step.event_count++;
        event->key = key;
        event->lanes = event->unset_lanes = event->unsettled_lanes = 0;
    }
    event->lanes |= 1u << lane;
    return event;
}

void step_access(unsigned lane, uintptr_t place, Direction direction, RecordedArray *array,
                 ptrdiff_t offset, size_t bytes) {
    // In a copy of a struct, the hook for the store comes first and the store itself comes last.
    settle(direction != READS);
    if (!step.is_wanted && offset == plan.focus.offset && steps_at_focus < MOST_STEPS_AT_FOCUS) {
        steps_at_focus++;
        step.is_wanted = true;
    }
    Event *event = event_for(lane, (EventKey){ACCESS, place, NULL, array, direction, bytes, 0});
    if (!event) {
        return;
    }
    event->parts[lane].offset = offset;
    if (!array_holds(array, offset, bytes)) {
        return;
    }
    event->unsettled_lanes |= 1u << lane;
    if (direction != WRITES && !simulator_is_set(array->start + offset, bytes)) {
        event->unset_lanes |= 1u << lane;
    }
    if (direction == UPDATES) {
        memcpy(event->parts[lane].old_value, array->start + offset, bytes);
    }
}

void step_variable(unsigned lane, const char *name, const void *address, char type,
                   unsigned bytes) {
    Event *event =
        event_for(lane, (EventKey){VARIABLE, .name = name, .bytes = bytes, .type = type});
    if (event) {
        memcpy(event->parts[lane].value, address, bytes);
    }
}

void step_exchange(unsigned lane, const SimulatorExchange *exchange) {
    Event *event = event_for(lane, (EventKey){EXCHANGE, exchange->what, .bytes = exchange->bytes,
                                              .type = type_letter(exchange->type)});
    if (event) {
        event->parts[lane].offset = exchange->source;
        memcpy(event->parts[lane].old_value, &exchange->value, sizeof exchange->value);
        memcpy(event->parts[lane].value, &exchange->result, sizeof exchange->result);
    }
}

long step_keep(uint32_t block) {
    if (!step.is_open || step.block != block) {
        return -1;
    }
    step.is_needed = true;
    return (long)json_array_size(steps);
}

bool steps_were_left_out(void) {
    return were_left_out;
}
