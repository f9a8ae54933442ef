// Step 2 of polar_tuned: the modulus comes from the ratio of the two parts, in place of hypotf.
#include "complex_map.h"
#include "cuda_check.h"

#include <float.h>

enum { THREADS_PER_BLOCK = 256 };

// Angles are kept in turns, where 1 is a full circle: dropping whole turns is then exact.
#define TURN 6.28318531f

__device__ Complex map_number(float re, float im, float p, float theta_in_turns) {
    // Nothing large or tiny is ever squared.
    const float larger = fmaxf(fabsf(re), fabsf(im));
    const float smaller = fminf(fabsf(re), fabsf(im));
    const float ratio = __fdividef(smaller, fmaxf(larger, FLT_MIN)); // not 0 / 0 at z = 0

    // |z| = larger * sqrt(1 + ratio^2). At z = 0 the logarithm is -infinity, and the power 0.
    const float log_modulus = __log2f(larger) + 0.5f * __log2f(1.0f + ratio * ratio);
    const float modulus = exp2f(p * log_modulus);

    const float turns = p * atan2f(im, re) * (1 / TURN) + theta_in_turns;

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
