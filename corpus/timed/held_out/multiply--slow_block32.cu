// One thread an element, in blocks of a single warp.
#include "cuda_check.h"
#include "hello.h"

enum { THREADS = 32 };

__global__ void multiply_kernel(const double *p, const double *q, double *r, size_t n) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        r[i] = p[i] * q[i];
    }
}

extern "C" void multiply(const double *p, const double *q, double *r, size_t n) {
    if (n == 0) {
        return;
    }
    const size_t per_block = THREADS;
    const size_t blocks = (n + per_block - 1) / per_block;
    multiply_kernel<<<(unsigned)blocks, THREADS>>>(p, q, r, n);
    CUDA_CHECK(cudaGetLastError());
}
