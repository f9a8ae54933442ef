// Every increment should land in fast memory. How that is arranged depends on the table's size:
//
//   well within shared memory   count_pairs: one atomic for two windows
//   up to twice shared memory   count_packed: two counters in a word
//   up to 512 times             partition into buckets, four windows an entry; count_buckets
//   larger                      partition, sort each tile of a bucket again, and count_pieces
//   far larger than the input   count_directly, since sorting would not pay
#include "cuda_check.h"
#include "kmers.h"

// SOLUTION
enum {
    WARP = 32,
    GROUP = 16,             // letters in a thread's 16-byte load, and windows that start in them
    ALL_WINDOWS = 0xFFFF,   // a bit for each of those windows
    WARP_GROUPS = WARP - 1, // the last lane only supplies the letters that the others run into
    COUNT_THREADS = 1024,   // a big table leaves room for one block, which must hide latency alone
    QUAD = 4,               // windows in a row that share an entry of the list
    BUCKET_BITS = 9,
    BUCKETS = 1 << BUCKET_BITS, // also the threads of a block that partitions: one a bucket
    TILE_GROUPS = BUCKETS / WARP * WARP_GROUPS,
    TILE = BUCKETS * GROUP, // the most entries that a block sorts
    PIECE_BITS = 13,
    PIECE = 1 << PIECE_BITS, // counters: few enough for several blocks to share a multiprocessor
    PIECE_THREADS = 256,
    CROWD =
        TILE / 2, // a piece with more of a tile than this is a repeat, and too much for one block
    SPARSE = 32,  // so many counters for each window are not worth sorting for
    MAX_BATCH = 1 << 28, // windows partitioned at once: about 1 GiB of scratch memory
};
static const unsigned ALL_LANES = 0xFFFFFFFFu;

// Reading 16 windows a thread ---------------------------------------------------------------------

typedef struct {
    uint64_t bases; // 32 of them, two bits each, the first at the top
    unsigned valid; // bit j: window j holds bases only
} Windows;

// Letters past the end read as 0, which is not a base, so no window needs a bounds check.
__device__ __forceinline__ uint4 load_group(const char *bases, size_t n, size_t group) {
    const size_t begin = group * GROUP;
    if (begin + GROUP <= n) {
        return ((const uint4 *)bases)[group];
    }
    uint64_t low = 0, high = 0;
    for (int j = 0; begin + j < n; j++) {
        const uint64_t letter = (uint64_t)(unsigned char)bases[begin + j] << 8 * (j % 8);
        low |= j < 8 ? letter : 0;
        high |= j < 8 ? 0 : letter;
    }
    return make_uint4(low, low >> 32, high, high >> 32);
}

// base_code on four letters at once. The product gathers the four codes in its top byte.
__device__ __forceinline__ uint32_t pack_four(uint32_t letters) {
    return (((letters >> 1) ^ (letters >> 2)) & 0x03030303u) * 0x40100401u >> 24;
}

// A byte of the result is 0 where its letter is a base. Bits 1 and 2 say which base it could be,
// bit 5 is the case, and the rest must be 0x50 for T and 0x41 for the others.
__device__ __forceinline__ uint32_t flaws_of_four(uint32_t letters) {
    const uint32_t is_t = (letters >> 2) & ~(letters >> 1) & 0x01010101u;
    return (letters & 0xD9D9D9D9u) ^ (0x41414141u + is_t * 0x0Fu);
}

// Bit j of the result is set if byte j is not 0.
__device__ __forceinline__ uint32_t nonzero_bytes(uint32_t word) {
    const uint32_t tops = (word | ((word & 0x7F7F7F7Fu) + 0x7F7F7F7Fu)) & 0x80808080u;
    return tops * 0x00204081u >> 28;
}

