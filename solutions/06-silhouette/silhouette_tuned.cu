// A block takes a square of TILE x TILE pairs, and a thread GROUP x GROUP of them, in registers.
// Each distance is added to both of its points, so only half of the squares are computed.
//
// Points are sorted by cluster into slots, and each cluster is padded to whole groups. A group
// then lies in one cluster, and the inner loops never look at a label. Padding is NaN.
//
// Where a GPU has tensor cores, a square is first tried as a matrix product. Only if that loses too
// many digits is it done by subtracting, as it is everywhere else.
#include "cuda_check.h"
#include "silhouette.h"

// SOLUTION
#include <float.h>

// The simulator has no tensor cores, and those before sm_80 lack the shape that is used here.
#if !defined(WORKBOOK_SIMULATOR) && __CUDA_ARCH__ >= 800
#define HAS_TENSOR_CORES 1
#include <cuda_fp16.h>
#else
#define HAS_TENSOR_CORES 0
#endif

enum {
    GROUP = 8, // two float4
    TILE_GROUPS = 16,
    TILE = TILE_GROUPS * GROUP,
    THREADS_PER_BLOCK = TILE_GROUPS * TILE_GROUPS,
    TILE_FEATURES = 32,
    // Each slot needs a sum for each cluster. Taking the clusters a band at a time keeps that from
    // growing as n^2. A band starts at a new tile.
    BAND = 128,
    MAX_GRID_Y = 65535,
    PADDING = -1,
    STEP = 16,    // features that a tensor core takes at once
    SAMPLES = 64, // points from which the middle of the data is estimated
};

typedef struct {
    size_t slots, d;
    const int *origins;  // of each slot: its point of x, or PADDING
    const int *clusters; // of each group; a group of mere padding joins the cluster before
    const int *sizes;    // of each cluster
    float *features;     // [f * slots + slot]
    double *sums;        // [c % BAND * slots + slot], for the clusters of one band
    double *a, *b;       // of each slot, over the bands so far
} Slots;

typedef struct {
    int first_cluster, end_cluster;
    unsigned first_tile, end_tile;
} Band;

// The points as the tensor cores take them: moved to lie round zero, scaled, and split into halves.
typedef struct {
    // A squared distance is trusted if it is at least this part of the two squared lengths. At 0,
    // no products are tried, and the arrays are missing.
    float trusted_part;
    uint4 *halves;  // [(f / STEP * slots + slot) * 4 + f % STEP / 4]: 4 high halves, then 4 low
    float *lengths; // of each slot, squared
    float *longest; // of each tile; infinite if it has padding, or more than one cluster
    float *centre;  // d features, and after them the scale
} Products;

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
            atomicAdd(&sums[(size_t)(clusters[g] % BAND) * p.slots], (double)sum);
            sum = 0;
        }
    }
}

// Any point near the middle will do, so one block looks at a sample. The scale makes the sample
// reach to 256, which leaves a half room both for larger values and for the low halves' digits.
__global__ void find_centre(const float *x, size_t n, size_t d, float *centre) {
    __shared__ unsigned widest; // a float that is not negative is ordered as its bits are
    if (threadIdx.x == 0) {
        widest = 0;
    }
    __syncthreads();
    for (size_t f = threadIdx.x; f < d; f += blockDim.x) {
        float sum = 0, least = INFINITY, most = -INFINITY;
#pragma unroll 16
        for (size_t sample = 0; sample < SAMPLES; sample++) {
            const float value = x[sample * n / SAMPLES * d + f];
            sum += value;
            least = fminf(least, value);
            most = fmaxf(most, value);
        }
        centre[f] = sum / SAMPLES;
        atomicMax(&widest, __float_as_uint(most - least));
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        centre[d] = widest == 0 ? 1 : 256 / __uint_as_float(widest);
    }
}

