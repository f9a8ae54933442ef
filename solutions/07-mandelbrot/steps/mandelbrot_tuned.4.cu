// Step 4 of mandelbrot_tuned: points in the cardioid and the disc take no steps at all.
#include "cuda_check.h"
#include "mandelbrot.h"

#include <math.h>

enum {
    BLOCK_WIDTH = 8, // a warp covers 8 x 4 pixels, and still stores whole 32-byte sectors
    BLOCK_HEIGHT = 32,
    FIRST_STEPS = 16, // most points outside the set escape this soon, and should not leap
    LONG_LEAP = 36,
    SHORT_LEAP = 4,
};

typedef struct {
    real re, im;
} Complex;

// z^2 + c, grouped so that it takes three fused multiply-adds and one doubling.
static __device__ Complex step(Complex z, Complex c) {
    return {fma(-z.im, z.im, fma(z.re, z.re, c.re)), fma(2 * z.re, z.im, c.im)};
}

template <int STEPS> static __device__ Complex leap(Complex z, Complex c) {
#pragma unroll
    for (int i = 0; i < STEPS; i++) {
        z = step(z, c);
    }
    return z;
}

// A z that has escaped never comes back, but during a leap it may overflow to infinity and then
// to NaN. Every comparison with NaN is false, so ask whether z is still inside.
static __device__ bool has_escaped(Complex z) {
    return !(z.re * z.re + z.im * z.im <= 4);
}

// The two largest parts of the set have formulas.
static __device__ bool in_cardioid_or_disc(Complex c) {
    const real im_squared = c.im * c.im;
    const real from_cusp = c.re - (real)0.25;
    const real q = from_cusp * from_cusp + im_squared;
    return q * (q + from_cusp) < im_squared * (real)0.25 ||
           (c.re + 1) * (c.re + 1) + im_squared < (real)0.0625;
}

// Follows an orbit that has survived `count` steps. Returns how many it survives, up to `limit`.
static __device__ int follow(Complex z, Complex c, int count, int limit) {
    while (count + LONG_LEAP <= limit) {
        const Complex next = leap<LONG_LEAP>(z, c);
        if (has_escaped(next)) {
            break;
        }
        z = next;
        count += LONG_LEAP;
    }

    // The escape, or the limit, is less than a long leap away. Close in on it.
    while (count + SHORT_LEAP <= limit) {
        const Complex next = leap<SHORT_LEAP>(z, c);
        if (has_escaped(next)) {
            break;
        }
        z = next;
        count += SHORT_LEAP;
    }
#pragma unroll 1
    for (; count < limit; count++) {
        z = step(z, c);
        if (has_escaped(z)) {
            break;
        }
    }
    return count;
}

static __device__ int count_steps(Complex c, int limit) {
    if (in_cardioid_or_disc(c)) {
        return limit;
    }
    Complex z = {0, 0};
    int count = 0;
    if (limit >= FIRST_STEPS) {
#pragma unroll
        for (; count < FIRST_STEPS; count++) {
            z = count == 0 ? c : step(z, c);
            if (has_escaped(z)) {
                return count;
            }
        }
    }
    return follow(z, c, count, limit);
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
