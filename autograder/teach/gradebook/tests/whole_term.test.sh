#!/bin/bash
# A made-up term of three labs and seven students, through Moodle and through Canvas, to totals that
# are worked out by hand below.
#
#      lab1, out of 10, weight 1       lab2, out of 20 + 5, weight 2     lab3, out of 40, weight 3
#   A  right                    10     Team 1: right, written 4    24    a long answer           40
#   B  2 days late: 10 - 2       8     Team 1                      24    A's, renamed            40
#   C  late, with an extension  10     Team 2: wrong, written 3     3    lab2's upload: blank, then
#                                                                        right, 3 days late: 40 - 12
#   D  misnamed: 0, on appeal   10     Team 2, and 2 extra: 3 + 2   5    right                   40
#   E  nothing                   0     nothing                      0    nothing                  0
#   F  wrong only past n = 25   10     Team 3: right, none written 20    the same bug, now caught 0
#   G  wrong                     0     Team 3                      20    excused
#
#      in percent        nothing dropped                   the one dropped that helps most
#   A  100  96 100       (100 + 192 + 300) / 6 = 98.67     lab2: (100 + 300) / 4 = 100.00
#   B   80  96 100       ( 80 + 192 + 300) / 6 = 95.33     lab1: (192 + 300) / 5 =  98.40
#   C  100  12  70       (100 +  24 + 210) / 6 = 55.67     lab2: (100 + 210) / 4 =  77.50
#   D  100  20 100       (100 +  40 + 300) / 6 = 73.33     lab2: (100 + 300) / 4 = 100.00
#   E    0   0   0                                0.00     lab1:                     0.00
#   F  100  80   0       (100 + 160 +   0) / 6 = 43.33     lab3: (100 + 160) / 3 =  86.67
#   G    0  80   -       (  0 + 160      ) / 3 = 53.33     lab1:        160  / 2 =  80.00
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh
source autograder/teach/class/tests/helpers.sh
source autograder/teach/gradebook/tests/lms.sh

MANIFEST=chapters/01-tiny/manifest.ini
printf '\n[exercise add_one_more]\nsummary = once more\nlanguage = c\ncases = adding\npoints = 40
hint1 = One.\nhint2 = Two.\nhint3 = Three.\n' >>$MANIFEST
echo 'void add_one_more(const int *x, int *y, size_t n);' >>chapters/01-tiny/tiny.h
for tree in starter solutions; do
    sed 's/add_one/&_more/' $tree/01-tiny/add_one.c >$tree/01-tiny/add_one_more.c
done
workbook fingerprints
cp $MANIFEST before-update.ini

cat >course.ini <<'END'
[course]
title = Tiny term
speed = off
time_zone = +02:00
late = 10% per day
drop = 1

[lab lab1]
exercises = add_one
weight = 1
deadline = 2020-10-09 17:00

[lab lab2]
exercises = add_one_again
weight = 2
deadline = 2020-10-16 17:00

[question why]
lab = lab2
points = 5
text = Why is it no faster?

[lab lab3]
exercises = add_one_more
weight = 3
deadline = 2020-10-23 17:00

[exercise add_one]
points = 10

[exercise add_one_again]
points = 100  # of which 20 are for correct and safe
END
sed /^drop/d course.ini >no-drop.ini

# What students upload, as make submit packs it ------------------------------------------------------

LOOP='for (size_t i = 0; i < n; i++) y[i] = x[i] + 1;'
LONG='size_t done = 0; const int *from = x; int *to = y;
while (n - done >= 4) { int first = from[0], second = from[1]; to[1] = 1 + second; to[0] = 1 + first;
    if (from[2] > from[3]) { to[2] = from[2] + 1; to[3] = from[3] + 1; }
    else { *(to + 3) = *(from + 3) + 1; *(to + 2) = *(from + 2) + 1; }
    from += 4; to += 4; done += 4; }
switch (n - done) { case 3: *to++ = *from++ + 1; case 2: *to++ = *from++ + 1;
    case 1: *to = *from + 1; break; default: break; }'
OTHER_LONG='if (n == 0) return; size_t low = 0, high = n - 1;
for (; low < high; ++low, --high) { long sum = (long)x[low] + x[high] + 2;
    y[low] = (int)(sum - x[high] - 1); y[high] = (int)(sum - y[low]); }
do { if (low != high) break; unsigned carry = 1, bits = (unsigned)x[low];
    while (bits & carry) { bits ^= carry; carry <<= 1; } y[high] = (int)(bits | carry); } while (0);'

