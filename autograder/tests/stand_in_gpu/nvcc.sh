#!/bin/bash
# Takes the grader's commands for nvcc, and builds for the simulator instead.
[ "$1" != --version ] || exec echo "Cuda compilation tools, release 13.0, V13.0.0"
build=$(echo build/*/bin)
build=${build%/bin}
if [[ ${!#} == *device_gpu.so ]]; then
    exec gcc -shared -fPIC -Iautograder -Ichapters/lib autograder/tests/stand_in_gpu/instruments.c \
        -Wl,--no-as-needed,--allow-shlib-undefined "$build/lib/device_simulator.so" -o "${!#}"
fi
kept=()
while [ $# -gt 0 ]; do
    case $1 in
    -Xlinker) shift && kept+=("-Wl,$1") ;;
    -Xcompiler | -cudart | -ccbin) shift ;;
    --ex* | -Xcompiler=* | -O3 | -lineinfo | -arch=* | -Wno-*) ;;
    *) kept+=("$1") ;;
    esac
    shift
done
exec "$build/bin/simcc" "${kept[@]}"
