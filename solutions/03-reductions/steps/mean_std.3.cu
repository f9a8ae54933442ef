// Step 3 of mean_std: a row is read once, 16 bytes at a time, by a team of lanes that fits its
// length.
#include "cuda_check.h"
#include "reductions.h"

enum {
    WARP_SIZE = 32,
    THREADS_PER_BLOCK = 128,
    FEW_LOADS = 4, // that a lane has in flight; one of the two fits any row with few to spare
    MANY_LOADS = 6,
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

extern "C" void mean_std(const float *x, size_t rows, size_t cols, float *means, float *stds) {
    if (rows == 0 || cols == 0) {
        return;
    }
    if (cols <= 4 * 4 * MANY_LOADS) {
        describe_short_rows<4>(x, rows, cols, means, stds);
    } else if (cols <= 8 * 4 * MANY_LOADS) {
        describe_short_rows<8>(x, rows, cols, means, stds);
    } else if (cols <= 16 * 4 * MANY_LOADS) {
        describe_short_rows<16>(x, rows, cols, means, stds);
    } else {
        describe_short_rows<WARP_SIZE>(x, rows, cols, means, stds);
    }
    CUDA_CHECK(cudaGetLastError());
}
