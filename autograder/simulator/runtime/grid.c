#include "grid.h"

#include "access.h"
#include "api.h"
#include "collectives.h"
#include "counters.h"
#include "faults.h"
#include "flags.h"
#include "history.h"
#include "ordering.h"
#include "races.h"
#include "report.h"
#include "shared.h"
#include "unset.h"

enum {
    STEPS_PER_SWITCH = 12,    // about what a switch costs, so that the budget bounds time
    POLLS_BEFORE_SPIN = 1024, // for waits that look at more than one address
    IDLE_PASSES = 4,          // of a block that only spins, before others get a turn
    SAMPLED_PASSES = 20000,   // the same for a sampled block, whose turn no other can take
    BUDGETS_PER_LAUNCH = 250, // several minutes of work
    MAX_RESIDENT_THREADS = 16384,
    H100_RESIDENT_THREADS = 132 * 2048,
};

Grid grid;
_Thread_local Thread *running;
EXPORTED uint3 threadIdx, blockIdx, blockDim, gridDim;

static FiberContext scheduler, abandoned;
static Block *spare_blocks;

Phrase who(const Thread *thread) {
    return thread_phrase(thread->agent - grid.first_agent, grid.launch->grid, grid.launch->block);
}

static void make_running(Thread *thread) {
    running = thread;
    threadIdx = thread->index;
}

static void prepare(Thread *thread, char *stack) {
    thread->stack = stack;
    thread->stack_alarm = settings.counters ? UINTPTR_MAX : (uintptr_t)stack + STACK_RESERVE;
    memset(&thread->state, 0, sizeof thread->state);
}

void grid_refill_steps(void) {
    if (grid.is_sample) {
        return;
    }
    grid_refund_accesses();
    grid.steps_done += settings.step_budget - grid.steps_left;
    grid.steps_left = settings.step_budget;
}

static void finish(Thread *thread) {
    if (UNLIKELY(thread == followed_thread)) {
        flags_stop_following();
    }
    access_settle(thread);
    Warp *warp = thread->warp;
    warp->live &= ~lane_bit(thread);
    warp->ready &= ~lane_bit(thread);
    thread->block->live_threads--;
    grid_refill_steps();
    if (warp->in_collective) {
        collectives_retry(warp);
    }
}

static void run_threads(FiberTransfer transfer);

static FiberTransfer save_context(FiberTransfer transfer) {
    *(FiberContext *)transfer.data = transfer.from;
    return transfer;
}

// Goes to a thread, or with NULL to the scheduler. Unlike a plain jump, ontop_fcontext arrives by a
// return, which keeps the processor's prediction of all later returns right.
static inline void switch_to(Thread *thread, FiberContext *saved) {
    running = NULL;
    if (thread) {
        make_running(thread);
    }
    if (thread && !thread->stack) {
        prepare(thread, stack_take());
        jump_fcontext(fiber_new(thread->stack, run_threads), saved);
    } else {
        ontop_fcontext(thread ? thread->context : scheduler, saved, save_context);
    }
}

// Outside lock-step, lanes pass control among themselves until none is ready.
static Thread *next_lane(const Warp *warp) {
    return warp->ready && !grid.in_lock_step ? &warp->lanes[__builtin_ctz(warp->ready)] : NULL;
}

// A thread that finishes hands its stack straight to the next lane, if that has yet to start.
static void run_threads(FiberTransfer transfer) {
    save_context(transfer);
    Thread *thread = running;
    const Launch *launch = grid.launch;
    char *stack = thread->stack;
    _Alignas(64) char arguments[launch->argument_bytes];
    for (;;) {
        memcpy(arguments, launch->arguments, launch->argument_bytes);
        launch->body(arguments);
        finish(thread);
        thread = next_lane(thread->warp);
        if (!thread || thread->stack) {
            break;
        }
        prepare(thread, stack);
        make_running(thread);
    }
    stack_give_back(stack);
    switch_to(thread, &abandoned);
}

static void resume(Thread *thread) {
    switch_to(thread, &scheduler);
}

static inline void yield(Thread *thread) {
    access_settle(thread);
    Thread *next = next_lane(thread->warp);
    if (next != thread) {
        switch_to(next, &thread->context);
    }
}

void grid_fail(cudaError_t error) {
    grid.failed = true;
    if (!grid.is_sample) {
        api_set_sticky_error(error);
    }
    if (running) {
        switch_to(NULL, &abandoned);
    }
}

void thread_end(void) {
    finish(running);
    stack_give_back(running->stack);
    switch_to(NULL, &abandoned);
    abort();
}

void thread_suspend(unsigned *reason, Caller caller) {
    Thread *thread = running;
    thread->caller = caller;
    if (settings.checks || grid.in_lock_step || reason == &thread->warp->asking_active) {
        thread->site = site_of(caller);
    }
    thread->warp->ready &= ~lane_bit(thread);
    *reason |= lane_bit(thread);
    grid.steps_left -= STEPS_PER_SWITCH;
    yield(thread);
}

