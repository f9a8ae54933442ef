// Attaches the model to the simulator, and follows one call of the answer.
#include "plugin.h"

#include "requests.h"
#include "skipped.h"
#include "timeline.h"

#include <math.h>
#include <setjmp.h>
#include <string.h>

// Limits on what one call may cost this machine.
static const double CALL_EFFORT = 8e6, COPIED_BYTES = 16 << 20;
enum { MOST_HOST_STEPS = 40000000, MOST_WORK = 30000, SAMPLED_LAUNCHES = 3 };
enum { MOST_PARTS = 40, LONG_COPY = 256 };

// The latest launch of a kernel that was sampled, and what came of it.
typedef struct {
    Sample *sample;
    KernelTime time;
    double blocks; // that `time` is for
    size_t launches;
} Known;

// The simulator's observer carries no context, so the model's state is this file's own.
static struct {
    CardFigures card;
    Program program;
    const json_t *registers;
} model;

static struct {
    Timeline *timeline;
    GHashTable *kernels; // Known, by Code
    double effort, copied_bytes;
    Basis basis;
    size_t work_count, host_steps;
    jmp_buf stop;

    // What the host's own code has done since its latest call to CUDA.
    double instructions, bytes;
    int busiest_line, lead; // the lead is the busiest line's over all others
} call;

static void end_host_code(void) {
    if (call.instructions + call.bytes > 0) {
        timeline_note_host_code(call.timeline, call.instructions, call.bytes, call.busiest_line);
    }
    call.instructions = call.bytes = 0;
    call.lead = 0;
}

static void on_host_call(SimulatorHostCall what, SimulatorMemory memory) {
    end_host_code();
    timeline_note_call(call.timeline, what, memory,
                       simulator_line_of_site(simulator_calling_site()));
}

static void on_issue(const SimulatorWork *work) {
    end_host_code();
    timeline_note_issue(call.timeline, work);
    call.work_count++;
}

static void on_wait(SimulatorOrder until) {
    end_host_code();
    timeline_note_wait(call.timeline, until);
}

// A static kernel's name has an L that nvcc's name for it lacks.
static int registers_of(const Code *kernel, const SimulatorWork *launch) {
    const char *symbol = simulator_symbol_at(launch->kernel);
    const bool is_static = symbol && g_str_has_prefix(symbol, "_ZL");
    g_autofree char *name = is_static ? g_strconcat("_Z", symbol + 3, NULL) : g_strdup(symbol);
    for (size_t i = 0; name && i < json_array_size(model.registers); i++) {
        const json_t *entry = json_array_get(model.registers, i);
        if (g_strcmp0(json_string_value(json_object_get(entry, "kernel")), name) == 0) {
            return (int)MAX(json_integer_value(json_object_get(entry, "registers")), 1);
        }
    }
    const double bound = MAX(launch->bounded_threads, volume(launch->block));
    return MIN(kernel->registers, (int)(model.card.registers_per_multiprocessor / bound));
}

static void free_known(void *memory) {
    Known *known = memory;
    sample_free(known->sample);
    g_clear_pointer(&known->time.parts, g_array_unref);
    g_free(known);
}

// Of many launches of one kernel, the first few are sampled, and then ever fewer.
static bool needs_sample(const Known *known, const SimulatorWork *launch) {
    const bool is_due =
        known->launches <= SAMPLED_LAUNCHES || (known->launches & (known->launches - 1)) == 0;
    return !known->sample || known->sample->block_threads != volume(launch->block) ||
           (is_due && call.effort > 0);
}

static void forecast_launch(Code *kernel, const SimulatorWork *launch) {
    Known *known = g_hash_table_lookup(call.kernels, kernel);
    if (!known) {
        known = g_new0(Known, 1);
        g_hash_table_insert(call.kernels, kernel, known);
    }
    known->launches++;
    if (needs_sample(known, launch)) {
        sample_free(known->sample);
        known->sample = sample_launch(&model.program, kernel, launch, &model.card,
                                      registers_of(kernel, launch), &call.effort);
        known->blocks = 0;
        call.basis = MAX(call.basis, known->sample->basis);
    }
    if (known->blocks != volume(launch->grid)) {
        g_clear_pointer(&known->time.parts, g_array_unref);
        known->time = kernel_time(known->sample, launch);
        known->blocks = volume(launch->grid);
    }
    timeline_set_kernel(call.timeline, launch->number, known->time);
}

