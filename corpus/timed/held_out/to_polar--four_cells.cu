// Four coalesced cells a thread, with 32-bit indices.
#include "cuda_check.h"
#include "complex_map.h"

enum { WIDTH = 64, HEIGHT = 2, PER_THREAD = 4 };

__global__ void plane_kernel(const Complex *__restrict__ z, size_t rows, size_t cols, size_t pitch,
                             float *__restrict__ modulus, float *__restrict__ phase) {
    const unsigned row = (unsigned)blockIdx.y * HEIGHT + threadIdx.y;
    const unsigned first = (unsigned)blockIdx.x * WIDTH * PER_THREAD + threadIdx.x;
#pragma unroll
    for (int j = 0; j < PER_THREAD; j++) {
        const unsigned col = first + j * WIDTH;
        if (row < rows && col < cols) {
            const unsigned i = row * (unsigned)pitch + col;
            const Complex number = z[i];
            modulus[i] = hypotf(number.re, number.im);
            phase[i] = atan2f(number.im, number.re);
        }
    }
}

extern "C" void to_polar(const Complex *z, size_t rows, size_t cols, size_t pitch, float *modulus,
                         float *phase) {
    if (rows == 0 || cols == 0) {
        return;
    }
    const dim3 grid((unsigned)((cols + (WIDTH * PER_THREAD) - 1) / (WIDTH * PER_THREAD)),
                    (unsigned)((rows + HEIGHT - 1) / HEIGHT));
    plane_kernel<<<grid, dim3(WIDTH, HEIGHT)>>>(z, rows, cols, pitch, modulus, phase);
    CUDA_CHECK(cudaGetLastError());
}
