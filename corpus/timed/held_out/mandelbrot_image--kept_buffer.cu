// Keeps its device memory between calls.
#include "cuda_check.h"
#include "mandelbrot.h"

enum { WIDTH = 32, HEIGHT = 4 };

__device__ int escape_count(real c_re, real c_im, int max_iterations) {
    real re = 0, im = 0, re2 = 0, im2 = 0;
    int i = 0;
#pragma unroll 4
    for (; i < max_iterations; i++) {
        im = (re + re) * im + c_im;
        re = re2 - im2 + c_re;
        re2 = re * re;
        im2 = im * im;
        if (re2 + im2 > 4) {
            break;
        }
    }
    return i;
}

__global__ void image_kernel(View view, const Rgb *palette, Rgb *pixels) {
    const int x = blockIdx.x * WIDTH + threadIdx.x, y = blockIdx.y * HEIGHT + threadIdx.y;
    if (x < view.width && y < view.height) {
        const int count = escape_count(point_re(view, x), point_im(view, y), view.max_iterations);
        pixels[(size_t)y * view.width + x] = palette[count];
    }
}

extern "C" void mandelbrot_image(View view, const Rgb *palette, Rgb *pixels) {
    if (view.width == 0 || view.height == 0) {
        return;
    }
    const dim3 grid((view.width + WIDTH - 1) / WIDTH, (view.height + HEIGHT - 1) / HEIGHT);
    const size_t palette_bytes = ((size_t)view.max_iterations + 1) * sizeof(Rgb);
    const size_t bytes = (size_t)view.width * view.height * sizeof(Rgb);
    static Rgb *device_pixels;
    static size_t room;
    if (room < bytes + palette_bytes) {
        room = bytes + palette_bytes;
        CUDA_CHECK(cudaFree(device_pixels));
        CUDA_CHECK(cudaMalloc(&device_pixels, room));
    }
    Rgb *device_palette = device_pixels + bytes / sizeof(Rgb);
    CUDA_CHECK(cudaMemcpy(device_palette, palette, palette_bytes, cudaMemcpyHostToDevice));
    image_kernel<<<grid, dim3(WIDTH, HEIGHT)>>>(view, device_palette, device_pixels);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(pixels, device_pixels, bytes, cudaMemcpyDeviceToHost));
}
