// Tiles of 32 points, with loops that stop at the count of points.
#include "cuda_check.h"
#include "silhouette.h"

enum { THREADS = 256, TILE_POINTS = 32, TILE_FEATURES = 32 };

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

// It holds barriers, so every thread of the block must call it.
__device__ float sum_tile(const Sorted p, size_t i, size_t first, int count, Metric metric) {
    __shared__ __align__(16) float tile[TILE_FEATURES][TILE_POINTS];
    float squares[TILE_POINTS] = {0};
    for (size_t done = 0; done < p.d; done += TILE_FEATURES) {
        const int features = p.d - done < TILE_FEATURES ? (int)(p.d - done) : (int)TILE_FEATURES;
        for (int cell = threadIdx.x; cell < features * TILE_POINTS; cell += THREADS) {
            const int f = cell / TILE_POINTS, t = cell % TILE_POINTS;
            tile[f][t] = t < count ? p.features[(done + f) * p.n + first + t] : 0.0f;
        }
        __syncthreads();
        for (int f = 0; f < features; f++) {
            const float mine = p.features[(done + f) * p.n + i];
            for (int t = 0; t < count; t++) {
                const float difference = mine - tile[f][t];
                squares[t] += difference * difference;
            }
        }
        __syncthreads();
    }
    float sum = 0;
    for (int t = 0; t < count; t++) {
        if (first + t != i) {
            sum += distance_from_squares(squares[t], metric);
        }
    }
    return sum;
}

__device__ double cluster_sum(const Sorted p, size_t i, size_t begin, size_t end, Metric metric) {
    double sum = 0;
    for (size_t first = begin; first < end; first += TILE_POINTS) {
        const int count = end - first < TILE_POINTS ? (int)(end - first) : (int)TILE_POINTS;
        sum += sum_tile(p, i, first, count, metric);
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

extern "C" void silhouette_tiled(const float *x, const int32_t *labels, size_t n, size_t d,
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
