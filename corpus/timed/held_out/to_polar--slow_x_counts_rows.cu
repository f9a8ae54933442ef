// A thread for each cell, with threadIdx.x counting rows.
#include "cuda_check.h"
#include "complex_map.h"

enum { WIDTH = 128, HEIGHT = 2 };

__global__ void plane_kernel(const Complex *__restrict__ z, size_t rows, size_t cols, size_t pitch,
                             float *__restrict__ modulus, float *__restrict__ phase) {
    const size_t row = (size_t)blockIdx.y * WIDTH + threadIdx.x;
    const size_t col = (size_t)blockIdx.x * HEIGHT + threadIdx.y;
    if (row < rows && col < cols) {
        const size_t i = row * pitch + col;
        const Complex number = z[i];
        modulus[i] = hypotf(number.re, number.im);
        phase[i] = atan2f(number.im, number.re);
    }
}

extern "C" void to_polar(const Complex *z, size_t rows, size_t cols, size_t pitch, float *modulus,
                         float *phase) {
    if (rows == 0 || cols == 0) {
        return;
    }
    const dim3 grid((unsigned)((cols + HEIGHT - 1) / HEIGHT),
                    (unsigned)((rows + WIDTH - 1) / WIDTH));
    plane_kernel<<<grid, dim3(WIDTH, HEIGHT)>>>(z, rows, cols, pitch, modulus, phase);
    CUDA_CHECK(cudaGetLastError());
}
