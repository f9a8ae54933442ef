// The recorder for CUDA. It watches the simulator, and follows a few blocks of a few launches step
// by step. Of their other blocks it notes only which thread wrote which cell.
#include "steps.h"

#include <string.h>

enum { LAUNCHES_OF_ONE_KERNEL = 3 };

typedef struct {
    int number; // among all the launches of the program or the call
    SimulatorWork work;
    uint32_t block_count, block_threads;
    GPtrArray *arrays;
    json_t *statements; // by their numbers
    GArray *lines;      // the same
    bool has_gaps;
} Launch;

static GPtrArray *recorded; // of Launch
static Launch *launch;      // the running one, if it is being recorded
static int launch_count;
static bool is_in_kernel;

// The lanes that are running, in a block that is being followed.
static struct {
    bool is_followed, has_step;
    uint32_t block;
    unsigned warp, lanes;
} turn;

static void free_launch(void *pointer) {
    Launch *old = pointer;
    g_ptr_array_unref(old->arrays);
    g_array_unref(old->lines);
    json_decref(old->statements);
    g_free(old);
}

static void recording_begins(bool is_first_call) {
    if (is_first_call) {
        simulator_forget_findings(); // of earlier cases
    }
    g_ptr_array_set_size(recorded, 0);
    launch_count = 0;
}

static bool wants_launch(int number, const SimulatorWork *work) {
    int same_kernel = 0;
    for (guint i = 0; i < recorded->len; i++) {
        same_kernel += ((Launch *)recorded->pdata[i])->work.kernel == work->kernel;
    }
    return number == plan.focus.launch ||
           (!session_is_full() && (int)recorded->len < plan.launches &&
            same_kernel < LAUNCHES_OF_ONE_KERNEL);
}

// The first few blocks, and the last, which meets the end of the data.
static bool follows_block(const Launch *of, uint32_t block) {
    const bool is_in_focus = of->number == plan.focus.launch &&
                             (block == plan.focus.blocks[0] || block == plan.focus.blocks[1]);
    return is_in_focus || (int64_t)block + 1 < plan.blocks ||
           (plan.blocks > 0 && block + 1 == of->block_count);
}

static bool work_begins(const SimulatorWork *work) {
    is_in_kernel = work->kind == SIMULATOR_KERNEL && session_is_recording();
    if (is_in_kernel && wants_launch(launch_count++, work)) {
        launch = g_new(Launch, 1);
        *launch = (Launch){launch_count - 1,
                           *work,
                           work->grid[0] * work->grid[1] * work->grid[2],
                           work->block[0] * work->block[1] * work->block[2],
                           g_ptr_array_new_with_free_func(array_free),
                           json_object(),
                           g_array_new(false, true, sizeof(int)),
                           false};
        g_ptr_array_add(recorded, launch);
        steps_begin();
    }
    return true;
}

static json_t *sizes_json(const unsigned sizes[3]) {
    return json_pack("[III]", (json_int_t)sizes[0], (json_int_t)sizes[1], (json_int_t)sizes[2]);
}

static void work_ends(void) {
    if (launch) {
        json_t *steps = steps_end();
        launch->has_gaps = steps_were_left_out();
        for (guint i = 0; i < launch->arrays->len; i++) { // a kernel may free what it has allocated
            RecordedArray *array = launch->arrays->pdata[i];
            if (simulator_memory_at(array->allocation).is_freed) {
                g_clear_pointer(&array->before, g_free);
            }
        }
        session_write("launch",
                      json_pack("{si so si so so sO so so sb}", "number", launch->number, "kernel",
                                text_json(launch->work.name), "line",
                                simulator_line_of_site(launch->work.site), "grid",
                                sizes_json(launch->work.grid), "block",
                                sizes_json(launch->work.block), "statements", launch->statements,
                                "steps", steps, "arrays", arrays_json(launch->arrays), "hasGaps",
                                launch->has_gaps));
    } else if (is_in_kernel && launch_count == (int)recorded->len + 1) {
        session_write("more_launches", json_object());
    }
    launch = NULL;
    is_in_kernel = turn.is_followed = false;
}

static bool block_runs(uint32_t block) {
    turn.block = block;
    turn.is_followed = launch && follows_block(launch, block);
    return turn.is_followed;
}

static void lanes_run(unsigned warp, unsigned lanes) {
    turn.warp = warp;
    turn.lanes = lanes;
    turn.has_step = false;
}

static void lanes_stop(unsigned at_barrier, unsigned live) {
    if (turn.is_followed) {
        step_settle();
        step_note_warp(turn.block, turn.warp, at_barrier, live);
    }
}

