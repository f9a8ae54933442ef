#!/bin/bash
# make run EX=: which case is chosen, and what is shown of it.
source autograder/tests/checks.sh
source autograder/debugger/tests/mistakes.sh

run() {
    "$BUILD/bin/workbook" run TARGET=simulator NVCC=none "FROM=$ANSWERS" "$@"
}

save() {
    run "$@" >"$SCRATCH/shown" 2>&1
    echo "status $?" >>"$SCRATCH/shown"
}

count_is() {
    [ "$(grep -c -- "$2" "$SCRATCH/shown")" = "$1" ]
}

multiply_with 'if (i < n) { r[i] = p[i] * q[i]; printf("element %d of %d\n", (int)i, (int)n); }'
save EX=multiply SIZE=9000
check "a chosen size is run" shown "call 1 of multiply, for n = 9000" "Right for n = 9000" "status 0"
check "nothing that it printed is cut" count_is 18000 '^element [0-9]* of 9000$'
check "a size of the wrong form" refuses "SIZE gives n, as in SIZE=33" run EX=multiply SIZE=3x4
save EX=multiply SIZE=abc
check "is refused without a word on the manifest" count_is 0 "headroom"
check "a size may be copied from a failure" prints "Right for rows = 2, cols = 3" \
    "$BUILD/bin/workbook" run TARGET=simulator NVCC=none FROM=solutions EX=col_sum "SIZE=rows = 2, cols = 3"

multiply_with 'const double unused = tile[threadIdx.x]; if (i < n) r[i] = p[i] * q[i];'
check "a read of unset memory that the grader forgives is no fault" prints "Right for" run EX=multiply
check "nor in a replay" prints "No case fails" \
    "$BUILD/bin/workbook" trace EX=multiply "FROM=$ANSWERS" "OUT=$SCRATCH"

multiply_with 'if (i < n && i < 128) { r[i] = p[i] * q[i]; if (i == 0) printf("n is %d\n", (int)n); }'
save EX=multiply SEED=7
check "the first failing case is chosen" shown "wrong for n = 129 (seed 7; every earlier case passed)" "n is 129" "status 1"
check "the cases before it are not heard" count_is 1 "^n is"
check "the grader offers the replay and the debugger" prints "make trace EX=multiply    make debug EX=multiply" \
    "$BUILD/bin/workbook" grade EX=multiply TARGET=simulator NVCC=none "FROM=$ANSWERS" "OUT=$SCRATCH"

multiply_with 'const double a = p[i]; if (i < n) r[i] = a * q[i];'
save EX=multiply SIZE=5
check "a chosen size is checked too" shown "unsafe for n = 5" "multiply.cu:5: " "p[5]" "status 1"

answer 02-pi/pi_serial.c <<'CODE'
#include <stdio.h>
uint64_t pi_serial(uint64_t samples, uint64_t seed) {
    printf("about to crash");
    return *(volatile uint64_t *)(seed & 0);
}
CODE
save EX=pi_serial SIZE=6
check "what was printed before a crash is shown" shown "about to crash" "crashed for samples = 6"
check "without the sanitizer's dump" count_is 0 "ERROR: AddressSanitizer"
check "and with a word on the contract" shown "only if the contract, in chapters/02-pi/pi.h"

answer 02-pi/pi_serial.c <<<'not C'
check "an answer that does not build" refuses "pi_serial does not build" run EX=pi_serial
check "an answer that is missing" refuses "hello.cu" run EX=hello
check "a list of sizes" refuses "one case" run EX=multiply "SIZE=3, 4"
check "also without a comma" refuses "one case" run EX=multiply "SIZE=3 4"
check "a file's settings" refuses "ARGS= only without EX=" run EX=multiply ARGS=1
check "an exercise's settings" refuses "only with EX=" run FILE=x.cu SIZE=1