# packed NAME LAB EXERCISE BODY [WRITTEN ANSWER]: writes NAME/submission.zip.
packed() {
    mkdir -p "$1/01-tiny"
    printf '#include <stddef.h>\nvoid %s(const int *x, int *y, size_t n) {\n%s\n}\n' "$3" "$4" \
        >"$1/01-tiny/$3.c"
    [ $# -lt 5 ] || printf '## why\n%s\n' "$5" >"$1/answers-$2.md"
    workbook submit "LAB=$2" "FROM=$1" "OUT=$1" >/dev/null
}
mkdir up
packed up/right1 lab1 add_one "$LOOP"
packed up/short1 lab1 add_one "${LOOP/y\[i\] =/if (i < 25) y[i] =}"
packed up/wrong1 lab1 add_one "${LOOP/+ 1/+ 2}"
packed up/team1 lab2 add_one_again "$LOOP" "It is <b>the same</b> loop."
packed up/team2 lab2 add_one_again "${LOOP/+ 1/+ 2}" "Memory sets the pace."
packed up/team3 lab2 add_one_again "$LOOP"
packed up/long3 lab3 add_one_more "$LONG"
packed up/copy3 lab3 add_one_more "$(sed 's/from/src/g; s/\bto\b/dst/g; s/done/k/g; s/; /;\n/g' <<<"$LONG")"
packed up/other3 lab3 add_one_more "$OTHER_LONG"
packed up/right3 lab3 add_one_more "$LOOP"
packed up/short3 lab3 add_one_more "${LOOP/y\[i\] =/if (i < 25) y[i] =}"
mkdir up/misnamed1 && "$MAKE_ZIP" up/misnamed1/submission.zip mine.c up/right1/01-tiny/add_one.c

# The term -----------------------------------------------------------------------------------------

# mark LAB: grades what has been uploaded to it.
mark() {
    "download_from_$LMS" "$1"
    class "LAB=$1" "OUT=$MARKS/$1" "${DOWNLOAD[@]}"
}
adjust() {
    printf '%s\n' "${@:2}" >>"$MARKS/$1/adjustments.csv"
}
term() {
    workbook term "LABS=$MARKS" "OUT=$MARKS/term" "$@"
}
# column_is FILE HEADER CELL...: in the order of the students' letters, with - for a blank.
column_is() {
    diff <(echo "${*:3}") <(sed -E 's/"([A-G]), Student"/Student \1/; s/"[^"]*"/text/g' "$1" |
        awk -F, -v name="$2" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
            match($0, /Student [A-G]/) { print substr($0, RSTART + 8, 1), $column == "" ? "-" : $column }' |
        sort | cut -d' ' -f2 | xargs)
}
totals_are() {
    column_is "$MARKS/$1/grades.csv" total "${@:2}"
}

first_lab() {
    upload lab1 A right1 "2020-10-09 17:00"
    upload lab1 B right1 "2020-10-10 17:30" late
    upload lab1 C right1 "2020-10-11 09:00" late
    upload lab1 D misnamed1 "2020-10-09 10:00"
    upload lab1 F short1 "2020-10-08 10:00"
    upload lab1 G wrong1 "2020-10-09 16:00"
    check "$LMS: lab1 is marked" mark lab1
    if [ "$LMS" = canvas ]; then
        check "canvas: late totals wait for the marker" totals_are lab1 10 - - 0 0 10 0
        adjust lab1 "Student B,late,2020-10-10 17:30,the time in SpeedGrader"
    fi
    adjust lab1 "Student C,extension,3 days,ill"
    check "$LMS: make term notices an adjustment that has not been applied" refuses "has changed since" term
    class "OUT=$MARKS/lab1" >/dev/null 2>&1
    check "$LMS: a late student, an extension and an absentee" totals_are lab1 10 8 10 0 0 10 0
    check "$LMS: the first gradebook says that labs are to come" prints "no folder for lab2, lab3" term
}

second_lab() {
    upload lab2 "Team 1" team1 "2020-10-16 12:00"
    upload lab2 "Team 2" team2 "2020-10-16 12:00"
    upload lab2 "Team 3" team3 "2020-10-16 12:00"
    check "$LMS: lab2 is marked" mark lab2
    check "$LMS: totals wait for the written marks" totals_are lab2 - - - - 0 20 20
    check "$LMS: written answers are shown as text" \
        grep -F "It is &lt;b&gt;the same" "$MARKS/lab2/written.html"
    sed -i 's/^Team 1,why,/&4/; s/^Team 2,why,/&3/' "$MARKS/lab2/written.csv"
    adjust lab2 "Student D,extra,2,found a misprint"
    class "OUT=$MARKS/lab2" >/dev/null 2>&1
    check "$LMS: every member gets the group's marks" totals_are lab2 24 24 3 5 0 20 20
}

update_and_appeal() {
    sed -i 's/^correct = .*/& 40/' $MANIFEST
    check "$LMS: a preview shows whom the update would cost" \
        prints "10 would become 0" class "OUT=$MARKS/lab1" PREVIEW=1
    local copy="$SCRATCH/second marker's $LMS" folder
    cp -a "$MARKS/lab1" "$copy"
    rm -r "$LMS/lab1"*
    folder=$(grep -liE 'Student D|D, Student|dstudent' "$copy"/students/*/feedback.html)
    put "${folder%/*}/chosen/add_one.c" up/right1/01-tiny/add_one.c
    mv course.ini away.ini
    check "$LMS: an appeal is heard from a copy, with no download or course file" \
        prints "now has 10 of 10" class "OUT=$copy" "STUDENT=Student D"
    mv away.ini course.ini
    mv "$copy" "$MARKS/lab1-appeal"
    check "$LMS: it changes one student" totals_are lab1-appeal 10 8 10 10 0 10 0
    check "$LMS: two folders of one lab are refused" refuses "are both lab1" term
    rm -r "$MARKS/lab1" && mv "$MARKS/lab1-appeal" "$MARKS/lab1"
}

third_lab() {
    upload lab3 A long3 "2020-10-23 12:00"
    upload lab3 B copy3 "2020-10-23 12:00"
    upload lab3 C team2 "2020-10-23 12:00"
    upload lab3 D other3 "2020-10-23 12:00"
    upload lab3 F short3 "2020-10-23 12:00"
    check "$LMS: lab3 is marked" mark lab3
    check "$LMS: the wrong week's upload gets a blank" totals_are lab3 40 40 - 40 0 0 0
    check "$LMS: and a note" grep "made for lab2, not for lab3" "$MARKS/lab3/grades.csv"
    check "$LMS: the copied pair is the only one listed" \
        diff <(echo AB) <(sed '1d; s/add_one_more.*//; s/Student//g' "$MARKS/lab3/similar.csv" | tr -dc 'A-G\n')
    term >/dev/null
    check "$LMS: a blank lab blanks the term" \
        column_is "$MARKS/term/gradebook.csv" total 100.00 98.40 - 100.00 0.00 86.67 53.33
    check "$LMS: and stays out of the import file" test "$(grep -cE 'Student C|C, Student' "$MARKS/term/$LMS.csv")" = 0

    upload lab3 C right3 "2020-10-26 08:00" late
    adjust lab3 "Student G,excused,,ill"
    [ "$LMS" = moodle ] || adjust lab3 "Student C,late,2 days 15 hours,"
    check "$LMS: late work is marked" mark lab3
    check "$LMS: and loses three days" totals_are lab3 40 40 28 40 0 0 -
}

gradebook() {
    local book=$MARKS/term/gradebook.csv totals=(100.00 98.40 77.50 100.00 0.00 86.67 80.00)
    check "$LMS: a total that changes is printed, with why" \
        prints "80.00, was 53.33 (lab3 went from 0.00 to excused)" term
    check "$LMS: and logged" grep ",53.33,80.00," "$MARKS/term/changes.csv"
    check "$LMS: the term's totals" column_is "$book" total "${totals[@]}"
    check "$LMS: the dropped labs" column_is "$book" dropped lab2 lab1 lab2 lab2 lab1 lab3 lab1
    check "$LMS: the import file has the totals" column_is "$MARKS/term/$LMS.csv" Labs "${totals[@]}"
    if [ "$LMS" = moodle ]; then
        check "moodle: by address" has_row "$MARKS/term/moodle.csv" "b@example.org,Student B,98.40"
    else
        check "canvas: by number, the absentee too" column_is "$MARKS/term/canvas.csv" ID {101..107}
    fi
    local page=("$MARKS"/term/students/*B*.html)
    check "$LMS: a student's page explains the penalty" grep "costs 20% of 10 points" "${page[@]}"
    check "$LMS: and names nobody else" test "$(grep -cE 'Student [ACDEFG]|[ACDEFG], Student' "${page[@]}")" = 0
    term COURSE=no-drop.ini >/dev/null
    check "$LMS: with nothing dropped" column_is "$book" total 98.67 95.33 55.67 73.33 0.00 43.33 53.33
}

for LMS in moodle canvas; do
    MARKS=$LMS-marks
    cp before-update.ini $MANIFEST
    first_lab
    second_lab
    update_and_appeal
    third_lab
    gradebook
done

check "a lab's folder is no OUT for make term" \
    refuses "was not written by make term" workbook term "LABS=$MARKS" "OUT=$MARKS/lab1"
check "a folder without labs is refused" refuses "holds none" workbook term LABS=up OUT=nothing
check "labs need their course file" refuses "as COURSE=" term COURSE=none

# The course moves from Moodle to Canvas after lab1, and the roster has both systems' names.
{
    echo "student,email,canvas id"
    for letter in {A..G}; do
        echo "Student $letter,${letter,}@example.org,$(number_of "$letter" 100)"
    done
} >both.csv
workbook term "LABS=moodle-marks/lab1 canvas-marks/lab2 canvas-marks/lab3" OUT=both ROSTER=both.csv >/dev/null
check "a roster joins labs from both systems" \
    column_is both/gradebook.csv total 100.00 98.40 77.50 100.00 0.00 86.67 80.00
sed -i '/Student B/d' both.csv
check "work by someone who is not on it is pointed out" prints "not on the roster, and so not in the import files: Student B" \
    workbook term LABS=moodle-marks OUT=both ROSTER=both.csv
