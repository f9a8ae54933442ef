// A block decodes its letters once, into shared memory.
#include "cuda_check.h"
#include "kmers.h"

enum { THREADS = 256 };

__global__ void count_kernel(const char *bases, size_t windows, int k, uint32_t *counts) {
    __shared__ int decoded[THREADS + MAX_K];
    const size_t first = (size_t)blockIdx.x * THREADS, n = windows + k - 1;
    for (int j = threadIdx.x; j < THREADS + k - 1; j += THREADS) {
        decoded[j] = first + j < n ? base_code(bases[first + j]) : (int)NOT_A_BASE;
    }
    __syncthreads();
    uint32_t code = 0;
    int seen = 0;
    for (int j = 0; j < k; j++) {
        const int base = decoded[threadIdx.x + j];
        seen |= base;
        code = code << 2 | (base & 3);
    }
    if (seen >= 0) {
        atomicAdd(&counts[code], 1u);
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
