// Step 1 of col_sum_tuned: the matrix is cut into strips of columns and bands of rows, and a block
// sums one such tile.
#include "cuda_check.h"
#include "reductions.h"

enum {
    THREADS_PER_BLOCK = 256,
    STRIP = THREADS_PER_BLOCK, // a column a thread
    BLOCKS_PER_SM = 64,        // many more than fit at once, so that all SMs finish together
    STRIPS_PER_SM = 4,         // so many strips fill the GPU without bands
    SHORTEST_BAND = 32,        // rows; a shorter band would not pay for its atomics
};

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / b;
}

__global__ void col_sum_kernel(const float *x, size_t rows, size_t cols, size_t band_height,
                               float *sums) {
    const size_t col = (size_t)blockIdx.x * STRIP + threadIdx.x;
    if (col >= cols) {
        return;
    }
    const size_t first_row = blockIdx.y * band_height, end = min(first_row + band_height, rows);
    float sum = 0;
    for (size_t row = first_row; row < end; row++) {
        sum += x[row * cols + col];
    }
    if (gridDim.y == 1) {
        sums[col] = sum;
    } else {
        atomicAdd(&sums[col], sum);
    }
}

extern "C" void col_sum_tuned(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    int device, sm_count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&sm_count, cudaDevAttrMultiProcessorCount, device));

    // Cut into bands only as far as it takes to fill the GPU: each band costs an atomic a column.
    const size_t strips = divide_up(cols, STRIP);
    const size_t sms = sm_count;
    const size_t bands_wanted =
        strips >= sms * STRIPS_PER_SM ? 1 : divide_up(sms * BLOCKS_PER_SM, strips);
    const size_t band_height = max(divide_up(rows, bands_wanted), (size_t)SHORTEST_BAND);
    const dim3 grid(strips, divide_up(rows, band_height));

    if (grid.y > 1) {
        CUDA_CHECK(cudaMemsetAsync(sums, 0, cols * sizeof *sums));
    }
    col_sum_kernel<<<grid, THREADS_PER_BLOCK>>>(x, rows, cols, band_height, sums);
    CUDA_CHECK(cudaGetLastError());
}
