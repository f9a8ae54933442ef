// Step 2 of pearson: a block makes a square of r from two tiles of z in shared memory.
#include "cuda_check.h"
#include "silhouette.h"

enum {
    WARP_SIZE = 32,
    ROWS_PER_BLOCK = 8, // in standardise_rows, which gives each row a warp
    SIDE = 16,          // a block of multiply_rows has SIDE x SIDE threads
    TILE_ROWS = SIDE,   // so the block makes a square of r this wide
    TILE_FEATURES = 16, // longer rows are taken in several pieces
};

// The extra column puts the cells of a column in different banks.
typedef float Tile[TILE_ROWS][TILE_FEATURES + 1];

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

// The whole block copies a piece of z, from row first and feature done on. A cell outside z gets 0,
// which adds nothing to a sum of products.
__device__ void load_tile(Tile tile, const float *z, size_t n, size_t d, size_t first,
                          size_t done) {
    const int thread = threadIdx.y * SIDE + threadIdx.x;
    for (int cell = thread; cell < TILE_ROWS * TILE_FEATURES; cell += SIDE * SIDE) {
        const int t = cell / TILE_FEATURES, f = cell % TILE_FEATURES;
        tile[t][f] = first + t < n && done + f < d ? z[(first + t) * d + done + f] : 0.0f;
    }
}

__global__ void multiply_rows(const float *z, size_t n, size_t d, float *r) {
    __shared__ Tile row_tile, column_tile;
    const size_t top = (size_t)blockIdx.y * TILE_ROWS, left = (size_t)blockIdx.x * TILE_ROWS;
    float sum = 0;
    for (size_t done = 0; done < d; done += TILE_FEATURES) {
        load_tile(row_tile, z, n, d, top, done);
        load_tile(column_tile, z, n, d, left, done);
        __syncthreads(); // the tiles are whole
#pragma unroll
        for (int f = 0; f < TILE_FEATURES; f++) {
            sum += row_tile[threadIdx.y][f] * column_tile[threadIdx.x][f];
        }
        __syncthreads(); // nobody is still reading them
    }
    const size_t i = top + threadIdx.y, j = left + threadIdx.x;
    if (i < n && j < n) {
        r[i * n + j] = sum;
    }
}

extern "C" void pearson(const float *x, size_t n, size_t d, float *z, float *r) {
    if (n == 0) {
        return;
    }
    const size_t blocks = (n + ROWS_PER_BLOCK - 1) / ROWS_PER_BLOCK;
    standardise_rows<<<blocks, ROWS_PER_BLOCK * WARP_SIZE>>>(x, n, d, z);
    const unsigned squares = (unsigned)((n + TILE_ROWS - 1) / TILE_ROWS);
    multiply_rows<<<dim3(squares, squares), dim3(SIDE, SIDE)>>>(z, n, d, r);
    CUDA_CHECK(cudaGetLastError());
}
