#!/bin/bash
# What the first release wrote still opens, and gives the same marks but for listed corrections.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/tests/released/helpers.sh
enter_checkout
CAUSE="last element of each window is left out" # of the wrong answer in work/

# page_says PAGE PATTERN...: each is found in the page's text, read as one line.
page_says() {
    local words pattern
    words=$(sed 's/<[^>]*>/ /g' "$1" | tr -s ' \n' ' ')
    for pattern in "${@:2}"; do
        grep -qE -- "$pattern" <<<"$words" || { echo "$1 lacks: $pattern" && return 1; }
    done
}

# marks RESULT_FILE: the totals, and each exercise's name, status and points.
marks() {
    grep -E '^ {1,3}"(name|status|(max_|unmeasured_|correctness_)?points)":|^   "(bonus|timed)"' "$1" |
        grep -vE '"name": "[0-9]' | tr -d ' ,"' |
        awk -F: '$1 == "name" { name = $2 } { print name, $1, ($2 ~ /^[0-9]/ ? $2 + 0 : $2) }' | sort
}

# The result file ---------------------------------------------------------------------------------

check "result: make report opens it" workbook report "RESULT=$RELEASED/result.json"
check "result: with its marks and its diagnosis" page_says build/report.html '12\.5 of 27\.5' \
    'multiply.{0,40}7\.5' "$CAUSE"
check "result: one with measured speed opens" \
    workbook report RESULT=autograder/tests/recorded/result_format_1.json
check "result: with its speed" page_says build/report.html '10 of 10' 462x 369x Roofline H100

# work/ and the course file -----------------------------------------------------------------------

tar xf "$RELEASED/work.tar.gz"
cp -r work "$SCRATCH/work"
check "work: is graded, with the course's seed" prints "seed 4711" grade "COURSE=$RELEASED/course.ini"
check "work: the marks are the same" diff <(marks "$RELEASED/result.json") <(marks build/grade.json)
check "work: and so is the cause" grep "$CAUSE" build/grade.json
for file in 01-hello/multiply.cu 02-pi/pi_serial.c 20-windows/moving_sum.c backups/01-hello/hello.cu.1; do
    check "work: $file is left as it was" cmp "work/$file" "$SCRATCH/work/$file"
done
check "work: the hints go on from the second" prints "Hint 3 of" workbook hint EX=pi_serial
echo '// My second attempt.' >>work/01-hello/hello.cu
check "work: the backups go on from the first" prints "hello.cu.2" workbook reset EX=hello

# grade_untouched [SETTING...]: no starter of the first release is taken for an answer.
grade_untouched() {
    grade COURSE=none "$@" >/dev/null && marks build/grade.json | grep ' status ' >"$SCRATCH/statuses" &&
        ! grep -vE ' (todo|missing)$' "$SCRATCH/statuses" && [ "$(grep -c todo "$SCRATCH/statuses")" -ge 42 ]
}
rm work/{01-hello/multiply.cu,02-pi/pi_serial.c,20-windows/moving_sum.c}
check "work: its untouched starters are still to do" grade_untouched
check "work: so are those that a student hands in" grade_untouched "FROM=$SCRATCH/work/.originals"

# The chapter -------------------------------------------------------------------------------------

check "chapter: its solutions pass" prints "Score: 10 of 10" grade FROM=solutions CH=20 STRICT=1
mkdir -p sums/20-windows
sed 's| / width||' solutions/20-windows/moving_mean.cu >sums/20-windows/moving_mean.cu
check "chapter: exercise_is tells its exercises apart" prints "wrong for n = 9" grade FROM=sums EX=moving_mean
check "chapter: its program builds" workbook programs FROM=solutions CH=20 TARGET=simulator NVCC=none
printf 'signal\n1\n2\n4\n8\n' >signal.csv
check "chapter: and runs" prints "moving_sum_fast: 7 14" build/bin/windows --width 3 signal.csv a.svg a.png
check "chapter: and draws" grep -q "Moving sums" a.svg

# The class's folder ------------------------------------------------------------------------------

tar xf "$RELEASED/class.tar.gz"
cp "$RELEASED/course.ini" lab1.ini
sed -i "s|/course/course.ini|$PWD/lab1.ini|; s|/course/|$PWD/|g" lab1/state/settings
cp -r lab1 before
class() {
    workbook class TARGET=simulator NVCC=none SPEED=off SANDBOX=off "$@"
}

