// Step 1 of pi_reduce: each thread counts many pairs of samples in a register, in a grid-stride
// loop.
#include "cuda_check.h"
#include "pi.h"

enum {
    THREADS_PER_BLOCK = 256,
    BLOCKS = 32,
};

__global__ void count_hits(uint64_t samples, uint64_t seed, unsigned long long *hits) {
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

    atomicAdd(hits, own_hits);
}

extern "C" void pi_reduce(uint64_t samples, uint64_t seed, unsigned long long *hits) {
    CUDA_CHECK(cudaMemsetAsync(hits, 0, sizeof *hits));
    count_hits<<<BLOCKS, THREADS_PER_BLOCK>>>(samples, seed, hits);
    CUDA_CHECK(cudaGetLastError());
}
