// What clangd reads before a .cu file, in place of the toolkit's headers (compile/editors.c).
// clang knows CUDA's syntax, and the simulator's headers declare the rest, so an editor needs no
// toolkit, and does not depend on whether clang can read the one that is installed.
#pragma once

#define __CUDACC__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

// <cmath>'s special functions bring in part of <algorithm>, which must not come under the pragma.
#define _GLIBCXX_BITS_SPECFUN_H

#include <exception> // for the same reason: it declares std::terminate, as other headers do

// The simulator's functions and the C library's have no qualifiers, and kernels must see them.
#pragma clang force_cuda_host_device begin
#define __syncthreads simulator_syncthreads // clang has its own
#include "../cuda_runtime.h"

#include "../cooperative_groups.h"
#include "../cuComplex.h"
#undef __syncthreads
#pragma clang force_cuda_host_device end

// For the toolkit's libraries, where they are installed. CUB and Thrust expect CUDA_VERSION, and
// cuBLAS includes the cuComplex.h that lies beside it.
#include "../cuda.h"
#define CU_COMPLEX_H_
#define __NV_SILENCE_DEPRECATION_BEGIN
#define __NV_SILENCE_DEPRECATION_END
typedef unsigned long long cudaTextureObject_t;

// clang turns <<<...>>> into a call of one of these, depending on its version.
extern "C" int cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                 cudaStream_t stream = 0);
extern "C" int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                           cudaStream_t stream = 0);
