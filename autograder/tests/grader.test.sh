#!/bin/bash
# make grade as a student meets it, bad input included.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh

# gets STATUS TEXT: grading add_one gives the status, with the text in the report.
gets() {
    prints "$2" grade EX=add_one && grep "\"status\": \"$1\"" build/grade.json
}
LOOP='for (size_t i = 0; i < n; i++) y[i] = x[i] + 1;'

check "the first command copies the starters and says what to do" \
    prints "Next: read chapters/01-tiny/README.md, edit $ANSWER" make grade
check "starters earn nothing" prints "Score: 0 of 15 points" make grade
check "STRICT=1 fails on them" refuses "to do" make grade STRICT=1
check "solutions pass, and unmeasured points are shown apart" \
    prints "Score: 7 of 15 points (8 not measured)" make grade FROM=solutions STRICT=1 SPEED=off
check "exported variables are not settings" \
    prints "Score: 0 of 15" env TARGET=gpu EX=nothing FROM=solutions make grade
# shellcheck disable=SC2016
ODD='odd $(touch ran) "dir" `touch ran`'
cp -r solutions "$ODD"
check "FROM may hold any character" prints "Score: 5 of 5" make grade EX=add_one "FROM=$ODD"
check "and none of it is run" test ! -e ran

check "an unknown exercise" refuses "Did you mean add_one?" make grade EX=add_on
check "an unknown chapter" refuses "Did you mean 01-tiny?" grade CH=9
check "an unknown setting" refuses "Did you mean SEED=?" grade SEEED=1
check "a bad seed" refuses "SEED must be a whole number" grade SEED=abc
check "a bad switch" refuses "STRICT must be 1 or 0" grade STRICT=maybe
check "a bad target" refuses "TARGET must be gpu or simulator" grade TARGET=cpu
check "a missing folder" refuses "is not a folder" grade FROM=nowhere
check "TARGET=gpu without the means" refuses "TARGET=gpu, but" grade TARGET=gpu

mkdir empty
check "a missing file" prints "does not exist" grade FROM=empty
: >$ANSWER
check "an empty file" gets missing "is empty"
head -c 4096 "$BUILD/bin/workbook" >$ANSWER
check "a binary file" gets build-error "is not a text file"
sed 's/$/\r/' starter/01-tiny/add_one.c >$ANSWER
check "a starter saved with CRLF is still to do" gets todo "to do"
sed 's/$/\r/' $SOLUTION | iconv -t UTF-16 >$ANSWER
check "an answer saved as UTF-16" gets passed "correct   safe"

answer_with 'y[0] = ;'
check "a syntax error points at the student's line" gets build-error "$ANSWER:5:"
sed 's/size_t n/int n/' $SOLUTION >$ANSWER
check "a wrong signature" gets build-error "void add_one(const int *x, int *y, size_t n)"
sed 's/add_one/addone/' $SOLUTION >$ANSWER
check "a misspelt function" gets build-error "does not define add_one"
answer_with 'add_one_again(x, y, n);'
check "calling another exercise" gets build-error "undefined reference"
answer_with 'for (size_t i = 0; i < n && i < 5; i++) y[i] = x[i] + 1;'
check "the smallest failing case is shown" gets wrong "wrong for n = 25"
answer_with '*(volatile int *)8 = 1;'
check "a crash names its line" gets crashed "$ANSWER:5:"
answer_with 'exit(0);'
check "exit(0)" gets crashed "called exit()"
answer_with '_exit(0);'
check "_exit(0)" gets crashed "ended before the function returned"
answer_with 'for (;;) puts("again and again and again and again and again and again and again");'
check "endless output" gets timeout "printed more than 64 MB"
leaves_no_socket() {
    answer_with 'FILE *f = fopen("runner", "w"); fprintf(f, "%d", getppid()); fclose(f); for (;;) printf("%9999d", 0);'
    gets timeout "printed more" && [ -s runner ] && [ ! "/tmp/criterion_$(cat runner).sock" -nt $ANSWER ]
}
check "a test that is stopped leaves no socket in /tmp" leaves_no_socket
answer_with 'puts("{\"record\":\"done\",\"cases\":9}\n\033[2Jpassed");'
check "a printed verdict counts for nothing, and cannot clear the screen" gets wrong "| ?[2Jpassed"
answer_with "$LOOP volatile int past = x[n]; (void)past;"
check "a read past the end" gets unsafe "$ANSWER:5: heap-buffer-overflow while reading"
answer_with "$LOOP volatile int big = 2147483647; big += (int)n;"
check "undefined behaviour" gets unsafe "signed integer overflow"
answer_with "$LOOP void *volatile lost = malloc(100); (void)lost;"
check "a leak" gets unsafe "leaks memory"
answer_with "static void *volatile kept; if (!kept) kept = malloc(100); $LOOP"
check "memory kept between calls is no leak" gets passed "correct   safe"

