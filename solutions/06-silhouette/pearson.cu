// r is the product of z with its transpose. steps/pearson.3.cu is the answer that the starter leads
// to; this one also uses symmetry, loads four numbers at once, and loads a tile ahead.
#include "cuda_check.h"
#include "silhouette.h"

// SOLUTION
enum {
    WARP_SIZE = 32,
    ROWS_PER_BLOCK = 8, // in standardise_rows, which gives each row a warp
    TILE_ROWS = 128,    // a block of multiply_rows makes a square of r this wide
    TILE_FEATURES = 16,
    PER_THREAD = 8, // a thread keeps PER_THREAD x PER_THREAD sums in registers
    THREADS_PER_BLOCK = TILE_ROWS / PER_THREAD * (TILE_ROWS / PER_THREAD),
    LOAD_WIDTH = 8, // neighbouring threads that load from one row: 32 bytes, a whole sector
    LOAD_HEIGHT = THREADS_PER_BLOCK / LOAD_WIDTH,
    HALF = TILE_ROWS / 2,
};

// A feature's values lie side by side, so that one load fetches four rows. The four extra floats
// put a warp's stores, which go down the columns, in different banks.
typedef float Tile[TILE_FEATURES][TILE_ROWS + 4];

// The cells of a tile that one thread copies, on their way from z.
typedef struct {
    float cells[TILE_ROWS / LOAD_HEIGHT][TILE_FEATURES / LOAD_WIDTH];
} Share;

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

// `source` is the thread's first cell, from which z has so many rows and features left. A cell
// outside z gets 0, which adds nothing to a sum of products.
__device__ Share load_share(const float *source, int d, int rows, int features) {
    Share share;
#pragma unroll
    for (int t = 0; t < TILE_ROWS; t += LOAD_HEIGHT) {
#pragma unroll
        for (int f = 0; f < TILE_FEATURES; f += LOAD_WIDTH) {
            share.cells[t / LOAD_HEIGHT][f / LOAD_WIDTH] =
                t < rows && f < features ? source[(long long)t * d + f] : 0.0f;
        }
    }
    return share;
}

__device__ void store_share(Tile tile, const Share share) {
#pragma unroll
    for (int t = 0; t < TILE_ROWS; t += LOAD_HEIGHT) {
#pragma unroll
        for (int f = 0; f < TILE_FEATURES; f += LOAD_WIDTH) {
            tile[f + threadIdx.x % LOAD_WIDTH][t + threadIdx.x / LOAD_WIDTH] =
                share.cells[t / LOAD_HEIGHT][f / LOAD_WIDTH];
        }
    }
}

// A thread has four neighbouring rows in each half of a tile, so that neighbouring threads read
// neighbouring float4.
__device__ void load_values(const float *first, float values[PER_THREAD]) {
    const float4 low = *(const float4 *)first, high = *(const float4 *)(first + HALF);
    values[0] = low.x, values[1] = low.y, values[2] = low.z, values[3] = low.w;
    values[4] = high.x, values[5] = high.y, values[6] = high.z, values[7] = high.w;
}

// The whole block stores half of the square, and its mirror image if that is wanted. Either way,
// neighbouring threads write neighbouring floats.
__device__ void store_half(const float half[HALF][TILE_ROWS + 1], int n, int top, int left,
                           bool mirrored, float *r) {
    const int column = threadIdx.x % TILE_ROWS, row = threadIdx.x % HALF;
    const int rows = min(n - top, (int)HALF), columns = min(n - left, (int)TILE_ROWS);
#pragma unroll 8
    for (int i = threadIdx.x / TILE_ROWS; i < rows && column < columns;
         i += THREADS_PER_BLOCK / TILE_ROWS) {
        r[(size_t)(top + i) * n + left + column] = half[i][column];
    }
#pragma unroll 8
    for (int j = threadIdx.x / HALF; j < columns && mirrored; j += THREADS_PER_BLOCK / HALF) {
        r[(size_t)(left + j) * n + top + row] = half[row][j];
    }
}

