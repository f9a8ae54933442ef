# shellcheck shell=bash
# Sourced after checks.sh: answers with one mistake each, in $ANSWERS.

ANSWERS="$SCRATCH/my answers"

# spoil FILE SED-SCRIPT: the solution, edited.
spoil() {
    mkdir -p "$ANSWERS/${1%/*}"
    sed "$2" "solutions/$1" >"$ANSWERS/$1"
    ! cmp -s "solutions/$1" "$ANSWERS/$1" || echo "not ok - \`$2\` still changes $1"
}

# answer FILE: from standard input.
answer() {
    mkdir -p "$ANSWERS/${1%/*}"
    cat >"$ANSWERS/$1"
}

# multiply_with STATEMENT: the kernel's body is on line 5.
multiply_with() {
    answer 01-hello/multiply.cu <<CODE
#include "hello.h"
__global__ void product(const double *p, const double *q, double *r, size_t n) {
    __shared__ double tile[64];
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    $1
}
extern "C" void multiply(const double *p, const double *q, double *r, size_t n) {
    if (n > 0) product<<<(n + 63) / 64, 64>>>(p, q, r, n);
}
CODE
}

# shown TEXT...: the output that was saved last holds each text.
shown() {
    local text
    cat "$SCRATCH/shown"
    for text; do
        grep -qF -- "$text" "$SCRATCH/shown" || { echo "It lacks: $text" && return 1; }
    done
}