static void barrier_opens(void) {
    if (turn.is_followed) {
        step_barrier(turn.block);
    }
}

static void statement(enum simulator_statement_kind kind, int line, int last_line) {
    static const char *const KINDS[] = {"plain", "branch", "loop", "start"};
    SimulatorThread thread;
    if (!launch || !simulator_running_thread(&thread)) {
        return;
    }
    g_array_set_size(launch->lines, MAX(launch->lines->len, (guint)thread.statement + 1));
    if (!g_array_index(launch->lines, int, thread.statement)) {
        g_array_index(launch->lines, int, thread.statement) = line;
        g_autofree char *number = g_strdup_printf("%d", thread.statement);
        json_object_set_new(
            launch->statements, number,
            json_pack("{ss si si}", "kind", KINDS[kind], "line", line, "lastLine", last_line));
    }
    if (turn.is_followed && !turn.has_step) {
        step_open(thread, turn.lanes);
        turn.has_step = true;
    }
}

// Whether the running thread is being followed. If so, its step is open.
static bool is_in_step(SimulatorThread *thread) {
    if (!turn.is_followed || !simulator_running_thread(thread)) {
        return false;
    }
    if (!turn.has_step) {
        step_resume(*thread, turn.lanes);
        turn.has_step = true;
    }
    return true;
}

// NULL outside the device's memory.
static RecordedArray *array_at(const void *address) {
    const SimulatorMemory memory = simulator_memory_at(address);
    if (!memory.start || memory.is_freed) {
        return NULL;
    }
    RecordedArray *array = array_of_allocation(launch->arrays, memory.start);
    if (!array) {
        const bool is_shared =
            memory.kind == SIMULATOR_IN_SHARED || memory.kind == SIMULATOR_IN_DYNAMIC_SHARED;
        array = array_new(launch->arrays, memory.start, memory.bytes,
                          is_shared                              ? "shared"
                          : memory.kind == SIMULATOR_IN_CONSTANT ? "constant"
                                                                 : "global");
        array->outer_name = array->outer_name ? array->outer_name : g_strdup(memory.name);
    }
    return array;
}

static void name_memory(const char *name, const void *start, enum simulator_type type,
                        unsigned bytes, unsigned columns) {
    RecordedArray *array = launch ? array_at(start) : NULL;
    if (!array) {
        return;
    }
    if (!array->name && start == array->start) {
        array->name = g_strdup(name);
    }
    // Bytes are often only room, which the kernel then uses as something else.
    if (!array->is_touched && bytes &&
        (!array->type ||
         (array->cell_bytes == 1 && !array->columns && strcmp(array->space, "shared") == 0))) {
        array->type = type_letter(type);
        array->cell_bytes = bytes;
        array->columns = columns;
    }
}

// A variable in shared or device memory is shown as an array of one cell.
static void number(const char *name, const void *address, enum simulator_type type,
                   unsigned bytes) {
    SimulatorThread thread;
    if (!launch) {
        return;
    }
    RecordedArray *array = array_at(address);
    if (array && array->bytes == bytes && array->cell_bytes == bytes) {
        array->type = type_letter(type);
    } else if (!simulator_memory_at(address).start && is_in_step(&thread)) {
        step_variable(thread.thread % WARP_SIZE, name, address, type_letter(type), bytes);
    }
}

static void note_access(uintptr_t place, const void *address, size_t bytes, Direction direction) {
    SimulatorThread thread;
    RecordedArray *array = launch && simulator_running_thread(&thread) ? array_at(address) : NULL;
    if (!array) {
        return;
    }
    const ptrdiff_t offset = (const char *)address - array->start;
    array_touch(array, bytes, simulator_is_set);
    if (direction != READS) {
        const bool knows_line = (guint)thread.statement < launch->lines->len;
        array_note_writer(
            array, offset, bytes,
            (Writer){thread.block * launch->block_threads + thread.thread + 1,
                     .line = knows_line ? g_array_index(launch->lines, int, thread.statement) : 0});
    }
    if (is_in_step(&thread)) {
        step_access(thread.thread % WARP_SIZE, place, direction, array, offset, bytes);
    }
}

static void load_or_store(int thread, uintptr_t place, const void *address, size_t bytes,
                          bool is_store) {
    (void)thread;
    note_access(place, address, bytes, is_store ? WRITES : READS);
}

static void atomic(int thread, uintptr_t place, void *address, size_t bytes, uint64_t *addend) {
    (void)thread, (void)addend;
    note_access(place, address, bytes, UPDATES);
}

static void lane_exchanges(unsigned lane, const SimulatorExchange *exchange) {
    SimulatorThread thread;
    if (is_in_step(&thread)) {
        step_exchange(lane, exchange);
    }
}

