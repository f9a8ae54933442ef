// What rewritten programs and the device headers call in the runtime.
#ifndef SIMULATOR_ABI_H
#define SIMULATOR_ABI_H

#include "../cuda_runtime_api.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum simulator_space {
    SIMULATOR_SHARED,
    SIMULATOR_DEVICE,
    SIMULATOR_CONSTANT,
    SIMULATOR_MANAGED,
};

// How to read the 64 bits in which values travel.
enum simulator_type { SIMULATOR_UNSIGNED, SIMULATOR_SIGNED, SIMULATOR_FLOATING };

enum simulator_operation {
    SIMULATOR_ADD,
    SIMULATOR_INC,
    SIMULATOR_DEC,
    SIMULATOR_XOR,
    SIMULATOR_MIN,
    SIMULATOR_MAX,
    SIMULATOR_AND,
    SIMULATOR_OR,
    SIMULATOR_EXCHANGE,
    SIMULATOR_COMPARE_AND_SWAP,
};

enum simulator_warp_call {
    SIMULATOR_SHUFFLE,
    SIMULATOR_SHUFFLE_UP,
    SIMULATOR_SHUFFLE_DOWN,
    SIMULATOR_SHUFFLE_XOR,
    SIMULATOR_SYNC_WARP,
    SIMULATOR_BALLOT,
    SIMULATOR_ALL,
    SIMULATOR_MATCH_ANY,
    SIMULATOR_MATCH_ALL,
    SIMULATOR_REDUCE,
};

// `inside` is any address in the module. Strings are kept, not copied.
void simulator_load_module(const void *inside, const char *main_file);
void simulator_unload_module(const void *inside);

// Makes a home for a variable, starting as a copy of `image` unless it is shared.
void *simulator_place_variable(enum simulator_space space, const char *name, const void *image,
                               size_t bytes, int has_rows);
void *simulator_dynamic_shared(const char *name);
// Names what an allocating call has just made, and passes its result on.
cudaError_t simulator_name_latest(const char *name, cudaError_t result);

// A launch is a configuration, then a call of the kernel, which submits its body and arguments.
void simulator_configure(const dim3 *blocks, const dim3 *threads, size_t shared_bytes,
                         cudaStream_t stream);
// Lets the launch that was just configured use simulator_grid_barrier.
void simulator_make_cooperative(void);
// With simcc -optimised, `max_threads` is this times the threads that must fit on a multiprocessor.
enum { SIMULATOR_BOUNDED = 1 << 16 };
void simulator_submit(const char *name, unsigned max_threads, void (*body)(void *arguments),
                      const void *arguments, size_t bytes);

// A thread calls one of these as it leaves its kernel: at a return, or after the last statement.
void simulator_return(void);
void simulator_reach_end(void);
// Whether the caller is a kernel's thread, and not the host.
int simulator_on_device(void);

int simulator_is_cooperative(void);
// One thread of each block calls this, between two barriers of its block.
void simulator_grid_barrier(void);
// A barrier for the caller's tile of 64 to 1024 threads. Returns the value that the tile's thread
// of this rank passed. With a rank outside the tile, it is only a barrier.
unsigned simulator_tile_exchange(unsigned threads, unsigned value, unsigned rank);
// Returns how many threads passed a true predicate.
int simulator_barrier(int predicate);
unsigned long long simulator_collective(enum simulator_warp_call what, unsigned mask,
                                        unsigned long long value, enum simulator_type type,
                                        unsigned size, int argument, int width);
unsigned simulator_active_mask(void);
unsigned long long simulator_atomic(enum simulator_operation operation, void *address,
                                    enum simulator_type type, unsigned size,
                                    unsigned long long value, unsigned long long expected,
                                    int block_scoped);
// Announces a load that bypasses the multiprocessor's cache, as a volatile one does.
void simulator_coherent_load(const void *address, size_t bytes);
void simulator_fence(int whole_device);
void simulator_sleep(void);
long long simulator_clock(void);
int simulator_forever(void);
int simulator_is_in_space(const void *address, enum simulator_space space);

// For simcc -traced: see compiler/statements.c. Statements are numbered from 1.
enum simulator_statement_kind {
    SIMULATOR_PLAIN,
    SIMULATOR_BRANCH,
    SIMULATOR_LOOP,
    SIMULATOR_KERNEL_START,
};
void simulator_statement(int number, enum simulator_statement_kind kind, int line, int last_line);
// The first returns the caller's statement, which the second takes.
int simulator_enter_function(void);
void simulator_leave_function(int statement);
void simulator_show_number(const char *name, const void *address, enum simulator_type type,
                           unsigned bytes);
// `columns` is the length of a row of an array of arrays, and otherwise 0.
void simulator_show_memory(const char *name, const void *start, enum simulator_type type,
                           unsigned bytes, unsigned columns);

void simulator_trap(void) __attribute__((noreturn));
void simulator_unsupported(const char *what) __attribute__((noreturn));

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