#if HAS_TENSOR_CORES
// A half keeps 11 bits of a float. A second one keeps 11 bits of what the first has missed.
__device__ void split_pair(float first, float second, unsigned *high, unsigned *low) {
    const half2 rounded = __floats2half2_rn(first, second);
    const half2 rest =
        __floats2half2_rn(first - __low2float(rounded), second - __high2float(rounded));
    memcpy(high, &rounded, sizeof *high);
    memcpy(low, &rest, sizeof *low);
}

// The warp adds the products of 16 rows and 8 columns over 16 features. Lane 4g + t gives features
// 4t to 4t + 3 of the rows g and g + 8 and of the column g. It gets the sums for the same rows, and
// the columns 2t and 2t + 1.
__device__ void multiply_add(float sums[4], uint2 upper, uint2 lower, uint2 column) {
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(upper.x), "r"(lower.x), "r"(upper.y), "r"(lower.y), "r"(column.x), "r"(column.y));
}

__device__ uint2 high_of(uint4 halves) {
    return make_uint2(halves.x, halves.y);
}

__device__ uint2 low_of(uint4 halves) {
    return make_uint2(halves.z, halves.w);
}

__device__ float quick_root(float value) {
    asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(value));
    return value;
}

// Does a square above the diagonal by |p - q|^2 = |p|^2 + |q|^2 - 2 p.q. If that has cancelled too
// many digits for any pair, it adds nothing, and gives false. The whole block must call it.
__device__ bool sum_by_products(const Slots p, const Products products, size_t row_tile,
                                size_t column_tile, bool mirrored, float *shared) {
    enum { DOWN = 4, ACROSS = 8, PITCH = TILE + 8 }; // a warp takes DOWN x ACROSS groups
    enum { ROW_PARTS = 4 * TILE_GROUPS / ACROSS, COLUMN_PARTS = GROUP * TILE_GROUPS / DOWN };
    const float longest = products.longest[row_tile] + products.longest[column_tile];
    if (isinf(longest)) {
        return false;
    }
    // Asked for now, so that nobody waits for them at the end.
    const bool of_row = threadIdx.x < TILE;
    const int cluster = p.clusters[(of_row ? column_tile : row_tile) * TILE_GROUPS];
    const float scale = products.centre[p.d];
    const int warp = threadIdx.x / 32, g = threadIdx.x % 32 / 4, t = threadIdx.x % 4;
    const int top = warp / 2 * DOWN * GROUP, left = warp % 2 * ACROSS * GROUP;
    const size_t first_row = row_tile * TILE + top, first_column = column_tile * TILE + left;

    // Each sum ends as minus half of a squared distance.
    float sums[DOWN / 2][ACROSS][4];
#pragma unroll
    for (int c = 0; c < ACROSS; c++) {
        const float2 of_columns = ((const float2 *)&products.lengths[first_column + c * GROUP])[t];
#pragma unroll
        for (int r = 0; r < DOWN; r++) {
            const float start = -0.5f * products.lengths[first_row + r * GROUP + g];
            sums[r / 2][c][r % 2 * 2] = start - 0.5f * of_columns.x;
            sums[r / 2][c][r % 2 * 2 + 1] = start - 0.5f * of_columns.y;
        }
    }
    const uint4 *halves = products.halves + threadIdx.x % 32;
    for (size_t done = 0; done < p.d; done += STEP, halves += 4 * p.slots) {
        uint4 rows[DOWN];
#pragma unroll
        for (int r = 0; r < DOWN; r++) {
            rows[r] = __ldg(&halves[4 * (first_row + r * GROUP)]);
        }
#pragma unroll
        for (int c = 0; c < ACROSS; c++) {
            const uint4 column = __ldg(&halves[4 * (first_column + c * GROUP)]);
#pragma unroll
            for (int r = 0; r < DOWN; r += 2) { // low times low is too small to matter
                float *own = sums[r / 2][c];
                multiply_add(own, high_of(rows[r]), high_of(rows[r + 1]), high_of(column));
                multiply_add(own, high_of(rows[r]), high_of(rows[r + 1]), low_of(column));
                multiply_add(own, low_of(rows[r]), low_of(rows[r + 1]), high_of(column));
            }
        }
    }

    float *row_parts = shared, *column_parts = shared + ROW_PARTS * PITCH;
    float row_sums[DOWN] = {0}, nearest = INFINITY;
#pragma unroll
    for (int c = 0; c < ACROSS; c++) {
        float column_sums[2] = {0};
#pragma unroll
        for (int pair = 0; pair < 2 * DOWN; pair++) {
            const float half_square = -sums[pair / 4][c][pair % 4], root = quick_root(half_square);
            nearest = fminf(nearest, half_square);
            row_sums[pair / 2] += root;
            column_sums[pair % 2] += root;
        }
        ((float2 *)&column_parts[(warp / 2 * GROUP + g) * PITCH + left + c * GROUP])[t] =
            make_float2(column_sums[0], column_sums[1]);
    }
#pragma unroll
    for (int r = 0; r < DOWN; r++) {
        row_parts[(warp % 2 * 4 + t) * PITCH + top + r * GROUP + g] = row_sums[r];
    }
    // Adding d covers the digits that are lost below the smallest half.
    if (__syncthreads_or(2 * nearest < products.trusted_part * (longest + (float)p.d))) {
        return false;
    }

    if (of_row || mirrored) {
        const int point = threadIdx.x % TILE;
        const float *parts = (of_row ? row_parts : column_parts) + point;
        float sum = 0;
#pragma unroll 8
        for (int part = 0; part < (of_row ? ROW_PARTS : COLUMN_PARTS); part++) {
            sum += parts[part * PITCH];
        }
        const size_t slot = (of_row ? row_tile : column_tile) * TILE + point;
        atomicAdd(&p.sums[(size_t)(cluster % BAND) * p.slots + slot],
                  (double)(sum * __fdividef(sqrtf(2.0f), scale)));
    }
    return true;
}
#endif

