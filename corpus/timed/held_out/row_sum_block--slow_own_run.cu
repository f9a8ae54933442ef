// Each thread of the block adds a run of consecutive columns.
#include "cuda_check.h"
#include "reductions.h"

enum { THREADS = 256 };

// The share of thread t, of TEAM, in the sum of length floats.
template <int TEAM> __device__ float share_of(const float *line, size_t length, unsigned t) {
    float sum = 0;
    const size_t each = (length + TEAM - 1) / TEAM;
    for (size_t i = t * each; i < (t + 1) * each && i < length; i++) {
        sum += line[i];
    }
    return sum;
}

// Thread 0 gets the sum of the block's values.
__device__ float block_sum(float value) {
    __shared__ float partial[THREADS];
    partial[threadIdx.x] = value;
    __syncthreads();
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) {
            partial[threadIdx.x] += partial[threadIdx.x + half];
        }
        __syncthreads();
    }
    return partial[0];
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
