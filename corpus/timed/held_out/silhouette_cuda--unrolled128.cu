// A thread for each point, in blocks of 128, with the features unrolled.
#include "cuda_check.h"
#include "silhouette.h"

enum { THREADS = 128 };

__global__ void copy_sorted(const float *x, Metric metric, Sorted p) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < p.n) {
        const float *point = &x[p.origins[i] * p.d];
        const double scale = point_scale(point, p.d, metric);
        for (size_t f = 0; f < p.d; f++) {
            p.features[f * p.n + i] = (float)(point[f] * scale);
        }
    }
}

__device__ double cluster_sum(const Sorted p, size_t i, size_t begin, size_t end, Metric metric) {
    double sum = 0;
    for (size_t j = begin; j < end; j++) {
        float squares = 0;
        const float *feature = p.features;
#pragma unroll 8
        for (int f = 0; f < (int)p.d; f++, feature += p.n) {
            const float difference = __ldg(feature + i) - __ldg(feature + j);
            squares += difference * difference;
        }
        if (j != i) {
            sum += distance_from_squares(squares, metric);
        }
    }
    return sum;
}

__device__ float silhouette_of(double a, double b, bool alone) {
    return alone || a == b ? 0.0f : (float)((b - a) / fmax(a, b));
}

__global__ void score_points(const Sorted p, Metric metric, float *s) {
    const size_t place = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const size_t i = place < p.n ? place : p.n - 1;
    double a = 0, b = INFINITY;
    bool alone = false;
    for (size_t c = 0; c < p.k; c++) {
        const size_t begin = p.starts[c], end = p.starts[c + 1];
        const double sum = cluster_sum(p, i, begin, end, metric);
        if (i >= begin && i < end) {
            alone = end - begin == 1;
            a = alone ? 0 : sum / (double)(end - begin - 1);
        } else {
            b = fmin(b, sum / (double)(end - begin));
        }
    }
    if (place < p.n) {
        s[p.origins[i]] = silhouette_of(a, b, alone);
    }
}

extern "C" void silhouette_cuda(const float *x, const int32_t *labels, size_t n, size_t d,
                                size_t k, Metric metric, float *s) {
    if (n == 0) {
        return;
    }
    const unsigned blocks = (unsigned)((n + THREADS - 1) / THREADS);
    const Sorted sorted = sorted_open(labels, n, d, k);
    copy_sorted<<<blocks, THREADS>>>(x, metric, sorted);
    score_points<<<blocks, THREADS>>>(sorted, metric, s);
    CUDA_CHECK(cudaGetLastError());
    sorted_close(sorted);
}
