#!/bin/bash
# A student's folder over several weeks: labs, written work, and handouts that are older or corrected.
source autograder/tests/checks.sh
ROOT=$PWD
source autograder/tests/tiny_book.sh
STUDENT=$SCRATCH/student/gpu-workbook
ZIP=$STUDENT/build/submission.zip
AGAIN=01-tiny/add_one_again.c

as_student() {
    env -C "$STUDENT" "$BUILD/bin/workbook" "$@"
}
# shellcheck disable=SC2120 # check passes it arguments
graded() {
    as_student grade TARGET=simulator NVCC=none "$@"
}
# hand_out NAME SETTING...: makes the handout, and unpacks it for the student.
hand_out() {
    workbook handout NVCC=none "OUT=$SCRATCH/$1" "${@:2}" >"$SCRATCH/said" 2>&1 && unpack "$1"
}
unpack() {
    tar xf "$SCRATCH/$1/handout.tar.gz" -C "${STUDENT%/*}"
}
said() {
    grep -E -- "$1" "$SCRATCH/said" || ! cat "$SCRATCH/said"
}
did_not_say() {
    ! grep -E -- "$1" "$SCRATCH/said"
}
# A zip's names are not compressed.
zip_has() {
    grep -qaF "$1" "$ZIP"
}
zip_lacks() {
    [ -f "$ZIP" ] && ! zip_has "$1"
}

mkdir -p "$STUDENT/$BUILD"
cp -a "$ROOT/$BUILD"/{bin,lib,libraries.mk} "$STUDENT/$BUILD"
[ ! -d "$ROOT/.deps" ] || ln -s "$ROOT/.deps" "$STUDENT/.deps"
cat >course.ini <<'COURSE'
[course]
title = Tiny term
speed = off
time_zone = +01:00

[lab lab1]
exercises = add_one
deadline = 2026-10-09 17:00

[lab lab2]
exercises = add_one_again

[question why]
lab = lab2
points = 3
text = Why is it no faster?

[exercise add_one]
points = 7
COURSE

check "a lab that is not there is refused" refuses "are lab1, lab2" workbook handout LAB=lab3
hand_out first LAB=lab1
check "a lab's handout" said "1 exercise of 01-tiny"
check "keeps next week's questions back" test -z "$(grep faster "$STUDENT/course.ini")"
graded >"$SCRATCH/said" 2>&1
check "the first command names the handout and the deadline" \
    said "handout for lab1 \(version [0-9.]+, made .* due 2026-10-09 17:00 \+01:00\.$"
cp "$SOLUTION" "$STUDENT/$ANSWER"
echo "For week one." >"$STUDENT/work/report-lab1.txt"
as_student submit >"$SCRATCH/said" 2>&1
check "the second does not" did_not_say "handout for"
check "make submit says which lab" said "holds 2 files for lab1"
check "the zip has a stamp" zip_has submission.json
check "and the written work" zip_has report-lab1.txt

hand_out second LAB=lab2
check "last week's work is not handed in for this week's lab" refuses "none of lab2's" as_student submit
check "and last week's zip is gone" test ! -e "$ZIP"
check "the questions are in work/" grep "Why is it no faster" "$STUDENT/work/answers-lab2.md"
cp "solutions/$AGAIN" "$STUDENT/work/$AGAIN"
graded >"$SCRATCH/said" 2>&1
check "the earlier lab stays, with its points" said "add_one +passed +7/7"
check "with speed off, its points are not on offer" said "add_one_again +passed +2/2"
check "nor said to be missing" did_not_say "not measured"
check "LAB= grades one lab" prints "2 of 2 points" graded LAB=lab2
check "an unanswered question is named" prints "nothing written under them: why" as_student submit
check "and the empty form stays behind" zip_lacks answers-lab2.md
check "as does another lab's report" zip_lacks report-lab1.txt
echo "It is the same loop." >>"$STUDENT/work/answers-lab2.md"
echo "%PDF-1.4" >"$STUDENT/work/01-tiny/plot.pdf"
check "answers and documents travel" prints "holds 3 files for lab2" as_student submit
truncate -s 17M "$STUDENT/work/big.pdf"
check "a huge document is refused" refuses "big.pdf: it has more than 16 MB" as_student submit
rm "$STUDENT/work/big.pdf"
check "late work can still be packed" prints "for lab1" as_student submit LAB=lab1
check "without this week's answers" zip_lacks answers-lab2.md
check "a mistyped lab" refuses "no lab" as_student submit LAB=lab7
check "leaves no zip either" test ! -e "$ZIP"
as_student submit >"$SCRATCH/said" 2>&1
check "a document that stays behind is named" said "named after another lab: work/report-lab1.txt"
check "a mistyped setting" refuses "does not take LBA" as_student submit LBA=lab1
check "takes the earlier zip away" test ! -e "$ZIP"

unpack first
as_student submit >/dev/null 2>&1
check "an older handout does not pack a later lab's answers" zip_lacks answers-lab2.md
check "an older handout says so" prints "unpacked over a newer one, for lab2" graded
check "every time, and the newer lab can still be packed" \
    prints "unpacked over a newer one" as_student submit LAB=lab2

echo '// Mind the last element.' >>"starter/$AGAIN"
workbook fingerprints
sed -i 's/^\[lab lab2\]/&\ncorrected = The starter has a new remark./; s/no faster/slower/' course.ini
hand_out corrected LAB=lab2
graded >"$SCRATCH/said" 2>&1
check "a corrected handout gives the instructor's words" said "Corrected in lab2: The starter has a new"
check "and the files that changed" said "^  starter/$AGAIN"
check "and says that a started file was not renewed" said "starter of add_one_again has changed"
check "and that a question changed" said "questions of lab2 have changed"
check "the student's answer stays" cmp "solutions/$AGAIN" "$STUDENT/work/$AGAIN"
check "and so do their words" grep "same loop" "$STUDENT/work/answers-lab2.md"
graded >"$SCRATCH/said" 2>&1
check "all that is said once" did_not_say "Corrected|changed|older|newer"

printf 'exercises = add_one_again\n' >course.ini
hand_out plain
check "without labs too, an earlier handout's exercise keeps its points" prints "7/7" graded EX=add_one
check "and can be packed" prints "01-tiny/add_one.c" as_student submit EX=add_one

printf '[lab one]\nexercises = add_one\n[lab one-b]\nexercises = add_one_again
[question why]\nlab = one-b\npoints = 1\ntext = Why?\n' >course.ini
mkdir mine && printf '## why\nBecause.\n' >mine/answers-one-b.md
check "answers travel though their lab's name holds another's" \
    prints "answers-one-b.md" workbook submit LAB=one-b FROM=mine OUT=mine
