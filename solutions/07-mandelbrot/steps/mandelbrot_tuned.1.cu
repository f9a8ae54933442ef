// Step 1 of mandelbrot_tuned: a step is grouped so that it takes three multiply-adds and a
// doubling.
#include "cuda_check.h"
#include "mandelbrot.h"

#include <math.h>

enum {
    BLOCK_WIDTH = 8, // a warp covers 8 x 4 pixels, and still stores whole 32-byte sectors
    BLOCK_HEIGHT = 32,
};

typedef struct {
    real re, im;
} Complex;

// z^2 + c, grouped so that it takes three fused multiply-adds and one doubling.
static __device__ Complex step(Complex z, Complex c) {
    return {fma(-z.im, z.im, fma(z.re, z.re, c.re)), fma(2 * z.re, z.im, c.im)};
}

static __device__ bool has_escaped(Complex z) {
    return z.re * z.re + z.im * z.im > 4;
}

// How many steps the orbit of c survives, up to `limit`.
static __device__ int count_steps(Complex c, int limit) {
    Complex z = {0, 0};
    int count = 0;
    for (; count < limit; count++) {
        z = step(z, c);
        if (has_escaped(z)) {
            break;
        }
    }
    return count;
}

static __global__ void count_kernel(View view, int *counts) {
    const int x = blockIdx.x * BLOCK_WIDTH + threadIdx.x;
    const int y = blockIdx.y * BLOCK_HEIGHT + threadIdx.y;
    if (x < view.width && y < view.height) {
        const Complex c = {point_re(view, x), point_im(view, y)};
        counts[y * view.width + x] = count_steps(c, view.max_iterations);
    }
}

extern "C" void mandelbrot_tuned(View view, int *counts) {
    if (view.width == 0 || view.height == 0) {
        return;
    }
    const dim3 block(BLOCK_WIDTH, BLOCK_HEIGHT);
    const dim3 grid((view.width + block.x - 1) / block.x, (view.height + block.y - 1) / block.y);
    count_kernel<<<grid, block>>>(view, counts);
    CUDA_CHECK(cudaGetLastError());
}
