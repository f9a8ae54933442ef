// A kernel while it runs: its blocks, warps and threads, and the scheduler that takes them in turn.
#ifndef SIMULATOR_GRID_H
#define SIMULATOR_GRID_H

#include "arena.h"
#include "fibers.h"
#include "queue.h"

enum { WARP_SIZE = 32, MAX_BLOCK_THREADS = 1024, RECENT_READS = 4 };
enum { TILE_SIZES = 5 }; // of 64 to 1024 threads: see tiles.h

// Charging for memory ends an endless loop sooner. The charge is refunded when threads meet, since
// threads that work together all draw on one budget.
enum { STEPS_PER_ACCESS = 5 };

// A launch, as it waits in the queue.
typedef struct {
    dim3 grid, block;
    size_t shared_bytes, shared_limit;
    const void *kernel;
    void (*body)(void *arguments);
    size_t argument_bytes;
    bool is_cooperative;
    _Alignas(16) char arguments[];
} Launch;

// Ticks count a launch's synchronisations. An access precedes every tick above its own.
typedef uint32_t Tick;

typedef struct {
    enum simulator_warp_call what;
    enum simulator_type type;
    unsigned mask, size;
    int argument, width;
    uint64_t value, result;
} CollectiveCall;

typedef struct Warp Warp;
typedef struct Block Block;

typedef struct {
    char *stack;           // its lowest address; NULL before the thread starts
    uintptr_t stack_alarm; // a step with the stack pointer below this takes the slow path
    Block *block;
    Warp *warp;
    uint32_t number, agent; // the number is within the block
    uint3 index;
    FiberContext context;
    Caller caller; // where it is suspended
    SiteId site;   // the same, but not always kept in fast mode

    CollectiveCall call;
    int statement, call_depth; // see statements.c

    // Zero when the thread starts.
    struct {
        const void *polled_address;
        uint64_t polled_value;
        unsigned polls;
        Tick acquired, published_in_block;
        Tick block_fence, device_fence, warp_sync_at_fence, barrier_at_fence;
        Tick warp_sync, volatile_store;
        bool just_fenced, in_block_atomic, has_loaded, has_printed;
        unsigned read_count;
        SiteId return_site;
        unsigned awaited_tile; // its size, while the thread waits at a tile's barrier
    } state;
    struct {
        const void *address;
        SiteId site;
    } recent_reads[RECENT_READS];
} Thread;

// Each lane mask but `live` says why those lanes are not running.
struct Warp {
    Thread *lanes;
    unsigned live, ready, spinning, in_collective, asking_active, at_barrier;
    unsigned ended;    // lanes that ran to the end of the kernel
    unsigned returned; // lanes that left it by a return
    bool has_spun, has_partial_syncs;
    Tick whole_sync, fenced_sync, published_in_block;
    Tick tile_syncs[TILE_SIZES];
    Tick (*partial_syncs)[WARP_SIZE]; // [lane][other lane]; kept when the block is reused
};

typedef struct SharedUse SharedUse;

struct Block {
    uint3 index;
    uint32_t number, serial, first_agent;
    unsigned live_threads, votes, barrier_result, tile_waiters;
    Tick barrier, fenced_barrier;
    bool has_fence, has_undefined_shuffle, has_read_flag, barrier_lacked_threads;
    SharedUse *shared; // see shared.c
    size_t shared_count;
    Block *next;
    Warp warps[MAX_BLOCK_THREADS / WARP_SIZE];
    Thread threads[MAX_BLOCK_THREADS];
};

typedef struct {
    const Work *work;
    const Launch *launch;
    const Module *module;
    uint32_t block_count, block_threads, block_warps, first_agent, blocks_started;
    int64_t steps_left;   // refilled whenever a thread finishes
    int64_t access_steps; // the part of those spent that was charged for memory
    uint64_t steps_done;
    Tick now, barrier; // the latter is when all blocks last met
    uint32_t blocks_at_barrier;
    bool failed, crowded, has_spun;
    bool in_lock_step;    // for the counters, or because an observer follows the running block
    bool may_use_signals; // a thread has fenced, or made an atomic that could take a lock
    bool is_sample;       // one block runs, on one budget, and its failure is no error
} Grid;
extern Grid grid;
extern EXPORTED uint3 threadIdx, blockIdx, blockDim, gridDim;
// NULL in host code.
extern _Thread_local Thread *running;

#define FOR_EACH_LANE(lane, mask)                                                                  \
    for (unsigned lane##s_left = (mask), (lane) = 0;                                               \
         lane##s_left && ((lane) = __builtin_ctz(lane##s_left), true);                             \
         lane##s_left &= lane##s_left - 1)

static inline unsigned lane_bit(const Thread *thread) {
    return 1u << thread->number % WARP_SIZE;
}

static inline void grid_refund_accesses(void) {
    grid.steps_left += grid.access_steps;
    grid.access_steps = 0;
}

// Gives the launch a new budget, because it has made progress.
void grid_refill_steps(void);

void grid_run(const Work *work);
// For a rehearsal. The block sees gridDim.x times `widening`. False unless it ran to its end.
bool grid_run_one_block(const Work *work, uint64_t number, unsigned widening, int64_t steps);
// Ends the kernel with a sticky error. From a thread, it does not return.
void grid_fail(cudaError_t error);

// These are for the running thread.
// Leaves the ready lanes and joins `reason`, one of its warp's masks, until made ready again.
void thread_suspend(unsigned *reason, Caller caller);
// Lets all other threads run, since this one seems to be waiting for one of them.
void thread_spin(Caller caller);
// Notes a look at memory that changed nothing, and spins if such looks repeat.
void thread_poll(const void *address, uint64_t value, Caller caller);
// Ends it as if it had returned.
__attribute__((noreturn)) void thread_end(void);
// The slow path of a step: the budget, the end of the stack, and lock-step.
void thread_interrupt(Caller caller);

Phrase who(const Thread *thread);
// For device functions: ends the process if host code has called one.
Thread *device_thread(const char *function, Caller caller);

#endif
