// A thread for each column, in blocks of 128, unrolled 16 times.
#include "cuda_check.h"
#include "reductions.h"

enum { THREADS = 128 };

__global__ void col_sum_kernel(const float *x, size_t rows, size_t cols, float *sums) {
    const size_t col = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (col >= cols) {
        return;
    }
    float sum = 0;
#pragma unroll 16
    for (size_t row = 0; row < rows; row++) {
        sum += __ldg(&x[row * cols + col]);
    }
    sums[col] = sum;
}

extern "C" void col_sum(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    col_sum_kernel<<<(unsigned)((cols + THREADS - 1) / THREADS), THREADS>>>(x, rows, cols, sums);
    CUDA_CHECK(cudaGetLastError());
}
