#!/bin/bash
# Drives a service: clangd, on the files that the first make grade leaves. CLANGD names another one.
source autograder/tests/checks.sh
CLANGD=${CLANGD:-clangd}
if ! command -v "$CLANGD" >/dev/null || ! command -v python3 >/dev/null; then
    skip "editors" "it needs clangd and python3"
    exit
fi

ROOT=$PWD
COPY="$SCRATCH/a student's work (1)"
mkdir -p "$COPY/$BUILD" "$COPY/.vscode"
cp -a autograder chapters starter solutions .clang-tidy "$COPY"
cp -a "$BUILD"/{bin,lib} "$COPY/$BUILD"
[ ! -d .deps ] || ln -s "$ROOT/.deps" "$COPY/.deps"
cd "$COPY" || exit 1

grade() {
    "$BUILD/bin/workbook" grade EX=hello TARGET=simulator NVCC=none >/dev/null 2>&1
}

diagnostics() {
    HOME=$SCRATCH python3 autograder/compile/tests/diagnostics.py "$CLANGD" "$@"
}

is_clean() {
    diagnostics "$@" | tee "$SCRATCH/found" && [ "$(cat "$SCRATCH/found")" = "read $# files" ]
}

echo '{"mine": true}' >.vscode/settings.json
grade
check "the user's settings stay" grep -qx '{"mine": true}' .vscode/settings.json
check "the missing ones are written" grep -q vscode-clangd .vscode/extensions.json
check "starters are clean" is_clean work/01-hello/hello.cu work/02-pi/pi_openmp.c

cp -r solutions/. work/
check "so is every solution" is_clean work/*/*.c work/*/*.cu
check "and an example of each language" is_clean chapters/02-pi/examples/*

cat >work/01-hello/my_own.cu <<'CODE'
#include <algorithm>
#include <cooperative_groups.h>
#include <omp.h>
#include <vector>
__constant__ float weights[4];
__global__ void __launch_bounds__(64) mine(float *x) {
    extern __shared__ float rest[];
    cooperative_groups::this_thread_block().sync();
    atomicAdd(x, std::max(rest[threadIdx.x], sqrtf(weights[0])) + __shfl_down_sync(~0u, 1.0f, 1));
    printf("%d\n", __popc(blockIdx.x));
}
int main() {
    std::vector<float> x(4);
    mine<<<dim3(1, 2), 64, 256>>>(x.data());
}
CODE
check "and a file of the student's own" is_clean work/01-hello/my_own.cu

sed -i 's/threadIdx/threadIndex/' work/01-hello/my_own.cu
check "a real mistake is marked in CUDA" prints "threadIndex" diagnostics work/01-hello/my_own.cu
sed -i 's/^uint64_t pi_serial/int pi_serial/' work/02-pi/pi_serial.c
check "and in C" prints "onflicting types" diagnostics work/02-pi/pi_serial.c

if command -v nvcc >/dev/null || [ -x /usr/local/cuda/bin/nvcc ]; then
    cat >work/01-hello/libraries.cu <<'CODE'
#include <cub/cub.cuh>
#include <cuda_fp16.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
__global__ void sum(float *x) {
    using Reduce = cub::BlockReduce<float, 64>;
    __shared__ Reduce::TempStorage room;
    x[0] = Reduce(room).Sum(x[threadIdx.x]) + __half2float(__float2half(1.0f));
}
int main() {
    thrust::device_vector<float> x(64, 1.0f);
    sum<<<1, 64>>>(thrust::raw_pointer_cast(x.data()));
    return thrust::reduce(x.begin(), x.end()) > 0;
}
CODE
    "$BUILD/bin/workbook" grade EX=hello TARGET=simulator SPEED=off >/dev/null 2>&1
    check "with the toolkit, CUB and Thrust are found" is_clean work/01-hello/libraries.cu
    check "and a file without them stays clean" is_clean work/03-reductions/row_sum_warp.cu
else
    skip "CUB and Thrust are found" "it needs the toolkit"
fi

mv "$COPY" "$SCRATCH/moved" && cd "$SCRATCH/moved" && rm .vscode/extensions.json
cp starter/01-hello/hello.cu work/01-hello && grade
check "the flags follow a folder that has moved" is_clean work/01-hello/hello.cu
check "a deleted setting stays deleted" test ! -e .vscode/extensions.json
echo '[]' >build/compile_commands.json && grade
check "the user's own database stays" grep -qx '\[\]' build/compile_commands.json