# same_table FILE [SED_SCRIPT]: it has the old rows and columns, after the edit. Notes are left out.
same_table() {
    local columns
    columns=$(head -n 1 "before/$1" | sed -E 's/,(notes|Feedback comments).*//' | awk -F, '{ print NF }')
    diff <(sed "${2:-}" "before/$1" | cut -d, "-f-$columns") <(cut -d, "-f-$columns" "lab1/$1")
}

printf '[course]\nexercises = pi_atomic\n' >lab1.ini
check "class: an appeal under next week's course is refused" refuses "another lab" class OUT=lab1 STUDENT=student-02
cp "$RELEASED/course.ini" lab1.ini
check "class: an appeal" prints "now has 4 of 22.5" class OUT=lab1 STUDENT=student-02
check "class: it keeps the earlier result" \
    diff <(marks before/students/student-02-102/grade.json) <(marks lab1/students/student-02-102/grade-before.json)
for table in grades.csv canvas.csv moodle.csv; do
    check "class: it changes no mark in $table" same_table $table
done

mv submissions elsewhere && cp -r before alone
check "class: an appeal without the download" prints "now has 4 of 22.5" class OUT=alone STUDENT=student-02
mv elsewhere submissions

# student-03's multiply launches an idle kernel and multiplies on the host: see docs/updating.md.
check "class: a rerun keeps the seed" prints "seed 4711" class OUT=lab1
check "class: it corrects one mark, and no other" \
    same_table grades.csv '/^student-03/s/,7\.5,/,0,/g'
check "class: and logs that" grep -F 'student-03,7.5,0,22.5,"multiply went from 7.5 to 0, because the workbook was updated' lab1/changes.csv
check "class: in Canvas's file too" same_table canvas.csv '/^student-03/s/,7\.50/,0.00/'
check "class: and in Moodle's" same_table moodle.csv '/student-03/s/,33\.33,/,0.00,/'

mkdir docs && cp "$ROOT/docs/updating.md" docs
check "class: make version lists the correction" prints "computes its results on the host" workbook version

# The submission and the handout ------------------------------------------------------------------

mkdir handed_in
cp submissions/student-01_* handed_in/zip.zip
unpack_old_handout handed_in/clone && cp -r "$SCRATCH/work" handed_in/clone
class SUBMISSIONS=handed_in OUT=lab2 COURSE=lab1.ini CH=20 >/dev/null 2>&1
check "submission: a new class marks the zip" grep "$CAUSE" lab2/students/zip/grade.json
check "handout: and a clone with its work/" grep "$CAUSE" lab2/students/clone/grade.json
check "handout: whose starters are no answers" prints "moving_mean status todo" marks lab2/students/clone/grade.json

# only_new_code FOLDER: nothing of the old grader or library is left where the build would find it.
only_new_code() {
    grep -rl 'left over from the old handout' "$1"/{autograder,chapters}
    [ $? -eq 1 ]
}

printf '[course]\nexercises = pi_atomic\n' >next_week.ini
workbook handout NVCC=none COURSE=next_week.ini >/dev/null 2>&1
unpack_old_handout "$SCRATCH/cleaned" && unpack_new_handout "$SCRATCH/cleaned"
check "handout: a new one replaces the grader, after make clean" only_new_code "$SCRATCH/cleaned"

STUDENT=$SCRATCH/student
unpack_old_handout "$STUDENT" && cp -r "$SCRATCH/work" "$STUDENT" && mkdir -p "$STUDENT/$BUILD/obj"
cp "$STUDENT/handout.sha256" "$STUDENT/$BUILD"
unpack_new_handout "$STUDENT"
check "handout: and where the old one was built" only_new_code "$STUDENT"
check "handout: whose objects go" test ! -e "$STUDENT/$BUILD/obj"
lend_tools "$STUDENT" && cd "$STUDENT" || exit 1
check "handout: the new course is graded" prints "Score: 0 of 10" grade
check "handout: so is an old chapter, with its old tests" prints "Score: 6 of 10" grade COURSE=none EX=multiply

# Those chapters stay until a handout brings them again, and instructors have copied them.
old_code_compiles() {
    local chapter
    for chapter in chapters/0[13-7]-*; do
        gcc -std=gnu17 -D_GNU_SOURCE -fopenmp -fsyntax-only -Werror=implicit-function-declaration \
            -Werror=incompatible-pointer-types -Werror=int-conversion -Iautograder -Ichapters/common \
            -Ichapters/lib "-I$chapter" -isystem "$BUILD/lib/deps/include" \
            -isystem autograder/simulator/include "$chapter"/{tests,program}/*.c || return
    done
}
check "handout: every old chapter's tests and program compile" old_code_compiles
