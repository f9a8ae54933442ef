// Step 5 of kmer_tuned: a bucket that is too large for shared memory is counted with atomics, in a
// stretch of the table that stays in L2. This sets the speed that full marks need.
#include "cuda_check.h"
#include "kmers.h"

enum {
    WARP = 32,
    GROUP = 16,             // letters in a thread's 16-byte load, and windows that start in them
    ALL_WINDOWS = 0xFFFF,   // a bit for each of those windows
    WARP_GROUPS = WARP - 1, // the last lane only supplies the letters that the others run into
    COUNT_THREADS = 1024,   // a big table leaves room for one block, which must hide latency alone
    MAX_SLICES = 4,         // past this, reading the input once a slice costs more than it saves
    BUCKET_BITS = 9,
    BUCKETS = 1 << BUCKET_BITS, // also the threads of a block that partitions: one a bucket
    TILE_GROUPS = BUCKETS / WARP * WARP_GROUPS,
    MAX_BATCH = 1 << 28, // windows partitioned at once: at most 1 GiB of scratch memory
    L2_SHARE = 3,        // a stretch of table must leave room in L2 for the next, and for the list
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

// Counting in shared memory -----------------------------------------------------------------------

__device__ void clear_shared(uint32_t *own, unsigned size) {
    for (unsigned bin = threadIdx.x; bin < size; bin += blockDim.x) {
        own[bin] = 0;
    }
    __syncthreads();
}

// Adds the block's counters to the table, and leaves them clear.
__device__ void merge_shared(uint32_t *own, unsigned size, uint32_t *counts) {
    __syncthreads();
    for (unsigned bin = threadIdx.x; bin < size; bin += blockDim.x) {
        const uint32_t count = own[bin];
        if (count != 0) {
            atomicAdd(&counts[bin], count);
            own[bin] = 0;
        }
    }
    __syncthreads();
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
            for (unsigned left = windows.valid; left != 0; left &= left - 1) {
                atomicAdd(&singles[leading_bits(windows, __ffs(left) - 1, bits)], 1u);
            }
        }
    }
    __syncthreads();
    for (unsigned code = threadIdx.x; code < size; code += blockDim.x) {
        uint32_t count = singles[code];
        for (unsigned base = 0; base < 4; base++) {
            count += pairs[code * 4 + base] + pairs[base * size + code];
        }
        if (count != 0) {
            atomicAdd(&counts[code], count);
        }
    }
}

// A block keeps slice blockIdx.y of the table.
__global__ void __launch_bounds__(COUNT_THREADS)
    count_slices(const char *bases, size_t n, int k, uint32_t *counts) {
    extern __shared__ uint32_t own[];
    const unsigned size = table_size(k) / gridDim.y, first = blockIdx.y * size;
    clear_shared(own, size);
    for (Walk walk = walk_start(bases, n); walk.warp_group * GROUP < n;) {
        const Windows windows = walk_next(&walk, bases, n, k);
#pragma unroll
        for (int j = 0; j < GROUP; j++) {
            const uint32_t bin = leading_bits(windows, j, 2 * k) - first;
            if ((windows.valid >> j & 1) && bin < size) {
                atomicAdd(&own[bin], 1u);
            }
        }
    }
    merge_shared(own, size, counts + first);
}

// Partitioning ------------------------------------------------------------------------------------

typedef struct {
    uint32_t sizes[BUCKETS];
    uint32_t starts[BUCKETS + 1]; // where each bucket begins in the list, and the last one ends
    uint32_t cursors[BUCKETS];    // where its next entry goes
} Buckets;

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

__global__ void place_buckets(Buckets *buckets) {
    const uint32_t size = buckets->sizes[threadIdx.x], start = sum_before(size);
    buckets->starts[threadIdx.x] = start;
    buckets->cursors[threadIdx.x] = start;
    if (threadIdx.x == BUCKETS - 1) {
        buckets->starts[BUCKETS] = start + size;
    }
}

