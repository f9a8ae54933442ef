// Copies the picture back one row at a time.
#include "cuda_check.h"
#include "mandelbrot.h"

enum { WIDTH = 16, HEIGHT = 16 };

__device__ int escape_count(real c_re, real c_im, int max_iterations) {
    real re = 0, im = 0;
    for (int i = 0; i < max_iterations; i++) {
        const real next_re = re * re - im * im + c_re;
        im = 2 * re * im + c_im;
        re = next_re;
        if (re * re + im * im > 4) {
            return i;
        }
    }
    return max_iterations;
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
    Rgb *device_palette, *device_pixels;
    CUDA_CHECK(cudaMalloc(&device_palette, palette_bytes));
    CUDA_CHECK(cudaMalloc(&device_pixels, bytes));
    CUDA_CHECK(cudaMemcpy(device_palette, palette, palette_bytes, cudaMemcpyHostToDevice));
    image_kernel<<<grid, dim3(WIDTH, HEIGHT)>>>(view, device_palette, device_pixels);
    CUDA_CHECK(cudaGetLastError());
    for (int y = 0; y < view.height; y++) {
        const size_t first = (size_t)y * view.width;
        CUDA_CHECK(cudaMemcpy(pixels + first, device_pixels + first, view.width * sizeof(Rgb),
                              cudaMemcpyDeviceToHost));
    }
    CUDA_CHECK(cudaFree(device_palette));
    CUDA_CHECK(cudaFree(device_pixels));
}
