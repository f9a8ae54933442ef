// A thread for each column, which adds each cell with an atomic.
#include "cuda_check.h"
#include "reductions.h"

enum { THREADS = 256 };

__global__ void col_sum_kernel(const float *x, size_t rows, size_t cols, float *sums) {
    const size_t col = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (col >= cols) {
        return;
    }
    for (size_t row = 0; row < rows; row++) {
        atomicAdd(&sums[col], x[row * cols + col]);
    }
}

extern "C" void col_sum(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    CUDA_CHECK(cudaMemset(sums, 0, cols * sizeof(float)));
    col_sum_kernel<<<(unsigned)((cols + THREADS - 1) / THREADS), THREADS>>>(x, rows, cols, sums);
    CUDA_CHECK(cudaGetLastError());
}
