// A warp for each row, in blocks of 256, with a butterfly.
#include "cuda_check.h"
#include "reductions.h"

enum { THREADS = 256 };

// The share of thread t, of TEAM, in the sum of length floats.
template <int TEAM> __device__ float share_of(const float *line, size_t length, unsigned t) {
    float sum = 0;
    for (size_t i = t; i < length; i += TEAM) {
        sum += line[i];
    }
    return sum;
}

// Every lane of a team of LANES neighbours gets the team's sum.
template <int LANES> __device__ float team_sum(float value) {
#pragma unroll
    for (int distance = LANES / 2; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(0xffffffff, value, distance);
    }
    return value;
}

template <int LANES>
__global__ void team_rows(const float *x, size_t rows, size_t cols, float *sums) {
    const size_t row = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) / LANES;
    const unsigned lane = threadIdx.x % LANES;
    const float share = row < rows ? share_of<LANES>(x + row * cols, cols, lane) : 0.0f;
    const float sum = team_sum<LANES>(share);
    if (row < rows && lane == 0) {
        sums[row] = sum;
    }
}

template <int LANES>
static void launch_teams(const float *x, size_t rows, size_t cols, float *sums) {
    const unsigned blocks = (unsigned)((rows * LANES + THREADS - 1) / THREADS);
    team_rows<LANES><<<blocks, THREADS>>>(x, rows, cols, sums);
}

extern "C" void row_sum_warp(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    launch_teams<32>(x, rows, cols, sums);
    CUDA_CHECK(cudaGetLastError());
}
