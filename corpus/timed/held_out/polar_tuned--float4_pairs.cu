// The polynomial and intrinsics, on an aligned pair of cells a thread.
#include "cuda_check.h"
#include "complex_map.h"

#include <float.h>

enum { THREADS = 256 };

#define TURN 6.28318531f

// atan(t) in turns, for t from 0 to 1: the odd polynomial of degree 13 with the least worst error.
// That error, 3e-7 radians, is about one rounding of a float near pi.
__device__ float atan_in_turns(float t) {
    const float square = t * t;
    float sum = 0.00108412956f;
    sum = sum * square - 0.00534827495f;
    sum = sum * square + 0.0126724979f;
    sum = sum * square - 0.0210615154f;
    sum = sum * square + 0.0315251164f;
    sum = sum * square - 0.0530262366f;
    sum = sum * square + 0.159154326f;
    return sum * t;
}

__device__ Complex map_number(float re, float im, float p, float theta) {
    const float large = fmaxf(fabsf(re), fabsf(im)), small = fminf(fabsf(re), fabsf(im));
    const float t = __fdividef(small, fmaxf(large, FLT_MIN));
    const float modulus = exp2f(p * (__log2f(large) + 0.5f * __log2f(fmaf(t, t, 1.0f))));
    float angle = atan_in_turns(t);
    angle = fabsf(im) > fabsf(re) ? 0.25f - angle : angle;
    angle = re < 0 ? 0.5f - angle : angle;
    const float turns = fmaf(p, copysignf(angle, im), theta * (1.0f / TURN));
    float sine, cosine;
    __sincosf((turns - rintf(turns)) * TURN, &sine, &cosine);
    const Complex mapped = {modulus * cosine, modulus * sine};
    return mapped;
}

__global__ void pair_kernel(const Complex *z, unsigned cols, unsigned pitch, float p, float theta,
                            Complex *w) {
    const unsigned begin = blockIdx.y * pitch, end = begin + cols;
    const unsigned i = (begin & ~1u) + 2 * (blockIdx.x * THREADS + threadIdx.x);
    if (i >= begin && i + 1 < end) {
        const float4 pair = *(const float4 *)(z + i);
        const Complex a = map_number(pair.x, pair.y, p, theta);
        const Complex b = map_number(pair.z, pair.w, p, theta);
        *(float4 *)(w + i) = make_float4(a.re, a.im, b.re, b.im);
    } else if (i < end) {
        const unsigned alone = i < begin ? begin : i;
        const Complex number = z[alone];
        w[alone] = map_number(number.re, number.im, p, theta);
    }
}

extern "C" void polar_tuned(const Complex *z, size_t rows, size_t cols, size_t pitch, float p,
                            float theta, Complex *w) {
    if (rows == 0 || cols == 0) {
        return;
    }
    if (pitch == cols) {
        cols *= rows;
        rows = 1;
    }
    const dim3 grid((unsigned)((cols / 2 + THREADS) / THREADS), (unsigned)rows);
    pair_kernel<<<grid, THREADS>>>(z, (unsigned)cols, (unsigned)pitch, p, theta, w);
    CUDA_CHECK(cudaGetLastError());
}
