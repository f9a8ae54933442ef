#!/bin/bash
# The self-check: every solution passes, and every starter compiles and earns nothing.
# (A manifest without three hints for each exercise is refused, so grading checks that too.)
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh

TOP=${BOOK:-.}
WHICH=("BOOK=${BOOK:-}" "CH=$(cd "$TOP/chapters" && echo [0-9][0-9]-*)")

# statuses FOLDER SETTING...: grades, and prints "name status points" for each exercise.
statuses() {
    "$BUILD/bin/workbook" grade "${WHICH[@]}" COURSE=none "FROM=$1" SPEED=off "OUT=$SCRATCH" "${@:2}" >"$SCRATCH/report" 2>&1 &&
        awk -F '[ ":,]+' '/^ "exercises"/ { inside = 1 }
            inside && /^   "name"/ { name = $3 }
            inside && /^   "status"/ { status = $3 }
            inside && /^   "points"/ { print name, status, $3 }' "$SCRATCH/grade.json"
}

is_one_of() {
    [[ $1 =~ ^($2)$ ]] || { echo "got $1" && cat "$SCRATCH/report" && false; }
}

# expect_all WHAT PATTERN FOLDER SETTING...: every exercise's "status points" fits the pattern.
expect_all() {
    local what=$1 pattern=$2 name result graded=0
    statuses "${@:3}" >"$SCRATCH/statuses"
    while read -r name result; do
        check "$name: $what" is_one_of "$result" "$pattern"
        graded=$((graded + 1))
    done <"$SCRATCH/statuses"
    check "all exercises were graded: $what" is_one_of $graded "$(find "$3" -type f | wc -l)"
}

# is_always_empty FIELD: of the results that were last graded.
is_always_empty() {
    [ "$(grep -cF "\"$1\": []" "$SCRATCH/grade.json")" = "$(find "$SCRATCH/solutions" -type f | wc -l)" ]
}

check "the starters are what the solutions give, and no timed reference has changed" \
    "$BUILD/bin/workbook" starters CHECK=1 "${WHICH[@]}"

# Copies under a new name, so that no result is kept from an earlier run.
cp -rL "$TOP/solutions" "$TOP/starter" "$SCRATCH"
rm -rf "$SCRATCH"/solutions/*/steps # steps.test.sh grades those
SIMULATED=(TARGET=simulator NVCC=none)
expect_all "the solution passes" 'passed .*' "$SCRATCH/solutions" "${SIMULATED[@]}"
check "every checker ran on every solution" is_always_empty not_checked
check "no solution gets a warning" is_always_empty warnings
expect_all "the starter is to do" 'todo 0' "$SCRATCH/starter" "${SIMULATED[@]}"

for file in "$SCRATCH"/starter/*/*; do
    echo '// touched' >>"$file"
done
expect_all "the starter compiles and earns nothing" '(wrong|unsafe|crashed) 0' "$SCRATCH/starter" "${SIMULATED[@]}"

if has_gpu; then
    expect_all "the solution passes on the GPU" 'passed .*' "$SCRATCH/solutions" TARGET=gpu
    expect_all "the starter earns nothing on the GPU" '(wrong|unsafe|crashed) 0' "$SCRATCH/starter" TARGET=gpu
else
    skip "the book on a GPU" "there is none"
fi
