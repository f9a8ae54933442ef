// Step 1 of row_sum_tuned: each load brings 16 bytes.
#include "cuda_check.h"
#include "reductions.h"

enum {
    WARP_SIZE = 32,
    THREADS_PER_BLOCK = 256,
};
static const unsigned ALL_LANES = 0xffffffff;

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / b;
}

// One lane's share of the sum of x[begin] to x[end - 1], which a warp shares.
__device__ float lane_share(const float *x, size_t begin, size_t end, unsigned lane) {
    // A float4 must start at a multiple of 16 bytes, which leaves up to three floats at each end.
    const size_t body_begin = min((begin + 3) / 4 * 4, end);
    const size_t body_end = max(end / 4 * 4, body_begin);
    const float head = begin + lane < body_begin ? x[begin + lane] : 0;
    const float tail = body_end + lane < end ? x[body_end + lane] : 0;

    const float4 *body = (const float4 *)(x + body_begin);
    const size_t count = (body_end - body_begin) / 4;
    float sum = 0;
    for (size_t i = lane; i < count; i += WARP_SIZE) {
        const float4 loaded = body[i];
        sum += (loaded.x + loaded.y) + (loaded.z + loaded.w);
    }
    return sum + head + tail;
}

// The sum of the warp's values. The whole warp must call it.
__device__ float warp_sum(float value) {
#pragma unroll
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    }
    return value;
}

// A warp a row.
__global__ void row_sum_kernel(const float *x, size_t rows, size_t cols, float *sums) {
    const size_t row =
        (size_t)blockIdx.x * (THREADS_PER_BLOCK / WARP_SIZE) + threadIdx.x / WARP_SIZE;
    const unsigned lane = threadIdx.x % WARP_SIZE;
    const float share = row < rows ? lane_share(x, row * cols, (row + 1) * cols, lane) : 0;
    const float sum = warp_sum(share);
    if (row < rows && lane == 0) {
        sums[row] = sum;
    }
}

extern "C" void row_sum_tuned(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    const size_t blocks = divide_up(rows, THREADS_PER_BLOCK / WARP_SIZE);
    row_sum_kernel<<<blocks, THREADS_PER_BLOCK>>>(x, rows, cols, sums);
    CUDA_CHECK(cudaGetLastError());
}
