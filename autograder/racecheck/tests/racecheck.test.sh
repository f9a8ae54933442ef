#!/bin/bash
# Builds the cases as the grader builds an exercise, and runs each in a process of its own.
# shellcheck disable=SC2317 # check calls the functions
# shellcheck source=/dev/null
. autograder/tests/checks.sh
part=autograder/racecheck
report=$SCRATCH/report.json

# build SOURCE NAME: like the grader, compiles a snapshot that goes by another name.
build() {
    { echo "#line 1 \"work/02-cases/$2.c\"" && cat "$1"; } >"$SCRATCH/snapshot.c"
    gcc -std=gnu17 -g -O0 -fopenmp -fsanitize=thread -fPIC "@$part/compile.flags" -I"$part/tests" \
        -Iautograder -wrapper "$BUILD/bin/racecheck_marker" -c -o "$SCRATCH/$2.o" "$SCRATCH/snapshot.c" &&
        gcc -shared -Wl,--no-undefined "@$part/link.flags" -o "$SCRATCH/$2.so" "$SCRATCH/$2.o" \
            -L"$BUILD/lib" "-Wl,-rpath-link,$BUILD/lib/deps/lib" -lracecheck -lm
}

# run NAME CASE [COMMAND...]: the command, if any, starts the runner.
run() {
    : >"$report"
    SIMULATOR_REPORT=$report timeout 120 "${@:3}" "$BUILD/bin/racecheck_runner" "$SCRATCH/$1.so" "$2"
    local status=$?
    cat "$report"
    return $status
}

cases() {
    sed -nE 's/^bool ([a-z0-9_]*)\(double.*/\1/p; s/^(SHARED|SERIAL)\((.*)\).*/\2/p' "$1"
}

is_clean() {
    run "$@" && [ ! -s "$report" ]
}

# is_found NAME CASE: some finding names the memory and the marked lines, and no other line.
is_found() {
    local marks first last memory
    marks=$(awk -v start="bool $2(" '/^bool /{ inside = index($0, start) == 1 }
        inside && sub(/.*\/\/ race:? ?/, "") { print NR, $0 }' "$part/tests/$1.c")
    read -r first memory <<<"$marks"
    read -r last _ < <(tail -n 1 <<<"$marks")
    run "$@"
    [ $? -le 1 ] &&
        grep -E "^\{\"record\":\"finding\",\"kind\":\"race\",\"file\":\"work/02-cases/$1.c\",\"line\":($first|$last)," "$report" |
        grep -E "race on [^:]*$memory" | grep -qE "line $first and .* line $last,|line $last and .* line $first,"
}

repeats_on_one_core() {
    local processor
    processor=$(taskset -cp $$ | grep -oE '[0-9]+$')
    run racy "$1" >"$SCRATCH/first" && run racy "$1" taskset -c "$processor" env OMP_NUM_THREADS=1 &&
        [ -s "$report" ] && cmp "$SCRATCH/first" "$report"
}

snippet() {
    printf '%b\n' "$1" >"$SCRATCH/snippet.c"
    build "$SCRATCH/snippet.c" snippet && run snippet f
}

prints_once() {
    [ "$(snippet "$2" | grep -c "$1")" = 1 ]
}

for source in "$part"/tests/correct_*.c; do
    name=$(basename "$source" .c)
    check "$name builds" build "$source" "$name"
    for case in $(cases "$source"); do
        check "$case is right and raises no report" is_clean "$name" "$case"
    done
done

for source in "$part"/tests/racy*.c; do
    name=$(basename "$source" .c)
    check "$name builds" build "$source" "$name"
    for case in $(cases "$source"); do
        check "$case is reported" is_found "$name" "$case"
    done
done

check "findings are the same on one core" repeats_on_one_core unguarded_histogram
check "a libgomp in the process does not take over" \
    prints '"kind":"race"' run racy shared_temporary env LD_PRELOAD=libgomp.so.1
check "without a report file, findings go to stderr" \
    refuses ": error: race on a variable on the stack" run racy shared_temporary env -u SIMULATOR_REPORT
check "a rehearsed region prints once" prints_once 'in the region' \
    '#include <unistd.h>\n_Bool f(void) {\nstatic int calls;\n#pragma omp parallel\n#pragma omp critical\nif (!calls++) write(1, "in the region\\n", 14);\nreturn 1; }'
check "overlapping stores of equal values are a warning" \
    prints '{"record":"warning","kind":"race","file":"work/02-cases/snippet.c","line":3,' snippet \
    '_Bool f(double *x) {\n#pragma omp parallel\nfor (int i = 0; i < 9; i++) x[i] = i;\nreturn 1; }'
is_only_a_race() {
    snippet "$1" >"$SCRATCH/said"
    grep '"record":"finding"' "$SCRATCH/said" && ! grep '"record":"warning"' "$SCRATCH/said"
}
check "but not on a line whose race has been reported" is_only_a_race \
    '_Bool f(double *x) {\n#pragma omp parallel\nfor (int i = 0; i < 9; i++) x[i] += i == 0;\nreturn 1; }'
check "a deadlock is a finding at its line" \
    refuses '"file":"work/02-cases/snippet.c","line":6,"message":"deadlock' snippet \
    '#include <omp.h>\n_Bool f(void) {\nomp_lock_t lock;\nomp_init_lock(&lock);\n#pragma omp parallel\nomp_set_lock(&lock);\nreturn 1; }'
check "too many threads is a limit" refuses '"record":"limit"' snippet \
    '_Bool f(double *x) {\n#pragma omp parallel num_threads(1000)\nx[0] = 0;\nreturn 1; }'
check "a pthread mutex fails to link" refuses pthread_mutex_unlock snippet \
    '#include <pthread.h>\nvoid f(pthread_mutex_t *m) { pthread_mutex_lock(m); pthread_mutex_unlock(m); }'
check "offloading fails to link" refuses GOMP_target snippet \
    'void f(double *x) {\n#pragma omp target map(x[:1])\nx[0] = 1; }'
