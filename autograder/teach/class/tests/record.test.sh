#!/bin/bash
# A marked lab is a record: nothing outside OUT moves a mark unasked, and no total changes in silence.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh
source autograder/teach/class/tests/helpers.sh

totals() {
    awk -F, 'NR > 1 { printf "%s=%s ", $1, $3 }' "${1:-lab1}/grades.csv"
}
totals_are() {
    diff <(echo "$1 ") <(totals "${2:-}" && echo)
}
logged() {
    grep -E "^20[0-9-]+T[0-9:]+Z,$1" lab1/changes.csv
}
TESTS=chapters/01-tiny/tests.c WEEK_2=solutions/01-tiny/add_one_again.c
sed 's/+ 1/+ 2/' "$SOLUTION" >wrong.c
printf '[course]\nspeed = off\nexercises = add_one\n' >course.ini
put in/a/add_one.c "$SOLUTION"
put in/b/add_one.c "$SOLUTION"
put in/c/add_one.c wrong.c
put in/d/add_one_again.c $WEEK_2
echo "Because." | tee in/a/answers.md >in/a/data.bin

check "identical files are built once" prints "Grading 2 answers" class SUBMISSIONS=in OUT=lab1
check "the wrong week's work has a blank total" totals_are "a=5 b=5 c=0 d="
check "and a note that names the files" grep -q "^d,.*other exercises than this lab's: add_one_again.c" lab1/grades.csv
check "and advice that fits" prints "ask your instructor" cat lab1/students/d/feedback.html
check "written work is kept" cmp in/a/answers.md lab1/students/a/written/answers.md
check "and shown to the marker" grep -q Because lab1/written.html
check "so is any other file" grep -q "^a,.*kept in other/: data.bin" lab1/grades.csv
check "git ignores OUT" grep -qxF '*' lab1/.gitignore
check "a first run has no changes" test ! -e lab1/changes.csv

# Next week ---------------------------------------------------------------------------------------

printf '[course]\nspeed = off\nexercises = add_one_again\n' >course.ini
check "an appeal is heard under the lab's own course" prints "a now has 5 of 5" class OUT=lab1 STUDENT=a
check "and so is a rerun, which says so" prints "keeps to its own copy" class OUT=lab1
check "neither changes a total" totals_are "a=5 b=5 c=0 d="
check "an appeal cannot bring in another course" refuses "differs from that" class OUT=lab1 STUDENT=a COURSE=course.ini
for name in a b c; do put week2/$name/add_one_again.c $WEEK_2; done
cp -r lab1 before
check "another lab's course is refused" refuses "marks of another lab (add_one)" \
    class SUBMISSIONS=week2 OUT=lab1 COURSE=course.ini
check "and another lab's download" refuses "another lab's work" class SUBMISSIONS=week2 OUT=lab1
check "which leave OUT as it was" diff -r before lab1
mv in week1 && mv week2 in
check "a download that was saved over the lab's is passed over" prints "now holds another lab's work" class OUT=lab1
rm -r in

mv lab1 copy && rm course.ini
check "a copy of OUT hears an appeal alone" prints "c now has 0 of 5" class OUT=copy STUDENT=c
check "with every other mark" totals_are "a=5 b=5 c=0 d=" copy
mv copy lab1 && mv week1 in
check "an unknown appellant is not taken for someone else" lacks "Did you mean" \
    refuses "No submission is from" class OUT=lab1 STUDENT=e

# Versions ----------------------------------------------------------------------------------------

rm in/b/add_one.c
put in/b/add_one_again.c $WEEK_2
put in/d/add_one.c "$SOLUTION"
class OUT=lab1 >late.log 2>&1
check "week 2's upload does not replace this lab's" totals_are "a=5 b=5 c=0 d=5"
check "which is said" grep -F "Version 2 is for other exercises (add_one_again.c), so version 1 counts" late.log
check "every version is kept" test -f lab1/students/b/versions/1/add_one.c -a -f lab1/students/b/versions/2/add_one_again.c
check "a change is printed" grep -F "d: blank became 5 of 5" late.log
check "and logged, with when and why" logged 'd,blank,5,5,.*version 2 of the submission counts now'
put in/a/add_one.c wrong.c
check "a later version counts" prints "a: 5 became 0 of 5" class OUT=lab1
mkdir lab1/students/a/chosen && echo 1 >lab1/students/a/chosen/version
check "unless the instructor chooses" prints "a: 0 became 5 of 5" class OUT=lab1

# Updates -----------------------------------------------------------------------------------------

