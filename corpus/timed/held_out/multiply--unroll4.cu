// Four coalesced elements a thread, unrolled.
#include "cuda_check.h"
#include "hello.h"

enum { THREADS = 128 };

__global__ void multiply_kernel(const double *__restrict__ p, const double *__restrict__ q,
                                double *__restrict__ r, size_t n) {
    const size_t first = (size_t)blockIdx.x * THREADS * 4 + threadIdx.x;
#pragma unroll
    for (int j = 0; j < 4; j++) {
        const size_t i = first + j * THREADS;
        if (i < n) {
            r[i] = p[i] * q[i];
        }
    }
}

extern "C" void multiply(const double *p, const double *q, double *r, size_t n) {
    if (n == 0) {
        return;
    }
    const size_t per_block = THREADS * 4;
    const size_t blocks = (n + per_block - 1) / per_block;
    multiply_kernel<<<(unsigned)blocks, THREADS>>>(p, q, r, n);
    CUDA_CHECK(cudaGetLastError());
}
