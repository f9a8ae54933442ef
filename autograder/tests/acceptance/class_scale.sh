#!/bin/bash
# On one exercise, the tiny book's add_one, 1,000 students in one Canvas download cost
# at most eleven times what 100 do, and memory stays flat. Usage: class_scale.sh [STUDENTS [COPIES]]
# With COPIES=10, ten students share each file, so that building costs less and hides less.
source autograder/tests/acceptance/class_setup.sh
source autograder/tests/tiny_book.sh
most=${1:-1000} copies=${2:-1}

# Every fifth student is wrong.
make_download() {
    local i pairs=() code
    code=$(<"$SOLUTION")
    mkdir -p files
    for ((i = 0; i < $1; i++)); do
        printf '%s\n// %d\n' "${code/+ 1/+ $((i % 5 ? 1 : 2))}" $((i % ($1 / copies))) >files/$i
        pairs+=("sample${i}x_$((10000 + i))_$((50000 + i))_add_one.c" "files/$i")
    done
    "$MAKE_ZIP" "$1.zip" "${pairs[@]}"
}

# The most resident kB that the grader, or any of its own workers, has been seen with.
watch_memory() {
    local peak=0 process key value
    while [ -d "/proc/$1/task" ]; do
        for process in "$1" $(cat "/proc/$1/task/$1/children"); do
            while read -r key value _; do
                [ "$key" != VmHWM: ] || peak=$((value > peak ? value : peak))
            done <"/proc/$process/status"
        done
        sleep 0.1
    done 2>/dev/null
    echo $peak
}

# measure COUNT: sets MILLISECONDS of processor time, and KILOBYTES.
measure() {
    local wall user system
    make_download "$1"
    TIMEFORMAT='%R %U %S'
    { time sh -c 'echo $$ >pid && exec "$@" >log 2>&1' - "$BUILD/bin/workbook" class EX=add_one \
        TARGET=simulator NVCC=none "SUBMISSIONS=$1.zip" "OUT=out-$1"; } 2>spent &
    until [ -s pid ]; do sleep 0.01; done
    KILOBYTES=$(watch_memory "$(<pid)")
    wait
    rm pid
    read -r wall user system <spent
    MILLISECONDS=$((10#${user//[.,]/} + 10#${system//[.,]/}))
    echo "$1 students: $wall s, $MILLISECONDS ms of processor time, $KILOBYTES kB"
    require "all $1 have their marks" test "$(grep -c ',5,5,5,0,' "out-$1/grades.csv")" -eq $(($1 * 4 / 5)) \
        -a "$(grep -c ',0,0,5,0,' "out-$1/grades.csv")" -eq $(($1 / 5))
}

grade FROM=solutions >/dev/null 2>&1 # builds the tests
measure $((most / 10))
few_milliseconds=$MILLISECONDS few_kilobytes=$KILOBYTES
measure "$most"
require "ten times the students cost at most eleven times as much" test $MILLISECONDS -le $((few_milliseconds * 11))
require "memory stays flat" test "$KILOBYTES" -lt $((few_kilobytes + 8192))
exit $FAILED
