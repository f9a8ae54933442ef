#!/bin/bash
# Drives a service or a load: every step of every challenge is graded, in the simulator.
# Takes long.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh

workbook() {
    "$BUILD/bin/workbook" "$@"
}

workbook steps TARGET=simulator NVCC=none SPEED=off 2>/dev/null | tee "$SCRATCH/steps"
check "every file in a steps/ folder was graded, and each solution above them" \
    test "$(grep -c '^ok' "$SCRATCH/steps")" = "$(compgen -G 'solutions/*/steps/*' | tee >(grep '\.1\.') | wc -l)"

mkdir -p "$SCRATCH/answers/06-silhouette"
cp solutions/06-silhouette/steps/pearson.2.cu "$SCRATCH/answers/06-silhouette/pearson.cu"
workbook grade EX=pearson "FROM=$SCRATCH/answers" TARGET=simulator NVCC=none "OUT=$SCRATCH" >"$SCRATCH/report"
check "a forecast places an answer on its step" prints "would probably be as fast as step 2 of 6" cat "$SCRATCH/report"
check "and names the next idea" prints "next idea: 4 x 4 sums a thread (make hint EX=pearson STEP=3)" cat "$SCRATCH/report"
check "a step has its own hint" prints "add all 16 products" workbook hint EX=pearson STEP=3
check "a step past the last is refused" refuses "from 1 to 6" workbook hint EX=pearson STEP=7
check "an exercise without steps says so" refuses "not divided into steps" workbook hint EX=multiply STEP=1
