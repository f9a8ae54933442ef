// Packed letters; a shared table up to k = 7, and global atomics above it.
#include "cuda_check.h"
#include "kmers.h"

static int count_sms(void) {
    int device, count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
    return count;
}

enum { THREADS = 512, SLICE = 32768 };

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

extern "C" void kmer_tuned(const char *bases, size_t n, int k, bool add, uint32_t *counts) {
    if (!add) {
        CUDA_CHECK(cudaMemset(counts, 0, table_size(k) * sizeof *counts));
    }
    if (n < (size_t)k) {
        return;
    }
    if (k <= 7) {
        launch_slices(bases, n, k, 0, counts);
    } else {
        launch_ranges(bases, n, k, 1u << 30, counts);
    }
    CUDA_CHECK(cudaGetLastError());
}
