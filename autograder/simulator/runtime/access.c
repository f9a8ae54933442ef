#include "access.h"

#include "activity.h"
#include "api.h"
#include "collectives.h"
#include "counters.h"
#include "faults.h"
#include "flags.h"
#include "history.h"
#include "host_memory.h"
#include "ordering.h"
#include "rehearsal.h"
#include "report.h"
#include "shared.h"
#include "statics.h"
#include "unset.h"

// The compiler reports a bad index without its array. If the next access is to a variable in the
// arena, the arena knows better: it has a name, and rows may be indexed as one long row.
static struct {
    SiteId site;
    const char *type;
    long index;
    int64_t steps_left;
    uint32_t agent; // stays after the report, unless the arena knew better
} bad_index;

static struct {
    const void *address;
    size_t size;
    SiteId site;
} watched_store;

void access_begin_launch(void) {
    activity.kernels++;
    activity.threads += (uint64_t)grid.block_count * grid.block_threads;
    statics_begin_launch();
    bad_index.site = 0;
    watched_store.address = NULL;
}

static void report_bad_index(const Thread *thread) {
    REPORT("out-of-bounds", bad_index.site, "%s uses index %ld of an array of type %s",
           who(thread).text, bad_index.index, bad_index.type);
    bad_index.site = 0;
}

void access_bad_index(const char *type, long index, Caller caller) {
    if (!running) {
        return;
    }
    SiteId site = site_of(caller);
    // A loop that runs on past a local array would soon overwrite its own counter.
    if (site == bad_index.site && index != bad_index.index && !settings.counters) {
        access_fail_if_overrun();
    }
    if (bad_index.site && !sites_share_line(site, bad_index.site) && settings.checks &&
        !settings.counters) {
        report_bad_index(running);
    }
    bad_index.site = site;
    bad_index.type = type;
    bad_index.index = index;
    bad_index.agent = running->agent;
    bad_index.steps_left = grid.steps_left;
    debugger_sees_suspect();
}

void access_fail_if_overrun(void) {
    if (bad_index.agent != running->agent) {
        return;
    }
    if (bad_index.site) {
        report_bad_index(running);
    }
    grid_fail(cudaErrorIllegalAddress);
}

static void settle_stores(const Thread *thread) {
    if (UNLIKELY(races_unsettled)) {
        races_settle();
    }
    if (UNLIKELY(watched_store.address)) {
        collectives_check_stored(thread, watched_store.address, watched_store.size,
                                 watched_store.site);
        watched_store.address = NULL;
    }
}

void access_settle(Thread *thread) {
    settle_stores(thread);
    if (UNLIKELY(bad_index.site) && settings.checks && !settings.counters) {
        report_bad_index(thread);
    }
}

static __attribute__((noinline)) void check_stray(const void *address, size_t size, AccessKind kind,
                                                  Caller caller) {
    if (host_memory_is_registered(address, size)) {
        return;
    }
    access_fail_if_overrun();
    SiteId site = site_of(caller);
    Phrase thread = who(running);
    if ((uintptr_t)address < 1 << 20) {
        REPORT("out-of-bounds", site, "%s %s through a null pointer (at byte %zu)", thread.text,
               verb_of(kind), (size_t)address);
    } else if (!arena_holds(address) && host_memory_is_mapped(address)) {
        REPORT("host-pointer", site,
               "%s %s host memory: a kernel needs a pointer from cudaMalloc, and a copy",
               thread.text, verb_of(kind));
    } else {
        REPORT("out-of-bounds", site,
               "%s %s memory far outside every allocation: the index or the pointer is wild",
               thread.text, verb_of(kind));
    }
    grid_fail(cudaErrorIllegalAddress);
}