// The whole warp calls this, on consecutive groups: each lane borrows the next lane's letters.
__device__ __forceinline__ Windows decode(uint4 letters, int k) {
    const uint32_t own = pack_four(letters.x) << 24 | pack_four(letters.y) << 16 |
                         pack_four(letters.z) << 8 | pack_four(letters.w);
    const uint32_t x = flaws_of_four(letters.x), y = flaws_of_four(letters.y);
    const uint32_t z = flaws_of_four(letters.z), w = flaws_of_four(letters.w);
    uint32_t flawed = 0;
    if ((x | y | z | w) != 0) {
        flawed = nonzero_bytes(x) | nonzero_bytes(y) << 4 | nonzero_bytes(z) << 8 |
                 nonzero_bytes(w) << 12;
    }
    Windows windows;
    windows.bases = (uint64_t)own << 32 | __shfl_down_sync(ALL_LANES, own, 1);
    flawed |= __shfl_down_sync(ALL_LANES, flawed, 1) << GROUP;
    if (flawed != 0) {
        for (int j = 1; j < k; j++) {
            flawed |= flawed >> 1; // a flaw also spoils the k - 1 windows that start before it
        }
    }
    windows.valid = threadIdx.x % WARP < WARP_GROUPS ? ~flawed & ALL_WINDOWS : 0;
    return windows;
}

// The first `bits` bits from window j on: its code, if bits is 2k.
__device__ __forceinline__ uint32_t leading_bits(Windows windows, int j, int bits) {
    return (uint32_t)(windows.bases >> (32 - 2 * j)) >> (32 - bits);
}

// A grid-stride loop over the windows, which loads one step ahead of the counting.
typedef struct {
    size_t warp_group; // the group of this warp's first lane
    uint4 letters;
} Walk;

__device__ __forceinline__ Walk walk_start(const char *bases, size_t n) {
    Walk walk;
    walk.warp_group = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) / WARP * WARP_GROUPS;
    walk.letters = load_group(bases, n, walk.warp_group + threadIdx.x % WARP);
    return walk;
}

__device__ __forceinline__ Windows walk_next(Walk *walk, const char *bases, size_t n, int k) {
    const uint4 letters = walk->letters;
    walk->warp_group += gridDim.x * (blockDim.x / WARP * WARP_GROUPS);
    walk->letters = load_group(bases, n, walk->warp_group + threadIdx.x % WARP);
    return decode(letters, k);
}

// For the few windows that no faster way takes. Bit j of `which` stands for window j.
__device__ void add_to_table(Windows windows, unsigned which, int bits, uint32_t *table) {
    for (; which != 0; which &= which - 1) {
        atomicAdd(&table[leading_bits(windows, __ffs(which) - 1, bits)], 1u);
    }
}

__global__ void __launch_bounds__(COUNT_THREADS)
    count_directly(const char *bases, size_t n, int k, uint32_t *counts) {
    for (Walk walk = walk_start(bases, n); walk.warp_group * GROUP < n;) {
        const Windows windows = walk_next(&walk, bases, n, k);
        add_to_table(windows, windows.valid, 2 * k, counts);
    }
}

// Counting in shared memory -----------------------------------------------------------------------

__device__ void clear_shared(uint32_t *own, unsigned size) {
    for (unsigned bin = threadIdx.x; bin < size; bin += blockDim.x) {
        own[bin] = 0;
    }
    __syncthreads();
}

__device__ void add_unless_zero(uint32_t *counter, uint32_t count) {
    if (count != 0) {
        atomicAdd(counter, count);
    }
}

