// Folds the rows into wide aligned ones, and reads them as float4s.
#include "cuda_check.h"
#include "reductions.h"

static int count_sms(void) {
    int device, count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
    return count;
}

enum { THREADS = 256 };

// width is a multiple of 4 and of cols. Wide column j belongs to column j % cols.
__global__ void sum_folded(const float *x, size_t total, size_t width, size_t cols, float *sums) {
    const size_t col = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) * 4;
    if (col >= width) {
        return;
    }
    const size_t stride = gridDim.y * width;
    float sum[4] = {0, 0, 0, 0};
    size_t i = blockIdx.y * width + col;
#pragma unroll 4
    for (; i + 4 <= total; i += stride) {
        const float4 v = *(const float4 *)(x + i);
        sum[0] += v.x;
        sum[1] += v.y;
        sum[2] += v.z;
        sum[3] += v.w;
    }
#pragma unroll
    for (int j = 0; j < 4; j++) {
        if (i + j < total) {
            sum[j] += x[i + j];
        }
        atomicAdd(&sums[(unsigned)(col + j) % (unsigned)cols], sum[j]);
    }
}

extern "C" void col_sum_tuned(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    size_t width = cols % 4 == 0 ? cols : cols * 4;
    width *= (2048 + width - 1) / width;
    const size_t total = rows * cols, most = (total + width - 1) / width;
    const size_t strips = (width / 4 + THREADS - 1) / THREADS;
    const size_t wanted = ((size_t)count_sms() * 6 + strips - 1) / strips;
    const dim3 grid((unsigned)strips, (unsigned)(wanted < most ? wanted : most));
    CUDA_CHECK(cudaMemsetAsync(sums, 0, cols * sizeof(float)));
    sum_folded<<<grid, THREADS>>>(x, total, width, cols, sums);
    CUDA_CHECK(cudaGetLastError());
}