// A block sorts its tile of windows by bucket in shared memory, so that it can append to each
// bucket with one atomic and neighbouring stores. An Entry keeps as many low bits as it can hold.
template <typename Entry>
__global__ void __launch_bounds__(BUCKETS, 2)
    partition(const char *bases, size_t n, int k, Buckets *buckets, Entry *list) {
    __shared__ uint32_t sizes[BUCKETS], starts[BUCKETS], moves[BUCKETS];
    __shared__ uint32_t sorted[TILE_GROUPS * GROUP];
    const Windows windows = decode(walk_start(bases, n).letters, k);
    clear_shared(sizes, BUCKETS);

    uint32_t ranks[GROUP];
#pragma unroll
    for (int j = 0; j < GROUP; j++) {
        if (windows.valid >> j & 1) {
            ranks[j] = atomicAdd(&sizes[leading_bits(windows, j, BUCKET_BITS)], 1u);
        }
    }
    __syncthreads();

    const uint32_t size = sizes[threadIdx.x];
    const uint32_t place = atomicAdd(&buckets->cursors[threadIdx.x], size);
    const uint32_t start = sum_before(size);
    starts[threadIdx.x] = start;
    __syncthreads();

#pragma unroll
    for (int j = 0; j < GROUP; j++) {
        if (windows.valid >> j & 1) {
            const uint32_t bucket = leading_bits(windows, j, BUCKET_BITS);
            sorted[starts[bucket] + ranks[j]] = leading_bits(windows, j, 2 * k);
        }
    }
    moves[threadIdx.x] = place - start;
    __syncthreads();

    const uint32_t total = starts[BUCKETS - 1] + sizes[BUCKETS - 1];
#pragma unroll 4
    for (uint32_t i = threadIdx.x; i < total; i += BUCKETS) {
        const uint32_t code = sorted[i];
        list[moves[code >> (2 * k - BUCKET_BITS)] + i] = (Entry)code;
    }
}

// Blocks take equal shares of the list, not of the buckets, which a real genome fills unevenly.
template <typename Entry>
__global__ void __launch_bounds__(COUNT_THREADS)
    count_buckets(const Buckets *buckets, const Entry *list, unsigned span, uint32_t *counts) {
    extern __shared__ uint32_t own[];
    const unsigned size = span / gridDim.y, first = blockIdx.y * size;
    const uint64_t total = buckets->starts[BUCKETS];
    uint32_t begin = total * blockIdx.x / gridDim.x;
    const uint32_t share_end = total * (blockIdx.x + 1) / gridDim.x;
    clear_shared(own, size);

    unsigned bucket = 0;
    for (unsigned step = BUCKETS / 2; step > 0; step /= 2) {
        bucket += buckets->starts[bucket + step] <= begin ? step : 0;
    }
    for (; begin < share_end; bucket++) {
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
                const uint32_t bin = (entries[j] & (span - 1)) - first;
                if (i + j * COUNT_THREADS < end && bin < size) {
                    atomicAdd(&own[bin], 1u);
                }
            }
        }
        merge_shared(own, size, counts + (size_t)bucket * span + first);
        begin = end;
    }
}

// Counts the buckets from `first` to before `last`, whose stretch of the table is in L2. Clearing
// the next stretch last puts that one in L2 without ever reading it from memory.
__global__ void __launch_bounds__(COUNT_THREADS)
    count_stretch(const Buckets *buckets, const uint32_t *list, unsigned first, unsigned last,
                  uint32_t *counts, uint4 *next_stretch, size_t to_clear) {
    const uint32_t thread = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
    const uint32_t lane = threadIdx.x % WARP, end = buckets->starts[last];
    for (uint32_t i = buckets->starts[first] + thread; i - lane < end; i += threads) {
        // __ldcs marks the list as read once, so that L2 drops it before any of the table.
        const uint32_t code = i < end ? __ldcs(&list[i]) : UINT32_MAX;
        // A run of one base fills whole warps with one code: the first lane adds for them all.
        const bool like_first = code == __shfl_sync(ALL_LANES, code, 0);
        const unsigned copies = __popc(__ballot_sync(ALL_LANES, like_first));
        if (lane == 0 || (i < end && !like_first)) {
            atomicAdd(&counts[code], lane == 0 ? copies : 1u);
        }
    }
    for (size_t i = thread; i < to_clear; i += threads) {
        next_stretch[i] = make_uint4(0, 0, 0, 0);
    }
}

// The host's side ---------------------------------------------------------------------------------

static size_t device_attribute(cudaDeviceAttr attribute) {
    int device, value;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&value, attribute, device));
    return value;
}