// Counts windows by their first `bits` bits. One base more covers the next window too, so
// counting those longer words, at every other place, halves the atomics.
__global__ void __launch_bounds__(COUNT_THREADS)
    count_pairs(const char *bases, size_t n, int k, int bits, uint32_t *counts) {
    extern __shared__ uint32_t own[];
    const unsigned size = 1u << bits;
    uint32_t *pairs = own, *singles = own + 4 * size;
    clear_shared(own, 5 * size);
    for (Walk walk = walk_start(bases, n); walk.warp_group * GROUP < n;) {
        const Windows windows = walk_next(&walk, bases, n, k);
        if (windows.valid == ALL_WINDOWS) {
#pragma unroll
            for (int j = 0; j < GROUP; j += 2) {
                atomicAdd(&pairs[leading_bits(windows, j, bits + 2)], 1u);
            }
        } else {
            add_to_table(windows, windows.valid, bits, singles);
        }
    }
    __syncthreads();
    for (unsigned code = threadIdx.x; code < size; code += blockDim.x) {
        uint32_t count = singles[code];
        for (unsigned base = 0; base < 4; base++) {
            count += pairs[code * 4 + base] + pairs[base * size + code];
        }
        add_unless_zero(&counts[code], count);
    }
}

// Word i counts code i in its low 16 bits, and code i + words in its high ones. A counter that
// overflows makes the total too small. The block then counts again, half of the table at a time.
__global__ void __launch_bounds__(COUNT_THREADS)
    count_packed(const char *bases, size_t n, int k, uint32_t *counts) {
    extern __shared__ uint32_t own[];
    __shared__ uint32_t lost;
    const unsigned words = table_size(k) / 2;
    if (threadIdx.x == 0) {
        lost = 0;
    }
    clear_shared(own, words);
    uint32_t balance = 0;
    for (Walk walk = walk_start(bases, n); walk.warp_group * GROUP < n;) {
        const Windows windows = walk_next(&walk, bases, n, k);
        balance += __popc(windows.valid);
#pragma unroll
        for (int j = 0; j < GROUP; j++) {
            const uint32_t code = leading_bits(windows, j, 2 * k);
            // Adding 0 for a spoilt window is cheaper than a branch.
            atomicAdd(&own[code & (words - 1)], (windows.valid >> j & 1)
                                                    << (code < words ? 0 : 16));
        }
    }
    __syncthreads();
    for (unsigned i = threadIdx.x; i < words; i += COUNT_THREADS) {
        balance -= (own[i] & 0xFFFF) + (own[i] >> 16);
    }
    atomicAdd(&lost, balance);
    __syncthreads();
    if (lost == 0) {
        for (unsigned i = threadIdx.x; i < words; i += COUNT_THREADS) {
            add_unless_zero(&counts[i], own[i] & 0xFFFF);
            add_unless_zero(&counts[i + words], own[i] >> 16);
        }
        return;
    }

    for (unsigned first = 0; first <= words; first += words) {
        clear_shared(own, words);
        for (Walk walk = walk_start(bases, n); walk.warp_group * GROUP < n;) {
            const Windows windows = walk_next(&walk, bases, n, k);
#pragma unroll
            for (int j = 0; j < GROUP; j++) {
                const uint32_t bin = leading_bits(windows, j, 2 * k) - first;
                if ((windows.valid >> j & 1) && bin < words) {
                    atomicAdd(&own[bin], 1u);
                }
            }
        }
        __syncthreads();
        for (unsigned i = threadIdx.x; i < words; i += COUNT_THREADS) {
            add_unless_zero(&counts[first + i], own[i]);
        }
    }
}

// Partitioning ------------------------------------------------------------------------------------

typedef struct alignas(128) {
    uint32_t sizes[BUCKETS];
    uint32_t starts[BUCKETS + 1]; // where each bucket begins in the list, and the last one ends
    uint32_t cursors[BUCKETS];    // where its next entry goes
} Buckets;

// An entry of the list is the letters of one window, or of a quad: four in a row. Its bucket is the
// start of the last of them, which all four contain.
__device__ __forceinline__ unsigned bucket_of(uint32_t entry, int k) {
    return entry >> (2 * k - BUCKET_BITS) & (BUCKETS - 1);
}

// Bit j is set if windows j to j + 3 are all valid, and j is a multiple of 4.
__device__ __forceinline__ unsigned whole_quads(unsigned valid) {
    return valid & valid >> 1 & valid >> 2 & valid >> 3 & 0x1111;
}

