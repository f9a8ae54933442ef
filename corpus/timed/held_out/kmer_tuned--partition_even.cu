// Packed letters, slices, and a partition whose list is shared out evenly.
#include "cuda_check.h"
#include "kmers.h"

static int count_sms(void) {
    int device, count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
    return count;
}

enum { THREADS = 1024, SLICE = 32768, MAX_BUCKETS = 2048 };

// The codes of the 16 letters from `at` on. Bit j of *bad is set if letter j is not a base.
__device__ uint32_t pack_letters(const char *bases, size_t n, size_t at, uint32_t *bad) {
    uint32_t packed = 0;
    *bad = 0;
    if (at + 16 <= n) {
        const uint4 loaded = *(const uint4 *)(bases + at);
        const uint32_t words[4] = {loaded.x, loaded.y, loaded.z, loaded.w};
        uint32_t wrong = 0;
#pragma unroll
        for (int j = 0; j < 4; j++) {
            const uint32_t word = words[j], codes = ((word >> 1) ^ (word >> 2)) & 0x03030303u;
            const uint32_t is_t = (word >> 2) & ~(word >> 1) & 0x01010101u;
            wrong |= (word & 0xD9D9D9D9u) ^ (0x41414141u + is_t * 0x0Fu);
            packed = packed << 8 | (codes * 0x40100401u) >> 24;
        }
        if (wrong == 0) {
            return packed;
        }
    }
    for (int j = 0; j < 16; j++) {
        const int base = at + j < n ? base_code(bases[at + j]) : (int)NOT_A_BASE;
        packed = packed << 2 | (base & 3);
        *bad |= (uint32_t)(base == NOT_A_BASE) << j;
    }
    return packed;
}

// Calls visit with the code of each valid window among the 16 from `at` on.
template <typename Visit>
__device__ void each_window(const char *bases, size_t n, size_t at, int k, Visit visit) {
    uint32_t own_bad, next_bad;
    const uint32_t own = pack_letters(bases, n, at, &own_bad);
    const uint32_t next = pack_letters(bases, n, at + 16, &next_bad);
    const uint64_t both = (uint64_t)own << 32 | next;
    const uint32_t bad = own_bad | next_bad << 16, letters = (1u << k) - 1;
#pragma unroll
    for (int j = 0; j < 16; j++) {
        if ((bad & letters << j) == 0) {
            visit((uint32_t)(both << 2 * j >> 32) >> (32 - 2 * k));
        }
    }
}

// Counts code >> shift. blockIdx.y chooses the slice of `bins` counters.
__global__ void __launch_bounds__(THREADS)
    count_slices(const char *bases, size_t n, int k, int shift, unsigned bins, uint32_t *counts) {
    extern __shared__ uint32_t table[];
    for (unsigned bin = threadIdx.x; bin < bins; bin += THREADS) {
        table[bin] = 0;
    }
    __syncthreads();
    const uint32_t first = blockIdx.y * bins;
    const size_t stride = (size_t)gridDim.x * THREADS * 16;
    for (size_t at = ((size_t)blockIdx.x * THREADS + threadIdx.x) * 16; at < n; at += stride) {
        each_window(bases, n, at, k, [&](uint32_t code) {
            const uint32_t bin = (code >> shift) - first;
            if (bin < bins) {
                atomicAdd(&table[bin], 1u);
            }
        });
    }
    __syncthreads();
    for (unsigned bin = threadIdx.x; bin < bins; bin += THREADS) {
        if (table[bin] != 0) {
            atomicAdd(&counts[first + bin], table[bin]);
        }
    }
}

static void launch_slices(const char *bases, size_t n, int k, int shift, uint32_t *counts) {
    const unsigned all = (unsigned)(table_size(k) >> shift);
    const unsigned bins = all < SLICE ? all : (unsigned)SLICE;
    const size_t needed = (n + THREADS * 16 - 1) / (THREADS * 16), most = (size_t)count_sms() * 2;
    const dim3 grid((unsigned)(needed < most ? needed : most), all / bins);
    CUDA_CHECK(cudaFuncSetAttribute(count_slices, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    SLICE * 4));
    count_slices<<<grid, THREADS, bins * sizeof(uint32_t)>>>(bases, n, k, shift, bins, counts);
}

// Counts the codes from first to first + span - 1 with atomics on device memory.
__global__ void count_range(const char *bases, size_t n, int k, uint32_t first, uint32_t span,
                            uint32_t *counts) {
    const size_t at = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) * 16;
    if (at < n) {
        each_window(bases, n, at, k, [&](uint32_t code) {
            if (code - first < span) {
                atomicAdd(&counts[code], 1u);
            }
        });
    }
}

static void launch_ranges(const char *bases, size_t n, int k, uint32_t span, uint32_t *counts) {
    const unsigned blocks = (unsigned)((n + 256 * 16 - 1) / (256 * 16));
    for (size_t first = 0; first < table_size(k); first += span) {
        count_range<<<blocks, 256>>>(bases, n, k, (uint32_t)first, span, counts);
    }
}

