// A block of 128 for each row, with two trees in shared memory.
#include "cuda_check.h"
#include "reductions.h"

enum { THREADS = 128, LANES = 128 };

// Every thread gets the sum of the block's values.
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
    const float total = partial[0];
    __syncthreads();
    return total;
}

__global__ void mean_std_kernel(const float *x, size_t rows, size_t cols, float *means,
                                float *stds) {
    const size_t row = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) / LANES;
    const unsigned lane = threadIdx.x % LANES;
    const float *line = x + (row < rows ? row : rows - 1) * cols;
    float sum = 0, squares = 0;
    for (size_t c = lane; c < cols; c += LANES) {
        sum += line[c];
    }
    const float mean = block_sum(sum) / (float)cols;
    for (size_t c = lane; c < cols; c += LANES) {
        const float deviation = line[c] - mean;
        squares += deviation * deviation;
    }
    const float variance = block_sum(squares) / (float)cols;
    if (row < rows && lane == 0) {
        means[row] = mean;
        stds[row] = sqrtf(variance);
    }
}

extern "C" void mean_std(const float *x, size_t rows, size_t cols, float *means, float *stds) {
    if (rows == 0 || cols == 0) {
        return;
    }
    const unsigned blocks = (unsigned)((rows * LANES + THREADS - 1) / THREADS);
    mean_std_kernel<<<blocks, THREADS>>>(x, rows, cols, means, stds);
    CUDA_CHECK(cudaGetLastError());
}