// Finds the sizes of the buckets of quads. Windows that are in no whole quad are counted at once.
__global__ void __launch_bounds__(COUNT_THREADS)
    size_buckets(const char *bases, size_t n, int k, Buckets *buckets, uint32_t *counts) {
    __shared__ uint32_t sizes[BUCKETS];
    clear_shared(sizes, BUCKETS);
    for (Walk walk = walk_start(bases, n); walk.warp_group * GROUP < n;) {
        const Windows windows = walk_next(&walk, bases, n, k);
        const unsigned whole = whole_quads(windows.valid);
#pragma unroll
        for (int j = 0; j < GROUP; j += QUAD) {
            atomicAdd(&sizes[leading_bits(windows, j + QUAD - 1, BUCKET_BITS)], whole >> j & 1);
        }
        add_to_table(windows, windows.valid & ~(whole * 0xF), 2 * k, counts);
    }
    __syncthreads();
    if (threadIdx.x < BUCKETS) {
        add_unless_zero(&buckets->sizes[threadIdx.x], sizes[threadIdx.x]);
    }
}

// The sum of `value` over the threads before this one, in a block of BUCKETS threads.
__device__ uint32_t sum_before(uint32_t value) {
    __shared__ uint32_t warp_sums[BUCKETS / WARP];
    const unsigned lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
    uint32_t sum = value;
    for (unsigned step = 1; step < WARP; step *= 2) {
        const uint32_t earlier = __shfl_up_sync(ALL_LANES, sum, step);
        sum += lane >= step ? earlier : 0;
    }
    if (lane == WARP - 1) {
        warp_sums[warp] = sum;
    }
    __syncthreads();
    for (unsigned earlier = 0; earlier < warp; earlier++) {
        sum += warp_sums[earlier];
    }
    return sum - value;
}

// Each bucket starts at a multiple of `alignment`.
__global__ void place_buckets(Buckets *buckets, unsigned alignment) {
    const uint32_t room = (buckets->sizes[threadIdx.x] + alignment - 1) / alignment * alignment;
    const uint32_t start = sum_before(room);
    buckets->starts[threadIdx.x] = start;
    buckets->cursors[threadIdx.x] = start;
    if (threadIdx.x == BUCKETS - 1) {
        buckets->starts[BUCKETS] = start + room;
    }
}

// The last bucket that starts at or before this place in the list.
__device__ unsigned bucket_at(const Buckets *buckets, uint32_t place) {
    unsigned bucket = 0;
    for (unsigned step = BUCKETS / 2; step > 0; step /= 2) {
        bucket += buckets->starts[bucket + step] <= place ? step : 0;
    }
    return bucket;
}

typedef struct {
    uint32_t sizes[BUCKETS], starts[BUCKETS]; // of each key
    uint32_t entries[TILE];
} SortedTile;

// Sorts the block's entries by the key `entry >> shift & mask`. Bit j of `valid` says that the
// thread has an entries[j]. The whole block must call it.
__device__ __forceinline__ void sort_tile(const uint32_t entries[GROUP], unsigned valid, int shift,
                                          unsigned mask, SortedTile *tile) {
    clear_shared(tile->sizes, BUCKETS);
    uint32_t ranks[GROUP];
#pragma unroll
    for (int j = 0; j < GROUP; j++) {
        ranks[j] = atomicAdd(&tile->sizes[entries[j] >> shift & mask], valid >> j & 1);
    }
    __syncthreads();
    tile->starts[threadIdx.x] = sum_before(tile->sizes[threadIdx.x]);
    __syncthreads();
#pragma unroll
    for (int j = 0; j < GROUP; j++) {
        if (valid >> j & 1) {
            tile->entries[tile->starts[entries[j] >> shift & mask] + ranks[j]] = entries[j];
        }
    }
    __syncthreads();
}

