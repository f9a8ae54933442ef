// Step 2 of kmer_tuned: where there is room, one atomic counts two windows.
#include "cuda_check.h"
#include "kmers.h"

enum {
    WARP = 32,
    GROUP = 16,             // letters in a thread's 16-byte load, and windows that start in them
    ALL_WINDOWS = 0xFFFF,   // a bit for each of those windows
    WARP_GROUPS = WARP - 1, // the last lane only supplies the letters that the others run into
    COUNT_THREADS = 1024,   // a big table leaves room for one block, which must hide latency alone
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

// For a table that no faster way takes.
__global__ void __launch_bounds__(COUNT_THREADS)
    count_directly(const char *bases, size_t n, int k, uint32_t *counts) {
    for (Walk walk = walk_start(bases, n); walk.warp_group * GROUP < n;) {
        const Windows windows = walk_next(&walk, bases, n, k);
        for (unsigned left = windows.valid; left != 0; left &= left - 1) {
            atomicAdd(&counts[leading_bits(windows, __ffs(left) - 1, 2 * k)], 1u);
        }
    }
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

// One base more covers the next window too, so counting those longer words, at every other place,
// halves the atomics.
__global__ void __launch_bounds__(COUNT_THREADS)
    count_pairs(const char *bases, size_t n, int k, uint32_t *counts) {
    extern __shared__ uint32_t own[];
    const int bits = 2 * k;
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

__global__ void __launch_bounds__(COUNT_THREADS)
    count_singles(const char *bases, size_t n, int k, uint32_t *counts) {
    extern __shared__ uint32_t own[];
    clear_shared(own, table_size(k));
    for (Walk walk = walk_start(bases, n); walk.warp_group * GROUP < n;) {
        const Windows windows = walk_next(&walk, bases, n, k);
#pragma unroll
        for (int j = 0; j < GROUP; j++) {
            if (windows.valid >> j & 1) {
                atomicAdd(&own[leading_bits(windows, j, 2 * k)], 1u);
            }
        }
    }
    merge_shared(own, table_size(k), counts);
}

// The host's side ---------------------------------------------------------------------------------

static size_t device_attribute(cudaDeviceAttr attribute) {
    int device, value;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&value, attribute, device));
    return value;
}

// Launches the grid that just fills the device, or a smaller one if there is too little work for
// that.
template <typename Kernel>
static void launch(Kernel kernel, size_t shared_bytes, const char *bases, size_t n, int k,
                   uint32_t *counts) {
    int resident;
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, COUNT_THREADS,
                                                             shared_bytes));
    const size_t fitting = resident * device_attribute(cudaDevAttrMultiProcessorCount);
    const size_t useful = n / (GROUP * COUNT_THREADS) + 1;
    const size_t blocks = fitting < useful ? fitting : useful;
    kernel<<<blocks, COUNT_THREADS, shared_bytes>>>(bases, n, k, counts);
}

extern "C" void kmer_tuned(const char *bases, size_t n, int k, bool add, uint32_t *counts) {
    const size_t bytes = table_size(k) * sizeof *counts;
    if (!add) {
        CUDA_CHECK(cudaMemsetAsync(counts, 0, bytes));
    }
    if (n < (size_t)k) {
        return;
    }
    const size_t room = device_attribute(cudaDevAttrMaxSharedMemoryPerBlock);
    if (5 * bytes <= room) {
        launch(count_pairs, 5 * bytes, bases, n, k, counts);
    } else if (bytes <= room) {
        launch(count_singles, bytes, bases, n, k, counts);
    } else {
        launch(count_directly, 0, bases, n, k, counts);
    }
    CUDA_CHECK(cudaGetLastError());
}
