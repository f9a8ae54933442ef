// Blocks of 2 x 64 stride over the rows of a strip of two columns.
#include "cuda_check.h"
#include "reductions.h"

static int count_sms(void) {
    int device, count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
    return count;
}

enum { WIDTH = 2, HEIGHT = 64 };

__global__ void sum_tiles(const float *x, size_t rows, size_t cols, float *sums) {
    __shared__ float partial[HEIGHT][WIDTH];
    const size_t col = (size_t)blockIdx.x * WIDTH + threadIdx.x;
    const size_t stride = (size_t)gridDim.y * HEIGHT;
    float sum = 0;
    if (col < cols) {
#pragma unroll 4
        for (size_t row = blockIdx.y * HEIGHT + threadIdx.y; row < rows; row += stride) {
            sum += x[row * cols + col];
        }
    }
    partial[threadIdx.y][threadIdx.x] = sum;
    __syncthreads();
    if (threadIdx.y == 0 && col < cols) {
        for (int y = 1; y < HEIGHT; y++) {
            sum += partial[y][threadIdx.x];
        }
        atomicAdd(&sums[col], sum);
    }
}

extern "C" void col_sum_tuned(const float *x, size_t rows, size_t cols, float *sums) {
    if (rows == 0 || cols == 0) {
        return;
    }
    const size_t strips = (cols + WIDTH - 1) / WIDTH, most = (rows + HEIGHT - 1) / HEIGHT;
    const size_t wanted = ((size_t)count_sms() * 32 + strips - 1) / strips;
    const dim3 grid((unsigned)strips, (unsigned)(wanted < most ? wanted : most));
    CUDA_CHECK(cudaMemsetAsync(sums, 0, cols * sizeof(float)));
    sum_tiles<<<grid, dim3(WIDTH, HEIGHT)>>>(x, rows, cols, sums);
    CUDA_CHECK(cudaGetLastError());
}
