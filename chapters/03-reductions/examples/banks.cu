// One warp reads shared memory in five patterns. Some of them have bank conflicts.
// See them: make trace FILE=chapters/03-reductions/examples/banks.cu
#include "cuda_check.h"

enum { WARP_SIZE = 32, CELLS = 32 * 32 };

__global__ void read_five_ways(int *out) {
    __shared__ int a[CELLS];
    const int lane = threadIdx.x;
    for (int i = lane; i < CELLS; i += WARP_SIZE) {
        a[i] = i;
    }
    __syncthreads();
    int sum = a[lane];
    sum += a[2 * lane];
    sum += a[32 * lane];
    sum += a[33 * lane];
    sum += a[5];
    out[lane] = sum;
}

int main(void) {
    int *out;
    CUDA_CHECK(cudaMallocManaged(&out, WARP_SIZE * sizeof *out));
    read_five_ways<<<1, WARP_SIZE>>>(out);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("Lane 1 added 1, 2, 32, 33 and 5, and got %d.\n", out[1]);
    CUDA_CHECK(cudaFree(out));
    return 0;
}
