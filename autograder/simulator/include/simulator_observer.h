// The one place where a tool watches a program run in the simulator: what the host asks for, what
// the queue runs, and each step and access of each thread.
//
//     simulator_observe(&observer);
//     ... run the program's code, and wait for the device ...
//     simulator_observe(NULL);
//
// An observer may leave any of its functions NULL. They must make no CUDA calls.
#ifndef SIMULATOR_OBSERVER_H
#define SIMULATOR_OBSERVER_H

#include "simulator/abi.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SIMULATOR_HOST = -1 }; // in place of a thread's number within its block

typedef enum {
    SIMULATOR_ON_STACK_OR_HEAP, // of the host, or a thread's own
    SIMULATOR_IN_DEVICE,
    SIMULATOR_IN_CONSTANT,
    SIMULATOR_IN_SHARED,
    SIMULATOR_IN_DYNAMIC_SHARED,
    SIMULATOR_IN_MANAGED,
    SIMULATOR_IN_PINNED,
} SimulatorMemoryKind;

typedef struct {
    SimulatorMemoryKind kind;
    const char *start; // NULL where the simulator knows no bounds
    size_t bytes;
    const char *name; // as findings call it, or NULL
    bool is_freed;
} SimulatorMemory;

// What takes the host time without joining the queue.
typedef enum {
    SIMULATOR_ALLOCATES,
    SIMULATOR_FREES,
    SIMULATOR_REGISTERS_MEMORY,
    SIMULATOR_UNREGISTERS_MEMORY,
    SIMULATOR_CREATES_STREAM, // the memory's start is the stream
    SIMULATOR_DESTROYS_STREAM,
} SimulatorHostCall;

// For each stream, by its number, the latest of its work that must have ended.
typedef struct {
    const uint64_t *latest;
    size_t streams;
} SimulatorOrder;

typedef struct {
    enum { SIMULATOR_OTHER_WORK, SIMULATOR_KERNEL, SIMULATOR_COPY, SIMULATOR_FILL } kind;
    const char *name; // of the kernel or the call
    uint64_t number;  // from 1, in the order in which the host issued it
    SimulatorOrder after;
    uint32_t site; // for simulator_line_of_site

    // A kernel.
    uintptr_t kernel, body; // what the host calls, and what each thread runs
    unsigned grid[3], block[3];
    unsigned bounded_threads; // with -optimised: the product of its __launch_bounds__, or 0
    size_t dynamic_shared_bytes;

    // A copy or a fill.
    SimulatorMemoryKind to, from;
    size_t bytes;
} SimulatorWork;

// A thread of the running launch. Blocks and threads are numbered with x changing fastest.
typedef struct {
    uint32_t block, thread;
    int statement, call_depth; // with simcc -traced
} SimulatorThread;

typedef struct {
    uint32_t block, thread;
    int line;
    bool is_store;
} SimulatorRival;

typedef struct {
    const char *kind, *message;
    int line;
    enum { SIMULATOR_FAULT, SIMULATOR_WARNING, SIMULATOR_LIMIT } severity;
    // For a race between two threads of the running launch; otherwise the address is NULL.
    const void *address;
    SimulatorRival earlier, later;
} SimulatorFinding;

// One lane's part in a shuffle, a vote or the like.
typedef struct {
    enum simulator_warp_call what;
    enum simulator_type type;
    unsigned bytes;
    unsigned source; // the lane whose value a shuffle fetches
    uint64_t value, result;
} SimulatorExchange;

