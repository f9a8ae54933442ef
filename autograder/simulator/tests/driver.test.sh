#!/bin/bash
# simcc's interface, and the corners of the runtime in scenarios.cu.
# shellcheck disable=SC2317 # check calls the functions
# shellcheck source=/dev/null
. autograder/tests/checks.sh
unset SIMULATOR_CHECKS SIMULATOR_COUNTERS SIMULATOR_REPORT SIMULATOR_STEPS
simcc=$PWD/$BUILD/bin/simcc
scenario=$SCRATCH/scenario

check "the scenarios build" "$simcc" -o "$scenario" autograder/simulator/tests/scenarios.cu

gives() {
    check "$1" prints "$3 cudaSuccess" "$scenario" "$2"
}
gives "blocks that wait for each other keep their shared memory" meet 12160
gives "lanes take turns on a volatile flag" take_turns 32
gives "rows of shared memory may be indexed as one" flat_rows 32
gives "a pair of doubles needs only 8-byte alignment" odd_pairs 2
gives "one thread may loop 40 million times" long_thread 20000000
gives "an event orders two streams" with_event 32
gives "an asynchronous copy reads pageable memory at once" reuse_pageable 5
gives "a kernel may opt in to more shared memory" opt_in 9
check "a kernel's output waits for the host" prints $'host\nfrom the kernel' "$scenario" greet

finds() {
    check "$1" refuses "$3" env SIMULATOR_STEPS=1000000 "$scenario" "$2"
}
finds "volatile does not keep a warp in step" lockstep_sum "no __syncwarp"
finds "volatile does not make += atomic" volatile_count "[race, "
finds "streams that do not wait for each other race" without_event "streams do not wait"
finds "an empty endless loop ends" idle "the loop is endless, or"
finds "division by zero is a finding, not a crash" divide "divides an integer by zero"
finds "so is endless recursion" recurse "[stack-overflow, "
finds "a static host array is host memory" host_static "[host-pointer, "
finds "the host cannot pass a device variable" symbol_argument "device variable table"
finds "a refused launch that nobody asks about is reported" ignored_launch "1025 x 1 x 1 threads"
finds "output that nobody waits for is reported" lost_output "[missing-sync, "

# advises SCENARIO TEXT: every race is given this remedy.
advises() {
    "$scenario" "$1" 2>&1 | grep "a race" | tee "$SCRATCH/races"
    [ -s "$SCRATCH/races" ] && ! grep -qvF "$2" "$SCRATCH/races"
}
check "a tree sum lacks a barrier, and no atomic" advises tree_downwards "__syncthreads comes between"
check "whichever thread runs first" advises tree_upwards "__syncthreads comes between"
check "a shared count lacks an atomic" advises count_through_calls atomicAdd
check "also on two lines" advises count_on_two_lines atomicAdd

check "fast mode does not look for races" env SIMULATOR_CHECKS=off "$scenario" volatile_count
check "fast mode gives the GPU's error for a host pointer" \
    refuses cudaErrorIllegalAddress env SIMULATOR_CHECKS=off "$scenario" host_static
for advice in "uses 4 of every 32 bytes it stores to memory" "on tile: an access takes 32.0 passes" \
    "32 lanes of a warp queue"; do
    check "counters advise: $advice" prints "$advice" env SIMULATOR_COUNTERS=1 "$scenario" strided
done

# exits STATUS TEXT SOURCE [OPTION]...: builds the source in a folder that is left as it was.
exits() {
    local wanted=$1 text=$2 folder="$SCRATCH/a folder" output status=0
    rm -rf "$folder" && mkdir "$folder" && printf '%b' "$3" >"$folder/copy.cu"
    output=$(cd "$folder" && "$simcc" "${@:4}" -o out copy.cu 2>&1 && ./out 2>&1) || status=$?
    echo "$output"
    rm -f "$folder/out"
    [ $status -eq "$wanted" ] && [[ $output == *"$text"* ]] && [ "$(ls "$folder")" = copy.cu ]
}
named='#line 1 "work/a.cu"\n'
check "a syntax error names the file that #line gives" \
    exits 1 "work/a.cu:3:" "$named"'__global__ void k() {\n__shared__ int a[2];\na[0] = ;\n}'