// A bucket holds the codes of one slice. One block finds where each bucket starts in the list.
__global__ void find_starts(const uint32_t *sizes, unsigned buckets, uint32_t *starts,
                            uint32_t *cursors) {
    __shared__ uint32_t staged[MAX_BUCKETS];
    for (unsigned b = threadIdx.x; b < buckets; b += blockDim.x) {
        staged[b] = sizes[b];
    }
    __syncthreads();
    for (unsigned b = threadIdx.x; b <= buckets; b += blockDim.x) {
        uint32_t start = 0;
        for (unsigned before = 0; before < b; before++) {
            start += staged[before];
        }
        starts[b] = start;
        cursors[b] = start;
    }
}

// A block groups its windows by bucket in shared memory, and appends the groups to the list.
__global__ void __launch_bounds__(THREADS)
    scatter(const char *bases, size_t n, int k, unsigned buckets, uint32_t *cursors,
            uint16_t *list) {
    extern __shared__ uint32_t table[];
    __shared__ uint32_t next[MAX_BUCKETS], offset[MAX_BUCKETS], total;
    for (unsigned b = threadIdx.x; b < buckets; b += THREADS) {
        next[b] = 0;
    }
    if (threadIdx.x == 0) {
        total = 0;
    }
    __syncthreads();
    const size_t at = ((size_t)blockIdx.x * THREADS + threadIdx.x) * 16;
    each_window(bases, n, at, k, [&](uint32_t code) { atomicAdd(&next[code / SLICE], 1u); });
    __syncthreads();
    for (unsigned b = threadIdx.x; b < buckets; b += THREADS) {
        const uint32_t size = next[b];
        if (size != 0) {
            next[b] = atomicAdd(&total, size);
            offset[b] = atomicAdd(&cursors[b], size) - next[b];
        }
    }
    __syncthreads();
    each_window(bases, n, at, k,
                [&](uint32_t code) { table[atomicAdd(&next[code / SLICE], 1u)] = code; });
    __syncthreads();
    for (uint32_t i = threadIdx.x; i < total; i += THREADS) {
        const uint32_t code = table[i], place = offset[code / SLICE] + i;
        list[place] = (uint16_t)(code % SLICE);
    }
}

// A block counts an equal part of the list, one bucket at a time.
__global__ void __launch_bounds__(1024)
    count_list(const uint16_t *list, const uint32_t *starts, unsigned buckets, uint32_t *counts) {
    extern __shared__ uint32_t table[];
    const uint64_t total = starts[buckets];
    const uint32_t first = (uint32_t)(total * blockIdx.x / gridDim.x);
    const uint32_t last = (uint32_t)(total * (blockIdx.x + 1) / gridDim.x);
    for (unsigned b = 0; b < buckets && starts[b] < last; b++) {
        const uint32_t begin = max(starts[b], first), end = min(starts[b + 1], last);
        if (begin >= end) {
            continue;
        }
        for (unsigned bin = threadIdx.x; bin < SLICE; bin += 1024) {
            table[bin] = 0;
        }
        __syncthreads();
#pragma unroll 8
        for (uint32_t i = begin + threadIdx.x; i < end; i += 1024) {
            atomicAdd(&table[list[i]], 1u);
        }
        __syncthreads();
        for (unsigned bin = threadIdx.x; bin < SLICE; bin += 1024) {
            if (table[bin] != 0) {
                atomicAdd(&counts[b * SLICE + bin], table[bin]);
            }
        }
        __syncthreads();
    }
}

static void launch_partition(const char *bases, size_t n, int k, uint32_t *counts) {
    static uint32_t *sizes;
    static uint16_t *list;
    static size_t room;
    if (!sizes) {
        CUDA_CHECK(cudaMalloc(&sizes, 3 * (MAX_BUCKETS + 1) * sizeof *sizes));
    }
    if (room < n) {
        CUDA_CHECK(cudaFree(list));
        CUDA_CHECK(cudaMalloc(&list, n * sizeof *list));
        room = n;
    }
    uint32_t *starts = sizes + MAX_BUCKETS + 1, *cursors = starts + MAX_BUCKETS + 1;
    const unsigned buckets = (unsigned)(table_size(k) / SLICE);
    const unsigned blocks = (unsigned)((n + THREADS * 16 - 1) / (THREADS * 16));
    const cudaFuncAttribute limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
    CUDA_CHECK(cudaFuncSetAttribute(scatter, limit, THREADS * 16 * 4));
    CUDA_CHECK(cudaFuncSetAttribute(count_list, limit, SLICE * 4));
    CUDA_CHECK(cudaMemsetAsync(sizes, 0, buckets * sizeof *sizes));
    launch_slices(bases, n, k, 15, sizes);
    find_starts<<<1, 1024>>>(sizes, buckets, starts, cursors);
    scatter<<<blocks, THREADS, THREADS * 16 * 4>>>(bases, n, k, buckets, cursors, list);
    count_list<<<count_sms(), 1024, SLICE * 4>>>(list, starts, buckets, counts);
}

extern "C" void kmer_tuned(const char *bases, size_t n, int k, bool add, uint32_t *counts) {
    if (!add) {
        CUDA_CHECK(cudaMemset(counts, 0, table_size(k) * sizeof *counts));
    }
    if (n < (size_t)k) {
        return;
    }
    if (k <= 9) {
        launch_slices(bases, n, k, 0, counts);
    } else if (k <= 13 && n >= 1000000 && n <= (size_t)1 << 31) {
        launch_partition(bases, n, k, counts);
    } else {
        launch_ranges(bases, n, k, 1u << 30, counts);
    }
    CUDA_CHECK(cudaGetLastError());
}
