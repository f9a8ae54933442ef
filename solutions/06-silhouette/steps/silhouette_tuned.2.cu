// Step 2 of silhouette_tuned: a block adds up its threads' sums in shared memory, and makes one
// atomic for each point and cluster.
#include "cuda_check.h"
#include "silhouette.h"

enum {
    GROUP = 8, // two float4
    TILE_GROUPS = 16,
    TILE = TILE_GROUPS * GROUP,
    THREADS_PER_BLOCK = TILE_GROUPS * TILE_GROUPS,
    TILE_FEATURES = 32,
    MAX_GRID_Y = 65535,
    PADDING = -1,
};

typedef struct {
    size_t slots, d, k;
    const int *origins;  // of each slot: its point of x, or PADDING
    const int *clusters; // of each group; a group of mere padding joins the cluster before
    const int *sizes;    // of each cluster
    float *features;     // [f * slots + slot]
    double *sums;        // [c * slots + slot]
} Slots;

// A thread a slot and a piece of its features, so that long points still fill the GPU.
__global__ void fill_slots(const float *x, Slots p) {
    const size_t slot = (size_t)blockIdx.x * TILE + threadIdx.x;
    const int origin = p.origins[slot];
    for (size_t first = blockIdx.y * GROUP; first < p.d; first += gridDim.y * GROUP) {
        for (size_t f = first; f < first + GROUP && f < p.d; f++) {
            p.features[f * p.slots + slot] = origin == PADDING ? NAN : x[origin * p.d + f];
        }
    }
}

// One feature of a tile. The two halves of a group lie apart, so that neighbouring threads read
// neighbouring float4, without bank conflicts.
typedef float4 TileFeature[2][TILE_GROUPS];

// A warp copies a feature at a time.
__device__ void load_tile(TileFeature *tile, const float *source, size_t slots, int features) {
    const int half = threadIdx.x / TILE_GROUPS % 2, group = threadIdx.x % TILE_GROUPS;
#pragma unroll
    for (int step = 0; step < TILE_FEATURES; step += THREADS_PER_BLOCK / 32) {
        const int f = step + threadIdx.x / 32;
        if (f < features) {
            tile[f][half][group] = ((const float4 *)&source[f * slots])[2 * group + half];
        }
    }
}

__device__ void load_group(const TileFeature feature, int group, float *values) {
    const float4 low = feature[0][group], high = feature[1][group];
    values[0] = low.x, values[1] = low.y, values[2] = low.z, values[3] = low.w;
    values[4] = high.x, values[5] = high.y, values[6] = high.z, values[7] = high.w;
}

__device__ void store_group(TileFeature feature, int group, const float *values) {
    feature[0][group] = make_float4(values[0], values[1], values[2], values[3]);
    feature[1][group] = make_float4(values[4], values[5], values[6], values[7]);
}

// partial[g] holds each point's distances to group g of the other tile. This adds up those of one
// point, with one atomic for each cluster of that tile: nearly always one in all.
__device__ void add_partial_sums(const Slots p, const TileFeature *partial, const int *clusters,
                                 size_t tile, int point) {
    double *sums = &p.sums[tile * TILE + point];
    float sum = 0;
#pragma unroll
    for (int g = 0; g < TILE_GROUPS; g++) {
        sum += ((const float *)&partial[g][point / 4 % 2][point / GROUP])[point % 4];
        if (g == TILE_GROUPS - 1 || clusters[g + 1] != clusters[g]) {
            atomicAdd(&sums[(size_t)clusters[g] * p.slots], (double)sum);
            sum = 0;
        }
    }
}

// The square's rows are the tile blockIdx.x.
// Two blocks fit on a multiprocessor, so that one computes while the other loads.
__global__ void __launch_bounds__(THREADS_PER_BLOCK, 2)
    sum_distances(const Slots p, unsigned first_column_tile) {
    __shared__ TileFeature rows[TILE_FEATURES], columns[TILE_FEATURES];
    __shared__ int column_clusters[TILE_GROUPS];
    const size_t row_tile = blockIdx.x, column_tile = first_column_tile + blockIdx.y;
    const int row_group = threadIdx.x / TILE_GROUPS, column_group = threadIdx.x % TILE_GROUPS;
    if (threadIdx.x < TILE_GROUPS) {
        column_clusters[threadIdx.x] = p.clusters[column_tile * TILE_GROUPS + threadIdx.x];
    }

    float squares[GROUP][GROUP] = {{0}};
    for (size_t done = 0; done < p.d; done += TILE_FEATURES) {
        const int features = p.d - done < TILE_FEATURES ? (int)(p.d - done) : TILE_FEATURES;
        load_tile(rows, &p.features[done * p.slots + row_tile * TILE], p.slots, features);
        load_tile(columns, &p.features[done * p.slots + column_tile * TILE], p.slots, features);
        __syncthreads();
#pragma unroll 2
        for (int f = 0; f < features; f++) {
            float row[GROUP], column[GROUP];
            load_group(rows[f], row_group, row);
            load_group(columns[f], column_group, column);
#pragma unroll
            for (int r = 0; r < GROUP; r++) {
#pragma unroll
                for (int c = 0; c < GROUP; c++) {
                    const float difference = row[r] - column[c];
                    squares[r][c] += difference * difference;
                }
            }
        }
        __syncthreads();
    }

    float row_sums[GROUP] = {0};
#pragma unroll
    for (int r = 0; r < GROUP; r++) {
#pragma unroll
        for (int c = 0; c < GROUP; c++) {
            // fmaxf turns the NaN of padding into 0.
            const float distance = sqrtf(fmaxf(squares[r][c], 0.0f));
            row_sums[r] += distance;
        }
    }

    // The tile has served, and now carries the sums from the threads to the points.
    store_group(rows[column_group], row_group, row_sums);
    __syncthreads();
    if (threadIdx.x < TILE) {
        add_partial_sums(p, rows, column_clusters, row_tile, threadIdx.x);
    }
}