// A block sorts a tile of entries by bucket in shared memory, so that it can append to each bucket
// with one atomic and neighbouring stores. An entry holds WINDOWS windows: 1 or QUAD.
template <int WINDOWS>
__global__ void __launch_bounds__(BUCKETS, 2)
    partition(const char *bases, size_t n, int k, Buckets *buckets, uint32_t *list) {
    __shared__ SortedTile tile;
    __shared__ uint32_t moves[BUCKETS];
    uint4 letters[WINDOWS];
#pragma unroll
    for (int load = 0; load < WINDOWS; load++) {
        const size_t first = ((size_t)blockIdx.x * WINDOWS + load) * TILE_GROUPS;
        letters[load] =
            load_group(bases, n, first + threadIdx.x / WARP * WARP_GROUPS + threadIdx.x % WARP);
    }
    uint32_t entries[GROUP];
    unsigned valid = 0;
#pragma unroll
    for (int load = 0; load < WINDOWS; load++) {
        const Windows windows = decode(letters[load], k);
        valid |= (WINDOWS == QUAD ? whole_quads(windows.valid) : windows.valid) << load;
#pragma unroll
        for (int j = 0; j < GROUP; j += WINDOWS) {
            entries[j + load] = leading_bits(windows, j, 2 * (k + WINDOWS - 1));
        }
    }
    sort_tile(entries, valid, 2 * k - BUCKET_BITS, BUCKETS - 1, &tile);

    moves[threadIdx.x] = atomicAdd(&buckets->cursors[threadIdx.x], tile.sizes[threadIdx.x]) -
                         tile.starts[threadIdx.x];
    __syncthreads();
    const uint32_t total = tile.starts[BUCKETS - 1] + tile.sizes[BUCKETS - 1];
#pragma unroll 4
    for (uint32_t i = threadIdx.x; i < total; i += BUCKETS) {
        const uint32_t entry = tile.entries[i];
        list[moves[bucket_of(entry, k)] + i] = entry;
    }
}

// Counts window blockIdx.y of each quad. Its bin is its code with the bucket's bits cut out.
// Blocks take equal shares of the list, not of the buckets, which a real genome fills unevenly.
__global__ void __launch_bounds__(COUNT_THREADS)
    count_buckets(const Buckets *buckets, const uint32_t *list, int k, uint32_t *counts) {
    extern __shared__ uint32_t own[];
    const unsigned size = table_size(k) / BUCKETS, later_bits = 2 * (QUAD - 1 - blockIdx.y);
    const unsigned bits_below = 2 * k - BUCKET_BITS - later_bits, below = (1u << bits_below) - 1;
    const uint64_t total = buckets->starts[BUCKETS];
    uint32_t begin = total * blockIdx.x / gridDim.x;
    const uint32_t share_end = total * (blockIdx.x + 1) / gridDim.x;
    clear_shared(own, size);

    for (unsigned bucket = bucket_at(buckets, begin); begin < share_end; bucket++) {
        const uint32_t end = min(buckets->starts[bucket + 1], share_end);
        if (end == begin) {
            continue;
        }
        for (uint32_t i = begin + threadIdx.x; i < end; i += GROUP * COUNT_THREADS) {
            uint32_t entries[GROUP]; // all the loads go out before the first is needed
#pragma unroll
            for (int j = 0; j < GROUP; j++) {
                entries[j] = i + j * COUNT_THREADS < end ? (list + i)[j * COUNT_THREADS] : 0;
            }
#pragma unroll
            for (int j = 0; j < GROUP; j++) {
                const uint32_t code = entries[j] >> later_bits;
                const uint32_t bin = ((code & below) | (code >> BUCKET_BITS & ~below)) & (size - 1);
                if (i + j * COUNT_THREADS < end) {
                    atomicAdd(&own[bin], 1u);
                }
            }
        }
        __syncthreads();
        for (unsigned bin = threadIdx.x; bin < size; bin += COUNT_THREADS) {
            const uint32_t code =
                (bin & ~below) << BUCKET_BITS | bucket << bits_below | (bin & below);
            add_unless_zero(&counts[code], own[bin]);
            own[bin] = 0;
        }
        __syncthreads();
        begin = end;
    }
}

