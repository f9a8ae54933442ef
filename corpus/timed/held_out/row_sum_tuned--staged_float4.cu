// Staged tiny rows, float4 teams for short rows, pieces for long ones.
#include "cuda_check.h"
#include "reductions.h"

enum { THREADS = 256, PIECE = 32768 };

// The share of thread t, of TEAM, in the sum of length floats.
template <int TEAM> __device__ float share_of(const float *line, size_t length, unsigned t) {
    float sum = 0;
    size_t head = (4 - (size_t)line / sizeof(float) % 4) % 4;
    head = head < length ? head : length;
    const unsigned quads = (unsigned)((length - head) / 4);
    const float4 *body = (const float4 *)(line + head);
#pragma unroll 4
    for (unsigned i = t; i < quads; i += TEAM) {
        const float4 v = body[i];
        sum += (v.x + v.y) + (v.z + v.w);
    }
    const size_t tail = head + (size_t)quads * 4 + t;
    if (t < head) {
        sum += line[t];
    }
    if (tail < length) {
        sum += line[tail];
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
    __shared__ float partial[THREADS / 32];
    value = team_sum<32>(value);
    if (threadIdx.x % 32 == 0) {
        partial[threadIdx.x / 32] = value;
    }
    __syncthreads();
    return team_sum<32>(threadIdx.x < THREADS / 32 ? partial[threadIdx.x] : 0.0f);
}

// Rows of up to 16 floats: the block stages its rows, and a thread adds each.
__global__ void staged_rows(const float *x, size_t rows, unsigned cols, float *sums) {
    __shared__ float staged[THREADS * 16];
    const size_t first = (size_t)blockIdx.x * THREADS;
    const unsigned count = rows - first < THREADS ? (unsigned)(rows - first) : (unsigned)THREADS;
    const float *source = x + first * cols;
#pragma unroll
    for (unsigned j = 0; j < 16; j++) {
        const unsigned i = j * THREADS + threadIdx.x;
        if (i < count * cols) {
            staged[i] = source[i];
        }
    }
    __syncthreads();
    if (threadIdx.x < count) {
        float sum = 0;
        for (unsigned c = 0; c < cols; c++) {
            sum += staged[threadIdx.x * cols + c];
        }
        sums[first + threadIdx.x] = sum;
    }
}

static void launch_staged(const float *x, size_t rows, size_t cols, float *sums) {
    const unsigned blocks = (unsigned)((rows + THREADS - 1) / THREADS);
    staged_rows<<<blocks, THREADS>>>(x, rows, (unsigned)cols, sums);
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
        launch_staged(x, rows, cols, sums);
    } else if (cols <= 256) {
        launch_teams<8>(x, rows, cols, sums);
    } else if (cols <= 4096) {
        launch_teams<32>(x, rows, cols, sums);
    } else {
        launch_pieces(x, rows, cols, sums);
    }
    CUDA_CHECK(cudaGetLastError());
}
