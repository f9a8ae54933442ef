// Leaps of 36 and 6, the cardioid and the disc, and cycles.
#include "cuda_check.h"
#include "mandelbrot.h"

enum { WIDTH = 8, HEIGHT = 16 };

__device__ __forceinline__ void advance(real &re, real &im, real c_re, real c_im) {
    const real next_re = fma(-im, im, fma(re, re, c_re));
    im = fma(2 * re, im, c_im);
    re = next_re;
}

// True for NaN too.
__device__ __forceinline__ bool has_escaped(real re, real im) {
    return !(fma(re, re, im * im) <= 4);
}

__device__ bool is_known_inside(real x, real y) {
    const real shifted = x - (real)0.25, q = shifted * shifted + y * y;
    return q * (q + shifted) < (real)0.25 * y * y || (x + 1) * (x + 1) + y * y < (real)0.0625;
}

__device__ int escape_count(real c_re, real c_im, int max_iterations) {
    if (is_known_inside(c_re, c_im)) {
        return max_iterations;
    }
    real re = 0, im = 0;
    int i = 0;
    for (; i < 8 && i < max_iterations; i++) {
        advance(re, im, c_re, c_im);
        if (has_escaped(re, im)) {
            return i;
        }
    }
    real mark_re = re, mark_im = im;
    int marked_at = i;
    while (i + 36 <= max_iterations) {
        real new_re = re, new_im = im;
#pragma unroll
        for (int j = 0; j < 36; j++) {
            advance(new_re, new_im, c_re, c_im);
        }
        if (has_escaped(new_re, new_im)) {
            break;
        }
        re = new_re;
        im = new_im;
        i += 36;
        if (re == mark_re && im == mark_im) {
            i = max_iterations;
        }
        if (i >= 2 * marked_at) {
            mark_re = re;
            mark_im = im;
            marked_at = i;
        }
    }
    while (i + 6 <= max_iterations) {
        real new_re = re, new_im = im;
#pragma unroll
        for (int j = 0; j < 6; j++) {
            advance(new_re, new_im, c_re, c_im);
        }
        if (has_escaped(new_re, new_im)) {
            break;
        }
        re = new_re;
        im = new_im;
        i += 6;
    }
    for (; i < max_iterations; i++) {
        advance(re, im, c_re, c_im);
        if (has_escaped(re, im)) {
            return i;
        }
    }
    return max_iterations;
}

__global__ void count_kernel(View view, int *counts) {
    const int x = blockIdx.x * WIDTH + threadIdx.x, y = blockIdx.y * HEIGHT + threadIdx.y;
    if (x < view.width && y < view.height) {
        const int count = escape_count(point_re(view, x), point_im(view, y), view.max_iterations);
        counts[(size_t)y * view.width + x] = count;
    }
}

extern "C" void mandelbrot_tuned(View view, int *counts) {
    if (view.width == 0 || view.height == 0) {
        return;
    }
    const dim3 grid((view.width + WIDTH - 1) / WIDTH, (view.height + HEIGHT - 1) / HEIGHT);
    count_kernel<<<grid, dim3(WIDTH, HEIGHT)>>>(view, counts);
    CUDA_CHECK(cudaGetLastError());
}
