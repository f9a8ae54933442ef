#include "observer.h"

#include "api.h"
#include "host_memory.h"
#include "shared.h"
#include "unset.h"

SimulatorObserver observer;

static const Work *beginning;

EXPORTED void simulator_observe(const SimulatorObserver *wanted) {
    API_LOCK;
    observer = wanted ? *wanted : (SimulatorObserver){0};
}

EXPORTED SimulatorMemory simulator_memory_at(const void *address) {
    static const SimulatorMemoryKind kinds[] = {[SPACE_DEVICE] = SIMULATOR_IN_DEVICE,
                                                [SPACE_CONSTANT] = SIMULATOR_IN_CONSTANT,
                                                [SPACE_SHARED] = SIMULATOR_IN_SHARED,
                                                [SPACE_MANAGED] = SIMULATOR_IN_MANAGED,
                                                [SPACE_PINNED] = SIMULATOR_IN_PINNED};
    const Allocation *allocation = arena_find(address);
    if (!allocation) {
        bool is_pinned = host_memory_is_registered(address, 1);
        return (SimulatorMemory){.kind =
                                     is_pinned ? SIMULATOR_IN_PINNED : SIMULATOR_ON_STACK_OR_HEAP};
    }
    return (SimulatorMemory){
        shared_is_dynamic(allocation) ? SIMULATOR_IN_DYNAMIC_SHARED : kinds[allocation->space],
        allocation->base, allocation->size, allocation->name, allocation->freed};
}

EXPORTED bool simulator_is_set(const void *address, size_t bytes) {
    Allocation *allocation = arena_find(address);
    if (!allocation || !allocation_holds(allocation, address, bytes)) {
        return true;
    }
    const bool is_another_blocks = allocation->space == SPACE_SHARED && running &&
                                   allocation->block_serial != running->block->serial;
    return !is_another_blocks &&
           !is_unset(&(Access){.allocation = allocation, .address = address, .size = bytes});
}

EXPORTED bool simulator_running_thread(SimulatorThread *thread) {
    if (running) {
        *thread = (SimulatorThread){running->block->number, running->number, running->statement,
                                    running->call_depth};
    }
    return running;
}

EXPORTED int simulator_line_of_site(uint32_t site) {
    return site_main_line(site);
}

EXPORTED int simulator_line_of_place(uintptr_t place) {
    static const uintptr_t no_frame[2];
    return site_main_line(site_of((Caller){place, no_frame}));
}

EXPORTED uint32_t simulator_calling_site(void) {
    return api_site();
}

EXPORTED const char *simulator_symbol_at(uintptr_t address) {
    return symbol_at(address).mangled_name;
}

void observe_host_call(SimulatorHostCall call, const void *start, size_t bytes) {
    if (observer.host_calls) {
        observer.host_calls(call, arena_holds(start)
                                      ? simulator_memory_at(start)
                                      : (SimulatorMemory){.start = start, .bytes = bytes});
    }
}

static SimulatorWork described(const Work *work) {
    SimulatorWork description = {.name = work->what,
                                 .number = work->sequence,
                                 .after = {work->after.latest, work->after.count},
                                 .site = work->site};
    if (work->describe) {
        work->describe(work, &description);
    }
    return description;
}

void observe_issue(const Work *work) {
    if (observer.host_issues) {
        SimulatorWork description = described(work);
        observer.host_issues(&description);
    }
}

void observe_wait(const Frontier *frontier) {
    if (observer.host_waits) {
        observer.host_waits(frontier ? (SimulatorOrder){frontier->latest, frontier->count}
                                     : (SimulatorOrder){0});
    }
}

bool observe_beginning(const Work *work) {
    if (!observer.work_begins) {
        return true;
    }
    beginning = work;
    SimulatorWork description = described(work);
    return observer.work_begins(&description);
}

EXPORTED void simulator_begin_sampling(const SimulatorDevice *device) {
    API_LOCK;
    settings.samples = true;
    settings.memory_limit = (size_t)16 << 30;
    settings.thread_limit = UINT64_MAX;
    device_imitate(device);
}

EXPORTED SimulatorBlockEnding simulator_run_block(uint64_t number) {
    bool ended = grid_run_one_block(beginning, number, 1, INT64_MAX / 2);
    return grid.failed               ? SIMULATOR_BLOCK_FAILED
           : !ended || grid.has_spun ? SIMULATOR_BLOCK_WAITED
                                     : SIMULATOR_BLOCK_ENDED;
}

EXPORTED void simulator_end_thread(void) {
    thread_end();
}

EXPORTED void simulator_give_way(void) {
    thread_suspend(&running->warp->spinning, CALLER);
}
