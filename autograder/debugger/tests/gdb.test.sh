#!/bin/bash
# Drives a service: gdb, through make debug, with commands as a student would type them.
source autograder/tests/checks.sh
source autograder/debugger/tests/mistakes.sh

if ! command -v gdb >/dev/null; then
    skip "make debug" "it needs gdb"
    exit
fi

# session "SETTING..." COMMAND...
session() {
    local settings try
    read -ra settings <<<"$1"
    # On a busy machine, gdb now and then loses a program with several threads as it ends. Only that
    # earns another try, and the last try is judged like any other.
    for ((try = 0; try < 3; try++)); do
        printf '%s\n' "${@:2}" |
            HOME=$SCRATCH "$BUILD/bin/workbook" debug "FROM=$ANSWERS" "${settings[@]}" >"$SCRATCH/shown" 2>&1
        grep -q "Couldn't get registers: No such process" "$SCRATCH/shown" || break
    done
    ! grep -q 'Python Exception\|Traceback' "$SCRATCH/shown" || echo "not ok - the script runs for $1"
}

goes_on() {
    shown "$1" && ! grep 'at autograder/' "$SCRATCH/shown"
}

multiply_with 'tile[threadIdx.x] = i + 0.5; if (i < n && i < 128) r[i] = p[i] * q[i];'
session EX=multiply 'printf "first %d %d\n", threadIdx.x, n' \
    'kernel 5 1' next next 'printf "chosen %d %d %d\n", threadIdx.x, blockIdx.x, i' \
    'printf "shared %.1f\n", tile[4]' 'info locals' backtrace \
    'break 5 if threadIdx.x == 0' run 'printf "again %d\n", n' delete continue \
    'kernel 64' 'kernel x' restart step
check "without a finding, it stops at the kernel's first line in the failing case" \
    shown "wrong for n = 129" "multiply.cu:3" "first 0 129"
check "one thread can be chosen" shown "(thread 5 of block 1) chosen 5 1 69"
check "a shared array has its own name" shown "shared 68.5" "tile = {64.5, 65.5,"
check "and the rewriter's names are hidden" test "$(grep -c '_image\|__closure =' "$SCRATCH/shown")" = 0
check "a backtrace names the kernel" shown "#0  product ("
check "breakpoints wait for the case" shown "again 129"
check "the case's end gives its verdict" shown "The case has ended: r[128]"
check "a thread that does not exist" shown "No kernel runs that thread" "Write a thread or a block as 5"
check "host code can be stepped, past the simulator's hooks" shown "multiply.cu:8" "product (p="

multiply_with 'if (i < n) r[i / 2] = p[i] * q[i];'
session "EX=multiply SIZE=2" 'printf "racer %d\n", i'
check "it stops at a race that is noticed after the thread has ended" \
    shown "a race: thread 1 of block 0 writes r[0]" "multiply.cu:5" "racer 1"

spoil 03-reductions/row_sum_block.cu '/outside the if/d'
session EX=row_sum_block 'printf "racer %d\n", thread' next 'printf "after %d\n", thread'
check "it stops at a missing barrier" shown "a race" "+= partial[thread + half]" "racer 1"
check "and next goes on in the student's code" goes_on "after 1"

multiply_with 'const double a = p[i]; if (i < n) r[i] = a * q[i];'
session EX=multiply 'printf "stray %d of %d\n", i, n'
check "it stops at a stray read in an answer whose results are right" shown "unsafe" "stray 1 of 1"

spoil 02-pi/pi_openmp.c 's/ reduction(+ : hits)//'
# Whether the race spoils a result is luck, and so is the failing case: the size is therefore given.
session "EX=pi_openmp SIZE=100" 'printf "pair %d\n", pair < pairs' step 'printf "after %d\n", pair < pairs'
check "it stops at a race in OpenMP" shown "race on a variable" "hits += is_hit" "pair 1"
check "and step goes on from there" goes_on "after 1"
session "EX=pi_openmp SIZE=10" next next next
check "a step past the end of a parallel region says so" shown "has come to the end of your code"

answer 02-pi/pi_serial.c <<'CODE'
#include <stdlib.h>
uint64_t pi_serial(uint64_t samples, uint64_t seed) {
    volatile char *few = malloc(4);
    few[samples] = 1;
    return 0;
}
CODE
session "EX=pi_serial SIZE=6" 'printf "index %d\n", samples' next
check "it stops at a stray write in C" shown "Stopped at $ANSWERS/02-pi/pi_serial.c:4" "index 6"
check "which ends the program" shown "cannot go on after this fault"

check "without gdb it says how to get it" \
    refuses "apt install gdb" env PATH=/nowhere "$BUILD/bin/workbook" debug EX=multiply
