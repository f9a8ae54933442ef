// Step 3 of row_sum_tuned: the number of threads that share a row follows the row's length.
#include "cuda_check.h"
#include "reductions.h"

enum {
    WARP_SIZE = 32,
    THREADS_PER_BLOCK = 256,
    LOADS_IN_FLIGHT = 4,
    TINY_ROW = 32,   // up to here, a row is too short to share
    LONG_ROW = 2048, // past here, a row keeps a whole block busy
    FLOATS_PER_LANE = 4 * LOADS_IN_FLIGHT,
    TILE = THREADS_PER_BLOCK * FLOATS_PER_LANE, // what a block has in flight
};
static const unsigned ALL_LANES = 0xffffffff;

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / b;
}

// One lane's share of the sum of x[begin] to x[end - 1], when LANES threads (3 or more) share it.
template <int LANES>
__device__ float lane_share(const float *x, size_t begin, size_t end, unsigned lane) {
    // A float4 must start at a multiple of 16 bytes, which leaves up to three floats at each end.
    const size_t body_begin = min((begin + 3) / 4 * 4, end);
    const size_t body_end = max(end / 4 * 4, body_begin);
    const float head = begin + lane < body_begin ? x[begin + lane] : 0;
    const float tail = body_end + lane < end ? x[body_end + lane] : 0;

    const float4 *body = (const float4 *)(x + body_begin);
    const size_t count = (body_end - body_begin) / 4;
    float sum = 0;
    for (size_t i = lane; i < count; i += LOADS_IN_FLIGHT * LANES) {
        float4 loaded[LOADS_IN_FLIGHT];
#pragma unroll
        for (int k = 0; k < LOADS_IN_FLIGHT; k++) {
            loaded[k] = i + k * LANES < count ? body[i + k * LANES] : make_float4(0, 0, 0, 0);
        }
#pragma unroll
        for (int k = 0; k < LOADS_IN_FLIGHT; k++) {
            sum += (loaded[k].x + loaded[k].y) + (loaded[k].z + loaded[k].w);
        }
    }
    return sum + head + tail;
}

// The sum over each team of LANES neighbouring lanes. The whole warp must call it.
template <int LANES> __device__ float team_sum(float value) {
#pragma unroll
    for (int distance = LANES / 2; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    }
    return value;
}

// Copies `count` floats, TILE at most, from an aligned address. The whole block must call it.
__device__ void load_tile(float4 *tile, const float *source, unsigned count) {
    float4 loaded[LOADS_IN_FLIGHT];
#pragma unroll
    for (int k = 0; k < LOADS_IN_FLIGHT; k++) {
        const unsigned i = threadIdx.x + k * THREADS_PER_BLOCK;
        loaded[k] = i < count / 4 ? ((const float4 *)source)[i] : make_float4(0, 0, 0, 0);
    }
#pragma unroll
    for (int k = 0; k < LOADS_IN_FLIGHT; k++) {
        const unsigned i = threadIdx.x + k * THREADS_PER_BLOCK;
        if (i < count / 4) {
            tile[i] = loaded[k];
        }
    }
    const unsigned tail = count / 4 * 4 + threadIdx.x;
    if (tail < count) {
        ((float *)tile)[tail] = source[tail];
    }
    __syncthreads();
}

// A block copies many rows to shared memory as one run of floats, and then a thread sums each.
__global__ void tiny_rows_kernel(const float *x, size_t rows, unsigned cols, unsigned tile_rows,
                                 float *sums) {
    __shared__ float4 tile[TILE / 4];
    const size_t first_row = (size_t)blockIdx.x * tile_rows;
    const unsigned height = min((size_t)tile_rows, rows - first_row);
    load_tile(tile, x + first_row * cols, height * cols);

    // Lanes that read shared memory a multiple of 32 floats apart take turns. Rows of an even
    // length would, so their lanes start at different columns and wrap round.
    const unsigned power_of_two_in_cols = cols & -cols;
    const unsigned start = threadIdx.x % WARP_SIZE * power_of_two_in_cols / WARP_SIZE;
    for (unsigned row = threadIdx.x; row < height; row += THREADS_PER_BLOCK) {
        const float *values = (const float *)tile + row * cols;
        float sum = 0;
        for (unsigned col = start; col < start + cols; col++) {
            sum += values[col < cols ? col : col - cols];
        }
        sums[first_row + row] = sum;
    }
}

// A team of lanes a row.
template <int LANES>
__global__ void short_rows_kernel(const float *x, size_t rows, size_t cols, float *sums) {
    const size_t row = (size_t)blockIdx.x * (THREADS_PER_BLOCK / LANES) + threadIdx.x / LANES;
    const unsigned lane = threadIdx.x % LANES;
    // A team with no row stays for the shuffles, which name the whole warp.
    const float share = row < rows ? lane_share<LANES>(x, row * cols, (row + 1) * cols, lane) : 0;
    const float sum = team_sum<LANES>(share);
    if (row < rows && lane == 0) {
        sums[row] = sum;
    }
}

// A block for each row.
__global__ void long_rows_kernel(const float *x, size_t cols, float *sums) {
    enum { WARPS = THREADS_PER_BLOCK / WARP_SIZE };
    __shared__ float warp_sums[WARPS];
    const size_t row = blockIdx.x, begin = row * cols, end = begin + cols;

    float sum = team_sum<WARP_SIZE>(lane_share<THREADS_PER_BLOCK>(x, begin, end, threadIdx.x));
    if (threadIdx.x % WARP_SIZE == 0) {
        warp_sums[threadIdx.x / WARP_SIZE] = sum;
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int warp = 1; warp < WARPS; warp++) {
            sum += warp_sums[warp];
        }
        sums[row] = sum;
    }
}

static void sum_tiny_rows(const float *x, size_t rows, size_t cols, float *sums) {
    const unsigned tile_rows = TILE / cols / 4 * 4; // a multiple of 4, so every tile is aligned
    const size_t blocks = divide_up(rows, tile_rows);
    tiny_rows_kernel<<<blocks, THREADS_PER_BLOCK>>>(x, rows, cols, tile_rows, sums);
}

template <int LANES>
static void sum_short_rows(const float *x, size_t rows, size_t cols, float *sums) {
    const size_t blocks = divide_up(rows, THREADS_PER_BLOCK / LANES);
    short_rows_kernel<LANES><<<blocks, THREADS_PER_BLOCK>>>(x, rows, cols, sums);
}

extern "C" void row_sum_tuned(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    if (cols <= TINY_ROW) {
        sum_tiny_rows(x, rows, cols, sums);
    } else if (cols <= 4 * FLOATS_PER_LANE) {
        sum_short_rows<4>(x, rows, cols, sums);
    } else if (cols <= 8 * FLOATS_PER_LANE) {
        sum_short_rows<8>(x, rows, cols, sums);
    } else if (cols <= 16 * FLOATS_PER_LANE) {
        sum_short_rows<16>(x, rows, cols, sums);
    } else if (cols <= LONG_ROW) {
        sum_short_rows<WARP_SIZE>(x, rows, cols, sums);
    } else {
        long_rows_kernel<<<rows, THREADS_PER_BLOCK>>>(x, cols, sums);
    }
    CUDA_CHECK(cudaGetLastError());
}
