#!/bin/bash
# Every example of every lesson is built and run as the lesson says, and prints what it promises.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh

run() {
    "$BUILD/bin/workbook" run "FILE=$1" "${@:2}"
}

run_with_openmp() {
    gcc -O2 -fopenmp "$1" -o "$SCRATCH/example" &&
        OMP_NUM_THREADS=3 OMP_SCHEDULE=static "$SCRATCH/example"
}

# The simulator ends a run with status 1 when it has found a bug.
run_with_its_race() {
    run "$1" TARGET=simulator NVCC=none
    [ $? -eq 1 ]
}

# example NAME TEXT [RUNNER [SETTING...]]
example() {
    local file=chapters/${1/\//\/examples/}
    echo "$file" >>"$SCRATCH/run"
    check "$1" prints "$2" "${3:-run}" "$file" "${@:4}"
}

example 01-hello/first_kernel.cu $'gone on.\n0 squared'
example 01-hello/copy_there_and_back.cu "-3 -1 -4 -1 -5 -9 -2 -6 -5 -3"
example 01-hello/two_streams.cu "is 'b'"
example 02-pi/sum_of_squares.c "thread 2 took i = 5, and its sum is 41" run_with_openmp
example 02-pi/lost_updates.cu "atomicAdd counted 10000" run_with_its_race
example 02-pi/multiples.cu "142858 multiples"
example 03-reductions/stride.cu "uses 4 of every 32 bytes" run TARGET=simulator COUNTERS=1
example 03-reductions/neighbours.cu "28 29 30 31 30 31"
example 03-reductions/banks.cu "and got 73"
example 03-reductions/tree.cu "The total is 276"
example 03-reductions/shuffles.cu "The total is 136"
example 03-reductions/broadcast.cu "butterfly         160 of    160 rows right"
example 04-complex/grid.cu $'DDDDEEEEFF......\nGGGGHHHHII......'
example 04-complex/intrinsics.cu " 300000 "
example 05-kmers/rolling_digits.c "314 141 415 159 592 926"
example 05-kmers/contention.cu "none lost" run ARGS=1000
example 06-silhouette/ranks.cu "100 of 100"
example 07-mandelbrot/schedules.c "thread  2 did  333 rows" run_with_openmp
example 07-mandelbrot/divergence.cu $'96 halvings in 3 rounds.\nWarp 1: 42 halvings in 12 rounds'
example 07-mandelbrot/lane_masks.c "961: 10" run_with_openmp
if has_gpu; then
    example 07-mandelbrot/wide_types.cu "table, Python's indices"
else
    example 07-mandelbrot/wide_types.cu "needs a GPU"
fi

SQUARES=chapters/02-pi/examples/sum_of_squares.c
OMP_NUM_THREADS=3 check "make run takes OpenMP too" prints "thread 2 took i = 5, and its sum is 41" run $SQUARES
printf 'int n;\nint main(void) {\n#pragma omp parallel\nn++;\n}\n' >"$SCRATCH/racy.c"
check "TARGET=simulator looks for its races" refuses "racy.c:4: error: race" run "$SCRATCH/racy.c" TARGET=simulator
check "and lets a right program through" prints "the total is 55" run $SQUARES TARGET=simulator
check "OpenMP has no counters" refuses "an OpenMP program has none" run $SQUARES COUNTERS=1
cp $SQUARES "$SCRATCH/squares.cu"
check "OpenMP in a .cu file is explained" refuses "use a .c file" run "$SCRATCH/squares.cu" TARGET=simulator
cp chapters/02-pi/examples/multiples.cu "$SCRATCH/multiples.c"
check "CUDA in a .c file is still CUDA" prints "142858 multiples" run "$SCRATCH/multiples.c"

check "no example is left out" diff <(sort "$SCRATCH/run") <(printf '%s\n' chapters/*/examples/* | sort)