void thread_spin(Caller caller) {
    grid.has_spun = running->warp->has_spun = true;
    thread_suspend(&running->warp->spinning, caller);
}

void thread_poll(const void *address, uint64_t value, Caller caller) {
    Thread *thread = running;
    bool repeats =
        address && address == thread->state.polled_address && value == thread->state.polled_value;
    if (address) {
        thread->state.polled_address = address;
        thread->state.polled_value = value;
    }
    if (repeats) {
        thread_spin(caller);
    } else if (++thread->state.polls % POLLS_BEFORE_SPIN == 0) {
        thread_suspend(&thread->warp->spinning, caller);
    }
}

// Only a thread that keeps looking at the same unchanged value is known to wait in vain.
static void give_up(SiteId site) {
    if (grid.is_sample) {
        grid_fail(cudaErrorLaunchTimeout);
    }
    if (grid.crowded && (uint64_t)grid.block_count * grid.block_threads <= H100_RESIDENT_THREADS) {
        report_limit_at("threads", site,
                        "the blocks of %s wait for each other, and the simulator holds only %d "
                        "threads at once: launch fewer blocks, or use a GPU",
                        grid.work->what, MAX_RESIDENT_THREADS);
    } else if (running->warp->has_spun) {
        REPORT("endless-loop", site,
               "%s is still here after %lld steps in which no thread of %s finished: it waits for "
               "something that never happens",
               who(running).text, (long long)settings.step_budget, grid.work->what);
        grid_fail(cudaErrorLaunchTimeout);
    } else {
        report_limit_at("steps", site,
                        "%s is still here after %lld steps in which no thread of %s finished, "
                        "which is the simulator's limit: the loop is endless, or each thread needs "
                        "less to do (make the problem smaller, or launch more threads)",
                        who(running).text, (long long)settings.step_budget, grid.work->what);
    }
    report_stop();
}

// Judges by the blocks that have run, so that nobody waits for hours to learn of it.
static void stop_if_too_long(uint64_t steps_before) {
    double steps = (double)(grid.steps_done - steps_before), budget = (double)settings.step_budget;
    double most = BUDGETS_PER_LAUNCH * budget;
    if (steps <= budget || steps / grid.blocks_started * grid.block_count <= most) {
        return;
    }
    report_limit_at("steps", grid.work->site,
                    "%s would take about %.2g steps, and the simulator's limit for a launch is "
                    "%.2g: make the problem smaller, or use a GPU",
                    grid.work->what, steps / grid.blocks_started * grid.block_count, most);
    report_stop();
}

void thread_interrupt(Caller caller) {
    Thread *thread = running;
    if (thread == followed_thread) {
        flags_follow_step(caller);
    }
    if ((char *)__builtin_frame_address(0) < thread->stack + STACK_RESERVE) {
        faults_leave_stack(caller);
    } else if (grid.steps_left < 0) {
        give_up(site_of(caller));
    } else {
        thread->site = site_of(caller);
        yield(thread);
    }
}

// Lanes that are furthest behind run first, which brings a diverged warp together again.
static void step_in_lock_step(Warp *warp) {
    unsigned group = collectives_earliest_lanes(warp, warp->ready);
    if (settings.counters) {
        counters_begin_step(warp->lanes[__builtin_ctz(group)].site, group, warp);
    }
    if (observer.lanes_run) {
        observer.lanes_run(warp->lanes[0].number / WARP_SIZE, group);
    }
    FOR_EACH_LANE(lane, group) {
        if (!grid.failed) {
            resume(&warp->lanes[lane]);
        }
    }
    counters_end_step();
    if (observer.lanes_stop) {
        observer.lanes_stop(warp->at_barrier, warp->live);
    }
    if (warp->asking_active) {
        collectives_answer_active(warp);
    }
}

static void run_warp(Warp *warp) {
    warp->ready |= warp->spinning;
    warp->spinning = 0;
    while (!grid.failed && (warp->ready || warp->asking_active)) {
        if (!warp->ready) {
            collectives_answer_active(warp);
        } else if (grid.in_lock_step) {
            step_in_lock_step(warp);
        } else {
            resume(&warp->lanes[__builtin_ctz(warp->ready)]);
        }
    }
}

// False if the block is waiting for another one.
static bool run_block(Block *block) {
    blockIdx = block->index;
    grid.in_lock_step =
        (observer.block_runs && observer.block_runs(block->number)) || settings.counters;
    shared_restore(block);
    for (int idle = 0; block->live_threads && !grid.failed;) {
        unsigned live_before = block->live_threads, spinning = 0;
        for (unsigned i = 0; i < grid.block_warps; i++) {
            run_warp(&block->warps[i]);
            spinning |= block->warps[i].spinning;
        }
        if (block->live_threads < live_before) {
            idle = 0;
        }
        if (spinning && ++idle > (settings.samples ? SAMPLED_PASSES : IDLE_PASSES) &&
            !grid.failed) {
            shared_save(block);
            return false;
        }
        if (!spinning && block->live_threads && !grid.failed) {
            collectives_pass_barrier(block);
        }
    }
    return true;
}

