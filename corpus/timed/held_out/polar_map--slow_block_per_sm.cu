// One block for each multiprocessor walks over the rows.
#include "cuda_check.h"
#include "complex_map.h"

static int count_sms(void) {
    int device, count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
    return count;
}

enum { WIDTH = 256, HEIGHT = 1 };

__device__ Complex map_number(float re, float im, float p, float theta) {
    const float modulus = powf(hypotf(re, im), p);
    const float phase = p * atan2f(im, re) + theta;
    const Complex mapped = {modulus * cosf(phase), modulus * sinf(phase)};
    return mapped;
}

__global__ void plane_kernel(const Complex *__restrict__ z, size_t rows, size_t cols, size_t pitch,
                             float p, float theta, Complex *__restrict__ w) {
    for (size_t row = blockIdx.x; row < rows; row += gridDim.x) {
        for (size_t col = threadIdx.x; col < cols; col += WIDTH) {
            const size_t i = row * pitch + col;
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
    const dim3 grid(count_sms());
    plane_kernel<<<grid, dim3(WIDTH, HEIGHT)>>>(z, rows, cols, pitch, p, theta, w);
    CUDA_CHECK(cudaGetLastError());
}
