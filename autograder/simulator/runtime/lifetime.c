// The beginning and end of modules, allocations and the process.
#include "api.h"
#include "arena.h"
#include "capture.h"
#include "counters.h"
#include "grid.h"
#include "output.h"
#include "queue.h"
#include "report.h"
#include "unset.h"

#include <stdio.h>

static uint64_t mark;

static void explain_failure(int status, void *nothing) {
    (void)nothing;
    API_LOCK;
    if (status != 0 && !settings.report_path) {
        api_print_explanation();
    }
}

void simulator_load_module(const void *inside, const char *main_file) {
    API_LOCK;
    static bool is_watching_exit;
    if (!is_watching_exit) {
        is_watching_exit = on_exit(explain_failure, NULL) == 0;
    }
    module_add(inside, main_file);
}

// Pending kernels need their code, and may hold the evidence of a missing wait.
void simulator_unload_module(const void *inside) {
    API_LOCK;
    if (running || !module_at((uintptr_t)inside)) {
        return;
    }
    queue_abandon();
    output_report_lost();
}

EXPORTED void simulator_name_allocation(const void *pointer, const char *name) {
    API_LOCK;
    if (arena_find(pointer)) {
        allocation_rename(arena_find(pointer), name);
    }
}

EXPORTED size_t simulator_live_allocations(void) {
    API_LOCK;
    size_t count = 0;
    for (const Allocation *each = arena.newest; each; each = each->next) {
        count += each->counts_as_live;
    }
    return count;
}

EXPORTED size_t simulator_take_peak_bytes(void) {
    API_LOCK;
    static size_t before;
    size_t peak = arena.peak_device_bytes - before;
    before = arena.peak_device_bytes = arena.device_bytes;
    return peak;
}

EXPORTED void simulator_mark_allocations(void) {
    API_LOCK;
    mark = arena.serial;
}

// A line outside simcc's code cannot be named, and its memory is trusted.
static void report_leaks(uint64_t since, bool only_with_line) {
    for (const Allocation *each = arena.newest; each && each->serial > since; each = each->next) {
        if (each->counts_as_live && (each->made_at || !only_with_line)) {
            REPORT("leak", each->made_at, "%s (%zu bytes) is allocated here and never given to %s",
                   each->name ? each->name : "a buffer", each->size,
                   each->space == SPACE_PINNED ? "cudaFreeHost" : "cudaFree");
        }
    }
}

EXPORTED void simulator_report_leaks_since_mark(void) {
    API_LOCK;
    report_leaks(mark, false);
}

cudaError_t cudaDeviceReset(void) {
    API_LOCK;
    capture_abandon(NULL);
    queue_wait_for_all();
    for (Allocation *each = arena.newest, *next; each; each = next) {
        next = each->next;
        if (!each->is_variable) {
            each->freed_at = api_site();
            arena_free(each);
        }
    }
    api_set_sticky_error(cudaSuccess);
    return cudaSuccess;
}

__attribute__((destructor)) static void finish_process(void) {
    if (!settings.step_budget) { // never used
        return;
    }
    API_LOCK;
    unset_end_program();
    if (!settings.report_path && settings.checks) {
        api_report_ignored_refusal();
        if (!api_ever_failed()) { // a program that stops at an error need not tidy up
            report_leaks(0, true);
        }
    }
    if (settings.counters) {
        counters_report(true);
    }
    int status = report_finish();
    if (status) {
        fflush(NULL);
        _Exit(status);
    }
}