static void report_invalid(const Allocation *allocation, const char *agent, const void *address,
                           size_t size, AccessKind kind, SiteId site) {
    if (allocation->freed) {
        report_describe("%s %s %s, which was freed at %s", agent, verb_of(kind),
                        element_phrase(allocation, address, size, site).text,
                        site_phrase(allocation->freed_at, site).text);
    } else if (allocation->size % size == 0) {
        report_describe("%s %s %s, but %s has %zu element%s of %zu bytes", agent, verb_of(kind),
                        element_phrase(allocation, address, size, site).text,
                        allocation->name ? allocation->name : "it", allocation->size / size,
                        allocation->size == size ? "" : "s", size);
    } else {
        report_describe("%s %s %s (%zu bytes each), but %s has only %zu bytes", agent,
                        verb_of(kind), element_phrase(allocation, address, size, site).text, size,
                        allocation->name ? allocation->name : "it", allocation->size);
    }
}

static const char *invalid_kind(const Allocation *allocation) {
    return allocation->freed ? "use-after-free" : "out-of-bounds";
}

static __attribute__((noinline)) void check_invalid(const Allocation *allocation,
                                                    const void *address, size_t size,
                                                    AccessKind kind, Caller caller) {
    bool stays_in_gap = arena_find((const char *)address + size - 1) == allocation;
    if (!settings.checks && !allocation->freed && stays_in_gap) {
        return;
    }
    access_fail_if_overrun();
    SiteId site = site_of(caller);
    if (report_is_new(invalid_kind(allocation), site, 0)) {
        report_invalid(allocation, who(running).text, address, size, kind, site);
    }
    if (!stays_in_gap) {
        grid_fail(cudaErrorIllegalAddress);
    }
}

static __attribute__((noinline)) void check_misaligned(const Allocation *allocation,
                                                       const void *address, size_t size,
                                                       AccessKind kind, Caller caller) {
    SiteId site = site_of(caller);
    // gcc makes the same call for a struct of two doubles, which needs only 8.
    if (size == 16 && (uintptr_t)address % 8 == 0 && !site_copies_vector(site)) {
        return;
    }
    access_fail_if_overrun();
    REPORT("misaligned", site, "%s %s %zu bytes at byte %td of %s, which is no multiple of %zu",
           who(running).text, verb_of(kind), size, (const char *)address - allocation->base,
           allocation_phrase(allocation, site).text, size);
    grid_fail(cudaErrorMisalignedAddress);
}

static void check_contents(Access *access) {
    Allocation *allocation = access->allocation;
    Thread *thread = access->thread;
    activity_note_access(access);
    if (UNLIKELY(thread->state.just_fenced) && access->kind == ACCESS_WRITE) {
        access->kind = ACCESS_FENCED_WRITE;
    }
    thread->state.just_fenced = false;
    AccessKind kind = access->kind;
    if (!is_read(kind)) {
        settle_stores(thread);
        allocation->written_in_launch = grid.first_agent;
    }
    if (UNLIKELY(allocation->differences)) {
        unset_start_twins();
    }
    if (UNLIKELY(is_coherent_store(kind))) {
        flags_note_write(access, is_unset(access));
    }
    if (!allocation->all_defined) {
        if (takes_old_value(kind) && is_unset(access)) {
            unset_note_read(access);
        }
        if (!is_read(kind)) {
            allocation_define(allocation, access->address - allocation->base, access->size);
        }
    }
    if (kind == ACCESS_VOLATILE_READ) {
        flags_note_read(access);
        ordering_observe(thread, access->address);
    }
    if (is_coherent_store(kind) && allocation->space == SPACE_SHARED) {
        thread->state.volatile_store = grid.now;
    }
    if (allocation->space != SPACE_CONSTANT || access->work->concurrent) { // only a copy writes it
        races_check(access);
    }
    if (is_atomic(kind)) { // only now, since an atomic cannot order itself after a plain store
        ordering_observe(thread, access->address);
    }
    if (is_coherent_store(kind)) {
        ordering_signal(thread, access->address, false);
    }
    if (UNLIKELY(thread->block->has_undefined_shuffle) && kind == ACCESS_WRITE &&
        allocation->space != SPACE_SHARED) {
        watched_store.address = access->address;
        watched_store.size = access->size;
        watched_store.site = access->site;
    }
}

