#!/bin/bash
# What Gradescope's two scripts run, on the tiny book. tests/acceptance/gradescope.sh runs the zip.
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh

# Leaves results.json on one line, without the spaces of its layout.
hand_in() {
    rm -f results.json
    workbook gradescope-run SUBMISSION=submission RESULTS=results.json &&
        sed 's/^ *//; s/": /":/' results.json | tr -d '\n'
}

check "the set-up passes" prints "Ready" workbook gradescope-setup
mkdir -p submission/deep/er
check "an empty submission scores 0" prints '{"score":0,' hand_in

cp "$SOLUTION" submission/deep/er/add_one-1.c
cp solutions/01-tiny/add_one_again.c submission
echo 'not a header' >submission/tiny.h
echo '{"score": 100}' >submission/results.json
check "only exercise files count, and only for correctness" prints '{"score":7,"output":"7 of 7 points' hand_in

sed -i 's/+ 1/+ 2/' submission/add_one_again.c
check "a wrong answer loses its own points" prints '{"score":5,' hand_in
check "and is told why" prints '"score":0,"max_score":2,"status":"failed","output":"wrong for' hand_in

cp solutions/01-tiny/add_one_again.c submission/deep
check "two candidates get no score" prints '"name":"add_one_again: not graded","status":"failed"' hand_in
check "and the total is marked as not final" grep -q INCOMPLETE results.json
rm submission/deep/add_one_again.c

# Until `short` is gone, the answer lacks threads as libgomp would.
mkdir datasets
touch datasets/short
NO_THREADS='puts("libgomp: Thread creation failed: Resource temporarily unavailable"); exit(1);'
ANSWER=submission/deep/er/add_one-1.c
answer_with "if (access(\"datasets/short\", F_OK) == 0) {
        $BEACON
        while (access(\"datasets/short\", F_OK) == 0) usleep(10000);
        $NO_THREADS
    }
    for (size_t i = 0; i < n; i++) y[i] = x[i] + 1;"
{ wait_for_beacon && rm datasets/short; } &
check "what could be the machine's fault is tried again" prints '{"score":5,' hand_in
wait
answer_with "$NO_THREADS"
check "and the second verdict stands" prints '{"score":0,' hand_in
answer_with 'int raise(int); raise(9);'
check "unless the answer was killed" refuses "No score is given" hand_in
cp "$SOLUTION" $ANSWER

printf '[exercise add_one]\nbonus = yes\n' >course.ini
check "a bonus adds to the score, not to the maximum" prints '"5 of 2 points' hand_in

printf '[lab one]\nexercises = add_one\n[lab two]\nexercises = add_one_again\n' >course.ini
check "a course with labs needs LAB=" refuses "Say which lab" workbook gradescope
printf '[lab one]\nexercises = add_one\n' >course.ini
echo '{"labs": ["two"], "version": "1.0"}' >submission/submission.json
check "another lab's zip gets no score" prints '"name":"add_one: not graded"' hand_in
check "and is told so" grep -q "made for two, not for one" results.json
rm submission/submission.json

echo 'This does not compile.' >>chapters/01-tiny/tests.c
check "broken tests fail the set-up" refuses "do not build here" workbook gradescope-setup
check "a fault of the machine gives no score" refuses "No score is given" hand_in
check "and no results.json" test ! -e results.json
