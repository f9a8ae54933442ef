// Two lanes, a warp or several blocks for a row, by its length.
#include "cuda_check.h"
#include "reductions.h"

enum { THREADS = 512, PIECE = 65536 };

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

// Thread 0 gets the sum of the block's values.
__device__ float block_sum(float value) {
    __shared__ float partial[THREADS];
    partial[threadIdx.x] = value;
    __syncthreads();
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) {
            partial[threadIdx.x] += partial[threadIdx.x + half];
        }
        __syncthreads();
    }
    return partial[0];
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

__global__ void piece_rows(const float *x, size_t cols, unsigned pieces, float *sums) {
    const size_t row = blockIdx.x / pieces, first = (size_t)(blockIdx.x % pieces) * PIECE;
    const size_t length = cols - first < PIECE ? cols - first : (size_t)PIECE;
    const float sum = block_sum(share_of<THREADS>(x + row * cols + first, length, threadIdx.x));
    if (threadIdx.x == 0) {
        atomicAdd(&sums[row], sum);
    }
}

static void launch_pieces(const float *x, size_t rows, size_t cols, float *sums) {
    const unsigned pieces = (unsigned)((cols + PIECE - 1) / PIECE);
    CUDA_CHECK(cudaMemsetAsync(sums, 0, rows * sizeof(float)));
    piece_rows<<<(unsigned)(rows * pieces), THREADS>>>(x, cols, pieces, sums);
}

extern "C" void row_sum_tuned(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    if (cols <= 16) {
        launch_teams<2>(x, rows, cols, sums);
    } else if (cols <= 4096) {
        launch_teams<32>(x, rows, cols, sums);
    } else {
        launch_pieces(x, rows, cols, sums);
    }
    CUDA_CHECK(cudaGetLastError());
}
