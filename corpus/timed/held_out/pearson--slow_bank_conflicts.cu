// 2 x 2 sums a thread, from tiles without padding.
#include "cuda_check.h"
#include "silhouette.h"

enum {
    SIDE = 16,
    PER_THREAD = 2,
    TILE_ROWS = SIDE * PER_THREAD,
    TILE_FEATURES = 32,
};

typedef float Tile[TILE_ROWS][TILE_FEATURES];

__device__ double warp_sum(double value) {
    for (int distance = 16; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(0xffffffff, value, distance);
    }
    return value;
}

__global__ void standardise_rows(const float *x, size_t n, size_t d, float *z) {
    const size_t row = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (row >= n) {
        return;
    }
    const unsigned lane = threadIdx.x % 32;
    const float *line = x + row * d;
    double sum = 0, squares = 0;
    for (size_t f = lane; f < d; f += 32) {
        sum += line[f];
    }
    const double mean = warp_sum(sum) / (double)d;
    for (size_t f = lane; f < d; f += 32) {
        squares += (line[f] - mean) * (line[f] - mean);
    }
    squares = warp_sum(squares);
    const double scale = squares > 0 ? 1 / sqrt(squares) : 0.0;
    for (size_t f = lane; f < d; f += 32) {
        z[row * d + f] = (float)((line[f] - mean) * scale);
    }
}

__device__ void load_tile(Tile tile, const float *z, size_t n, size_t d, size_t first,
                          size_t done) {
#pragma unroll
    for (int pass = 0; pass < TILE_ROWS * TILE_FEATURES / (SIDE * SIDE); pass++) {
        const unsigned cell = (pass * SIDE + threadIdx.y) * SIDE + threadIdx.x;
        const unsigned row = cell / TILE_FEATURES, f = cell % TILE_FEATURES;
        tile[row][f] = first + row < n && done + f < d ? z[(first + row) * d + done + f] : 0.0f;
    }
}

__global__ void multiply_rows(const float *z, size_t n, size_t d, float *r) {
    __shared__ Tile row_tile, column_tile;
    const size_t top = (size_t)blockIdx.y * TILE_ROWS, left = (size_t)blockIdx.x * TILE_ROWS;
    float sums[PER_THREAD][PER_THREAD] = {{0}};
    for (size_t done = 0; done < d; done += TILE_FEATURES) {
        load_tile(row_tile, z, n, d, top, done);
        load_tile(column_tile, z, n, d, left, done);
        __syncthreads();
#pragma unroll
        for (int f = 0; f < TILE_FEATURES; f++) {
            float u[PER_THREAD], v[PER_THREAD];
#pragma unroll
            for (int a = 0; a < PER_THREAD; a++) {
                u[a] = row_tile[a * SIDE + threadIdx.y][f];
                v[a] = column_tile[a * SIDE + threadIdx.x][f];
            }
#pragma unroll
            for (int a = 0; a < PER_THREAD; a++) {
#pragma unroll
                for (int b = 0; b < PER_THREAD; b++) {
                    sums[a][b] += u[a] * v[b];
                }
            }
        }
        __syncthreads();
    }
#pragma unroll
    for (int a = 0; a < PER_THREAD; a++) {
#pragma unroll
        for (int b = 0; b < PER_THREAD; b++) {
            const size_t i = top + a * SIDE + threadIdx.y, j = left + b * SIDE + threadIdx.x;
            if (i < n && j < n) {
                r[i * n + j] = sums[a][b];
            }
        }
    }
}

extern "C" void pearson(const float *x, size_t n, size_t d, float *z, float *r) {
    if (n == 0) {
        return;
    }
    standardise_rows<<<(unsigned)((n + 7) / 8), 256>>>(x, n, d, z);
    const unsigned squares = (unsigned)((n + TILE_ROWS - 1) / TILE_ROWS);
    multiply_rows<<<dim3(squares, squares), dim3(SIDE, SIDE)>>>(z, n, d, r);
    CUDA_CHECK(cudaGetLastError());
}
