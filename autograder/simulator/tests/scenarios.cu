// Corners of the runtime, chosen by name on the command line. driver.test.sh says what each must
// do.
#include <stdio.h>
#include <string.h>

__device__ int table[64], arrived, turn;
static int host_table[64];

static int *zeros(size_t count) {
    int *memory;
    cudaMallocManaged(&memory, count * sizeof(int));
    memset(memory, 0, count * sizeof(int));
    return memory;
}

// Every block waits for all the others, and must then find its own shared memory again.
__global__ void meet(int *out) {
    __shared__ int mine[64];
    mine[threadIdx.x] = blockIdx.x;
    __syncthreads();
    if (threadIdx.x == 0) {
        atomicAdd(&arrived, 1);
        while (*(volatile int *)&arrived < gridDim.x) {
        }
    }
    __syncthreads();
    atomicAdd(out, mine[63 - threadIdx.x]);
}

__global__ void take_turns(int *out) {
    volatile int *now = &turn;
    while (*now != 31 - threadIdx.x) {
    }
    atomicAdd(out, 1);
    *now = 32 - threadIdx.x;
}

__global__ void flat_rows(int *out) {
    __shared__ int tile[4][8];
    tile[0][threadIdx.x] = 1;
    __syncthreads();
    atomicAdd(out, tile[threadIdx.x / 8][threadIdx.x % 8]);
}

struct Pair {
    double a, b;
};
__global__ void odd_pairs(int *out) {
    Pair *pair = (Pair *)(out + 2);
    *pair = Pair{1, 2};
    *out = (int)pair->b;
}

__global__ void long_thread(int *out) {
    int odd = 0;
    for (int i = 0; i < 40000000; i++)
        odd += i & 1;
    *out = odd;
}

__global__ void lockstep_sum(int *out) {
    __shared__ volatile int sums[64];
    int t = threadIdx.x, sum = 1;
    sums[t] = sums[t + 32] = 1;
    __syncwarp();
    for (int step = 16; step > 0; step /= 2) {
        sum += sums[t + step];
        sums[t] = sum;
    }
    out[t] = sum;
}

__global__ void volatile_count(int *out) {
    *(volatile int *)out += 1;
}

// Only the tree races. With `upwards`, a thread reads a sum that another has already written.
__global__ void tree_without_barrier(int *out, bool upwards) {
    __shared__ int partial[64];
    const int t = upwards ? 63 - threadIdx.x : threadIdx.x;
    partial[t] = 1;
    __syncthreads();
    for (int half = 32; half > 0; half /= 2) {
        if (t < half) {
            partial[t] += partial[t + half];
        }
    }
    out[t] = partial[t];
}

__device__ void add_one(int *counter) {
    *counter += 1;
}

__global__ void count_through_calls(int *out) {
    add_one(out);
    add_one(out);
}

__global__ void count_on_two_lines(int *out) {
    *out += 1;
    *out += 2;
}

__global__ void idle(int *) {
    while (true) {
    }
}

__global__ void divide(int *out) {
    out[1] = 7 / out[0];
}

__device__ int deeper(int depth) {
    return depth < 0 ? 0 : 1 + deeper(depth + 1);
}
__global__ void recurse(int *out) {
    *out = deeper(0);
}

__global__ void fill(int *out) {
    out[threadIdx.x] = threadIdx.x + 1;
}

__global__ void greet(int *) {
    printf("from the kernel\n");
}

__global__ void strided(int *out) {
    __shared__ int tile[32][32];
    for (int i = 0; i < 32; i++) {
        tile[threadIdx.x][i] = i;
        out[threadIdx.x * 32 + i] = i;
        atomicAdd(&arrived, 1);
    }
}

__global__ void large_shared(int *out) {
    extern __shared__ int words[];
    words[25000] = 9;
    *out = words[25000];
}

static void two_streams(int *out, bool with_event) {
    cudaStream_t first, second;
    cudaEvent_t filled;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&filled);
    fill<<<1, 32, 0, first>>>(out);
    cudaEventRecord(filled, first);
    if (with_event)
        cudaStreamWaitEvent(second, filled);
    cudaMemcpyAsync(out, out + 31, sizeof(int), cudaMemcpyDefault, second);
}

// CUDA has read pageable memory by the time an asynchronous copy returns.
static void reuse_pageable(int *out) {
    int value = 5;
    cudaMemcpyAsync(out, &value, sizeof value, cudaMemcpyHostToDevice);
    value = 6;
}

#define SCENARIO(name) if (strcmp(arguments[1], #name) == 0)

int main(int, char **arguments) {
    int *out = zeros(1024);
    SCENARIO(meet) meet<<<20, 64>>>(out);
    SCENARIO(take_turns) take_turns<<<1, 32>>>(out);
    SCENARIO(flat_rows) flat_rows<<<1, 32>>>(out);
    SCENARIO(odd_pairs) odd_pairs<<<1, 1>>>(out);
    SCENARIO(long_thread) long_thread<<<1, 1>>>(out);
    SCENARIO(lockstep_sum) lockstep_sum<<<1, 32>>>(out);
    SCENARIO(volatile_count) volatile_count<<<2, 1>>>(out);
    SCENARIO(tree_downwards) tree_without_barrier<<<1, 64>>>(out, false);
    SCENARIO(tree_upwards) tree_without_barrier<<<1, 64>>>(out, true);
    SCENARIO(count_through_calls) count_through_calls<<<1, 64>>>(out);
    SCENARIO(count_on_two_lines) count_on_two_lines<<<1, 64>>>(out);
    SCENARIO(idle) idle<<<1, 1>>>(out);
    SCENARIO(divide) divide<<<1, 1>>>(out);
    SCENARIO(recurse) recurse<<<1, 1>>>(out);
    SCENARIO(host_static) fill<<<1, 32>>>(host_table);
    SCENARIO(symbol_argument) fill<<<1, 32>>>(table);
    SCENARIO(ignored_launch) fill<<<1, 1025>>>(out);
    SCENARIO(strided) strided<<<1, 32>>>(out);
    SCENARIO(with_event) two_streams(out, true);
    SCENARIO(without_event) two_streams(out, false);
    SCENARIO(reuse_pageable) reuse_pageable(out);
    SCENARIO(opt_in) {
        cudaFuncSetAttribute(large_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 100004);
        large_shared<<<1, 1, 100004>>>(out);
    }
    SCENARIO(greet) {
        greet<<<1, 1>>>(out);
        printf("from the host\n");
    }
    SCENARIO(lost_output) {
        greet<<<1, 1>>>(out);
        return 0;
    }
    const char *outcome = cudaGetErrorName(cudaDeviceSynchronize());
    printf("%d %s\n", out[0], outcome);
    cudaFree(out);
    return 0;
}
