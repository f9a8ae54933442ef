// Sixteen lanes a row, which keep its first 256 floats in registers.
#include "cuda_check.h"
#include "reductions.h"

enum { THREADS = 256, LANES = 16 };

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
    const unsigned length = (unsigned)cols;
    float kept[16], sum = 0, squares = 0;
#pragma unroll
    for (unsigned j = 0; j < 16; j++) {
        kept[j] = lane + j * LANES < length ? line[lane + j * LANES] : 0.0f;
        sum += kept[j];
    }
    for (unsigned c = lane + 16 * LANES; c < length; c += LANES) {
        sum += line[c];
    }
    const float mean = team_sum<LANES>(sum) / (float)length;
#pragma unroll
    for (unsigned j = 0; j < 16; j++) {
        const float deviation = lane + j * LANES < length ? kept[j] - mean : 0.0f;
        squares += deviation * deviation;
    }
    for (unsigned c = lane + 16 * LANES; c < length; c += LANES) {
        squares += (line[c] - mean) * (line[c] - mean);
    }
    const float variance = team_sum<LANES>(squares) / (float)length;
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