// A `place` is the address in the program to which a hook returns.
typedef struct {
    void (*host_calls)(SimulatorHostCall call, SimulatorMemory memory);
    void (*host_issues)(const SimulatorWork *work);
    void (*host_waits)(SimulatorOrder until); // for all work, if `latest` is NULL
    // The work's turn has come. If this returns false, the simulator leaves the work out.
    bool (*work_begins)(const SimulatorWork *work);

    void (*step)(int thread, uintptr_t place); // at the start of each basic block
    // Before a load or a store, unless it is to a thread's own stack.
    void (*access)(int thread, uintptr_t place, const void *address, size_t bytes, bool is_store);
    // Before an atomic function. `addend` is NULL unless it adds whole numbers; it may be changed.
    void (*atomic)(int thread, uintptr_t place, void *address, size_t bytes, uint64_t *addend);

    void (*work_ends)(void);
    void (*finding)(const SimulatorFinding *finding); // once for each that is reported
    // If this is set, the simulator tries whether the values of unset memory matter. As the program
    // ends, it names each line whose read of such memory has changed no result.
    void (*read_was_harmless)(int line);

    // The rest are for code that simcc -traced has built.
    // Before each turn of a block. If this returns true, the block runs in lock-step: those lanes
    // of a warp that are at the same statement run it, one after another, before any goes on.
    bool (*block_runs)(uint32_t block);
    void (*statement)(enum simulator_statement_kind kind, int line, int last_line);
    void (*number)(const char *name, const void *address, enum simulator_type type, unsigned bytes);
    // A pointer or an array has this name, and holds numbers of so many bytes (0 if not known).
    void (*memory)(const char *name, const void *start, enum simulator_type type, unsigned bytes,
                   unsigned columns);
    // These are called only in lock-step.
    void (*lanes_run)(unsigned warp, unsigned lanes);
    void (*lanes_stop)(unsigned at_barrier, unsigned live); // masks of the whole warp
    void (*lane_exchanges)(unsigned lane, const SimulatorExchange *exchange);
    void (*barrier_opens)(void);
} SimulatorObserver;

void simulator_observe(const SimulatorObserver *wanted);

SimulatorMemory simulator_memory_at(const void *address);
// Whether anything has been written there. It needs the checks.
bool simulator_is_set(const void *address, size_t bytes);
// False in host code.
bool simulator_running_thread(SimulatorThread *thread);
// Each finding is reported once. After this, one that has been reported is reported again.
void simulator_forget_findings(void);
// Lines of the program's main file, or 0.
int simulator_line_of_site(uint32_t site);
int simulator_line_of_place(uintptr_t place);
// From host_calls: where the program has made the call.
uint32_t simulator_calling_site(void);
// The name that the linker has for a function, or NULL.
const char *simulator_symbol_at(uintptr_t address);

// Sampling ---------------------------------------------------------------------------------------

// For an observer that runs only parts of a problem that is too large to run whole.

typedef struct {
    int multiprocessors, threads_per_multiprocessor, blocks_per_multiprocessor;
    size_t shared_bytes_per_multiprocessor, shared_bytes_per_block, l2_bytes;
} SimulatorDevice;

// From now on the program is told that it has this device. Launches may be of any size, and new
// memory is only reserved, so it holds zeros. Checks must be off.
void simulator_begin_sampling(const SimulatorDevice *device);

typedef enum {
    SIMULATOR_BLOCK_ENDED,
    SIMULATOR_BLOCK_WAITED, // a thread waited for something, perhaps for another block
    SIMULATOR_BLOCK_FAILED, // which is no error of the program's, since other blocks have not run
} SimulatorBlockEnding;

// From work_begins: runs one block of that kernel. It has no budget, so `step` must end long loops.
SimulatorBlockEnding simulator_run_block(uint64_t number);
// From `step`: ends the running thread as if it had returned.
__attribute__((noreturn)) void simulator_end_thread(void);
// From `atomic`: lets the block's other threads run first.
void simulator_give_way(void);

// `simcc -optimised` gives a program a variable of this type, named simulator_listing.
typedef struct {
    // gcc's dump of the optimised code. Before it, a line ";; unroll LINE N" stands for each loop
    // that follows a `#pragma unroll`; N is 0 if the pragma gives no number.
    const char *text;
    const char *main_file; // as the dump names it
    // Each function's calls of hooks and of simulator_atomic, in the order of the dump.
    const struct {
        const char *function;
        uintptr_t place;
    } * hooks;
    size_t hook_count;
} SimulatorListing;

#ifdef __cplusplus
}
#endif

#endif