// A bucket of a huge table is cut into pieces
// ------------------------------------------------------

// What sort_pieces leaves where a tile of the list was: each window's bin within its piece.
typedef struct {
    uint16_t bins[TILE];
    uint16_t starts[BUCKETS]; // of each piece among them; a bucket has fewer pieces than this
} PiecedTile;

// As bucket_at, for tile blockIdx.x and in one step. The whole block of BUCKETS threads must call
// it.
__device__ unsigned bucket_of_tile(const Buckets *buckets) {
    return __syncthreads_count(buckets->starts[threadIdx.x] <= blockIdx.x * TILE) - 1;
}

__global__ void __launch_bounds__(BUCKETS, 2)
    sort_pieces(const Buckets *buckets, unsigned pieces, uint32_t *list) {
    __shared__ SortedTile tile;
    const uint32_t begin = blockIdx.x * TILE;
    const uint32_t end = buckets->cursors[bucket_of_tile(buckets)];
    if (begin >= end) {
        return;
    }
    uint32_t entries[GROUP];
    unsigned valid = 0;
#pragma unroll
    for (int j = 0; j < GROUP; j++) {
        const uint32_t i = begin + j * BUCKETS + threadIdx.x;
        entries[j] = i < end ? list[i] : 0;
        valid |= (unsigned)(i < end) << j;
    }
    sort_tile(entries, valid, PIECE_BITS, pieces - 1, &tile);

    PiecedTile *pieced = (PiecedTile *)&list[begin];
    pieced->starts[threadIdx.x] = tile.starts[threadIdx.x];
    for (uint32_t i = threadIdx.x; i < min(end - begin, TILE); i += BUCKETS) {
        pieced->bins[i] = tile.entries[i] % PIECE;
    }
}

// A block makes piece blockIdx.x of bucket blockIdx.y. No other block touches those counters, so
// it needs no atomics on the table, and unless it is adding, it need not even read them.
__global__ void __launch_bounds__(PIECE_THREADS)
    count_pieces(const Buckets *buckets, const uint32_t *list, bool add, uint32_t *counts) {
    __shared__ uint4 fours[PIECE / 4];
    for (unsigned i = threadIdx.x; i < PIECE / 4; i += PIECE_THREADS) {
        fours[i] = make_uint4(0, 0, 0, 0);
    }
    __syncthreads();
    // A team of threads takes a tile, in which each finds about 8 windows of this piece.
    enum { LOADS = 12 }; // so that one round nearly always does
    const unsigned team = min(TILE / 8 / gridDim.x, (unsigned)PIECE_THREADS);
    const uint32_t end = buckets->starts[blockIdx.y + 1];
    for (uint32_t begin = buckets->starts[blockIdx.y] + threadIdx.x / team * TILE; begin < end;
         begin += PIECE_THREADS / team * TILE) {
        const PiecedTile *pieced = (const PiecedTile *)&list[begin];
        const unsigned first = pieced->starts[blockIdx.x], last = pieced->starts[blockIdx.x + 1];
        if (last - first > CROWD) {
            continue;
        }
        for (unsigned i = first + threadIdx.x % team; i < last; i += LOADS * team) {
            unsigned bins[LOADS];
#pragma unroll
            for (int j = 0; j < LOADS; j++) {
                bins[j] = i + j * team < last ? pieced->bins[i + j * team] : (unsigned)PIECE;
            }
#pragma unroll
            for (int j = 0; j < LOADS; j++) {
                if (bins[j] < PIECE) {
                    atomicAdd((uint32_t *)fours + bins[j], 1u);
                }
            }
        }
    }
    __syncthreads();
    uint4 *table = (uint4 *)(counts + ((size_t)blockIdx.y * gridDim.x + blockIdx.x) * PIECE);
    for (unsigned i = threadIdx.x; i < PIECE / 4; i += PIECE_THREADS) {
        const uint4 own = fours[i], old = add ? table[i] : make_uint4(0, 0, 0, 0);
        table[i] = make_uint4(old.x + own.x, old.y + own.y, old.z + own.z, old.w + own.w);
    }
}

