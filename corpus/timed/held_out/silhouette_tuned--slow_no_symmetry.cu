// Squares of 64 with 4 x 4 pairs a thread, each pair computed twice.
#include "cuda_check.h"
#include "silhouette.h"

#include <vector>

enum {
    SIDE = 16,
    THREADS = SIDE * SIDE,
    GROUP = 4, // a thread has GROUP x GROUP pairs; clusters are padded to a multiple of it
    TILE = SIDE * GROUP,
    TILE_FEATURES = 16,
    BAND = 128,
};

struct Padded {
    size_t places, d;
    const int *origins;  // for each place, or -1 for padding
    const int *clusters; // for each group
    const int *sizes;    // for each cluster
    float *features, *a, *b;
    float *sums; // for each cluster of a band, and each place
};

struct Band {
    int first, count;    // clusters
    unsigned begin, end; // tiles
};

__global__ void copy_padded(const float *x, Padded p) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < p.places) {
        const int origin = p.origins[i];
        for (size_t f = 0; f < p.d; f++) {
            p.features[f * p.places + i] = origin < 0 ? NAN : x[origin * p.d + f];
        }
        p.a[i] = 0;
        p.b[i] = INFINITY;
    }
}

// Adds one point's sums over SIDE groups to the table, with an atomic for each cluster.
__device__ void flush(Padded p, Band band, const float *partial, size_t place, size_t group) {
    float sum = 0;
    for (int g = 0; g < SIDE; g++) {
        const int cluster = p.clusters[group + g];
        sum += partial[g];
        if (g == SIDE - 1 || p.clusters[group + g + 1] != cluster) {
            atomicAdd(&p.sums[(size_t)(cluster - band.first) * p.places + place], sum);
            sum = 0;
        }
    }
}

__device__ __forceinline__ void read_group(const float4 *line, int group, float *values) {
#pragma unroll
    for (int h = 0; h < GROUP / 4; h++) {
        const float4 v = line[h * SIDE + group];
        values[4 * h] = v.x;
        values[4 * h + 1] = v.y;
        values[4 * h + 2] = v.z;
        values[4 * h + 3] = v.w;
    }
}

__global__ void __launch_bounds__(THREADS, 2) sum_squares(Padded p, Band band, unsigned from) {
    __shared__ float4 row_tile[TILE_FEATURES][TILE / 4], column_tile[TILE_FEATURES][TILE / 4];
    __shared__ float partial[TILE][SIDE + 1];
    const unsigned row = blockIdx.x, column = from + blockIdx.y;
    const size_t top = (size_t)row * TILE, left = (size_t)column * TILE;
    const int tx = threadIdx.x % SIDE, ty = threadIdx.x / SIDE;
    float pairs[GROUP][GROUP] = {{0}};
    for (size_t done = 0; done < p.d; done += TILE_FEATURES) {
        const int features = p.d - done < TILE_FEATURES ? (int)(p.d - done) : (int)TILE_FEATURES;
        for (int cell = threadIdx.x; cell < features * (TILE / 4); cell += THREADS) {
            const int f = cell / (TILE / 4), q = cell % (TILE / 4);
            const int slot = q % (GROUP / 4) * SIDE + q / (GROUP / 4);
            const float *feature = p.features + (done + f) * p.places;
            row_tile[f][slot] = ((const float4 *)(feature + top))[q];
            column_tile[f][slot] = ((const float4 *)(feature + left))[q];
        }
        __syncthreads();
        for (int f = 0; f < features; f++) {
            float u[GROUP], v[GROUP];
            read_group(row_tile[f], ty, u);
            read_group(column_tile[f], tx, v);
#pragma unroll
            for (int a = 0; a < GROUP; a++) {
#pragma unroll
                for (int b = 0; b < GROUP; b++) {
                    const float difference = u[a] - v[b];
                    pairs[a][b] += difference * difference;
                }
            }
        }
        __syncthreads();
    }
#pragma unroll
    for (int a = 0; a < GROUP; a++) {
        float row_sum = 0;
#pragma unroll
        for (int b = 0; b < GROUP; b++) {
            const float q = fmaxf(pairs[a][b], 0.0f), distance = sqrtf(q);
            row_sum += distance;
        }
        partial[ty * GROUP + a][tx] = row_sum;
    }
    __syncthreads();
    if (threadIdx.x < TILE) {
        flush(p, band, partial[threadIdx.x], top + threadIdx.x, left / GROUP);
    }
}

