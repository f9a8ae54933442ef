// A thread for each pair; a warp votes, and one lane adds its hits.
#include "cuda_check.h"
#include "pi.h"

enum { THREADS = 256 };

__global__ void count_hits(uint64_t samples, uint64_t seed, unsigned long long *hits) {
    const uint64_t pair = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const Philox random = philox(pair, seed);
    const bool first = 2 * pair < samples && is_hit(random.word[0], random.word[1]);
    const bool second = 2 * pair + 1 < samples && is_hit(random.word[2], random.word[3]);
    const int count =
        __popc(__ballot_sync(0xffffffff, first)) + __popc(__ballot_sync(0xffffffff, second));
    if (threadIdx.x % 32 == 0 && count > 0) {
        atomicAdd(hits, (unsigned long long)count);
    }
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
