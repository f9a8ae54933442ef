// Step 2 of mean_std: half a warp for each row.
#include "cuda_check.h"
#include "reductions.h"

// Half a warp shares a row, so that every shuffle, division and square root serves two rows.
enum { TEAM_SIZE = 16, THREADS_PER_BLOCK = 256, ROWS_PER_BLOCK = THREADS_PER_BLOCK / TEAM_SIZE };
static const unsigned ALL_LANES = 0xffffffff;

// The butterfly: every lane gets its team's sum. The whole warp must call it.
__device__ float butterfly_sum(float value) {
    for (int distance = TEAM_SIZE / 2; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    }
    return value;
}

__global__ void mean_std_kernel(const float *x, size_t rows, int cols, float *means, float *stds) {
    const size_t row = (size_t)blockIdx.x * ROWS_PER_BLOCK + threadIdx.x / TEAM_SIZE;
    const int member = threadIdx.x % TEAM_SIZE;
    // A team with no row must stay for the shuffles, so it repeats the last one.
    const float *values = x + min(row, rows - 1) * cols;

    float sum = 0;
    for (int col = member; col < cols; col += TEAM_SIZE) {
        sum += values[col];
    }
    const float mean = butterfly_sum(sum) / cols;

    // Subtracting before squaring keeps the digits that matter. A short row is still in the cache.
    float squares = 0;
    for (int col = member; col < cols; col += TEAM_SIZE) {
        const float deviation = values[col] - mean;
        squares += deviation * deviation;
    }
    const float variance = butterfly_sum(squares) / cols;

    if (member == 0 && row < rows) {
        means[row] = mean;
        stds[row] = sqrtf(variance);
    }
}

extern "C" void mean_std(const float *x, size_t rows, size_t cols, float *means, float *stds) {
    if (rows == 0 || cols == 0) {
        return;
    }
    const size_t blocks = (rows + ROWS_PER_BLOCK - 1) / ROWS_PER_BLOCK;
    mean_std_kernel<<<blocks, THREADS_PER_BLOCK>>>(x, rows, cols, means, stds);
    CUDA_CHECK(cudaGetLastError());
}
