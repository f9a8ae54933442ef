// For rows of any length, which is far more than full marks need: steps/mean_std.1.cu earns them.
// The shapes are dealt with as in row_sum_tuned, but with moments in place of a sum.
#include "cuda_check.h"
#include "reductions.h"

// SOLUTION
enum {
    WARP_SIZE = 32,
    THREADS_PER_BLOCK = 128,
    FEW_LOADS = 4, // that a lane has in flight; one of the two fits any row with few to spare
    MANY_LOADS = 6,
    WARPS = THREADS_PER_BLOCK / WARP_SIZE,
    LONG_ROW = 2048,                            // past here, a row keeps a whole block busy
    BATCH = THREADS_PER_BLOCK * MANY_LOADS * 4, // what a block has in flight
    MOST_PIECES = 1 << 14,                      // in all; many more than run at once
};
static const unsigned ALL_LANES = 0xffffffff;

// Of some of a row's numbers. `squares` is the sum of their squared deviations from their own mean.
typedef struct {
    float count, mean, squares;
} Moments;

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / b;
}

// Of both sets together. Either may be empty.
__device__ Moments joined(Moments a, Moments b) {
    const float count = a.count + b.count, apart = b.mean - a.mean;
    const float shift = apart * __fdividef(b.count, fmaxf(count, 1));
    return {count, a.mean + shift, a.squares + b.squares + a.count * shift * apart};
}

// Every lane gets the sum over its team of LANES neighbours. The whole warp must call it.
template <int LANES> __device__ float butterfly_sum(float value) {
#pragma unroll
    for (int distance = LANES / 2; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    }
    return value;
}

// Of the `count` numbers that a team has. The whole warp must call it.
template <int LANES> __device__ Moments team_moments(Moments own, float count) {
    const float mean = __fdividef(butterfly_sum<LANES>(own.count * own.mean), fmaxf(count, 1));
    const float apart = own.mean - mean;
    return {count, mean, butterfly_sum<LANES>(own.squares + own.count * apart * apart)};
}

__device__ void store(Moments all, size_t row, float *means, float *stds) {
    means[row] = all.mean;
    stds[row] = sqrtf(__fdividef(all.squares, all.count));
}

// One lane's share of x[begin] to x[end - 1], when LANES threads (3 or more) share them. Each batch
// of loads gets its two passes while it is in registers.
template <int LANES, int LOADS>
__device__ Moments lane_share(const float *x, size_t begin, size_t end, unsigned lane) {
    // A float4 must start at a multiple of 16 bytes, which leaves up to three floats at each end.
    const size_t body_begin = min((begin + 3) / 4 * 4, end);
    const size_t body_end = max(end / 4 * 4, body_begin);
    const bool has_head = begin + lane < body_begin, has_tail = body_end + lane < end;
    const float head = has_head ? x[begin + lane] : 0, tail = has_tail ? x[body_end + lane] : 0;

    const float4 *body = (const float4 *)(x + body_begin) + lane;
    Moments own = {0, 0, 0};
    for (long long left = (long long)(body_end - body_begin) / 4 - lane; left > 0;
         left -= LOADS * LANES, body += LOADS * LANES) {
        const int loads = ((int)min(left, (long long)LOADS * LANES) + LANES - 1) / LANES;
        float4 loaded[LOADS];
#pragma unroll
        for (int k = 0; k < LOADS; k++) {
            loaded[k] = k < loads ? body[k * LANES] : make_float4(0, 0, 0, 0);
        }
        float sum = 0;
#pragma unroll
        for (int k = 0; k < LOADS; k++) {
            sum += (loaded[k].x + loaded[k].y) + (loaded[k].z + loaded[k].w);
        }
        Moments batch = {4.0f * loads, __fdividef(sum, 4.0f * loads), 0};
#pragma unroll
        for (int k = 0; k < LOADS; k++) {
            const float a = loaded[k].x - batch.mean, b = loaded[k].y - batch.mean;
            const float c = loaded[k].z - batch.mean, d = loaded[k].w - batch.mean;
            batch.squares += k < loads ? a * a + b * b + c * c + d * d : 0;
        }
        own = joined(own, batch);
    }
    return joined(joined(own, {(float)has_head, head, 0}), {(float)has_tail, tail, 0});
}

