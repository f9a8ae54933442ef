// Every kind of statement that simcc -traced marks. recording.py knows this file's line numbers.
// </script><b>This stays text.</b>
#include <stdio.h>

__device__ int halved_if_even(int x) {
    if (x % 2) {
        return x;
    }
    return x / 2;
}

__global__ void paths(const int *in, int *out, int n) {
    const int t = threadIdx.x;
    if (t >= n) {
        return;
    }
    int sum = 0;
    for (int i = 0; i < t; i++) {
        if (i == 1) {
            continue;
        }
        sum += in[i];
    }
    out[t] = halved_if_even(sum);
}

__global__ void exchanges(float4 *cells, unsigned *count) {
    __shared__ float grid[2][4];
    extern __shared__ double room[];
    const int t = threadIdx.x;
    grid[t / 4][t % 4] = t + 0.5f;
    room[t] = -t;
    __syncthreads();
    const int got = __shfl_xor_sync(0xff, 10 * t, 1);
    atomicAdd(count, got);
    if (t == 0) {
        cells[1] = cells[0];
    }
}

template <int A, int B> __host__ __device__ int sum_of() {
    return A + B;
}

__device__ constexpr int squared(int x) {
    return x * x;
}

namespace shapes {
struct Pair {
    int a, b;
    __device__ Pair(int first) : a{first}, b(2) {}
    __device__ int total() const {
        return a + b;
    }
};
} // namespace shapes

// clang-format off
template <class T> __global__ void __launch_bounds__(32) dialects(T *__restrict__ out, void *, shapes::Pair *unused = nullptr) {
    T a = sum_of<1, 2>(), *p = out, local[squared(2)] = {}, b;
    b = 0;
    if (a < 2) a = 7; else if (a == 3) a += 1; else { a = 9; }
    do a <<= 1; while (a < 16);
    for (;;) if (++b > 2) break;
    while (T left = 5 - b) b += left;
#pragma unroll
    for (T &each : local) each = b++;
    switch (a) { case 16: a++; default: ++a; }
    if constexpr (sizeof(T) == 4) goto on;
    a = 0;
on:;
    auto twice = [](T x) { return 2 * x; };
    const shapes::Pair pair(twice(a));
    *p = pair.total() + local[3];
}
// clang-format on

int main(void) {
    int *in, *out;
    float4 *cells;
    unsigned *count;
    cudaMallocManaged(&in, 4 * sizeof *in);
    cudaMalloc(&out, 5 * sizeof *out);
    cudaMallocManaged(&cells, 2 * sizeof *cells);
    cudaMallocManaged(&count, sizeof *count);
    in[0] = 3, in[1] = 100, in[2] = 5, in[3] = 7;
    cells[0] = make_float4(1, 2, 3, 4);
    *count = 0;
    paths<<<1, 6>>>(in, out, 4);
    exchanges<<<1, 8, 8 * sizeof(double)>>>(cells, count);
    dialects<<<1, 1>>>(in, nullptr);
    cudaDeviceSynchronize();
    printf("%u and %d\n", *count, in[0] + sum_of<0, 0>());
    return 0;
}