echo 'A changed lesson.' >chapters/01-tiny/README.md
echo '// A changed comment.' | tee -a $WEEK_2 >>autograder/report/html.c
check "what is not the exercise's own regrades nothing" prints "Graded 0 answers" class OUT=lab1
cp $TESTS tests.c
sed -i 's/) + 1/) + 2/' $TESTS
rm -r before && cp -r lab1 before
class OUT=lab1 PREVIEW=1 >preview.log 2>&1
check "a preview shows whose marks would change" grep -F "c: 0 would become 5 of 5" preview.log
check "and how many" grep -F "4 totals would change" preview.log
check "a regrading names its reason" grep -F "4 answers to add_one again, because $TESTS changed" preview.log
check "a preview changes nothing" diff -r before lab1
class OUT=lab1 STUDENT=b >appeal.log 2>&1
check "an appeal under changed tests changes one student" totals_are "a=5 b=0 c=0 d=5"
check "and tells of identical files" grep -F "without STUDENT=: a; d." appeal.log
cp tests.c $TESTS
class OUT=lab1 >/dev/null 2>&1
check "once the change is undone, identical files have one mark" totals_are "a=5 b=5 c=0 d=5"
check "the log has both" test "$(logged "b,.*$TESTS changed" | wc -l)" -eq 2

# As if chance had given two parts of a job array different verdicts on one file.
sed -i 's/"points": 5/"points": 0/' lab1/state/students/d/add_one.json
workbook class OUT=lab1 PART=merge >/dev/null 2>&1
check "a merge gives identical files one mark" totals_are "a=5 b=5 c=0 d=5"

printf 'student,exercise,points,reason\nc,add_one,3,A fair try\n' >lab1/adjustments.csv
printf 'student\na\nb\nc\nd\ne\n' >roster.csv
class OUT=lab1 ROSTER=roster.csv >/dev/null 2>&1
check "adjustments and the roster apply" totals_are "a=5 b=5 c=3 d=5 e=0"
check "the log has the reason" logged 'c,0,3,5,.*A fair try'
check "and so has the feedback" grep -q "A fair try" lab1/students/c/feedback.html
rm roster.csv
check "an absentee has nothing to appeal" refuses "e handed in nothing" class OUT=lab1 STUDENT=e

# The course's server -----------------------------------------------------------------------------

cat >course.ini <<'END'
[course]
speed = off
time_zone = UTC
[lab one]
exercises = add_one
deadline = 2020-01-10 17:00
late = 20% a day
[lab two]
exercises = add_one_again
END
mkdir -p server/hand-ins
echo receipt,student,received,lab,file,sha256 >server/hand-ins/hand-ins.csv
# hand_in RECEIPT STUDENT TIME LAB [NAME FILE]...
hand_in() {
    "$MAKE_ZIP" "server/hand-ins/$1.zip" "${@:5}"
    echo "$1,$2,$3,$4,$1.zip,$(sha256sum <"server/hand-ins/$1.zip" | cut -c-64)" >>server/hand-ins/hand-ins.csv
}
echo '{"labs": ["two"], "version": "1.0"}' >stamp
echo '{"points": 5}' >grade.json
hand_in 1 a 2020-01-10T17:00:59Z one add_one.c "$SOLUTION"
hand_in 2 a 2020-01-10T17:01:00Z one add_one.c wrong.c
hand_in 3 b 2020-01-11T18:00:00Z one add_one.c "$SOLUTION"
hand_in 4 c 2020-01-09T12:00:00Z one add_one.c wrong.c grade.json grade.json
hand_in 5 d 2020-01-09T12:00:00Z '' add_one.c "$SOLUTION" submission.json stamp
hand_in 6 e 2020-01-09T12:00:00Z two add_one_again.c $WEEK_2
check "a course with labs needs LAB=" refuses "Say which lab" class SUBMISSIONS=server OUT=served
class SUBMISSIONS=server OUT=served LAB=one >/dev/null 2>&1
check "the latest hand-in that is on time counts, by the server's clock" totals_are "a=5 b=3 c=0 d=" served
check "a stamp for another lab is reported" grep -q '^d,.*made for two, not for one' served/grades.csv
hand_in 7 c 2020-01-10T12:00:00Z one add_one.c "$SOLUTION"
hand_in 8 c 2020-01-10T12:00:00Z one add_one.c wrong.c
sed -n 's/^7,/9,/p' server/hand-ins/hand-ins.csv >again && cat again >>server/hand-ins/hand-ins.csv
class OUT=served >/dev/null 2>&1
check "going back to an earlier zip counts, even within a second" totals_are "a=5 b=3 c=5 d=" served
class OUT=served >/dev/null 2>&1
check "each is kept once, however often the list is read" test "$(echo served/students/c/versions/[0-9]* | wc -w)" -eq 4
check "another LAB= is refused" refuses "another lab (one)" class OUT=served LAB=two
echo >>server/hand-ins/3.zip
check "a zip that is not the server's is refused" refuses "not the zip that the server took" class OUT=served
