// Step 1 of mean_std: a whole warp for each row, as the lesson asks. This sets the speed that full
// marks need.
#include "cuda_check.h"
#include "reductions.h"

enum { WARP_SIZE = 32, THREADS_PER_BLOCK = 256, ROWS_PER_BLOCK = THREADS_PER_BLOCK / WARP_SIZE };

__device__ float sum_over_warp(float value) {
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(0xffffffff, value, distance);
    }
    return value;
}

__global__ void describe_rows(const float *x, size_t rows, size_t cols, float *means, float *stds) {
    const size_t row = (size_t)blockIdx.x * ROWS_PER_BLOCK + threadIdx.x / WARP_SIZE;
    const unsigned lane = threadIdx.x % WARP_SIZE;
    if (row >= rows) {
        return;
    }
    float sum = 0, squares = 0;
    for (size_t col = lane; col < cols; col += WARP_SIZE) {
        sum += x[row * cols + col];
    }
    const float mean = sum_over_warp(sum) / cols;
    for (size_t col = lane; col < cols; col += WARP_SIZE) {
        const float deviation = x[row * cols + col] - mean;
        squares += deviation * deviation;
    }
    squares = sum_over_warp(squares);
    if (lane == 0) {
        means[row] = mean;
        stds[row] = sqrtf(squares / cols);
    }
}

extern "C" void mean_std(const float *x, size_t rows, size_t cols, float *means, float *stds) {
    if (rows > 0 && cols > 0) {
        const size_t blocks = (rows + ROWS_PER_BLOCK - 1) / ROWS_PER_BLOCK;
        describe_rows<<<blocks, THREADS_PER_BLOCK>>>(x, rows, cols, means, stds);
        CUDA_CHECK(cudaGetLastError());
    }
}
