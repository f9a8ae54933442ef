// Step 1 of pearson: the rows are standardised, and a thread multiplies two of them straight from
// device memory.
#include "cuda_check.h"
#include "silhouette.h"

enum {
    WARP_SIZE = 32,
    ROWS_PER_BLOCK = 8, // in standardise_rows, which gives each row a warp
    SIDE = 16,          // a block of multiply_rows has SIDE x SIDE threads
};

// Every lane gets the sum of the warp's values.
__device__ double warp_sum(double value) {
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(0xffffffff, value, distance);
    }
    return value;
}

__global__ void standardise_rows(const float *x, size_t n, size_t d, float *z) {
    const size_t i = (size_t)blockIdx.x * ROWS_PER_BLOCK + threadIdx.x / WARP_SIZE;
    const unsigned lane = threadIdx.x % WARP_SIZE;
    if (i >= n) {
        return; // the whole warp leaves together
    }
    const float *row = &x[i * d];
    double sum = 0;
    for (size_t f = lane; f < d; f += WARP_SIZE) {
        sum += row[f];
    }
    // In double the mean of a constant row is exact, and so its squares are exactly 0.
    const double mean = warp_sum(sum) / (double)d;
    double squares = 0;
    for (size_t f = lane; f < d; f += WARP_SIZE) {
        squares += (row[f] - mean) * (row[f] - mean);
    }
    squares = warp_sum(squares);
    const double scale = squares > 0 ? 1 / sqrt(squares) : 0;
    for (size_t f = lane; f < d; f += WARP_SIZE) {
        z[i * d + f] = (float)((row[f] - mean) * scale);
    }
}

__global__ void multiply_rows(const float *z, size_t n, size_t d, float *r) {
    const size_t i = (size_t)blockIdx.y * SIDE + threadIdx.y,
                 j = (size_t)blockIdx.x * SIDE + threadIdx.x;
    if (i < n && j < n) {
        float sum = 0;
        for (size_t f = 0; f < d; f++) {
            sum += z[i * d + f] * z[j * d + f];
        }
        r[i * n + j] = sum;
    }
}

extern "C" void pearson(const float *x, size_t n, size_t d, float *z, float *r) {
    if (n == 0) {
        return;
    }
    const size_t blocks = (n + ROWS_PER_BLOCK - 1) / ROWS_PER_BLOCK;
    standardise_rows<<<blocks, ROWS_PER_BLOCK * WARP_SIZE>>>(x, n, d, z);
    const unsigned squares = (unsigned)((n + SIDE - 1) / SIDE);
    multiply_rows<<<dim3(squares, squares), dim3(SIDE, SIDE)>>>(z, n, d, r);
    CUDA_CHECK(cudaGetLastError());
}
