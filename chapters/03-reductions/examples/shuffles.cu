// One warp adds 32 numbers with five shuffles, and no shared memory.
// See it: make trace FILE=chapters/03-reductions/examples/shuffles.cu
#include "cuda_check.h"

enum { WARP_SIZE = 32 };

__global__ void add_by_shuffles(const int *values, int *total) {
    int sum = values[threadIdx.x];
    sum += __shfl_down_sync(0xffffffff, sum, 16);
    sum += __shfl_down_sync(0xffffffff, sum, 8);
    sum += __shfl_down_sync(0xffffffff, sum, 4);
    sum += __shfl_down_sync(0xffffffff, sum, 2);
    sum += __shfl_down_sync(0xffffffff, sum, 1);
    if (threadIdx.x == 0) {
        *total = sum;
    }
}

int main(void) {
    int *values, *total;
    CUDA_CHECK(cudaMallocManaged(&values, WARP_SIZE * sizeof *values));
    CUDA_CHECK(cudaMallocManaged(&total, sizeof *total));
    for (int i = 0; i < WARP_SIZE; i++) {
        values[i] = i % 10;
    }
    add_by_shuffles<<<1, WARP_SIZE>>>(values, total);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("The total is %d.\n", *total);
    CUDA_CHECK(cudaFree(values));
    CUDA_CHECK(cudaFree(total));
    return 0;
}