// Small copies are made, since they may hold a plan that the host or a kernel goes by.
static bool on_beginning(const SimulatorWork *work) {
    if (work->kind == SIMULATOR_OTHER_WORK) {
        return true;
    }
    if (work->kind != SIMULATOR_KERNEL) {
        const bool is_made = call.copied_bytes + (double)work->bytes <= COPIED_BYTES;
        call.copied_bytes += is_made ? (double)work->bytes : 0;
        return is_made || work->bytes <= LINE_BYTES;
    }
    Code *kernel = program_kernel(&model.program, work);
    if (kernel) {
        forecast_launch(kernel, work);
    } else {
        call.basis = BASIS_BLIND;
    }
    return false;
}

static void on_step(int thread, uintptr_t place) {
    if (thread != SIMULATOR_HOST) {
        trace_step(thread, place);
        return;
    }
    const Hook hook = program_hook(&model.program, place);
    call.instructions += hook.instructions;
    call.busiest_line = call.lead > 0 ? call.busiest_line : hook.line;
    call.lead += hook.line == call.busiest_line ? 1 : -1;
    if (++call.host_steps > MOST_HOST_STEPS || call.work_count > MOST_WORK) {
        call.host_steps = call.work_count = 0;
        longjmp(call.stop, 1);
    }
}

static void on_access(int thread, uintptr_t place, const void *address, size_t bytes,
                      bool is_store) {
    if (thread != SIMULATOR_HOST) {
        trace_access(thread, place, address, bytes, is_store);
    } else if (is_store && bytes >= LONG_COPY) { // memcpy or memset
        call.bytes += (double)bytes;
    }
}

static void begin(const json_t *settings, const void *listing) {
    const json_t *card = json_object_get(settings, "card");
#define READ_FIGURE(name) model.card.name = json_number_value(json_object_get(card, #name));
    CARD_FIGURES(READ_FIGURE)
    model.registers = json_object_get(settings, "registers");
    model.program = program_read(listing);
    simulator_begin_sampling(&(SimulatorDevice){
        (int)model.card.multiprocessors, (int)model.card.threads_per_multiprocessor,
        (int)model.card.blocks_per_multiprocessor,
        (size_t)model.card.shared_bytes_per_multiprocessor,
        (size_t)model.card.shared_bytes_per_block, (size_t)model.card.l2_bytes});
}

static int longest_first(const void *left, const void *right) {
    const double a = ((const Part *)left)->seconds, b = ((const Part *)right)->seconds;
    return (a < b) - (a > b);
}

static json_t *result(void) {
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(Part));
    const double seconds = timeline_play(call.timeline, parts);
    g_array_sort(parts, longest_first);
    json_t *listed = json_array();
    for (size_t i = 0; i < MIN(parts->len, MOST_PARTS); i++) {
        const Part part = g_array_index(parts, Part, i);
        json_array_append_new(listed,
                              json_pack("{sssisfsf}", "cause", CAUSE_NAMES[part.cause], "line",
                                        part.line, "seconds", part.seconds, "amount", part.amount));
    }
    return json_pack("{sfssso}", "seconds", isfinite(seconds) ? seconds : 0, "basis",
                     BASIS_NAMES[call.basis], "parts", listed);
}

static json_t *forecast(void (*make_call)(void *data), void (*wait)(void), void *data) {
    static const SimulatorObserver observer = {.host_calls = on_host_call,
                                               .host_issues = on_issue,
                                               .host_waits = on_wait,
                                               .work_begins = on_beginning,
                                               .step = on_step,
                                               .access = on_access,
                                               .atomic = trace_atomic};
    memset(&call, 0, sizeof call);
    call.timeline = timeline_new(&model.card);
    call.kernels = g_hash_table_new_full(NULL, NULL, NULL, free_known);
    call.effort = CALL_EFFORT;
    skipped_begin_call();
    requests_begin_call();
    simulator_observe(&observer);
    if (setjmp(call.stop) == 0) {
        make_call(data);
    } else {
        call.basis = MAX(call.basis, BASIS_AT_LEAST);
    }
    wait();
    simulator_observe(NULL);
    json_t *fields = result();
    g_hash_table_unref(call.kernels);
    timeline_free(call.timeline);
    return fields;
}

__attribute__((visibility("default"))) const ForecastModel forecast_model = {begin, forecast};
