// One warp loads 32 floats in four patterns. The simulator counts the sectors that each line needs:
// make run TARGET=simulator COUNTERS=1 FILE=chapters/03-reductions/examples/stride.cu
#include "cuda_check.h"

enum { WARP_SIZE = 32 };

__global__ void load_four_ways(const float *x, float *out) {
    const int lane = threadIdx.x;
    const float a = x[lane];
    const float b = x[lane + 1];
    const float c = x[lane * 2];
    const float d = x[lane * 32];
    out[lane] = a + b + c + d;
}

int main(void) {
    float values[WARP_SIZE * 32], *x, *out;
    for (int i = 0; i < WARP_SIZE * 32; i++) {
        values[i] = (float)i;
    }
    CUDA_CHECK(cudaMalloc(&x, sizeof values));
    CUDA_CHECK(cudaMalloc(&out, WARP_SIZE * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(x, values, sizeof values, cudaMemcpyHostToDevice));
    load_four_ways<<<1, WARP_SIZE>>>(x, out);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaFree(x));
    CUDA_CHECK(cudaFree(out));
    return 0;
}
