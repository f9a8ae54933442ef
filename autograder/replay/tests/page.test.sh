#!/bin/bash
# Drives a service: the replay's page, in a browser.
source autograder/tests/checks.sh
source autograder/replay/tests/trace.sh

for program in races.cu costs.cu statements.cu large.cu threads.c; do
    check "$program is replayed" trace_program $program
done
check "a wrong answer is replayed" trace multiply EX=multiply SIZE=200 "FROM=$SCRATCH/answers"
check "an OpenMP answer is replayed" trace mandelbrot EX=mandelbrot_openmp FROM=solutions \
    "SIZE=7x5x20 data=halves"
sed '0,/cudaFree/{/cudaFree/d}' solutions/01-hello/round_trip.cu >"$SCRATCH/answers/01-hello/round_trip.cu"
check "an answer that leaks is replayed" trace leak EX=round_trip "FROM=$SCRATCH/answers"
check "and one that strays" trace stray EX=upsample FROM=starter
SIMULATOR_REPORT=$SCRATCH/counters "$BUILD/bin/workbook" run FILE=$PROGRAMS/costs.cu COUNTERS=1 NVCC=none

mapfile -t examples < <(grep -oP '\]\(\K[^ )]+(?= "replay"\))' chapters/*/README.md | sed 's/README.md://')
check "the lessons have six replays" test ${#examples[@]} -eq 6
for example in "${examples[@]}"; do
    check "$example is replayed" trace "$(basename "$example" .cu)" "FILE=$example"
done

drive_browser autograder/replay/tests/page.py "$SCRATCH"
