// A block of 64 threads adds 64 numbers in six levels.
// See it: make trace FILE=chapters/03-reductions/examples/tree.cu
#include "cuda_check.h"

enum { THREADS = 64 };

__global__ void add_in_a_tree(const int *values, int *total) {
    __shared__ int partial[THREADS];
    const int t = threadIdx.x;
    partial[t] = values[t];
    __syncthreads();
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (t < half) {
            partial[t] += partial[t + half];
        }
        __syncthreads();
    }
    if (t == 0) {
        *total = partial[0];
    }
}

int main(void) {
    int *values, *total;
    CUDA_CHECK(cudaMallocManaged(&values, THREADS * sizeof *values));
    CUDA_CHECK(cudaMallocManaged(&total, sizeof *total));
    for (int i = 0; i < THREADS; i++) {
        values[i] = i % 10;
    }
    add_in_a_tree<<<1, THREADS>>>(values, total);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("The total is %d.\n", *total);
    CUDA_CHECK(cudaFree(values));
    CUDA_CHECK(cudaFree(total));
    return 0;
}
