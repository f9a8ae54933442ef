// The host copies the vectors through pinned staging arrays of its own.
#include "cuda_check.h"
#include "hello.h"

#include <string.h>

enum { THREADS = 256, STREAMS = 3, CHUNK = 1 << 17 };

__global__ void multiply_kernel(const double *p, const double *q, double *r, size_t n) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        r[i] = p[i] * q[i];
    }
}

static cudaStream_t streams[STREAMS];
static double *buffers[STREAMS];

static void set_up(void) {
    if (buffers[0]) {
        return;
    }
    for (int s = 0; s < STREAMS; s++) {
        CUDA_CHECK(cudaStreamCreate(&streams[s]));
        CUDA_CHECK(cudaMalloc(&buffers[s], 3 * sizeof(double) * CHUNK));
    }
}

static void queue_chunk(int s, const double *p, const double *q, double *r, size_t count) {
    double *device_p = buffers[s], *device_q = device_p + CHUNK, *device_r = device_q + CHUNK;
    const size_t bytes = count * sizeof(double);
    const unsigned blocks = (unsigned)((count + THREADS - 1) / THREADS);
    CUDA_CHECK(cudaMemcpyAsync(device_p, p, bytes, cudaMemcpyHostToDevice, streams[s]));
    CUDA_CHECK(cudaMemcpyAsync(device_q, q, bytes, cudaMemcpyHostToDevice, streams[s]));
    multiply_kernel<<<blocks, THREADS, 0, streams[s]>>>(device_p, device_q, device_r, count);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpyAsync(r, device_r, bytes, cudaMemcpyDeviceToHost, streams[s]));
}

extern "C" void overlap(const double *p, const double *q, double *r, size_t n) {
    const size_t batch = (size_t)CHUNK * 16;
    static double *staging;
    if (n == 0) {
        return;
    }
    set_up();
    if (!staging) {
        CUDA_CHECK(cudaMallocHost(&staging, 3 * batch * sizeof(double)));
    }
    double *host_p = staging, *host_q = staging + batch, *host_r = staging + 2 * batch;
    for (size_t first = 0; first < n; first += batch) {
        const size_t length = n - first < batch ? n - first : batch;
        memcpy(host_p, p + first, length * sizeof(double));
        memcpy(host_q, q + first, length * sizeof(double));
        for (size_t at = 0; at < length; at += CHUNK) {
            const size_t count = length - at < CHUNK ? length - at : (size_t)CHUNK;
            queue_chunk((int)(at / CHUNK % STREAMS), host_p + at, host_q + at, host_r + at, count);
        }
        CUDA_CHECK(cudaDeviceSynchronize());
        memcpy(r + first, host_r, length * sizeof(double));
    }
}
