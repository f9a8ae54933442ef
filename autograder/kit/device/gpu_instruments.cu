// The kernels that timing needs.
#include "device.h"
#include "gpu_observer.h"

#include <limits.h>

enum { THREADS = 256, BLOCKS = 2048 };

static __device__ Disagreements disagreements;
static __device__ unsigned long long device_result;

static __global__ void store_result(unsigned long long value) {
    device_result = value;
}

static int fetch_result(unsigned long long *value) {
    const cudaError_t launched = cudaGetLastError();
    return launched ? launched : cudaMemcpyFromSymbol(value, device_result, sizeof *value);
}

static int probe(void) {
    unsigned long long echoed = 0;
    store_result<<<1, 1>>>(4711);
    const int error = fetch_result(&echoed);
    return error ? error : echoed == 4711 ? cudaSuccess : cudaErrorUnknown;
}

// `make profile` knows this name, and takes it for the start of a workload.
static __global__ void workbook_flush_cache(const int4 *data, size_t count) {
    int seen = 0;
    for (size_t i = blockIdx.x * THREADS + threadIdx.x; i < count; i += BLOCKS * THREADS) {
        const int4 value = data[i];
        seen |= value.x | value.y | value.z | value.w;
    }
    if (seen != 0) {
        device_result = seen;
    }
}

// Reads rather than writes: dirty lines would be written back during the timed call.
static int flush_cache(void) {
    static int4 *filler;
    static size_t bytes;
    static unsigned resets;
    if (!filler || resets != gpu_reset_count()) {
        resets = gpu_reset_count();
        int cache_bytes = 0;
        cudaDeviceGetAttribute(&cache_bytes, cudaDevAttrL2CacheSize, 0);
        bytes = 3 * (size_t)cache_bytes;
        if (const cudaError_t error = cudaMalloc(&filler, bytes)) {
            return error;
        }
        cudaMemset(filler, 0, bytes);
    }
    workbook_flush_cache<<<BLOCKS, THREADS>>>(filler, bytes / sizeof *filler);
    return cudaDeviceSynchronize();
}

static __device__ unsigned long long nanoseconds() {
    unsigned long long now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

// Programs take turns on a GPU, so a thread that watches the clock sees it jump while another
// program runs. Unlike a list of processes, this ignores idle ones and works in a container.
static __global__ void watch_clock(unsigned long long duration) {
    const unsigned long long JUMP = 100000, start = nanoseconds();
    unsigned long long previous = start, lost = 0;
    while (previous - start < duration) {
        const unsigned long long now = nanoseconds();
        lost += now - previous > JUMP ? now - previous : 0;
        previous = now;
    }
    device_result = lost;
}

static int share_lost_to_others(double *share) {
    const unsigned long long duration = 20000000;
    unsigned long long lost = 0;
    watch_clock<<<1, 1>>>(duration);
    const int error = fetch_result(&lost);
    *share = (double)lost / duration;
    return error;
}

static __global__ void find_disagreements(const void *got, const void *reference, ElementType type,
                                          size_t count, Agreement agreement) {
    unsigned long long found = 0, first = ULLONG_MAX;
    for (size_t i = blockIdx.x * THREADS + threadIdx.x; i < count; i += BLOCKS * THREADS) {
        if (!agrees(element_get(got, type, i), element_get(reference, type, i), agreement)) {
            first = found++ ? first : i;
        }
    }
    if (found) {
        atomicAdd(&disagreements.count, found);
        atomicMin(&disagreements.first, first);
    }
}

static int compare(const void *got, const void *reference, ElementType type, size_t count,
                   Agreement agreement, Disagreements *result) {
    *result = Disagreements{0, ULLONG_MAX};
    cudaMemcpyToSymbol(disagreements, result, sizeof *result);
    find_disagreements<<<BLOCKS, THREADS>>>(got, reference, type, count, agreement);
    const cudaError_t launched = cudaGetLastError();
    return launched ? launched : cudaMemcpyFromSymbol(result, disagreements, sizeof *result);
}

extern "C" const Instruments device_instruments = {probe, flush_cache, share_lost_to_others,
                                                   compare, measure_ceilings};
