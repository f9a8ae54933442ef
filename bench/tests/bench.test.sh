#!/bin/bash
# make bench at tiny sizes: in the simulator, with right answers and with planted faults.
# shellcheck source=autograder/tests/checks.sh
. autograder/tests/checks.sh

if ! python3 -c 'import numpy' 2>/dev/null; then
    check "make bench says what it lacks" refuses "make bench needs" make bench
    skip "make bench" "needs Python with NumPy"
    exit
fi

bench() {
    python3 -B -m bench "$BUILD" "OUT=$SCRATCH/out" "$@"
}

reports() {
    grep -E -- "$1" "$SCRATCH/out/results.md"
}

check "floors, verdicts and the roofline" python3 -B -m unittest bench.tests.report
check "every step is in its lesson" python3 -B -m unittest bench.tests.steps
check "an unknown chapter is refused" refuses "CH takes chapters from 1 to 7" bench CH=9
check "an unknown setting is refused" refuses "not EX" bench EX=multiply
check "a chapter with nothing to time says so" refuses "only chapters 2, 5" bench CH=1 TARGET=cpu

check "chapter 2 runs" bench CH=2 TARGET=simulator
check "a CPU rung is compared with NumPy" reports 'pi_serial. [0-9].*NumPy [0-9]'
check "a GPU ladder is timed" reports 'pi_atomic. [0-9.,]+; .pi_reduce. [0-9]'
check "a lesson's steps are timed" reports '^. 3\. one addition a block . [0-9]'
check "a trial run is not published" refuses "Only a run with SIZE=full" \
    python3 -B -m bench.publish "$SCRATCH/out"
check "a peer that cannot run is skipped by name" reports '^- cuRAND Philox: needs a GPU'

mkdir "$SCRATCH/faulty"
cp -r solutions/02-pi "$SCRATCH/faulty/"
cd "$SCRATCH/faulty/02-pi" || exit
cat >pi_serial.c <<<'uint64_t pi_serial(uint64_t samples, uint64_t seed) { return samples; }'
cat >pi_openmp.c <<<'uint64_t pi_openmp(uint64_t samples, uint64_t seed) { __builtin_trap(); }'
cat >pi_atomic.cu <<<'extern "C" void pi_atomic(uint64_t, uint64_t, unsigned long long *) {}'
cd "$OLDPWD" || exit
check "faults fail the run" refuses "## Failed" bench CH=2 TARGET=simulator "FROM=$SCRATCH/faulty"
check "an output that is never written disagrees" reports '^- pi_atomic: 1 of 1 numbers differ'
check "a crash costs only its own entry" reports '^- pi_openmp: ended the process'
check "a wrong count disagrees with the peer" reports '^- NumPy: 1 of 1 numbers differ .* pi_serial'