// A team of lanes a row.
template <int LANES, int LOADS>
__global__ void short_rows_kernel(const float *x, size_t rows, size_t cols, float *means,
                                  float *stds) {
    const size_t row = (size_t)blockIdx.x * (THREADS_PER_BLOCK / LANES) + threadIdx.x / LANES;
    const unsigned lane = threadIdx.x % LANES;
    // A team with no row must stay for the shuffles, so it repeats the last one.
    const size_t begin = min(row, rows - 1) * cols;
    const Moments all =
        team_moments<LANES>(lane_share<LANES, LOADS>(x, begin, begin + cols, lane), cols);
    if (row < rows && lane == 0) {
        store(all, row, means, stds);
    }
}

template <int LANES>
static void describe_short_rows(const float *x, size_t rows, size_t cols, float *means,
                                float *stds) {
    const size_t blocks = divide_up(rows, THREADS_PER_BLOCK / LANES);
    if (cols <= LANES * 4 * FEW_LOADS) {
        short_rows_kernel<LANES, FEW_LOADS>
            <<<blocks, THREADS_PER_BLOCK>>>(x, rows, cols, means, stds);
    } else {
        short_rows_kernel<LANES, MANY_LOADS>
            <<<blocks, THREADS_PER_BLOCK>>>(x, rows, cols, means, stds);
    }
}

