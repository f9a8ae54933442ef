// A grid-stride loop, with 16 blocks for each multiprocessor.
#include "cuda_check.h"
#include "hello.h"

static int count_sms(void) {
    int device, count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
    return count;
}

enum { THREADS = 256 };

__global__ void multiply_kernel(const double *p, const double *q, double *r, size_t n) {
    const size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
        r[i] = p[i] * q[i];
    }
}

extern "C" void multiply(const double *p, const double *q, double *r, size_t n) {
    if (n == 0) {
        return;
    }
    const size_t needed = (n + THREADS - 1) / THREADS, most = (size_t)count_sms() * 16;
    multiply_kernel<<<(unsigned)(needed < most ? needed : most), THREADS>>>(p, q, r, n);
    CUDA_CHECK(cudaGetLastError());
}
