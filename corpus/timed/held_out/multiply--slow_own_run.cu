// Each thread multiplies its own run of 32 consecutive elements.
#include "cuda_check.h"
#include "hello.h"

enum { THREADS = 256 };

__global__ void multiply_kernel(const double *p, const double *q, double *r, size_t n) {
    const size_t first = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) * 32;
    for (size_t i = first; i < first + 32 && i < n; i++) {
        r[i] = p[i] * q[i];
    }
}

extern "C" void multiply(const double *p, const double *q, double *r, size_t n) {
    if (n == 0) {
        return;
    }
    const size_t per_block = THREADS * 32;
    const size_t blocks = (n + per_block - 1) / per_block;
    multiply_kernel<<<(unsigned)blocks, THREADS>>>(p, q, r, n);
    CUDA_CHECK(cudaGetLastError());
}
