// A thread for each column, with four running sums.
#include "cuda_check.h"
#include "reductions.h"

enum { THREADS = 512 };

__global__ void col_sum_kernel(const float *x, size_t rows, size_t cols, float *sums) {
    const size_t col = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (col >= cols) {
        return;
    }
    const float *cell = x + col;
    float a = 0, b = 0, c = 0, d = 0;
    size_t row = 0;
    for (; row + 4 <= rows; row += 4, cell += 4 * cols) {
        a += cell[0];
        b += cell[cols];
        c += cell[2 * cols];
        d += cell[3 * cols];
    }
    for (; row < rows; row++, cell += cols) {
        a += *cell;
    }
    sums[col] = (a + b) + (c + d);
}

extern "C" void col_sum(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    col_sum_kernel<<<(unsigned)((cols + THREADS - 1) / THREADS), THREADS>>>(x, rows, cols, sums);
    CUDA_CHECK(cudaGetLastError());
}