// A block a tile, and a thread a slot.
__global__ void split_slots(const Slots p, const Products products) {
#if HAS_TENSOR_CORES
    const float LARGEST_HALF = 65504, scale = products.centre[p.d];
    __shared__ unsigned longest;
    if (threadIdx.x == 0) {
        longest = 0;
    }
    __syncthreads();
    const size_t slot = (size_t)blockIdx.x * TILE + threadIdx.x;
    float length = 0;
    for (size_t done = 0; done < p.d; done += STEP) {
        float values[STEP];
#pragma unroll
        for (int f = 0; f < STEP; f++) {
            const size_t at = done + f;
            values[f] =
                at < p.d ? (p.features[at * p.slots + slot] - products.centre[at]) * scale : 0;
            length += values[f] * values[f];
        }
#pragma unroll
        for (int f = 0; f < STEP; f += 4) {
            uint4 halves;
            split_pair(values[f], values[f + 1], &halves.x, &halves.z);
            split_pair(values[f + 2], values[f + 3], &halves.y, &halves.w);
            products.halves[(done / STEP * p.slots + slot) * 4 + f / 4] = halves;
        }
    }
    products.lengths[slot] = length;
    const bool fits = length < LARGEST_HALF * LARGEST_HALF; // false for the NaN of padding too
    const bool is_like_first =
        p.clusters[slot / GROUP] == p.clusters[(size_t)blockIdx.x * TILE_GROUPS];
    atomicMax(&longest, __float_as_uint(fits && is_like_first ? length : INFINITY));
    __syncthreads();
    if (threadIdx.x == 0) {
        products.longest[blockIdx.x] = __uint_as_float(longest);
    }
#endif
}

