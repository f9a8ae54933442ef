// The polynomial and intrinsics, on four coalesced cells a thread.
#include "cuda_check.h"
#include "complex_map.h"

#include <float.h>

enum { WIDTH = 128, HEIGHT = 1, PER_THREAD = 4 };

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

__global__ void plane_kernel(const Complex *__restrict__ z, size_t rows, size_t cols, size_t pitch,
                             float p, float theta, Complex *__restrict__ w) {
    const unsigned row = (unsigned)blockIdx.y * HEIGHT + threadIdx.y;
    const unsigned first = (unsigned)blockIdx.x * WIDTH * PER_THREAD + threadIdx.x;
#pragma unroll
    for (int j = 0; j < PER_THREAD; j++) {
        const unsigned col = first + j * WIDTH;
        if (row < rows && col < cols) {
            const unsigned i = row * (unsigned)pitch + col;
            const Complex number = z[i];
            w[i] = map_number(number.re, number.im, p, theta);
        }
    }
}

extern "C" void polar_tuned(const Complex *z, size_t rows, size_t cols, size_t pitch, float p,
                            float theta, Complex *w) {
    if (rows == 0 || cols == 0) {
        return;
    }
    const dim3 grid((unsigned)((cols + (WIDTH * PER_THREAD) - 1) / (WIDTH * PER_THREAD)),
                    (unsigned)((rows + HEIGHT - 1) / HEIGHT));
    plane_kernel<<<grid, dim3(WIDTH, HEIGHT)>>>(z, rows, cols, pitch, p, theta, w);
    CUDA_CHECK(cudaGetLastError());
}
