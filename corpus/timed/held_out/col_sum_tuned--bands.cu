// Strips of 128 columns, in enough bands to fill the GPU.
#include "cuda_check.h"
#include "reductions.h"

static int count_sms(void) {
    int device, count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
    return count;
}

enum { THREADS = 128 };

__global__ void sum_bands(const float *x, size_t rows, size_t cols, size_t band, float *sums) {
    const size_t col = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (col >= cols) {
        return;
    }
    const size_t first = blockIdx.y * band, end = first + band < rows ? first + band : rows;
    float sum = 0;
#pragma unroll 8
    for (size_t row = first; row < end; row++) {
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
    const size_t strips = (cols + THREADS - 1) / THREADS;
    const size_t wanted = ((size_t)count_sms() * 32 + strips - 1) / strips;
    const size_t band = (rows + wanted - 1) / wanted, bands = (rows + band - 1) / band;
    if (bands > 1) {
        CUDA_CHECK(cudaMemsetAsync(sums, 0, cols * sizeof(float)));
    }
    sum_bands<<<dim3((unsigned)strips, (unsigned)bands), THREADS>>>(x, rows, cols, band, sums);
    CUDA_CHECK(cudaGetLastError());
}
