// A thread for each window, in blocks of 16.
#include "cuda_check.h"
#include "kmers.h"

enum { THREADS = 16 };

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

extern "C" void kmer_atomic(const char *bases, size_t n, int k, bool add, uint32_t *counts) {
    if (!add) {
        CUDA_CHECK(cudaMemset(counts, 0, table_size(k) * sizeof *counts));
    }
    if (n < (size_t)k) {
        return;
    }
    const size_t windows = n - k + 1;
    const unsigned blocks = (unsigned)((windows + THREADS - 1) / THREADS);
    count_kernel<<<blocks, THREADS>>>(bases, windows, k, counts);
    CUDA_CHECK(cudaGetLastError());
}