check "so does a finding, with macros, CRLF and a byte order mark" \
    exits 1 "work/a.cu:2: error: thread 0 of block 0 writes" \
    '\xef\xbb\xbf'"$named"'#define GO(k) k<<<1, 1>>>(NULL)\r\n__global__ void k(int *p) { *p = 1; }\r
    int main() { GO(k); cudaDeviceSynchronize(); }\r\n'
check "a program that stops at a refused launch is told what it asked for" \
    exits 1 "copy.cu:2: note: k is refused 65536 bytes of dynamic shared memory (its limit is 49152" \
    '__global__ void k() {}\nint main() { k<<<1, 1, 65536>>>(); return cudaGetLastError() != 0; }'
check "an undefined function fails to link" exits 1 "missing" 'void missing(); void f() { missing(); }' -shared
check "an unknown option is refused" exits 2 "unknown option --fast" '' --fast
check "a missing file is named" refuses "cannot read none.cu" "$simcc" -o "$SCRATCH/out" none.cu

echo '__global__ void k(int n) { __shared__ float tile[n]; tile[0] = 1; }' >"$SCRATCH/sized.cu"
check "an error calls a shared array by its own name" refuses "size of 'tile' isn't constant" \
    "$simcc" -shared -o "$SCRATCH/sized.so" "$SCRATCH/sized.cu"

printf '@;\n%.0s' {1..100000} >"$SCRATCH/stray.cu"
check "a flood of errors is cut short" refuses "-fmax-errors=20" \
    "$simcc" -o "$SCRATCH/out" "$SCRATCH/stray.cu"

mkdir "$SCRATCH/headers"
printf '#ifdef __CUDA_ARCH__\n#define SIDE 2\n#else\n#define SIDE 1\n#endif\n' >"$SCRATCH/headers/side.h"
check "__CUDA_ARCH__ is followed in a header too" exits 0 "host 1, device 2" \
    '#include "side.h"\n__global__ void k() { printf("device %d", SIDE); }
    int main() { printf("host %d, ", SIDE); k<<<1, 1>>>(); cudaDeviceSynchronize(); }' -I"$SCRATCH/headers"

# with_compiler_refusing PATTERN COMMAND...: g++ fails if its last argument fits the pattern.
with_compiler_refusing() {
    mkdir -p "$SCRATCH/picky"
    # shellcheck disable=SC2016
    printf '#!/bin/bash\n[[ ${*: -1} != %s ]] && exec %q "$@"\n' "$1" "$(command -v g++)" >"$SCRATCH/picky/g++"
    chmod +x "$SCRATCH/picky/g++"
    PATH=$SCRATCH/picky:$PATH "${@:2}"
}
null_store='__global__ void k(int *p) { *p = 1; }\nint main() { k<<<1, 1>>>(NULL); cudaDeviceSynchronize(); }'
if [ -s "$BUILD/lib/prelude" ]; then
    check "the precompiled prelude spares a compile of the whole text" \
        with_compiler_refusing '*.ii' exits 1 "copy.cu:1: error: thread 0" "$null_store"
else
    skip "the precompiled prelude" "this g++ makes none"
fi
check "a prelude that g++ refuses does no harm" \
    with_compiler_refusing '*.part' exits 1 "copy.cu:1: error: thread 0" "$null_store"
check "a macro that changes the headers is followed" exits 0 "went on" \
    'int main() { assert(false); puts("went on"); }' -DNDEBUG
check "a warning is shown" exits 0 "-Wdouble-promotion" \
    'float f(float x) { return x * 0.1; }\nint main() {}' -Wdouble-promotion