__global__ void __launch_bounds__(THREADS_PER_BLOCK, 2)
    multiply_rows(const float *z, int n, int d, float *r) {
    __shared__ union alignas(16) {
        struct {
            Tile rows, columns;
        } tiles[2]; // the block fills one pair while it reads the other
        float half[HALF][TILE_ROWS + 1];
    } shared;
    const int top = blockIdx.y * TILE_ROWS, left = blockIdx.x * TILE_ROWS;
    if (left < top) {
        return; // its mirror image does the work
    }
    // A warp is 4 threads high and 8 wide. Shared memory serves a float4 fastest if four lanes in
    // a row want only two different ones, so those lanes form a square.
    const int lane = threadIdx.x % WARP_SIZE, warp = threadIdx.x / WARP_SIZE;
    const int row = 4 * (warp % 4 * 4 + lane / 16 * 2 + lane % 2),
              column = 4 * (warp / 4 * 8 + lane / 2 % 8);

    const int own_row = threadIdx.x / LOAD_WIDTH, own_feature = threadIdx.x % LOAD_WIDTH;
    const float *of_top = z + (size_t)(top + own_row) * d + own_feature;
    const float *of_left = z + (size_t)(left + own_row) * d + own_feature;
    const int rows_left = n - top - own_row, columns_left = n - left - own_row;
    float sums[PER_THREAD][PER_THREAD] = {{0}};
    Share rows = load_share(of_top, d, rows_left, d - own_feature);
    Share columns = load_share(of_left, d, columns_left, d - own_feature);
    for (int next = TILE_FEATURES, turn = 0; next < d + TILE_FEATURES;
         next += TILE_FEATURES, turn ^= 1) {
        store_share(shared.tiles[turn].rows, rows);
        store_share(shared.tiles[turn].columns, columns);
        __syncthreads();
        // These loads travel while the products are added.
        rows = load_share(of_top + next, d, rows_left, d - own_feature - next);
        columns = load_share(of_left + next, d, columns_left, d - own_feature - next);
#pragma unroll
        for (int f = 0; f < TILE_FEATURES; f++) {
            float of_row[PER_THREAD], of_column[PER_THREAD];
            load_values(&shared.tiles[turn].rows[f][row], of_row);
            load_values(&shared.tiles[turn].columns[f][column], of_column);
#pragma unroll
            for (int a = 0; a < PER_THREAD; a++) {
#pragma unroll
                for (int b = 0; b < PER_THREAD; b++) {
                    sums[a][b] += of_row[a] * of_column[b];
                }
            }
        }
    }

#pragma unroll
    for (int first = 0; first < PER_THREAD; first += 4) {
        __syncthreads(); // nobody is still reading shared memory
#pragma unroll
        for (int a = 0; a < 4; a++) {
#pragma unroll
            for (int b = 0; b < PER_THREAD; b++) {
                shared.half[row + a][column + b / 4 * HALF + b % 4] = sums[first + a][b];
            }
        }
        __syncthreads();
        store_half(shared.half, n, top + first / 4 * HALF, left, left > top, r);
    }
}

extern "C" void pearson(const float *x, size_t n, size_t d, float *z, float *r) {
    if (n == 0) {
        return;
    }
    const size_t blocks = (n + ROWS_PER_BLOCK - 1) / ROWS_PER_BLOCK;
    standardise_rows<<<blocks, ROWS_PER_BLOCK * WARP_SIZE>>>(x, n, d, z);
    const unsigned squares = (unsigned)((n + TILE_ROWS - 1) / TILE_ROWS);
    multiply_rows<<<dim3(squares, squares), THREADS_PER_BLOCK>>>(z, n, d, r);
    CUDA_CHECK(cudaGetLastError());
}

/* STARTER
enum {
    WARP_SIZE = 32,
    ROWS_PER_BLOCK = 8,            // in standardise_rows, which gives each row a warp
    SIDE = 16,                     // a block of multiply_rows has SIDE x SIDE threads
    PER_THREAD = 4,                // each keeps PER_THREAD x PER_THREAD sums in registers
    TILE_ROWS = SIDE * PER_THREAD, // so the block makes a square of r this wide
    TILE_FEATURES = 16,            // longer rows are taken in several pieces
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
    // TODO: With one warp for each row, find the row's mean, then its length, and write it to z.
}

// The whole block copies a piece of z, from row first and feature done on. A cell outside z gets 0,
// which adds nothing to a sum of products.
__device__ void load_tile(Tile tile, const float *z, size_t n, size_t d, size_t first,
                          size_t done) {
    // TODO: Share out the tile's cells among the block's threads, and fill them.
}

// A thread's rows and columns are SIDE apart, so that neighbouring lanes write neighbouring floats.
__global__ void multiply_rows(const float *z, size_t n, size_t d, float *r) {
    __shared__ Tile row_tile, column_tile;
    const size_t top = (size_t)blockIdx.y * TILE_ROWS, left = (size_t)blockIdx.x * TILE_ROWS;
    float sums[PER_THREAD][PER_THREAD] = {{0}};
    for (size_t done = 0; done < d; done += TILE_FEATURES) {
        // TODO: Load a tile of the rows from top on, and one of the rows from left on.
        // TODO: For each feature, load this thread's numbers once and add all their products.
    }
    // TODO: Write each sums[a][b] that lies inside r. Its row is top + a * SIDE + threadIdx.y,
    // and its column is left + b * SIDE + threadIdx.x.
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
*/
