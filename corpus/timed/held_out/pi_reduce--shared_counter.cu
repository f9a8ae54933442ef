// A grid-stride loop, and a shared counter for each block.
#include "cuda_check.h"
#include "pi.h"

static int count_sms(void) {
    int device, count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
    return count;
}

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
    __shared__ unsigned long long total;
    if (threadIdx.x == 0) {
        total = 0;
    }
    __syncthreads();
    atomicAdd(&total, count);
    __syncthreads();
    if (threadIdx.x == 0) {
        atomicAdd(hits, total);
    }
}

extern "C" void pi_reduce(uint64_t samples, uint64_t seed, unsigned long long *hits) {
    CUDA_CHECK(cudaMemset(hits, 0, sizeof *hits));
    if (samples == 0) {
        return;
    }
    count_hits<<<count_sms() * 16, THREADS>>>(samples, seed, hits);
    CUDA_CHECK(cudaGetLastError());
}
