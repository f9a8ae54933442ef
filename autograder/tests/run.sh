#!/bin/bash
# Usage: run.sh BUILD_FOLDER [ONLY=text] [ALL=1] [BOOK=folder] [JOBS=n]
# Runs every suite whose name holds the text, and ends on the line "N passed, N failed".
# A suite is a Criterion program in BUILD_FOLDER/tests/, or a script named *.test.sh that prints
# "ok - name" or "not ok - name" for each check.
# With BOOK=, the suites are the self-check of that book's chapters, and the scripts in it.
#
# Suites run side by side, so each keeps its files in its own $SCRATCH. A script may say how it is
# to be run, at the start of a comment:
#   # Takes long...   it starts first, so that no core waits for it at the end
#   # Runs alone...   it starts last, with no other suite beside it
#   # Drives a service...   such as sshd, Slurm or a browser, or a load: it runs only with ALL=1
#                           or ONLY=
set -uo pipefail
export BUILD=$1
shift
only=
all=0
export BOOK=
jobs=$(($(nproc) < 8 ? $(nproc) + 1 : 8)) # one more than the cores, since suites also wait
for setting in "$@"; do
    case $setting in
    ONLY=*) only=${setting#ONLY=} ;;
    ALL=*) all=${setting#ALL=} ;;
    BOOK=*) BOOK=${setting#BOOK=} && BOOK=${BOOK/#\~\//$HOME/} ;;
    JOBS=*) jobs=${setting#JOBS=} ;;
    *) echo "make test takes only ONLY=text, ALL=1, BOOK=folder and JOBS=n, not ${setting%%=*}." >&2 && exit 2 ;;
    esac
done
[[ $jobs =~ ^[1-9][0-9]{0,2}$ ]] || { echo "JOBS must be from 1 to 999, not $jobs." >&2 && exit 2; }
[[ $all =~ ^[01]$ ]] || { echo "ALL must be 0 or 1, not $all." >&2 && exit 2; }
unset MAKEFLAGS MFLAGS MAKELEVEL OMP_PROC_BIND OMP_PLACES
export OMP_WAIT_POLICY=passive # a thread that spins takes a core from the suites beside it

LOGS=$(mktemp -d)
export LOGS
trap 'rm -rf "$LOGS"' EXIT

name_of() {
    case $1 in
    *.test.sh) echo "${1#autograder/}" ;;
    *) echo "unit/${1##*/}" ;;
    esac
}

# run_suite NUMBER SUITE: leaves its report in $LOGS/NUMBER, and its counts in $LOGS/counts.
# shellcheck disable=SC2317 # xargs calls it
run_suite() {
    local log=$LOGS/$1.log suite=$2 started=$SECONDS status used good bad command=("$2" --tap=-)
    [[ $suite != *.test.sh ]] || command=(bash "$suite")
    local TIMEFORMAT='%U %S'
    { time "${command[@]}" >"$log" 2>&1 </dev/null; } 2>"$log.time"
    status=$?
    used=$(tail -n 1 "$log.time" | tr , . | awk '{ printf "%.0f", $1 + $2 }')
    good=$(grep -ac '^ok ' "$log")
    bad=$(grep -ac '^not ok ' "$log")
    # A suite that dies, or checks nothing, has failed.
    if [ "$bad" -eq 0 ] && { [ $status -ne 0 ] || [ "$good" -eq 0 ]; }; then
        bad=1
    fi
    {
        [ "$bad" -eq 0 ] || grep -av '^ok \|^skipped - ' "$log"
        grep -a '^skipped - ' "$log"
        printf '%-58s %4d ok %3d not ok %4d s %4d s of CPU\n' \
            "$(name_of "$suite")" "$good" "$bad" $((SECONDS - started)) "$used"
    } >"$log.report"
    echo "$good $bad" >>"$LOGS/counts"
    mv "$log.report" "$LOGS/$1"
    echo "$1"
}
export -f name_of run_suite

# run_suites AT_ONCE [NUMBER SUITE]...: prints each number when its suite has ended.
run_suites() {
    # shellcheck disable=SC2016
    [ $# -eq 1 ] || printf '%s\0' "${@:2}" | xargs -0 -n 2 -P "$1" bash -c 'run_suite "$1" "$2"' -
}

# Reads those numbers, and prints each report as soon as all earlier ones have been printed.
report_in_order() {
    local next=1
    while read -r _; do
        while [ -e "$LOGS/$next" ]; do
            cat "$LOGS/$next"
            next=$((next + 1))
        done
    done
}

all_suites() {
    if [ -n "$BOOK" ]; then
        find autograder/tests/book.test.sh "$BOOK/" -name '*.test.sh' | sort
    else
        find "$BUILD/tests" -type f -executable | sort
        find autograder chapters corpus bench docs -name '*.test.sh' 2>/dev/null | sort
    fi
}

chosen=()
while IFS= read -r suite; do
    name=$(name_of "$suite")
    [[ $name == *"$only"* ]] || continue
    if [ "$all" = 0 ] && [ -z "$only" ] && grep -qI '^# Drives a service' "$suite"; then
        echo "skipped - $name drives a service: ALL=1 runs it"
    else
        chosen+=("$suite")
    fi
done < <(all_suites)

# Numbered in the order in which they are likely to end.
count=0 usual=() long=() alone=()
for kind in usual long alone; do
    for suite in "${chosen[@]}"; do
        case $kind/$(grep -m 1 -oIE '^# (Takes long|Runs alone)' "$suite") in
        usual/) usual+=($((++count)) "$suite") ;;
        long/*long) long+=($((++count)) "$suite") ;;
        alone/*alone) alone+=($((++count)) "$suite") ;;
        esac
    done
done

touch "$LOGS/counts"
{
    run_suites "$jobs" "${long[@]}" "${usual[@]}"
    run_suites 1 "${alone[@]}"
} | report_in_order

# A suite that left no counts was killed along with its runner.
awk -v suites=$count '
    { passed += $1; failed += $2 }
    END {
        failed += suites - NR
        printf "%d passed, %d failed\n", passed, failed
        exit (failed > 0 || passed == 0)
    }' "$LOGS/counts"