// The square's rows are the tile blockIdx.x, and its columns a tile of the band.
// Two blocks fit on a multiprocessor, so that one computes while the other loads.
template <bool TRY_PRODUCTS>
__global__ void __launch_bounds__(THREADS_PER_BLOCK, 2)
    sum_distances(const Slots p, const Products products, const Band band,
                  unsigned first_column_tile) {
    __shared__ TileFeature tiles[2 * TILE_FEATURES];
    __shared__ int row_clusters[TILE_GROUPS], column_clusters[TILE_GROUPS];
    TileFeature *rows = tiles, *columns = tiles + TILE_FEATURES;
    const size_t row_tile = blockIdx.x, column_tile = first_column_tile + blockIdx.y;
    if (row_tile > column_tile && row_tile < band.end_tile) {
        return; // its mirror image does the work
    }
    const bool mirrored = row_tile >= band.first_tile && row_tile < column_tile;
#if HAS_TENSOR_CORES
    if (TRY_PRODUCTS && row_tile != column_tile &&
        sum_by_products(p, products, row_tile, column_tile, mirrored, (float *)tiles)) {
        return;
    }
#endif
    const int row_group = threadIdx.x / TILE_GROUPS, column_group = threadIdx.x % TILE_GROUPS;
    if (threadIdx.x < TILE_GROUPS) {
        row_clusters[threadIdx.x] = p.clusters[row_tile * TILE_GROUPS + threadIdx.x];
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

    float row_sums[GROUP] = {0}, column_sums[GROUP] = {0};
#pragma unroll
    for (int r = 0; r < GROUP; r++) {
#pragma unroll
        for (int c = 0; c < GROUP; c++) {
            // fmaxf turns the NaN of padding into 0. q * rsqrtf(q) is a square root without the
            // branches of sqrtf, once q is kept from 0.
            const float q = fmaxf(squares[r][c], 0.0f);
            const float distance = q * rsqrtf(q + FLT_MIN);
            row_sums[r] += distance;
            column_sums[c] += distance;
        }
    }

    // The tiles have served, and now carry the sums from the threads to the points.
    store_group(rows[column_group], row_group, row_sums);
    store_group(columns[row_group], column_group, column_sums);
    __syncthreads();
    if (threadIdx.x < TILE) {
        add_partial_sums(p, rows, column_clusters, row_tile, threadIdx.x);
    } else if (mirrored) {
        add_partial_sums(p, columns, row_clusters, column_tile, threadIdx.x - TILE);
    }
}

// Takes the band's sums into a and b. After the last band, they give the silhouette.
__global__ void score_slots(const Slots p, const Band band, bool last, float *s) {
    const size_t slot = (size_t)blockIdx.x * TILE + threadIdx.x;
    if (p.origins[slot] == PADDING) {
        return;
    }
    const int own = p.clusters[slot / GROUP];
    double a = band.first_cluster == 0 ? 0.0 : p.a[slot];
    double b = band.first_cluster == 0 ? (double)INFINITY : p.b[slot];
    for (int c = band.first_cluster; c < band.end_cluster; c++) {
        const double sum = p.sums[(size_t)(c % BAND) * p.slots + slot];
        if (c == own) {
            a = sum / (p.sizes[c] - 1);
        } else {
            b = fmin(b, sum / p.sizes[c]);
        }
    }
    if (last) {
        s[p.origins[slot]] = p.sizes[own] == 1 || a == b ? 0.0f : (float)((b - a) / fmax(a, b));
    } else {
        p.a[slot] = a;
        p.b[slot] = b;
    }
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
typedef struct {
    void *memory;
    size_t capacity;
} Scratch;

static void *at_least(Scratch *scratch, size_t bytes) {
    if (bytes > scratch->capacity) {
        CUDA_CHECK(cudaFree(scratch->memory));
        CUDA_CHECK(cudaMalloc(&scratch->memory, bytes));
        scratch->capacity = bytes;
    }
    return scratch->memory;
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
        starts[c] = round_up(starts[c - 1] + sizes[c - 1], c % BAND == 0 || c == k ? TILE : GROUP);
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

    const size_t doubles = (2 + smaller(k, BAND)) * slots;
    static Scratch scratch;
    double *a = (double *)at_least(&scratch, doubles * sizeof(double) + d * slots * sizeof(float) +
                                                 ints * sizeof(int));
    float *features = (float *)&a[doubles];
    int *plan = (int *)&features[d * slots];
    CUDA_CHECK(cudaMemcpy(plan, origins, ints * sizeof(int), cudaMemcpyHostToDevice));
    free(origins);
    free(sizes);
    free(labels);
    return {slots,         d, plan,     &plan[slots], &plan[slots + groups], features,
            &a[2 * slots], a, &a[slots]};
}

// Products get a squared distance wrong by up to (2d + 16) * 2^-23 of the two squared lengths. The
// contract allows m * 2^-23 for a largest cluster of m points, and they may use half of that.
static Products prepare_products(const float *x, size_t n, const Slots p, const size_t *starts,
                                 size_t k) {
    const float LEAST_TRUSTED = 1.0f / 32; // so that five digits stay right, however large m is
    const float MOST_TRUSTED = 0.25f;      // past this, few squares would pass
    size_t m = 0;
    for (size_t c = 0; c < k; c++) {
        const size_t slots = starts[c + 1] - starts[c];
        m = slots > m + TILE ? slots - TILE : m; // less than a tile of it is padding
    }
    const float needed = (float)(4 * p.d + 32);
    // With less than a step of features, the differences are the cheaper way.
    if (p.d < STEP || needed > MOST_TRUSTED * (float)m) {
        return {};
    }
    const size_t tiles = p.slots / TILE, fours = round_up(p.d, STEP) / 4 * p.slots;
    static Scratch scratch;
    uint4 *halves = (uint4 *)at_least(&scratch, fours * sizeof(uint4) +
                                                    (p.slots + tiles + p.d + 1) * sizeof(float));
    float *lengths = (float *)&halves[fours];
    const Products products = {fmaxf(needed / (float)m, LEAST_TRUSTED), halves, lengths,
                               &lengths[p.slots], &lengths[p.slots + tiles]};
    find_centre<<<1, THREADS_PER_BLOCK>>>(x, n, p.d, products.centre);
    split_slots<<<tiles, TILE>>>(p, products);
    return products;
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
    const Products products = prepare_products(x, n, p, starts, k);
    for (size_t first = 0; first < k; first += BAND) {
        const size_t end = smaller(first + BAND, k);
        const Band band = {(int)first, (int)end, (unsigned)(starts[first] / TILE),
                           (unsigned)(starts[end] / TILE)};
        CUDA_CHECK(cudaMemsetAsync(p.sums, 0, (end - first) * p.slots * sizeof *p.sums));
        for (unsigned tile = band.first_tile; tile < band.end_tile; tile += MAX_GRID_Y) {
            const dim3 grid(tiles, smaller(band.end_tile - tile, MAX_GRID_Y));
            if (products.trusted_part > 0) {
                sum_distances<true><<<grid, THREADS_PER_BLOCK>>>(p, products, band, tile);
            } else {
                sum_distances<false><<<grid, THREADS_PER_BLOCK>>>(p, products, band, tile);
            }
        }
        score_slots<<<tiles, TILE>>>(p, band, end == k, s);
    }
    CUDA_CHECK(cudaGetLastError());
    free(starts);
}

/* STARTER
extern "C" void silhouette_tuned(const float *x, const int32_t *labels, size_t n, size_t d,
                                 size_t k, Metric metric, float *s) {
    // TODO: Start from your silhouette_tiled. Give each block a square of pairs, and each thread
    // a smaller square of them in registers.
    // TODO: Compute each distance once, and add it to the sums of both of its points.
}
*/
