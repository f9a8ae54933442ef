// Step 3 of col_sum_tuned: a matrix that is narrower than a strip is folded: read as if several
// rows were one wide row.
#include "cuda_check.h"
#include "reductions.h"

enum {
    THREADS_PER_BLOCK = 256,
    STRIP = 4 * THREADS_PER_BLOCK, // four columns a thread
    BLOCKS_PER_SM = 64,            // many more than fit at once, so that all SMs finish together
    STRIPS_PER_SM = 4,             // so many strips fill the GPU without bands
    SHORTEST_BAND = 32,            // rows; a shorter band would not pay for its atomics
};

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / b;
}

// Where in the strip this thread's kth column is. Aligned rows are read 16 bytes at a time. Others
// are read a float at a time, and then neighbouring threads must take neighbouring columns.
template <bool ALIGNED> __device__ unsigned own_column(unsigned k) {
    return ALIGNED ? 4 * threadIdx.x + k : threadIdx.x + k * THREADS_PER_BLOCK;
}

__device__ float load_column(const float *row, unsigned k, unsigned strip_width) {
    const unsigned col = own_column<false>(k);
    return col < strip_width ? row[col] : 0;
}

// This thread's four columns of one row of the strip, with 0 for those past its width.
template <bool ALIGNED> __device__ float4 load_columns(const float *row, unsigned strip_width) {
    if (ALIGNED) {
        return ((const float4 *)row)[threadIdx.x];
    }
    return make_float4(load_column(row, 0, strip_width), load_column(row, 1, strip_width),
                       load_column(row, 2, strip_width), load_column(row, 3, strip_width));
}

template <bool ALIGNED>
__device__ float4 sum_own_columns(const float *tile, size_t height, size_t width,
                                  unsigned strip_width) {
    // Eight loads either way. More would take registers, and leave room for fewer blocks.
    enum { ROWS_IN_FLIGHT = ALIGNED ? 8 : 2 };
    float4 sum = make_float4(0, 0, 0, 0);
    for (size_t row = 0; row < height; row += ROWS_IN_FLIGHT) {
        float4 loaded[ROWS_IN_FLIGHT];
#pragma unroll
        for (int k = 0; k < ROWS_IN_FLIGHT; k++) {
            loaded[k] = row + k < height
                            ? load_columns<ALIGNED>(tile + (row + k) * width, strip_width)
                            : make_float4(0, 0, 0, 0);
        }
#pragma unroll
        for (int k = 0; k < ROWS_IN_FLIGHT; k++) {
            sum.x += loaded[k].x;
            sum.y += loaded[k].y;
            sum.z += loaded[k].z;
            sum.w += loaded[k].w;
        }
    }
    return sum;
}

// The matrix after folding: `height` rows of `width` floats, and `leftover` floats after them.
typedef struct {
    size_t height, width;
    unsigned fold; // rows of x in one folded row
    unsigned leftover;
    size_t band_height;
} Tiling;

// Adds up `fold` runs of `cols` partial sums into the first run. The whole block must call it.
__device__ void unfold(float *partial, unsigned fold, unsigned cols) {
    while (fold > 1) {
        const unsigned kept = (fold + 1) / 2; // of an odd number, the middle run waits a turn
        for (unsigned i = threadIdx.x; i < (fold - kept) * cols; i += THREADS_PER_BLOCK) {
            partial[i] += partial[i + kept * cols];
        }
        fold = kept;
        __syncthreads();
    }
}

template <bool ALIGNED> __global__ void col_sum_kernel(const float *x, Tiling t, float *sums) {
    __shared__ float partial[STRIP];
    const size_t first_col = (size_t)blockIdx.x * STRIP;
    const size_t first_row = blockIdx.y * t.band_height;
    const unsigned strip_width = min((size_t)STRIP, t.width - first_col);

    if (own_column<ALIGNED>(0) < strip_width) {
        const float *tile = x + first_row * t.width + first_col;
        const size_t height = min(t.band_height, t.height - first_row);
        const float4 own = sum_own_columns<ALIGNED>(tile, height, t.width, strip_width);
        const float own_sums[4] = {own.x, own.y, own.z, own.w};
#pragma unroll
        for (int k = 0; k < 4; k++) {
            const unsigned col = own_column<ALIGNED>(k);
            const bool has_leftover = blockIdx.y == 0 && col < t.leftover;
            partial[col] = own_sums[k] + (has_leftover ? x[t.height * t.width + col] : 0);
        }
    }
    __syncthreads();

    const unsigned results = strip_width / t.fold;
    unfold(partial, t.fold, results);
    for (unsigned col = threadIdx.x; col < results; col += THREADS_PER_BLOCK) {
        if (gridDim.y == 1) {
            sums[first_col + col] = partial[col];
        } else {
            atomicAdd(&sums[first_col + col], partial[col]);
        }
    }
}

static Tiling fold_rows(size_t rows, size_t cols) {
    size_t fold = cols < STRIP ? min(STRIP / cols, rows) : 1;
    if (fold >= 4) {
        fold -= fold % 4; // now every folded row is aligned, whatever cols is
    }
    Tiling t = {};
    t.height = rows / fold;
    t.width = cols * fold;
    t.fold = fold;
    t.leftover = rows % fold * cols;
    return t;
}

extern "C" void col_sum_tuned(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    int device, sm_count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&sm_count, cudaDevAttrMultiProcessorCount, device));

    // Cut into bands only as far as it takes to fill the GPU: each band costs an atomic a column.
    Tiling t = fold_rows(rows, cols);
    const size_t strips = divide_up(t.width, STRIP);
    const size_t sms = sm_count;
    const size_t bands_wanted =
        strips >= sms * STRIPS_PER_SM ? 1 : divide_up(sms * BLOCKS_PER_SM, strips);
    t.band_height = max(divide_up(t.height, bands_wanted), (size_t)SHORTEST_BAND);
    const dim3 grid(strips, divide_up(t.height, t.band_height));

    if (grid.y > 1) {
        CUDA_CHECK(cudaMemsetAsync(sums, 0, cols * sizeof *sums));
    }
    if (t.width % 4 == 0) {
        col_sum_kernel<true><<<grid, THREADS_PER_BLOCK>>>(x, t, sums);
    } else {
        col_sum_kernel<false><<<grid, THREADS_PER_BLOCK>>>(x, t, sums);
    }
    CUDA_CHECK(cudaGetLastError());
}
