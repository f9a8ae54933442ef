// Warps stride over the rows, with one block for each multiprocessor.
#include "cuda_check.h"
#include "reductions.h"

static int count_sms(void) {
    int device, count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
    return count;
}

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

__global__ void warp_rows(const float *x, size_t rows, size_t cols, float *sums) {
    const size_t warps = (size_t)gridDim.x * (THREADS / 32);
    const unsigned lane = threadIdx.x % 32;
    for (size_t row = blockIdx.x * (THREADS / 32) + threadIdx.x / 32; row < rows; row += warps) {
        const float sum = team_sum<32>(share_of<32>(x + row * cols, cols, lane));
        if (lane == 0) {
            sums[row] = sum;
        }
    }
}

extern "C" void row_sum_warp(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    warp_rows<<<count_sms(), THREADS>>>(x, rows, cols, sums);
    CUDA_CHECK(cudaGetLastError());
}
