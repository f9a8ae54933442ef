#!/bin/bash
# make report over several gradings, and make compare, also in a handout.
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh

# reports NAME STATUS: as the page has them.
reports() {
    workbook report && grep -E "<h3>$1</h3>.*>$2</span>" build/report.html
}

grade EX=add_one >/dev/null 2>&1
check "the report has exercises that were never graded" reports add_one_again "to do"
check "compare waits for a pass" refuses "So far it is \`to do\`" workbook compare EX=add_one

answer_with 'for (size_t i = 0; i < n; i++) y[i] = 1 + x[i]; // größer'
grade EX=add_one >/dev/null 2>&1
echo 'void add_one_again(const int *x, int *y, size_t n) { }' >work/01-tiny/add_one_again.c
grade EX=add_one_again >/dev/null 2>&1
check "it has an earlier grading's pass" reports add_one passed
check "beside the latest's failure" reports add_one_again wrong
check "and adds them up" grep -q "<b>5 of 15 points" build/report.html
check "a wrong answer gets no solution" refuses "So far it is \`wrong\`" workbook compare EX=add_one_again

workbook compare EX=add_one >compared
check "compare sets the two side by side" grep -E 'größer +\| .*[a-z]' compared
check "with the whole solution saved" cmp build/compared/add_one.c $SOLUTION

rm build/grade.json
check "the report needs no result file, as after make watch" reports add_one passed

printf '[course]\nsolutions = add_one\nexercises = add_one_again\n' >released.ini
check "a handout says what it releases" prints "solutions of add_one," workbook handout NVCC=none COURSE=released.ini
mkdir -p "student/gpu-workbook/$BUILD" && tar xf build/handout.tar.gz -C student
cp -a "$BUILD"/{bin,lib,libraries.mk} "student/gpu-workbook/$BUILD" && cp -a work student/gpu-workbook
[ ! -e .deps ] || cp -a .deps student/gpu-workbook
check "and holds no other" test "$(ls student/gpu-workbook/released/01-tiny)" = add_one.c

echo '// edited' >>$ANSWER
check "an answer that has changed has no result" reports add_one not-run
check "and the report says so" prints "1 changed answer" workbook report
check "as does compare" refuses "make grade EX=add_one" workbook compare EX=add_one

cd student/gpu-workbook || exit 1
grade COURSE=none >/dev/null 2>&1
check "a student compares with last week's released solution" prints "the solution" workbook compare EX=add_one
check "but not with this week's" refuses "has not released" workbook compare EX=add_one_again