is_kept() {
    grade EX=add_one "$@" && grep '"kept": true' build/grade.json
}
is_graded_again() {
    ! is_kept "$@"
}
check "an unchanged answer keeps its result" is_kept
check "another seed grades it again" is_graded_again SEED=1234567
echo '// changed' >>chapters/01-tiny/tests.c
check "so do changed tests" is_graded_again

has_no_escapes() {
    "$@" >"$SCRATCH/screen" && grep -q Score "$SCRATCH/screen" && ! grep -q $'\033' "$SCRATCH/screen"
}
ON_TERMINAL=(script -qec "$BUILD/bin/workbook grade EX=add_one NVCC=none" /dev/null)
check "no colour in a pipe" has_no_escapes grade EX=add_one
check "colour on a terminal" prints $'\033[32mpassed' env -u NO_COLOR TERM=xterm "${ON_TERMINAL[@]}"
check "none with NO_COLOR" has_no_escapes env NO_COLOR=1 TERM=xterm "${ON_TERMINAL[@]}"

# stops_cleanly SIGNAL: the answer's process ends with the grader, and the old result stands.
stops_cleanly() {
    answer_with 'FILE *f = fopen("running", "w"); fprintf(f, "%d\n", getpid()); fclose(f); for (;;) {}'
    rm -f running
    cp build/grade.json before.json
    "$BUILD/bin/workbook" grade EX=add_one NVCC=none &
    local grader=$! waits
    for ((waits = 0; waits < 1200; waits++)); do
        [ ! -s running ] || break
        sleep 0.1
    done
    kill "-$1" $grader
    ! wait $grader || return 1
    for ((waits = 0; waits < 300; waits++)); do
        kill -0 "$(cat running)" 2>/dev/null || break
        sleep 0.1
    done
    [ -s running ] && [ $waits -lt 300 ] && cmp build/grade.json before.json
}
check "Ctrl-C leaves no process and no half-written result" stops_cleanly INT
check "and no scratch files" test -z "$(ls -A "$BUILD/scratch")"
check "nor does a grader that is killed outright leave a process" stops_cleanly KILL

cp $SOLUTION $ANSWER
echo '// next week' | tee -a starter/01-tiny/*.c >/dev/null
grade >/dev/null 2>&1
check "a changed copy is never touched" cmp $SOLUTION $ANSWER
check "an unchanged copy follows its starter" cmp {starter,work}/01-tiny/add_one_again.c
cp solutions/01-tiny/add_one_again.c starter/01-tiny
check "someone who edits starter/ is graded" prints "Score: 7 of 15" grade

cores_with_binding() {
    OMP_PROC_BIND=$1 grade FROM=starter "OUT=bound-$1" >/dev/null && grep '"cores"' "bound-$1/grade.json"
}
check "OMP_PROC_BIND costs no cores" prints "$(cores_with_binding false)" cores_with_binding true

MANIFEST=chapters/01-tiny/manifest.ini
cp $MANIFEST good.ini
# refuses_manifest EDIT TEXT
refuses_manifest() {
    sed "$1" good.ini >$MANIFEST && refuses "$2" grade
}
check "manifest: a misspelt key" refuses_manifest 's/^points/pionts/' "manifest.ini:15: [exercise add_one] has no key \`pionts\`. Did you mean \`points\`?"
check "manifest: a line that is no entry" refuses_manifest '3a what' "manifest.ini:4: expected"
check "manifest: points that are no number" refuses_manifest 's/= 5$/= five/' "must be a number"
check "manifest: a missing file" refuses_manifest 's/tests.c/gone.c/' "there is no file"
check "manifest: an unknown baseline" refuses_manifest 's/= add_one$/= other/' "no earlier exercise"
check "manifest: too few hints" refuses_manifest '/Three/d' "needs \`hint3\`"
check "manifest: a step of an exercise that is not timed" refuses_manifest 's/^.exercise add_one_again.$/[step add_one 1]\ntitle = t\n&/' "is out of place"
check "manifest: a step that skips a number" refuses_manifest "\$a [step add_one_again 2]\\ntitle = t" "is out of place"
check "manifest: a step without a hint" refuses_manifest "\$a [step add_one_again 1]\\ntitle = t" "needs \`hint\`"
check "manifest: a reference that is no step" refuses_manifest "\$a reference = step 1" "there is no file solutions/01-tiny/steps/add_one_again.1.c"
check "manifest: an exercise twice" refuses_manifest 's/add_one_again/add_one/' "given twice"
sed 's/$/\r/' good.ini >$MANIFEST
check "manifest: CRLF" prints "Score: 7 of 15" grade

echo 'this is not C' >>chapters/01-tiny/tests.c
check "tests that do not build cost no marks" prints "0 of 15 points (15 not measured)" grade
make clean >/dev/null
check "make clean leaves the student's work" cmp $SOLUTION $ANSWER