// Only barriers are followed here, so the check ends where threads may order themselves otherwise.
static void check_shared_race(const Access *access) {
    if (!is_read(access->kind)) {
        settle_stores(access->thread);
    }
    if (!grid.may_use_signals && (!is_coherent(access->kind) || is_atomic(access->kind))) {
        races_check(access);
    }
}

void access_in_kernel(const void *address, size_t size, size_t alignment, AccessKind kind,
                      Caller caller) {
    if (UNLIKELY(rehearsal)) {
        rehearsal_note_access(address, size, caller);
    }
    Allocation *allocation = arena_find(address);
    if (!allocation) {
        if (!statics_allow(address, size, kind)) {
            check_stray(address, size, kind, caller);
        }
        return;
    }
    Thread *thread = running;
    bool valid = allocation_holds(allocation, address, size) && !allocation->freed;
    if (UNLIKELY(bad_index.site) &&
        bad_index.steps_left - grid.steps_left <= 2 + STEPS_PER_ACCESS &&
        (!valid || allocation->has_rows)) {
        bad_index.site = bad_index.agent = 0;
    }
    grid.steps_left -= STEPS_PER_ACCESS;
    grid.access_steps += STEPS_PER_ACCESS;
    if (UNLIKELY((uintptr_t)address & (alignment - 1)) && !settings.samples) {
        check_misaligned(allocation, address, size, kind, caller);
    }
    if (UNLIKELY(!valid)) {
        check_invalid(allocation, address, size, kind, caller);
        return;
    }
    if (allocation->space == SPACE_SHARED && allocation->block_serial != thread->block->serial) {
        shared_first_touch(thread->block, allocation, caller);
    }
    if (UNLIKELY(allocation->space == SPACE_CONSTANT && !is_read(kind))) {
        REPORT("constant-write", site_of(caller), "%s writes %s, which is __constant__",
               who(thread).text, allocation->name);
        grid_fail(cudaErrorInvalidAddressSpace);
    }
    bool is_watched = settings.shared_races && allocation->space == SPACE_SHARED;
    if (!settings.checks && !settings.counters && !is_watched) {
        return;
    }
    Access access = {allocation,    address, size,      kind,     site_of(caller),
                     thread->agent, thread,  grid.work, alignment};
    if (settings.counters) {
        counters_note(&access);
    }
    if (settings.checks) {
        check_contents(&access);
    } else if (is_watched) {
        check_shared_race(&access);
    }
}

void access_on_host(const void *address, size_t size, AccessKind kind, Caller caller) {
    Allocation *allocation = arena_find(address);
    bool valid = allocation && allocation_holds(allocation, address, size) && !allocation->freed;
    bool is_allowed = valid && host_may_touch(allocation);
    if (is_allowed && queue_is_empty() && !unset_is_carried) {
        return;
    }
    API_LOCK;
    if (is_allowed && unset_is_carried) {
        unset_note_move(is_read(kind) ? NULL : address, is_read(kind) ? address : NULL, size);
    }
    if (is_allowed && queue_is_empty()) {
        return;
    }
    SiteId site = site_of(caller);
    if (!allocation || !host_may_touch(allocation)) {
        REPORT("device-pointer", site, "host code %s %s, which is in device memory: use %s",
               verb_of(kind), allocation ? allocation_phrase(allocation, site).text : "an address",
               allocation && allocation->is_variable ? "cudaMemcpyToSymbol or cudaMemcpyFromSymbol"
                                                     : "cudaMemcpy");
        // A device variable has a useless twin on the host, so a real program goes on.
        if (!allocation || !allocation->is_variable) {
            faults_crash_host();
        }
    } else if (!valid) {
        if ((settings.checks || allocation->freed) &&
            report_is_new(invalid_kind(allocation), site, 0)) {
            report_invalid(allocation, "host code", address, size, kind, site);
        }
    } else if (queue_is_running()) {
        return; // a callback, which its stream orders
    } else if (kind == ACCESS_VOLATILE_READ) {
        queue_wait_for_all(); // the host is polling for the device
    } else if (settings.checks && kind != ACCESS_VOLATILE_WRITE) {
        races_check(
            &(Access){allocation, address, size, kind, site, history_host_agent(), NULL, NULL, 1});
    }
}