__global__ void score_slots(const Slots p, float *s) {
    const size_t slot = (size_t)blockIdx.x * TILE + threadIdx.x;
    if (p.origins[slot] == PADDING) {
        return;
    }
    const int own = p.clusters[slot / GROUP];
    double a = 0, b = INFINITY;
    for (int c = 0; c < (int)p.k; c++) {
        const double sum = p.sums[(size_t)c * p.slots + slot];
        if (c == own) {
            a = sum / (p.sizes[c] - 1);
        } else {
            b = fmin(b, sum / p.sizes[c]);
        }
    }
    s[p.origins[slot]] = p.sizes[own] == 1 || a == b ? 0.0f : (float)((b - a) / fmax(a, b));
}

static size_t round_up(size_t count, size_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

static size_t smaller(size_t first, size_t second) {
    return first < second ? first : second;
}

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        fputs("silhouette_tuned: not enough memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

// Kept between calls, since cudaMalloc and cudaFree take as long as a small problem does.
static void *device_scratch(size_t bytes) {
    static void *memory;
    static size_t capacity;
    if (bytes > capacity) {
        CUDA_CHECK(cudaFree(memory));
        CUDA_CHECK(cudaMalloc(&memory, bytes));
        capacity = bytes;
    }
    return memory;
}

// Sorts the points into slots, on the host. Sets starts[c] to the first slot of cluster c, and
// starts[k] to the number of slots.
static Slots plan_slots(const int32_t *device_labels, size_t n, size_t d, size_t k,
                        size_t *starts) {
    int32_t *labels = (int32_t *)allocate(n, sizeof *labels);
    int *sizes = (int *)allocate(k, sizeof *sizes);
    CUDA_CHECK(cudaMemcpy(labels, device_labels, n * sizeof *labels, cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < n; i++) {
        sizes[labels[i]]++;
    }
    starts[0] = 0;
    for (size_t c = 1; c <= k; c++) {
        starts[c] = round_up(starts[c - 1] + sizes[c - 1], c == k ? TILE : GROUP);
    }

    // Origins, clusters and sizes share one array, to cross the bus in one copy.
    const size_t slots = starts[k], groups = slots / GROUP, ints = slots + groups + k;
    int *origins = (int *)allocate(ints, sizeof *origins);
    int *clusters = &origins[slots], *placed = &clusters[groups];
    for (size_t c = 0; c < k; c++) {
        for (size_t slot = starts[c] + sizes[c]; slot < starts[c + 1]; slot++) {
            origins[slot] = PADDING;
        }
        for (size_t group = starts[c] / GROUP; group < starts[c + 1] / GROUP; group++) {
            clusters[group] = (int)c;
        }
    }
    for (size_t i = 0; i < n; i++) {
        origins[starts[labels[i]] + placed[labels[i]]++] = (int)i;
    }

    const size_t doubles = k * slots;
    double *sums = (double *)device_scratch(doubles * sizeof(double) + d * slots * sizeof(float) +
                                            ints * sizeof(int));
    float *features = (float *)&sums[doubles];
    int *plan = (int *)&features[d * slots];
    CUDA_CHECK(cudaMemcpy(plan, origins, ints * sizeof(int), cudaMemcpyHostToDevice));
    free(origins);
    free(sizes);
    free(labels);
    return {slots, d, k, plan, &plan[slots], &plan[slots + groups], features, sums};
}

extern "C" void silhouette_tuned(const float *x, const int32_t *labels, size_t n, size_t d,
                                 size_t k, Metric, float *s) {
    if (n == 0) {
        return;
    }
    size_t *starts = (size_t *)allocate(k + 1, sizeof *starts);
    const Slots p = plan_slots(labels, n, d, k, starts);
    const size_t tiles = p.slots / TILE;
    fill_slots<<<dim3(tiles, smaller(round_up(d, GROUP) / GROUP, MAX_GRID_Y)), TILE>>>(x, p);
    CUDA_CHECK(cudaMemsetAsync(p.sums, 0, k * p.slots * sizeof *p.sums));
    for (unsigned tile = 0; tile < tiles; tile += MAX_GRID_Y) {
        sum_distances<<<dim3(tiles, smaller(tiles - tile, MAX_GRID_Y)), THREADS_PER_BLOCK>>>(p,
                                                                                             tile);
    }
    score_slots<<<tiles, TILE>>>(p, s);
    CUDA_CHECK(cudaGetLastError());
    free(starts);
}
