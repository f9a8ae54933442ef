#!/bin/bash
# What a course gives for an answer that fails. add_one has 5 points, and the cases n = 1, 5 and 25.
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh

# earns "STATUS POINTS/MOST" SETTING...
earns() {
    grade EX=add_one "${@:2}" 2>&1 | tee /dev/stderr | grep -E "add_one +${1% *} +${1#* }"
}
LOOP='for (size_t i = 0; i < n; i++) y[i] = x[i] + 1;'
printf 'unsafe = 40%%\npartly_right = 60%%\n' >kind.ini
mkdir -p "${ANSWER%/*}"

answer_with "$LOOP if (n == 1) y[0] = 0;"
check "by default a wrong answer earns nothing" earns "wrong 0/5"
check "the cases after the one that fails count too: 60% of 2/3 of 5" earns "wrong 2/5" COURSE=kind.ini
check "the message says why" prints "right on 2 of 3 cases" grade EX=add_one COURSE=kind.ini
workbook request EX=add_one SPEED=off COURSE=kind.ini >request.json
check "another machine gives the same" \
    prints '"points":2,' workbook grade-request REQUEST=request.json SANDBOX=off TARGET=simulator NVCC=none
sed -i 's/"unsafe": 0.4/"unsafe": 4/' request.json
check "and refuses more than all" refuses "from 0 to 1" workbook grade-request REQUEST=request.json

answer_with "if (n > 1) abort(); $LOOP"
check "a crash costs only its case: 60% of 1/3 of 5" earns "crashed 1/5" COURSE=kind.ini

answer_with "$LOOP volatile int past = x[n]; (void)past;"
check "right but unsafe: 40% of 5" earns "unsafe 2/5" COURSE=kind.ini

sed -i 's/^correct = .*/correct = 0 1 5 25/' chapters/01-tiny/manifest.ini
answer_with ""
check "a case that the starter passes earns nothing" earns "wrong 0/5" COURSE=kind.ini

sed -i 's/^points = 5/&\nfind_the_bug = yes/' chapters/01-tiny/manifest.ini
answer_with "$LOOP volatile int past = x[n]; (void)past;"
check "nor does a bug that was there to be found" earns "unsafe 0/5" COURSE=kind.ini
