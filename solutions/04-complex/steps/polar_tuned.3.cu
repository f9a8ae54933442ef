// Step 3 of polar_tuned: a polynomial and three mirrors give the phase, in place of atan2f.
#include "complex_map.h"
#include "cuda_check.h"

#include <float.h>

enum { THREADS_PER_BLOCK = 256 };

// Angles are kept in turns, where 1 is a full circle: dropping whole turns is then exact.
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

__device__ Complex map_number(float re, float im, float p, float theta_in_turns) {
    // One ratio serves the modulus and the phase, and nothing large or tiny is ever squared.
    const float larger = fmaxf(fabsf(re), fabsf(im));
    const float smaller = fminf(fabsf(re), fabsf(im));
    const float ratio = __fdividef(smaller, fmaxf(larger, FLT_MIN)); // not 0 / 0 at z = 0

    // |z| = larger * sqrt(1 + ratio^2). At z = 0 the logarithm is -infinity, and the power 0.
    const float log_modulus = __log2f(larger) + 0.5f * __log2f(1.0f + ratio * ratio);
    const float modulus = exp2f(p * log_modulus);

    // Three mirrors take the first eighth of the circle to all of it.
    float turns = atan_in_turns(ratio);
    turns = fabsf(im) > fabsf(re) ? 0.25f - turns : turns;
    turns = re < 0.0f ? 0.5f - turns : turns;
    turns = p * copysignf(turns, im) + theta_in_turns;

    float sine, cosine;
    __sincosf(TURN * (turns - rintf(turns)), &sine, &cosine); // accurate only from -pi to pi
    const Complex mapped = {modulus * cosine, modulus * sine};
    return mapped;
}

__global__ void polar_tuned_kernel(const Complex *z, size_t cols, size_t pitch, float p,
                                   float theta_in_turns, Complex *w) {
    const size_t col = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (col < cols) {
        const size_t i = blockIdx.y * pitch + col;
        const Complex number = z[i];
        w[i] = map_number(number.re, number.im, p, theta_in_turns);
    }
}

extern "C" void polar_tuned(const Complex *z, size_t rows, size_t cols, size_t pitch, float p,
                            float theta, Complex *w) {
    if (rows == 0 || cols == 0) {
        return;
    }
    if (pitch == cols) {
        // Without gaps the plane is one long row, and only its last block has idle threads.
        cols *= rows;
        rows = 1;
    }
    const dim3 grid((cols + THREADS_PER_BLOCK - 1) / THREADS_PER_BLOCK, rows);
    polar_tuned_kernel<<<grid, THREADS_PER_BLOCK>>>(z, cols, pitch, p, theta / TURN, w);
    CUDA_CHECK(cudaGetLastError());
}
