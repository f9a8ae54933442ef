// Every thread needs every value, so a block fetches them a tile at a time into shared memory.
// A value's rank is the number of values below it.
//     make run FILE=chapters/06-silhouette/examples/ranks.cu
#include "cuda_check.h"

enum { N = 100, TILE = 64 };

__global__ void find_ranks(const float *values, int n, int *ranks) {
    __shared__ float tile[TILE];
    const int i = blockIdx.x * TILE + threadIdx.x;
    const float mine = i < n ? values[i] : 0.0f;
    int below = 0;
    for (int first = 0; first < n; first += TILE) {
        const int count = min(n - first, (int)TILE);
        if (threadIdx.x < count) {
            tile[threadIdx.x] = values[first + threadIdx.x];
        }
        __syncthreads(); // the tile is whole
        for (int t = 0; t < count; t++) {
            below += tile[t] < mine;
        }
        __syncthreads(); // nobody is still reading it
    }
    if (i < n) {
        ranks[i] = below;
    }
}

int main(void) {
    float *values;
    int *ranks;
    CUDA_CHECK(cudaMallocManaged(&values, N * sizeof *values));
    CUDA_CHECK(cudaMallocManaged(&ranks, N * sizeof *ranks));
    for (int i = 0; i < N; i++) {
        values[i] = (float)(7 * i % N); // each of 0 to N - 1 once, so a value is its own rank
    }
    find_ranks<<<(N + TILE - 1) / TILE, TILE>>>(values, N, ranks);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());

    int right = 0;
    for (int i = 0; i < N; i++) {
        right += ranks[i] == (int)values[i];
    }
    printf("%d of %d ranks are right\n", right, N);
    CUDA_CHECK(cudaFree(values));
    CUDA_CHECK(cudaFree(ranks));
    return 0;
}
