// A single thread for each summary.
#include "cuda_check.h"
#include "silhouette.h"

enum { THREADS = 256 };

// One feature over one cluster. Under COSINE, points of zeros are NaN and are left out.
typedef struct {
    double count, mean, scatter;
} Summary;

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

__global__ void summarise(const Sorted p, Summary *summaries) {
    const size_t id = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= p.k * p.d) {
        return;
    }
    const size_t c = id / p.d, begin = p.starts[c], end = p.starts[c + 1];
    const float *feature = p.features + id % p.d * p.n;
    double count = 0, sum = 0, scatter = 0;
    for (size_t i = begin; i < end; i++) {
        const float value = feature[i];
        count += isnan(value) ? 0.0 : 1.0;
        sum += isnan(value) ? 0.0 : (double)value;
    }
    const double mean = count > 0 ? sum / count : 0.0;
    for (size_t i = begin; i < end; i++) {
        const float value = feature[i];
        const double deviation = isnan(value) ? 0.0 : value - mean;
        scatter += deviation * deviation;
    }
    const Summary summary = {count, mean, scatter};
    summaries[id] = summary;
}

__device__ float silhouette_of(double a, double b, bool alone) {
    return alone || a == b ? 0.0f : (float)((b - a) / fmax(a, b));
}

__global__ void score_points(const Sorted p, const Summary *summaries, Metric metric, float *s) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= p.n) {
        return;
    }
    if (isnan(p.features[i])) {
        s[p.origins[i]] = 0;
        return;
    }
    double a = 0, b = INFINITY;
    bool alone = false;
    for (size_t c = 0; c < p.k; c++) {
        const size_t begin = p.starts[c], end = p.starts[c + 1];
        const double size = (double)(end - begin), count = summaries[c * p.d].count;
        double sum = 0;
        for (size_t f = 0; f < p.d; f++) {
            const Summary *summary = &summaries[c * p.d + f];
            const double difference = p.features[f * p.n + i] - summary->mean;
            sum += count * difference * difference + summary->scatter;
        }
        if (metric == COSINE) {
            sum = sum / 2 + (size - count);
        }
        if (i >= begin && i < end) {
            alone = end - begin == 1;
            a = alone ? 0 : sum / (size - 1);
        } else {
            b = fmin(b, sum / size);
        }
    }
    s[p.origins[i]] = silhouette_of(a, b, alone);
}

extern "C" void silhouette_linear(const float *x, const int32_t *labels, size_t n, size_t d,
                                  size_t k, Metric metric, float *s) {
    if (n == 0) {
        return;
    }
    const unsigned blocks = (unsigned)((n + THREADS - 1) / THREADS);
    const Sorted sorted = sorted_open(labels, n, d, k);
    Summary *summaries;
    CUDA_CHECK(cudaMalloc(&summaries, k * d * sizeof *summaries));
    copy_sorted<<<blocks, THREADS>>>(x, metric, sorted);
    summarise<<<(unsigned)((k * d + THREADS - 1) / THREADS), THREADS>>>(sorted, summaries);
    score_points<<<blocks, THREADS>>>(sorted, summaries, metric, s);
    CUDA_CHECK(cudaGetLastError());
    sorted_close(sorted);
    CUDA_CHECK(cudaFree(summaries));
}
