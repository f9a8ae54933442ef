// A block for each summary, with one allocation that is kept between calls.
#include "cuda_check.h"
#include "silhouette.h"

#include <vector>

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

__device__ double warp_sum(double value) {
    for (int distance = 16; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(0xffffffff, value, distance);
    }
    return value;
}

// Every thread of the block gets the total.
__device__ double block_sum(double value) {
    __shared__ double partial[THREADS / 32];
    value = warp_sum(value);
    if (threadIdx.x % 32 == 0) {
        partial[threadIdx.x / 32] = value;
    }
    __syncthreads();
    const unsigned lane = threadIdx.x % 32;
    value = warp_sum(lane < THREADS / 32 ? partial[lane] : 0.0);
    __syncthreads();
    return value;
}

__global__ void summarise(const Sorted p, Summary *summaries) {
    const size_t id = blockIdx.x;
    if (id >= p.k * p.d) {
        return;
    }
    const size_t c = id / p.d, begin = p.starts[c] + threadIdx.x, end = p.starts[c + 1];
    const float *feature = p.features + id % p.d * p.n;
    double count = 0, sum = 0, scatter = 0;
    for (size_t i = begin; i < end; i += THREADS) {
        const float value = feature[i];
        count += isnan(value) ? 0.0 : 1.0;
        sum += isnan(value) ? 0.0 : (double)value;
    }
    count = block_sum(count);
    sum = block_sum(sum);
    const double mean = count > 0 ? sum / count : 0.0;
    for (size_t i = begin; i < end; i += THREADS) {
        const float value = feature[i];
        const double deviation = isnan(value) ? 0.0 : value - mean;
        scatter += deviation * deviation;
    }
    scatter = block_sum(scatter);
    const Summary summary = {count, mean, scatter};
    if (threadIdx.x == 0) {
        summaries[id] = summary;
    }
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
    static char *memory;
    static size_t room;
    const size_t order_bytes = (k + 1 + n) * sizeof(size_t);
    const size_t summary_bytes = k * d * sizeof(Summary);
    const size_t bytes = order_bytes + summary_bytes + n * d * sizeof(float);
    if (room < bytes) {
        CUDA_CHECK(cudaFree(memory));
        CUDA_CHECK(cudaMalloc(&memory, bytes));
        room = bytes;
    }
    std::vector<int32_t> host_labels(n);
    std::vector<size_t> order(k + 1 + n, 0); // the starts, and then the origins
    CUDA_CHECK(cudaMemcpy(host_labels.data(), labels, n * sizeof *labels, cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < n; i++) {
        order[host_labels[i]]++;
    }
    for (size_t c = 1; c <= k; c++) {
        order[c] += order[c - 1];
    }
    for (size_t i = n; i-- > 0;) {
        const size_t place = --order[host_labels[i]];
        order[k + 1 + place] = i;
    }
    CUDA_CHECK(cudaMemcpy(memory, order.data(), order_bytes, cudaMemcpyHostToDevice));
    size_t *starts = (size_t *)memory;
    Summary *summaries = (Summary *)(memory + order_bytes);
    const Sorted sorted = {n, d, k, starts, starts + k + 1, (float *)(summaries + k * d)};
    const unsigned blocks = (unsigned)((n + THREADS - 1) / THREADS);
    copy_sorted<<<blocks, THREADS>>>(x, metric, sorted);
    summarise<<<(unsigned)(k * d), THREADS>>>(sorted, summaries);
    score_points<<<blocks, THREADS>>>(sorted, summaries, metric, s);
    CUDA_CHECK(cudaGetLastError());
}
