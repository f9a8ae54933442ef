#!/bin/bash
# make trace: what it says, and what it records of programs that were worked out by hand.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/replay/tests/trace.sh

check "a program is replayed" prints "Wrote $SCRATCH/statements/trace.html" trace_program statements.cu
check "a large one too, from its race" prints "a finding on line 10 (race)" trace_program large.cu
check "and one in OpenMP" prints "a finding on line 16 (race)" trace_program threads.c
check "a wrong answer is replayed from its wrong number" prints "the first wrong number of r" \
    trace multiply EX=multiply "FROM=$SCRATCH/answers"
check "SIZE= chooses the case" trace sized EX=multiply SIZE=200 "FROM=$SCRATCH/answers"
check "an answer that is right but unsafe is replayed from its finding" prints "(out-of-bounds)" \
    trace upsample EX=upsample FROM=starter
check "a right answer is replayed" prints "No case fails" trace right EX=row_sum_thread FROM=solutions
check "a read of unset memory that changes nothing is replayed" \
    trace unused FILE=autograder/simulator/tests/programs/warnings/unset_value_unused.cu
echo '__global__ void k(int *p) { *p += 1; } int main() { int *p, n; cudaMalloc(&p, 4); k<<<1, 1>>>(p);
cudaMemcpy(&n, p, 4, cudaMemcpyDeviceToHost); }' >"$SCRATCH/used.cu"
check "one that changes a result is a fault" prints "(uninitialized)" trace used "FILE=$SCRATCH/used.cu"

printf '__global__ void k(int *p) {\n    while (threadIdx.x < 9) {}\n}\n' >"$SCRATCH/endless.cu"
echo 'int main() { k<<<1, 2>>>(0); cudaDeviceSynchronize(); }' >>"$SCRATCH/endless.cu"
check "an endless loop is replayed as far as the limit" trace endless "FILE=$SCRATCH/endless.cu"

if command -v python3 >/dev/null; then
    python3 -B autograder/replay/tests/recording.py "$SCRATCH" || echo "not ok - recording.py runs to its end"
else
    skip "the recordings are right" "it needs python3"
fi

echo 'int main() { puts("only the host"); }' >"$SCRATCH/idle.cu"
echo 'int main() { return missing; }' >"$SCRATCH/broken.cu"
check "a program without a kernel is refused" refuses "ran no kernel" trace none "FILE=$SCRATCH/idle.cu"
check "so is one that does not build" refuses "broken.cu:1:21: error" trace none "FILE=$SCRATCH/broken.cu"
check "and an exercise in plain C" refuses "make debug EX=pi_serial" trace none EX=pi_serial FROM=starter
check "and a command without a subject" refuses "Name either" trace none
check "and a size for a program" refuses "SIZE= only with EX=" trace none FILE=x.cu SIZE=3
check "none of which writes a page" test ! -e "$SCRATCH/none"

# The page's files are built into the grader, so a handout that lacks one does not build.
handout_has_the_page() {
    "$BUILD/bin/workbook" handout CH=1 NVCC=none COURSE=none "OUT=$SCRATCH" &&
        ! grep -ohP '"\Kautograder/replay/page/[^"]+' autograder/replay/page.c | sed 's|^|gpu-workbook/|' |
        grep -vxFf <(tar tf "$SCRATCH/handout.tar.gz")
}
check "a handout has all the page's files" handout_has_the_page
