// Step 2 of overlap: three streams take the chunks in turn, so that one chunk's products travel
// back while the next chunk's factors travel in.
#include "cuda_check.h"
#include "hello.h"

enum {
    THREADS_PER_BLOCK = 256,
    LANES = 3,       // one chunk going in, one being multiplied, one coming back
    CHUNK = 1 << 20, // elements; this bounds the device memory, whatever n is
};

// A stream runs its work in order, so a lane's next chunk cannot overwrite its last too early.
typedef struct {
    cudaStream_t stream;
    double *p, *q, *r;
} Lane;

__global__ void multiply_kernel(const double *p, const double *q, double *r, size_t n) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        r[i] = p[i] * q[i];
    }
}

// Allocating takes longer than moving megabytes, so each lane is made once and kept.
static const Lane *get_lane(size_t number) {
    static Lane lanes[LANES];
    Lane *lane = &lanes[number % LANES];
    if (lane->stream == NULL) {
        CUDA_CHECK(cudaStreamCreate(&lane->stream));
        CUDA_CHECK(cudaMalloc(&lane->p, CHUNK * sizeof(double)));
        CUDA_CHECK(cudaMalloc(&lane->q, CHUNK * sizeof(double)));
        CUDA_CHECK(cudaMalloc(&lane->r, CHUNK * sizeof(double)));
    }
    return lane;
}

static void queue_chunk(const Lane *lane, const double *p, const double *q, double *r, size_t n) {
    const size_t bytes = n * sizeof(double);
    const size_t blocks = (n + THREADS_PER_BLOCK - 1) / THREADS_PER_BLOCK;
    CUDA_CHECK(cudaMemcpyAsync(lane->p, p, bytes, cudaMemcpyHostToDevice, lane->stream));
    CUDA_CHECK(cudaMemcpyAsync(lane->q, q, bytes, cudaMemcpyHostToDevice, lane->stream));
    multiply_kernel<<<blocks, THREADS_PER_BLOCK, 0, lane->stream>>>(lane->p, lane->q, lane->r, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpyAsync(r, lane->r, bytes, cudaMemcpyDeviceToHost, lane->stream));
}

extern "C" void overlap(const double *p, const double *q, double *r, size_t n) {
    for (size_t chunk = 0, start = 0; start < n; chunk++) {
        const size_t length = n - start < CHUNK ? n - start : (size_t)CHUNK;
        queue_chunk(get_lane(chunk), p + start, q + start, r + start, length);
        start += length;
    }

    CUDA_CHECK(cudaDeviceSynchronize());
}