// A block copies its rows, of up to MOST numbers each, to shared memory as one run of floats. Then
// a thread takes a row.
template <int MOST>
__global__ void tiny_rows_kernel(const float *x, size_t rows, unsigned cols, float *means,
                                 float *stds) {
    __shared__ float4 tile[THREADS_PER_BLOCK * MOST / 4];
    const size_t first_row = (size_t)blockIdx.x * THREADS_PER_BLOCK;
    const unsigned height = min((size_t)THREADS_PER_BLOCK, rows - first_row), count = height * cols;
    const float *source = x + first_row * cols;
    float4 loaded[MOST / 4];
#pragma unroll
    for (int k = 0; k < MOST / 4; k++) {
        const unsigned i = threadIdx.x + k * THREADS_PER_BLOCK;
        loaded[k] = i < count / 4 ? ((const float4 *)source)[i] : make_float4(0, 0, 0, 0);
    }
#pragma unroll
    for (int k = 0; k < MOST / 4; k++) {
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
    if (threadIdx.x >= height) {
        return;
    }

    // Lanes that read shared memory a multiple of 32 floats apart take turns. Rows of an even
    // length would, so their lanes start at different columns and wrap round.
    const unsigned start =
        threadIdx.x % WARP_SIZE * min(cols & -cols, (unsigned)WARP_SIZE) / WARP_SIZE;
    const float *values = (const float *)tile + threadIdx.x * cols;
    float own[MOST], sum = 0;
#pragma unroll
    for (unsigned k = 0; k < MOST; k++) {
        own[k] = k < cols ? values[start + k < cols ? start + k : start + k - cols] : 0;
        sum += own[k];
    }
    Moments all = {(float)cols, __fdividef(sum, cols), 0};
#pragma unroll
    for (unsigned k = 0; k < MOST; k++) {
        if (k < cols) {
            all.squares += (own[k] - all.mean) * (own[k] - all.mean);
        }
    }
    store(all, first_row + threadIdx.x, means, stds);
}

template <int MOST>
static void describe_tiny_rows(const float *x, size_t rows, size_t cols, float *means,
                               float *stds) {
    const size_t blocks = divide_up(rows, THREADS_PER_BLOCK);
    tiny_rows_kernel<MOST><<<blocks, THREADS_PER_BLOCK>>>(x, rows, cols, means, stds);
}

__device__ Moments of_pieces[MOST_PIECES];

// A block for each piece of a row.
__global__ void long_rows_kernel(const float *x, size_t cols, size_t piece_length, unsigned pieces,
                                 float *means, float *stds) {
    __shared__ Moments of_warps[WARPS];
    const size_t row = blockIdx.x / pieces;
    const size_t begin = row * cols + blockIdx.x % pieces * piece_length;
    const size_t end = min(begin + piece_length, (row + 1) * cols);
    const Moments own = lane_share<THREADS_PER_BLOCK, MANY_LOADS>(x, begin, end, threadIdx.x);
    const Moments warp = team_moments<WARP_SIZE>(own, butterfly_sum<WARP_SIZE>(own.count));
    if (threadIdx.x % WARP_SIZE == 0) {
        of_warps[threadIdx.x / WARP_SIZE] = warp;
    }
    __syncthreads();
    const Moments all = team_moments<WARPS>(of_warps[threadIdx.x % WARPS], end - begin);
    if (threadIdx.x == 0 && pieces == 1) {
        store(all, row, means, stds);
    } else if (threadIdx.x == 0) {
        of_pieces[blockIdx.x] = all;
    }
}

// A block of one warp for each row.
__global__ void join_pieces(size_t cols, unsigned pieces, float *means, float *stds) {
    Moments own = {0, 0, 0};
    for (unsigned piece = threadIdx.x; piece < pieces; piece += WARP_SIZE) {
        own = joined(own, of_pieces[blockIdx.x * pieces + piece]);
    }
    const Moments all = team_moments<WARP_SIZE>(own, cols);
    if (threadIdx.x == 0) {
        store(all, blockIdx.x, means, stds);
    }
}

static void describe_long_rows(const float *x, size_t rows, size_t cols, float *means,
                               float *stds) {
    // Cut rows only as far as it takes to fill the GPU, and into whole batches.
    const size_t most_pieces = max(MOST_PIECES / rows, (size_t)1);
    const size_t piece_length = divide_up(cols, most_pieces * BATCH) * BATCH;
    const unsigned pieces = divide_up(cols, piece_length);
    long_rows_kernel<<<rows * pieces, THREADS_PER_BLOCK>>>(x, cols, piece_length, pieces, means,
                                                           stds);
    if (pieces > 1) {
        join_pieces<<<rows, WARP_SIZE>>>(cols, pieces, means, stds);
    }
}

extern "C" void mean_std(const float *x, size_t rows, size_t cols, float *means, float *stds) {
    if (rows == 0 || cols == 0) {
        return;
    }
    if (cols <= 8) {
        describe_tiny_rows<8>(x, rows, cols, means, stds);
    } else if (cols <= 16) {
        describe_tiny_rows<16>(x, rows, cols, means, stds);
    } else if (cols <= 32) {
        describe_tiny_rows<32>(x, rows, cols, means, stds);
    } else if (cols <= 48) {
        describe_tiny_rows<48>(x, rows, cols, means, stds);
    } else if (cols <= 4 * 4 * MANY_LOADS) {
        describe_short_rows<4>(x, rows, cols, means, stds);
    } else if (cols <= 8 * 4 * MANY_LOADS) {
        describe_short_rows<8>(x, rows, cols, means, stds);
    } else if (cols <= 16 * 4 * MANY_LOADS) {
        describe_short_rows<16>(x, rows, cols, means, stds);
    } else if (cols <= LONG_ROW) {
        describe_short_rows<WARP_SIZE>(x, rows, cols, means, stds);
    } else {
        describe_long_rows(x, rows, cols, means, stds);
    }
    CUDA_CHECK(cudaGetLastError());
}

/* STARTER
enum { WARP_SIZE = 32, THREADS_PER_BLOCK = 256, ROWS_PER_BLOCK = THREADS_PER_BLOCK / WARP_SIZE };
static const unsigned ALL_LANES = 0xffffffff;

// Gives every lane the sum of all 32 lanes' values. The whole warp must call it.
__device__ float butterfly_sum(float value) {
    // TODO: Exchange and add values in an xor butterfly.
    return value;
}

__global__ void mean_std_kernel(const float *x, size_t rows, size_t cols, float *means,
                                float *stds) {
    // TODO: Work out the mean of this warp's row, so that every lane has it.

    // TODO: Go over the row again, and add up the squared deviations from the mean.

    // TODO: Let one lane store the mean and the standard deviation.
}

extern "C" void mean_std(const float *x, size_t rows, size_t cols, float *means, float *stds) {
    if (rows == 0 || cols == 0) {
        return;
    }
    // TODO: Launch enough blocks to give each row a warp, and check the launch.
}
*/