// Into how many equal slices so many counters must be cut for one to fit in shared memory.
static unsigned slices_for(size_t counters) {
    const size_t room = device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
    unsigned slices = 1;
    while (counters / slices * sizeof(uint32_t) > room) {
        slices *= 2;
    }
    return slices;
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

static void launch_count_slices(const char *bases, size_t n, int k, uint32_t *counts) {
    const unsigned slices = slices_for(table_size(k));
    const size_t shared_bytes = table_size(k) / slices * sizeof *counts;
    const dim3 grid = counting_grid(count_slices, shared_bytes, slices, n);
    count_slices<<<grid, COUNT_THREADS, shared_bytes>>>(bases, n, k, counts);
}

// The list of entries follows the Buckets in scratch memory.
template <typename Entry> static Buckets *make_buckets(const char *bases, size_t n, int k) {
    Buckets *buckets = (Buckets *)scratch_memory(sizeof(Buckets) + n * sizeof(Entry));
    CUDA_CHECK(cudaMemsetAsync(buckets, 0, BUCKETS * sizeof(uint32_t)));
    launch_count_pairs(bases, n, k, BUCKET_BITS, (uint32_t *)buckets);
    place_buckets<<<1, BUCKETS>>>(buckets);
    const size_t tiles = (n + TILE_GROUPS * GROUP - 1) / (TILE_GROUPS * GROUP);
    partition<Entry><<<tiles, BUCKETS>>>(bases, n, k, buckets, (Entry *)(buckets + 1));
    return buckets;
}

template <typename Entry>
static void count_through_shared(const char *bases, size_t n, int k, uint32_t *counts) {
    const Buckets *buckets = make_buckets<Entry>(bases, n, k);
    const unsigned span = table_size(k) / BUCKETS, slices = slices_for(span);
    const size_t shared_bytes = span / slices * sizeof *counts;
    const dim3 grid = counting_grid(count_buckets<Entry>, shared_bytes, slices, n + table_size(k));
    count_buckets<Entry><<<grid, COUNT_THREADS, shared_bytes>>>(
        buckets, (const Entry *)(buckets + 1), span, counts);
}

static void count_through_l2(const char *bases, size_t n, int k, bool add, uint32_t *counts) {
    const Buckets *buckets = make_buckets<uint32_t>(bases, n, k);
    const size_t span = table_size(k) / BUCKETS;
    const size_t room = device_attribute(cudaDevAttrL2CacheSize) / L2_SHARE;
    unsigned step = 1; // buckets in a stretch
    while (step < BUCKETS && 2 * step * span * sizeof *counts <= room) {
        step *= 2;
    }
    const size_t stretch_bytes = step * span * sizeof *counts;
    if (!add) {
        CUDA_CHECK(cudaMemsetAsync(counts, 0, stretch_bytes));
    }
    const dim3 grid = counting_grid(count_stretch, 0, 1, n + table_size(k));
    for (unsigned first = 0; first < BUCKETS; first += step) {
        const unsigned last = first + step;
        const size_t to_clear = add || last == BUCKETS ? 0 : stretch_bytes / sizeof(uint4);
        count_stretch<<<grid, COUNT_THREADS>>>(buckets, (const uint32_t *)(buckets + 1), first,
                                               last, counts, (uint4 *)(counts + last * span),
                                               to_clear);
    }
}

static void count_batch(const char *bases, size_t n, int k, bool add, uint32_t *counts) {
    const size_t size = table_size(k), span = size / BUCKETS;
    if (n >= (size_t)k && slices_for(span) > MAX_SLICES) {
        count_through_l2(bases, n, k, add, counts);
        return;
    }
    if (!add) {
        CUDA_CHECK(cudaMemsetAsync(counts, 0, size * sizeof *counts));
    }
    if (n < (size_t)k) {
        return;
    }
    if (slices_for(5 * size) == 1) {
        launch_count_pairs(bases, n, k, 2 * k, counts);
    } else if (slices_for(size) <= MAX_SLICES) {
        launch_count_slices(bases, n, k, counts);
    } else if (span <= UINT16_MAX + 1) {
        count_through_shared<uint16_t>(bases, n, k, counts);
    } else {
        count_through_shared<uint32_t>(bases, n, k, counts);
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