static Block *start_block(uint64_t number) {
    static uint32_t serial;
    Block *block = spare_blocks ? spare_blocks : zeroed(1, sizeof *block);
    spare_blocks = block->next;
    dim3 blocks = grid.launch->grid, size = grid.launch->block;
    memset(block, 0, offsetof(Block, warps));
    block->index =
        (uint3){number % blocks.x, number / blocks.x % blocks.y, number / blocks.x / blocks.y};
    block->number = number;
    block->serial = ++serial;
    block->first_agent = grid.first_agent + number * grid.block_threads;
    block->live_threads = grid.block_threads;
    for (size_t i = 0; i < grid.block_warps; i++) {
        size_t left = grid.block_threads - i * WARP_SIZE;
        unsigned lanes = left < WARP_SIZE ? (1u << left) - 1 : ~0u;
        block->warps[i] = (Warp){.lanes = &block->threads[i * WARP_SIZE],
                                 .live = lanes,
                                 .ready = lanes,
                                 .partial_syncs = block->warps[i].partial_syncs};
    }
    uint3 index = {0, 0, 0};
    for (uint32_t i = 0; i < grid.block_threads; i++) {
        Thread *thread = &block->threads[i];
        thread->stack = NULL;
        thread->block = block;
        thread->warp = &block->warps[i / WARP_SIZE];
        thread->number = i;
        thread->agent = block->first_agent + i;
        thread->index = index;
        thread->site = 0;
        thread->statement = thread->call_depth = 0;
        if (++index.x == size.x) {
            index.x = 0;
            index.y = index.y + 1 == size.y ? 0 : index.y + 1;
            index.z += index.y == 0;
        }
    }
    return block;
}

static void retire_block(Block *block) {
    for (unsigned i = 0; i < grid.block_warps; i++) {
        FOR_EACH_LANE(lane, block->warps[i].live) {
            if (block->warps[i].lanes[lane].stack) {
                stack_give_back(block->warps[i].lanes[lane].stack);
            }
        }
    }
    shared_release(block);
    block->next = spare_blocks;
    spare_blocks = block;
}

// Blocks run one after another. More become resident only while those that are wait in vain.
static void run_blocks(void) {
    Block *waiting = NULL;
    size_t waiting_count = 0;
    uint64_t steps_before = grid.steps_done;
    while (waiting || (grid.blocks_started < grid.block_count && !grid.failed)) {
        size_t count_before = waiting_count;
        Block **link = &waiting;
        while (*link) {
            Block *block = *link;
            if (run_block(block)) {
                *link = block->next;
                waiting_count--;
                retire_block(block);
            } else {
                link = &block->next;
            }
        }
        size_t wanted = waiting_count < count_before ? 0 : MAX(waiting_count, 1);
        for (; wanted && grid.blocks_started < grid.block_count && !grid.failed; wanted--) {
            grid.crowded = waiting_count * grid.block_warps * WARP_SIZE >= MAX_RESIDENT_THREADS;
            if (grid.crowded) {
                break;
            }
            stop_if_too_long(steps_before);
            Block *block = start_block(grid.blocks_started++);
            if (run_block(block)) {
                retire_block(block);
            } else {
                *link = block;
                link = &block->next;
                waiting_count++;
            }
        }
    }
}

static void begin_launch(const Work *work) {
    const Launch *launch = (const Launch *)work->payload;
    dim3 blocks = launch->grid, size = launch->block;
    grid = (Grid){
        .work = work,
        .launch = launch,
        .module = module_at((uintptr_t)launch->body),
        .block_count = blocks.x * blocks.y * blocks.z,
        .block_threads = size.x * size.y * size.z,
        .block_warps = howmany(size.x * size.y * size.z, WARP_SIZE),
        .first_agent = history_begin(work, &blocks, &size),
        .steps_left = settings.step_budget,
        .steps_done = grid.steps_done,
        .now = 1,
    };
    gridDim = (uint3){blocks.x, blocks.y, blocks.z};
    blockDim = (uint3){size.x, size.y, size.z};
    faults_watch();
    shared_begin_launch();
    access_begin_launch();
}

bool grid_run_one_block(const Work *work, uint64_t number, unsigned widening, int64_t steps) {
    begin_launch(work);
    grid.is_sample = true;
    grid.steps_left = steps;
    gridDim.x *= widening;
    Block *block = start_block(number);
    bool finished = run_block(block) && !grid.failed;
    retire_block(block);
    return finished;
}

void grid_run(const Work *work) {
    begin_launch(work);
    run_blocks();
    if (followed_thread) {
        flags_stop_following();
    }
    races_end_launch();
    unset_end_launch();
    ordering_end_launch();
    if (settings.counters) {
        counters_end_launch();
    }
}

Thread *device_thread(const char *function, Caller caller) {
    if (running) {
        return running;
    }
    API_LOCK;
    REPORT("device-function", site_of(caller), "host code calls %s, which only a kernel may do",
           function);
    faults_crash_host();
}