// Adds what count_pieces has left out, with a block for each crowd.
__global__ void __launch_bounds__(BUCKETS)
    count_crowds(const Buckets *buckets, const uint32_t *list, unsigned pieces, uint32_t *counts) {
    __shared__ uint32_t own[PIECE];
    const PiecedTile *pieced = (const PiecedTile *)&list[blockIdx.x * TILE];
    if (blockIdx.x * TILE >= buckets->starts[BUCKETS]) {
        return;
    }
    // A crowd fills over half of the tile, so only the piece that holds the middle can be one.
    const unsigned piece =
        __syncthreads_count(threadIdx.x < pieces && pieced->starts[threadIdx.x] <= CROWD) - 1;
    const unsigned first = pieced->starts[piece], last = pieced->starts[piece + 1];
    if (last - first <= CROWD) {
        return;
    }
    uint32_t *table = counts + ((size_t)bucket_of_tile(buckets) * pieces + piece) * PIECE;
    clear_shared(own, PIECE);
    for (unsigned i = first + threadIdx.x; i < last; i += BUCKETS) {
        atomicAdd(&own[pieced->bins[i]], 1u);
    }
    __syncthreads();
    for (unsigned bin = threadIdx.x; bin < PIECE; bin += BUCKETS) {
        add_unless_zero(&table[bin], own[bin]);
    }
}

// The host's side ---------------------------------------------------------------------------------

static size_t device_attribute(cudaDeviceAttr attribute) {
    int device, value;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&value, attribute, device));
    return value;
}

static bool fits_in_shared(size_t counters) {
    return counters * sizeof(uint32_t) < device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
}

// Grants a counting kernel its shared memory, and gives the grid that just fills the device, or a
// smaller one if there is too little work for that.
template <typename Kernel>
static dim3 counting_grid(Kernel kernel, size_t shared_bytes, unsigned slices, size_t work) {
    int resident;
    CUDA_CHECK(
        cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, COUNT_THREADS,
                                                             shared_bytes));
    const size_t fitting = resident * device_attribute(cudaDevAttrMultiProcessorCount) / slices;
    const size_t useful = work / (GROUP * COUNT_THREADS) + 1;
    return dim3(fitting == 0 ? 1 : fitting < useful ? fitting : useful, slices);
}

// Kept between calls, since cudaMalloc and cudaFree would take longer than the counting.
static void *scratch_memory(size_t bytes) {
    static void *memory;
    static size_t capacity;
    if (bytes > capacity) {
        CUDA_CHECK(cudaFree(memory));
        CUDA_CHECK(cudaMalloc(&memory, bytes));
        capacity = bytes;
    }
    return memory;
}

static void launch_count_pairs(const char *bases, size_t n, int k, int bits, uint32_t *counts) {
    const size_t shared_bytes = 5 * (sizeof *counts << bits);
    const dim3 grid = counting_grid(count_pairs, shared_bytes, 1, n);
    count_pairs<<<grid, COUNT_THREADS, shared_bytes>>>(bases, n, k, bits, counts);
}

// Empty ones. The list follows them in scratch memory.
static Buckets *new_buckets(size_t entries) {
    Buckets *buckets = (Buckets *)scratch_memory(sizeof(Buckets) + entries * sizeof(uint32_t));
    CUDA_CHECK(cudaMemsetAsync(buckets, 0, BUCKETS * sizeof(uint32_t)));
    return buckets;
}

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / b;
}

