// Each chunk is half of what is left, on four streams.
#include "cuda_check.h"
#include "hello.h"

enum { THREADS = 256, STREAMS = 4, CHUNK = 1 << 20 };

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

static size_t within_limits(size_t wanted) {
    const size_t least = 1 << 16, most = CHUNK;
    return wanted < least ? least : wanted > most ? most : wanted;
}

extern "C" void overlap(const double *p, const double *q, double *r, size_t n) {
    if (n == 0) {
        return;
    }
    set_up();
    size_t done = 0;
    for (int s = 0; done < n; s = (s + 1) % STREAMS) {
        size_t count = within_limits((n - done) / 2);
        if (count > n - done) {
            count = n - done;
        }
        queue_chunk(s, p + done, q + done, r + done, count);
        done += count;
    }
    CUDA_CHECK(cudaDeviceSynchronize());
}
