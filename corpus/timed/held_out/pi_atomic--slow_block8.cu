// Blocks of 8 threads, which add 1 for each hit.
#include "cuda_check.h"
#include "pi.h"

enum { THREADS = 8 };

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
    const uint64_t stride = (size_t)gridDim.x * blockDim.x;
    uint64_t pair = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    for (; 2 * pair < samples; pair += stride) {
        count_pair(pair, samples, seed, hits);
    }
}

extern "C" void pi_atomic(uint64_t samples, uint64_t seed, unsigned long long *hits) {
    CUDA_CHECK(cudaMemset(hits, 0, sizeof *hits));
    if (samples == 0) {
        return;
    }
    const uint64_t needed = ((samples + 1) / 2 + THREADS - 1) / THREADS, most = 1u << 30;
    count_hits<<<(unsigned)(needed < most ? needed : most), THREADS>>>(samples, seed, hits);
    CUDA_CHECK(cudaGetLastError());
}
