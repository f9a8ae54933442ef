// A thread for each sample, which uses half of a Philox call.
#include "cuda_check.h"
#include "pi.h"

enum { THREADS = 512 };

__global__ void count_hits(uint64_t samples, uint64_t seed, unsigned long long *hits) {
    const uint64_t sample = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (sample < samples) {
        const Philox random = philox(sample / 2, seed);
        const bool odd = sample % 2 == 1;
        if (is_hit(odd ? random.word[2] : random.word[0], odd ? random.word[3] : random.word[1])) {
            atomicAdd(hits, 1ULL);
        }
    }
}

extern "C" void pi_atomic(uint64_t samples, uint64_t seed, unsigned long long *hits) {
    CUDA_CHECK(cudaMemset(hits, 0, sizeof *hits));
    if (samples == 0) {
        return;
    }
    count_hits<<<(unsigned)((samples + THREADS - 1) / THREADS), THREADS>>>(samples, seed, hits);
    CUDA_CHECK(cudaGetLastError());
}
