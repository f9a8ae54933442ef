// Step 3 of pi_reduce: a block adds up its counts in shared memory, and makes one addition to
// *hits.
#include "cuda_check.h"
#include "pi.h"

enum {
    THREADS_PER_BLOCK = 256,
    BLOCKS_PER_MULTIPROCESSOR = 32,
};

__global__ void count_hits(uint64_t samples, uint64_t seed, unsigned long long *hits) {
    __shared__ unsigned long long block_hits;
    if (threadIdx.x == 0) {
        block_hits = 0;
    }
    __syncthreads();

    const uint64_t pairs = samples / 2;
    const uint64_t stride = (uint64_t)gridDim.x * blockDim.x;
    uint64_t pair = (uint64_t)blockIdx.x * blockDim.x + threadIdx.x;
    unsigned long long own_hits = 0;
    for (; pair < pairs; pair += stride) {
        const Philox random = philox(pair, seed);
        own_hits += is_hit(random.word[0], random.word[1]) + is_hit(random.word[2], random.word[3]);
    }
    // Exactly one thread stops at the first pair that is not whole.
    if (pair == pairs && samples % 2 == 1) {
        const Philox last = philox(pair, seed);
        own_hits += is_hit(last.word[0], last.word[1]);
    }

    atomicAdd(&block_hits, own_hits);
    __syncthreads();
    if (threadIdx.x == 0) {
        atomicAdd(hits, block_hits);
    }
}

// Enough blocks to fill this GPU, or fewer if the samples would not give every block some work.
static unsigned block_count(uint64_t samples) {
    int device, multiprocessors;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    const unsigned filling = multiprocessors * BLOCKS_PER_MULTIPROCESSOR;
    const uint64_t useful = samples / 2 / THREADS_PER_BLOCK + 1;
    return useful < filling ? useful : filling;
}

extern "C" void pi_reduce(uint64_t samples, uint64_t seed, unsigned long long *hits) {
    CUDA_CHECK(cudaMemsetAsync(hits, 0, sizeof *hits));
    count_hits<<<block_count(samples), THREADS_PER_BLOCK>>>(samples, seed, hits);
    CUDA_CHECK(cudaGetLastError());
}
