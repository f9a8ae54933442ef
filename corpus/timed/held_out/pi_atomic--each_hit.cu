// A thread for each pair adds 1 for each hit.
#include "cuda_check.h"
#include "pi.h"

enum { THREADS = 128 };

__device__ void count_pair(uint64_t pair, uint64_t samples, uint64_t seed,
                           unsigned long long *hits) {
    const Philox random = philox(pair, seed);
    if (2 * pair < samples && is_hit(random.word[0], random.word[1])) {
        atomicAdd(hits, 1ULL);
    }
    if (2 * pair + 1 < samples && is_hit(random.word[2], random.word[3])) {
        atomicAdd(hits, 1ULL);
    }
}

__global__ void count_hits(uint64_t samples, uint64_t seed, unsigned long long *hits) {
    count_pair((size_t)blockIdx.x * blockDim.x + threadIdx.x, samples, seed, hits);
}

extern "C" void pi_atomic(uint64_t samples, uint64_t seed, unsigned long long *hits) {
    CUDA_CHECK(cudaMemset(hits, 0, sizeof *hits));
    if (samples == 0) {
        return;
    }
    const uint64_t pairs = (samples + 1) / 2;
    count_hits<<<(unsigned)((pairs + THREADS - 1) / THREADS), THREADS>>>(samples, seed, hits);
    CUDA_CHECK(cudaGetLastError());
}