// Says what a second recording should not miss. `of` is NULL for a launch that is not recorded.
static void suggest_focus(const char *reason, int number, const Launch *of, bool has_gaps,
                          uint32_t block, uint32_t other_block, ptrdiff_t offset) {
    const bool is_shown =
        of && !has_gaps && follows_block(of, block) && follows_block(of, other_block);
    session_write("focus",
                  json_pack("{ss sb s{si s[II] sI}}", "reason", reason, "is_shown", is_shown,
                            "focus", "launch", number, "blocks", (json_int_t)block,
                            (json_int_t)other_block, "offset", (json_int_t)offset));
}

static json_t *rival_json(SimulatorRival rival) {
    return json_pack("{sI sI si sb}", "block", (json_int_t)rival.block, "thread",
                     (json_int_t)rival.thread, "line", rival.line, "writes", rival.is_store);
}

static void describe_race(const SimulatorFinding *finding, json_t *fields) {
    const SimulatorMemory memory = simulator_memory_at(finding->address);
    const CaseArray *given = case_array_within(memory.start, memory.bytes);
    const ptrdiff_t offset = (const char *)finding->address - (given ? given->start : memory.start);
    const RecordedArray *array = launch ? array_at(finding->address) : NULL;
    if (array) {
        json_object_set_new(fields, "race",
                            json_pack("{si sI s[oo]}", "array", array->number, "offset",
                                      (json_int_t)offset, "rivals", rival_json(finding->earlier),
                                      rival_json(finding->later)));
    }
    suggest_focus("race", launch_count - 1, launch, launch && steps_were_left_out(),
                  finding->earlier.block, finding->later.block, offset);
}

static void note_finding(const SimulatorFinding *finding) {
    static const char *const SEVERITIES[] = {"fault", "warning", "limit"};
    if (!session_is_recording()) {
        return;
    }
    json_t *fields =
        json_pack("{ss ss si so}", "kind", finding->kind, "severity", SEVERITIES[finding->severity],
                  "line", finding->line, "message", text_json(finding->message));
    SimulatorThread thread = {.block = turn.block};
    const bool has_thread = simulator_running_thread(&thread);
    if (is_in_kernel) {
        json_object_set_new(fields, "launch", json_integer(launch_count - 1));
        json_object_set_new(fields, "step", json_integer(launch ? step_keep(thread.block) : -1));
        json_object_set_new(fields, "thread", json_integer(has_thread ? (int)thread.thread : -1));
    }
    if (finding->address) {
        describe_race(finding, fields);
    } else if (is_in_kernel && finding->severity == SIMULATOR_FAULT) {
        suggest_focus("finding", launch_count - 1, launch, false, thread.block, thread.block, -1);
    }
    session_write("finding", fields);
    if (finding->severity == SIMULATOR_LIMIT) {
        work_ends(); // the process is about to end
    }
}

static void note_harmless_read(int line) {
    session_write("harmless", json_pack("{si}", "line", line));
}

static void first_wrong_number_is_at(const void *address) {
    const char *allocation = simulator_memory_at(address).start;
    for (guint i = recorded->len; allocation && i-- > 0;) {
        const Launch *each = recorded->pdata[i];
        const RecordedArray *array = array_of_allocation(each->arrays, allocation);
        const ptrdiff_t offset = array ? (const char *)address - array->start : 0;
        const Writer writer = array ? array_writer_at(array, offset) : (Writer){0};
        if (writer.thread) {
            const uint32_t block = (writer.thread - 1) / each->block_threads;
            suggest_focus("wrong", each->number, each, each->has_gaps, block, block, offset);
            return;
        }
    }
}

// Before the program's own constructors, which may launch kernels.
__attribute__((constructor)) static void start_recording(void) {
    if (!session_open((CallListener){recording_begins, first_wrong_number_is_at})) {
        return;
    }
    recorded = g_ptr_array_new_with_free_func(free_launch);
    // An answer's reads are judged by the tests, which know the right results.
    void (*const read_was_harmless)(int) = plan.waits_for_call ? NULL : note_harmless_read;
    simulator_observe(&(SimulatorObserver){.work_begins = work_begins,
                                           .work_ends = work_ends,
                                           .access = load_or_store,
                                           .atomic = atomic,
                                           .finding = note_finding,
                                           .read_was_harmless = read_was_harmless,
                                           .block_runs = block_runs,
                                           .statement = statement,
                                           .number = number,
                                           .memory = name_memory,
                                           .lanes_run = lanes_run,
                                           .lanes_stop = lanes_stop,
                                           .lane_exchanges = lane_exchanges,
                                           .barrier_opens = barrier_opens});
}
