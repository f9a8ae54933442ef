// Each thread halves its number until it is odd. In warp 0 every lane needs 3 rounds. In warp 1
// most need fewer, but one needs 12, and so the whole warp takes 12.
// See it: make trace FILE=chapters/07-mandelbrot/examples/divergence.cu
#include "cuda_check.h"

enum { WARP_SIZE = 32, THREADS = 2 * WARP_SIZE };

__global__ void count_halvings(const int *numbers, int *counts) {
    int number = numbers[threadIdx.x];
    int count = 0;
    while (number % 2 == 0) {
        number /= 2;
        count++;
    }
    counts[threadIdx.x] = count;
}

int main(void) {
    int *numbers, *counts;
    CUDA_CHECK(cudaMallocManaged(&numbers, THREADS * sizeof *numbers));
    CUDA_CHECK(cudaMallocManaged(&counts, THREADS * sizeof *counts));
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        numbers[lane] = 8 * (2 * lane + 1);
        numbers[WARP_SIZE + lane] = lane == 5 ? 4096 : lane + 1;
    }
    count_halvings<<<1, THREADS>>>(numbers, counts);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    for (int warp = 0; warp < 2; warp++) {
        int total = 0, most = 0;
        for (int i = warp * WARP_SIZE; i < (warp + 1) * WARP_SIZE; i++) {
            total += counts[i];
            most = counts[i] > most ? counts[i] : most;
        }
        printf("Warp %d: %d halvings in %d rounds.\n", warp, total, most);
    }
    CUDA_CHECK(cudaFree(numbers));
    CUDA_CHECK(cudaFree(counts));
    return 0;
}