static void count_by_quads(const char *bases, size_t n, int k, uint32_t *counts) {
    Buckets *buckets = new_buckets(n / QUAD);
    uint32_t *list = (uint32_t *)(buckets + 1);
    size_buckets<<<counting_grid(size_buckets, 0, 1, n), COUNT_THREADS>>>(bases, n, k, buckets,
                                                                          counts);
    place_buckets<<<1, BUCKETS>>>(buckets, 1);
    partition<QUAD>
        <<<divide_up(n, QUAD * TILE_GROUPS * GROUP), BUCKETS>>>(bases, n, k, buckets, list);
    const size_t shared_bytes = table_size(k) / BUCKETS * sizeof *counts;
    const dim3 grid = counting_grid(count_buckets, shared_bytes, QUAD, n + table_size(k));
    count_buckets<<<grid, COUNT_THREADS, shared_bytes>>>(buckets, list, k, counts);
}

static void count_by_pieces(const char *bases, size_t n, int k, bool add, uint32_t *counts) {
    const size_t tiles = n / TILE + BUCKETS; // each bucket may end in a tile that is not full
    const unsigned pieces = table_size(k) / BUCKETS / PIECE;
    Buckets *buckets = new_buckets(tiles * TILE);
    uint32_t *list = (uint32_t *)(buckets + 1);
    launch_count_pairs(bases, n, k, BUCKET_BITS, (uint32_t *)buckets);
    place_buckets<<<1, BUCKETS>>>(buckets, TILE);
    partition<1><<<divide_up(n, TILE_GROUPS * GROUP), BUCKETS>>>(bases, n, k, buckets, list);
    sort_pieces<<<tiles, BUCKETS>>>(buckets, pieces, list);
    count_pieces<<<dim3(pieces, BUCKETS), PIECE_THREADS>>>(buckets, list, add, counts);
    count_crowds<<<tiles, BUCKETS>>>(buckets, list, pieces, counts);
}

static void count_batch(const char *bases, size_t n, int k, bool add, uint32_t *counts) {
    const size_t size = table_size(k);
    const bool is_sparse = n < size / SPARSE;
    // Quads go over the table four times, which is too often if it is larger than the input.
    const bool is_huge = !fits_in_shared(size / BUCKETS) || (size > n && size > BUCKETS * PIECE);
    if (is_huge && !is_sparse) {
        count_by_pieces(bases, n, k, add, counts);
        return;
    }
    if (!add) {
        CUDA_CHECK(cudaMemsetAsync(counts, 0, size * sizeof *counts));
    }
    if (n < (size_t)k) {
        return;
    }
    if (is_sparse) {
        count_directly<<<counting_grid(count_directly, 0, 1, n), COUNT_THREADS>>>(bases, n, k,
                                                                                  counts);
    } else if (fits_in_shared(5 * size)) {
        launch_count_pairs(bases, n, k, 2 * k, counts);
    } else if (fits_in_shared(size / 2)) {
        const size_t shared_bytes = size / 2 * sizeof *counts;
        const dim3 grid = counting_grid(count_packed, shared_bytes, 1, n);
        count_packed<<<grid, COUNT_THREADS, shared_bytes>>>(bases, n, k, counts);
    } else {
        count_by_quads(bases, n, k, counts);
    }
}

extern "C" void kmer_tuned(const char *bases, size_t n, int k, bool add, uint32_t *counts) {
    const size_t most_letters = (size_t)MAX_BATCH + k - 1;
    for (; n > most_letters; bases += MAX_BATCH, n -= MAX_BATCH, add = true) {
        count_batch(bases, most_letters, k, add, counts);
    }
    count_batch(bases, n, k, add, counts);
    CUDA_CHECK(cudaGetLastError());
}

/* STARTER
extern "C" void kmer_tuned(const char *bases, size_t n, int k, bool add, uint32_t *counts) {
    // TODO: Start from your kmer_shared, and make a thread load and decode 16 letters at once.

    // TODO: Cut a table that is a little too large for shared memory into slices.

    // TODO: For a table that is far too large, partition the k-mers by their first bits.
}
*/
