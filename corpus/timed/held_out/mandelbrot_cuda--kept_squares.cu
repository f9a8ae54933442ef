// Blocks of 8 x 16, and a loop that keeps the squares for the next step.
#include "cuda_check.h"
#include "mandelbrot.h"

enum { WIDTH = 8, HEIGHT = 16 };

__device__ int escape_count(real c_re, real c_im, int max_iterations) {
    real re = 0, im = 0, re2 = 0, im2 = 0;
    int i = 0;
#pragma unroll 4
    for (; i < max_iterations; i++) {
        im = (re + re) * im + c_im;
        re = re2 - im2 + c_re;
        re2 = re * re;
        im2 = im * im;
        if (re2 + im2 > 4) {
            break;
        }
    }
    return i;
}

__global__ void count_kernel(View view, int *counts) {
    const int x = blockIdx.x * WIDTH + threadIdx.x, y = blockIdx.y * HEIGHT + threadIdx.y;
    if (x < view.width && y < view.height) {
        const int count = escape_count(point_re(view, x), point_im(view, y), view.max_iterations);
        counts[(size_t)y * view.width + x] = count;
    }
}

extern "C" void mandelbrot_cuda(View view, int *counts) {
    if (view.width == 0 || view.height == 0) {
        return;
    }
    const dim3 grid((view.width + WIDTH - 1) / WIDTH, (view.height + HEIGHT - 1) / HEIGHT);
    count_kernel<<<grid, dim3(WIDTH, HEIGHT)>>>(view, counts);
    CUDA_CHECK(cudaGetLastError());
}
