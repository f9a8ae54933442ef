// A warp for each row, in two passes.
#include "cuda_check.h"
#include "reductions.h"

enum { THREADS = 256, LANES = 32 };

// Every lane of a team of LANES neighbours gets the team's sum.
template <int LANES> __device__ float team_sum(float value) {
#pragma unroll
    for (int distance = LANES / 2; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(0xffffffff, value, distance);
    }
    return value;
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
    const float mean = team_sum<LANES>(sum) / (float)cols;
    for (size_t c = lane; c < cols; c += LANES) {
        const float deviation = line[c] - mean;
        squares += deviation * deviation;
    }
    const float variance = team_sum<LANES>(squares) / (float)cols;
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