__global__ void finish_band(Padded p, Band band, bool last, float *s) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= p.places || p.origins[i] < 0) {
        return;
    }
    const int own = p.clusters[i / GROUP];
    float a = p.a[i], b = p.b[i];
    for (int c = 0; c < band.count; c++) {
        const float sum = p.sums[c * p.places + i];
        const int size = p.sizes[band.first + c];
        if (band.first + c != own) {
            b = fminf(b, sum / (float)size);
        } else if (size > 1) {
            a = sum / (float)(size - 1);
        }
    }
    p.a[i] = a;
    p.b[i] = b;
    if (last) {
        s[p.origins[i]] = p.sizes[own] == 1 || a == b ? 0.0f : (b - a) / fmaxf(a, b);
    }
}

// Device memory that is kept between calls.
static void *scratch(size_t bytes) {
    static void *memory;
    static size_t room;
    if (room < bytes) {
        CUDA_CHECK(cudaFree(memory));
        CUDA_CHECK(cudaMalloc(&memory, bytes));
        room = bytes;
    }
    return memory;
}

static const int *upload(int *device, const std::vector<int> &host) {
    CUDA_CHECK(cudaMemcpy(device, host.data(), host.size() * sizeof(int), cudaMemcpyHostToDevice));
    return device;
}

extern "C" void silhouette_tuned(const float *x, const int32_t *labels, size_t n, size_t d,
                                 size_t k, Metric metric, float *s) {
    if (n == 0) {
        return;
    }
    (void)metric;
    std::vector<int> host_labels(n), sizes(k, 0), clusters;
    CUDA_CHECK(cudaMemcpy(host_labels.data(), labels, n * sizeof(int), cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < n; i++) {
        sizes[host_labels[i]]++;
    }
    std::vector<size_t> next(k);
    std::vector<Band> bands;
    for (size_t first = 0; first < k; first += BAND) {
        const size_t end = first + BAND < k ? first + BAND : k;
        Band band = {(int)first, (int)(end - first), (unsigned)(clusters.size() / SIDE), 0};
        for (size_t c = first; c < end; c++) {
            next[c] = clusters.size() * GROUP;
            clusters.resize(clusters.size() + ((size_t)sizes[c] + GROUP - 1) / GROUP, (int)c);
        }
        clusters.resize((clusters.size() + SIDE - 1) / SIDE * SIDE, (int)(end - 1));
        band.end = (unsigned)(clusters.size() / SIDE);
        bands.push_back(band);
    }
    const size_t places = clusters.size() * GROUP;
    std::vector<int> origins(places, -1);
    for (size_t i = 0; i < n; i++) {
        origins[next[host_labels[i]]++] = (int)i;
    }

    const size_t floats = places * (d + 2 + bands[0].count);
    Padded p;
    p.places = places;
    p.d = d;
    p.features = (float *)scratch((floats + places + clusters.size() + k) * sizeof(float));
    p.a = p.features + places * d;
    p.b = p.a + places;
    p.sums = p.b + places;
    int *integers = (int *)(p.features + floats);
    p.origins = upload(integers, origins);
    p.clusters = upload(integers + places, clusters);
    p.sizes = upload(integers + places + clusters.size(), sizes);

    const unsigned blocks = (unsigned)((places + THREADS - 1) / THREADS);
    copy_padded<<<blocks, THREADS>>>(x, p);
    for (size_t i = 0; i < bands.size(); i++) {
        const Band band = bands[i];
        CUDA_CHECK(cudaMemsetAsync(p.sums, 0, band.count * places * sizeof(float)));
        for (unsigned from = band.begin; from < band.end; from += 65535) {
            const dim3 grid((unsigned)(places / TILE), min(band.end - from, 65535u));
            sum_squares<<<grid, THREADS>>>(p, band, from);
        }
        finish_band<<<blocks, THREADS>>>(p, band, i + 1 == bands.size(), s);
    }
    CUDA_CHECK(cudaGetLastError());
}
