// A shared table, with one block of 256 for each multiprocessor.
#include "cuda_check.h"
#include "kmers.h"

static int count_sms(void) {
    int device, count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
    return count;
}

enum { THREADS = 256, MAX_SHARED_K = 6 };

__device__ void count_window(const char *window, int k, uint32_t *table) {
    uint32_t code = 0;
    for (int j = 0; j < k; j++) {
        const int base = base_code(window[j]);
        if (base == NOT_A_BASE) {
            return;
        }
        code = code << 2 | base;
    }
    atomicAdd(&table[code], 1u);
}

__global__ void count_kernel(const char *bases, size_t windows, int k, uint32_t *counts) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < windows) {
        count_window(bases + i, k, counts);
    }
}

__global__ void count_in_shared(const char *bases, size_t windows, int k, uint32_t *counts) {
    __shared__ uint32_t table[1 << 2 * MAX_SHARED_K];
    const unsigned bins = (unsigned)table_size(k);
    for (unsigned bin = threadIdx.x; bin < bins; bin += THREADS) {
        table[bin] = 0;
    }
    __syncthreads();
    const size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < windows; i += stride) {
        count_window(bases + i, k, table);
    }
    __syncthreads();
    for (unsigned bin = threadIdx.x; bin < bins; bin += THREADS) {
        atomicAdd(&counts[bin], table[bin]);
    }
}

extern "C" void kmer_shared(const char *bases, size_t n, int k, bool add, uint32_t *counts) {
    if (!add) {
        CUDA_CHECK(cudaMemset(counts, 0, table_size(k) * sizeof *counts));
    }
    if (n < (size_t)k) {
        return;
    }
    const size_t windows = n - k + 1;
    const unsigned needed = (unsigned)((windows + THREADS - 1) / THREADS);
    if (k <= MAX_SHARED_K) {
        const unsigned blocks = min(needed, (unsigned)count_sms());
        count_in_shared<<<blocks, THREADS>>>(bases, windows, k, counts);
    } else {
        count_kernel<<<needed, THREADS>>>(bases, windows, k, counts);
    }
    CUDA_CHECK(cudaGetLastError());
}
