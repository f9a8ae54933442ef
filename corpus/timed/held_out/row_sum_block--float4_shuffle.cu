// A block of 512 for each row, with float4 loads and shuffles.
#include "cuda_check.h"
#include "reductions.h"

enum { THREADS = 512 };

// The share of thread t, of TEAM, in the sum of length floats.
template <int TEAM> __device__ float share_of(const float *line, size_t length, unsigned t) {
    float sum = 0;
    size_t head = (4 - (size_t)line / sizeof(float) % 4) % 4;
    head = head < length ? head : length;
    const unsigned quads = (unsigned)((length - head) / 4);
    const float4 *body = (const float4 *)(line + head);
#pragma unroll 4
    for (unsigned i = t; i < quads; i += TEAM) {
        const float4 v = body[i];
        sum += (v.x + v.y) + (v.z + v.w);
    }
    const size_t tail = head + (size_t)quads * 4 + t;
    if (t < head) {
        sum += line[t];
    }
    if (tail < length) {
        sum += line[tail];
    }
    return sum;
}

// Every lane of a team of LANES neighbours gets the team's sum.
template <int LANES> __device__ float team_sum(float value) {
#pragma unroll
    for (int distance = LANES / 2; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(0xffffffff, value, distance);
    }
    return value;
}

// Thread 0 gets the sum of the block's values.
__device__ float block_sum(float value) {
    __shared__ float partial[THREADS / 32];
    value = team_sum<32>(value);
    if (threadIdx.x % 32 == 0) {
        partial[threadIdx.x / 32] = value;
    }
    __syncthreads();
    return team_sum<32>(threadIdx.x < THREADS / 32 ? partial[threadIdx.x] : 0.0f);
}

__global__ void block_rows(const float *x, size_t cols, float *sums) {
    const float sum = block_sum(share_of<THREADS>(x + blockIdx.x * cols, cols, threadIdx.x));
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = sum;
    }
}

extern "C" void row_sum_block(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    block_rows<<<(unsigned)rows, THREADS>>>(x, cols, sums);
    CUDA_CHECK(cudaGetLastError());
}
