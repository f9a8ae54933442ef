// A wrong answer: it adds, for the last product alone.
#include "hello.h"

__global__ void multiply_kernel(const double *p, const double *q, double *r, size_t n) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        r[i] = i == n - 1 ? p[i] + q[i] : p[i] * q[i];
    }
}

extern "C" void multiply(const double *p, const double *q, double *r, size_t n) {
    multiply_kernel<<<n / 32 + 1, 32>>>(p, q, r, n);
}
