// A grid-stride loop in a fixed grid of 40 blocks, with shuffles.
#include "cuda_check.h"
#include "pi.h"

enum { THREADS = 256 };

__global__ void count_hits(uint64_t samples, uint64_t seed, unsigned long long *hits) {
    const uint64_t id = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const uint64_t stride = (size_t)gridDim.x * blockDim.x;
    unsigned long long count = 0;
    for (uint64_t pair = id; pair < samples / 2; pair += stride) {
        const Philox random = philox(pair, seed);
        count += is_hit(random.word[0], random.word[1]);
        count += is_hit(random.word[2], random.word[3]);
    }
    if (id == 0 && samples % 2 == 1) {
        const Philox random = philox(samples / 2, seed);
        count += is_hit(random.word[0], random.word[1]);
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        count += __shfl_down_sync(0xffffffff, count, distance);
    }
    if (threadIdx.x % 32 == 0) {
        atomicAdd(hits, (unsigned long long)count);
    }
}

extern "C" void pi_reduce(uint64_t samples, uint64_t seed, unsigned long long *hits) {
    CUDA_CHECK(cudaMemset(hits, 0, sizeof *hits));
    if (samples == 0) {
        return;
    }
    count_hits<<<40, THREADS>>>(samples, seed, hits);
    CUDA_CHECK(cudaGetLastError());
}
