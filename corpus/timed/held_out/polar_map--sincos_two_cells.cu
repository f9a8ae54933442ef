// exp2f, log2f and sincosf, on two cells a thread.
#include "cuda_check.h"
#include "complex_map.h"

enum { WIDTH = 128, HEIGHT = 1, PER_THREAD = 2 };

__device__ Complex map_number(float re, float im, float p, float theta) {
    const float modulus = exp2f(p * log2f(hypotf(re, im)));
    float sine, cosine;
    sincosf(fmaf(p, atan2f(im, re), theta), &sine, &cosine);
    const Complex mapped = {modulus * cosine, modulus * sine};
    return mapped;
}

__global__ void plane_kernel(const Complex *__restrict__ z, size_t rows, size_t cols, size_t pitch,
                             float p, float theta, Complex *__restrict__ w) {
    const unsigned row = (unsigned)blockIdx.y * HEIGHT + threadIdx.y;
    const unsigned first = (unsigned)blockIdx.x * WIDTH * PER_THREAD + threadIdx.x;
#pragma unroll
    for (int j = 0; j < PER_THREAD; j++) {
        const unsigned col = first + j * WIDTH;
        if (row < rows && col < cols) {
            const unsigned i = row * (unsigned)pitch + col;
            const Complex number = z[i];
            w[i] = map_number(number.re, number.im, p, theta);
        }
    }
}

extern "C" void polar_map(const Complex *z, size_t rows, size_t cols, size_t pitch, float p,
                          float theta, Complex *w) {
    if (rows == 0 || cols == 0) {
        return;
    }
    const dim3 grid((unsigned)((cols + (WIDTH * PER_THREAD) - 1) / (WIDTH * PER_THREAD)),
                    (unsigned)((rows + HEIGHT - 1) / HEIGHT));
    plane_kernel<<<grid, dim3(WIDTH, HEIGHT)>>>(z, rows, cols, pitch, p, theta, w);
    CUDA_CHECK(cudaGetLastError());
}
