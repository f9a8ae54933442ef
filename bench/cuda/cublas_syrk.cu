// r = z z^T. cuBLAS computes one triangle, and a kernel copies that to the other.
#include <cublas_v2.h>

enum { TILE = 32, BLOCK_HEIGHT = 8 };

// cuBLAS stores by column, so its upper triangle is the lower one of r.
static __global__ void mirror(float *r, size_t n) {
    __shared__ float tile[TILE][TILE + 1];
    const size_t top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    if (left > top) {
        return;
    }
#pragma unroll
    for (int step = 0; step < TILE; step += BLOCK_HEIGHT) {
        const size_t i = top + step + threadIdx.y, j = left + threadIdx.x;
        tile[step + threadIdx.y][threadIdx.x] = i < n && j < i ? r[i * n + j] : 0;
    }
    __syncthreads();
#pragma unroll
    for (int step = 0; step < TILE; step += BLOCK_HEIGHT) {
        const size_t i = top + threadIdx.x, j = left + step + threadIdx.y;
        if (i < n && j < i) {
            r[j * n + i] = tile[threadIdx.x][step + threadIdx.y];
        }
    }
}

extern "C" int cublas_syrk(const float *z, size_t n, size_t d, float *r) {
    static cublasHandle_t handle;
    if (const cublasStatus_t status = handle ? CUBLAS_STATUS_SUCCESS : cublasCreate(&handle)) {
        return status;
    }
    const float one = 1, zero = 0;
    if (const cublasStatus_t status =
            cublasSsyrk(handle, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_T, (int)n, (int)d, &one, z,
                        (int)d, &zero, r, (int)n)) {
        return status;
    }
    const unsigned tiles = (n + TILE - 1) / TILE;
    mirror<<<dim3(tiles, tiles), dim3(TILE, BLOCK_HEIGHT)>>>(r, n);
    return cudaGetLastError();
}
