// The library functions, in blocks of 32 x 8.
#include "cuda_check.h"
#include "complex_map.h"

enum { WIDTH = 32, HEIGHT = 8 };

__device__ Complex map_number(float re, float im, float p, float theta) {
    const float modulus = powf(hypotf(re, im), p);
    const float phase = p * atan2f(im, re) + theta;
    const Complex mapped = {modulus * cosf(phase), modulus * sinf(phase)};
    return mapped;
}

__global__ void plane_kernel(const Complex *__restrict__ z, size_t rows, size_t cols, size_t pitch,
                             float p, float theta, Complex *__restrict__ w) {
    const size_t row = (size_t)blockIdx.y * HEIGHT + threadIdx.y;
    const size_t col = (size_t)blockIdx.x * WIDTH + threadIdx.x;
    if (row < rows && col < cols) {
        const size_t i = row * pitch + col;
        const Complex number = z[i];
        w[i] = map_number(number.re, number.im, p, theta);
    }
}

extern "C" void polar_map(const Complex *z, size_t rows, size_t cols, size_t pitch, float p,
                          float theta, Complex *w) {
    if (rows == 0 || cols == 0) {
        return;
    }
    const dim3 grid((unsigned)((cols + WIDTH - 1) / WIDTH),
                    (unsigned)((rows + HEIGHT - 1) / HEIGHT));
    plane_kernel<<<grid, dim3(WIDTH, HEIGHT)>>>(z, rows, cols, pitch, p, theta, w);
    CUDA_CHECK(cudaGetLastError());
}
