// Launches of 2^30 pairs, with 32-bit indices and shuffles.
#include "cuda_check.h"
#include "pi.h"

static int count_sms(void) {
    int device, count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
    return count;
}

enum { THREADS = 256 };

__global__ void count_hits(uint32_t low, uint32_t high, uint32_t pairs, bool odd, uint64_t seed,
                           unsigned long long *hits) {
    const uint32_t id = blockIdx.x * THREADS + threadIdx.x, stride = gridDim.x * THREADS;
    uint32_t count = 0;
#pragma unroll 2
    for (uint32_t i = id; i < pairs; i += stride) {
        const Philox random = philox4x32_10(low + i, high, 0, 0, seed);
        count += is_hit(random.word[0], random.word[1]) + is_hit(random.word[2], random.word[3]);
    }
    if (odd && id == 0) {
        const Philox random = philox4x32_10(low + pairs, high, 0, 0, seed);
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
    const int blocks = count_sms() * 8;
    const uint64_t batch = 1ULL << 31;
    for (uint64_t done = 0; done < samples; done += batch) {
        const uint64_t count = samples - done < batch ? samples - done : batch, first = done / 2;
        count_hits<<<blocks, THREADS>>>((uint32_t)first, (uint32_t)(first >> 32),
                                        (uint32_t)(count / 2), count % 2 == 1, seed, hits);
    }
    CUDA_CHECK(cudaGetLastError());
}
