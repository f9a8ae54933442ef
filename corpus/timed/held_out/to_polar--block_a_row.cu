// A block of 512 walks along each row.
#include "cuda_check.h"
#include "complex_map.h"

enum { WIDTH = 512, HEIGHT = 1 };

__global__ void plane_kernel(const Complex *__restrict__ z, size_t rows, size_t cols, size_t pitch,
                             float *__restrict__ modulus, float *__restrict__ phase) {
    const size_t row = blockIdx.x;
    for (size_t col = threadIdx.x; col < cols; col += WIDTH) {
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
    const dim3 grid((unsigned)rows);
    plane_kernel<<<grid, dim3(WIDTH, HEIGHT)>>>(z, rows, cols, pitch, modulus, phase);
    CUDA_CHECK(cudaGetLastError());
}
