#!/bin/bash
# Work that comes in after a lab was marked, and settings that would move its marks by mistake.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh
source autograder/teach/class/tests/helpers.sh

# totals_are OUT WORD...: each student's letter and total, in a lab of two exercises.
totals_are() {
    diff <(echo "${*:2}") <(sed -E '1d; s/^"(.), Student"/\1/; s/^Student //' "$1/grades.csv" |
        awk -F, '{ print $1 "=" $4 }' | sort | xargs)
}
ONE=$SOLUTION TWO=solutions/01-tiny/add_one_again.c
cat >course.ini <<'END'
[course]
speed = off
time_zone = UTC
[exercise add_one_again]
points = 25 # of which 5 are for being correct
bonus = no
[lab one]
exercises = add_one add_one_again
deadline = 2020-01-10 17:00
late = 20% a day
END
{
    echo Student,ID,Section
    printf '"%s, Student",%s,\n' A 1 B 2 C 3 D 4 E 5 F 6
} >roster.csv
echo "Because." >answers.md

# Canvas, downloaded twice ------------------------------------------------------------------------

"$MAKE_ZIP" first.zip astudent_1_901_add_one.c "$ONE" astudent_1_902_answers.md answers.md \
    bstudent_LATE_2_903_add_one.c "$ONE" cstudent_LATE_3_904_add_one.c "$ONE" estudentjr_5_text.html answers.md
check "someone who gets no page in feedback.zip is named" prints "from students/: estudentjr-5" \
    class SUBMISSIONS=first.zip OUT=canvas LAB=one ROSTER=roster.csv
printf '%s\n' "2,late,2 hours," "3,late,no,Site down" "4,total,0,Absent" "6,extension,2099-01-01,Ill" >>canvas/adjustments.csv
check "a total that is no longer blank needs only its reason" lacks "No longer so" class OUT=canvas
check "rows settle the late work" totals_are canvas A=5 B=3 C=5 D=0 E=0 F=0
check "an absentee's open extension is noted" grep -q '^"F, .*extension runs until 2099' canvas/grades.csv

"$MAKE_ZIP" both.zip add_one.c "$ONE" add_one_again.c $TWO
"$MAKE_ZIP" second.zip astudent_1_905_add_one_again.c $TWO bstudent_LATE_2_906_submission.zip both.zip \
    cstudent_LATE_3_907_submission.zip both.zip dstudent_4_908_submission.zip both.zip
class SUBMISSIONS=second.zip OUT=canvas >said 2>&1
check "what a second upload lacks is named" \
    grep -F "A, Student: Version 2 counts, and lacks what was handed in earlier: add_one.c (in version 1), written work (in version 1)." said
check "a late row does not time a later upload" totals_are canvas A=5 B= C= D=0 E=0 F=0
check "a mark by hand stands, but newer work is pointed out" grep 'D, Student: The .total. row .* before version 1' said
class OUT=canvas >/dev/null 2>&1
check "running again settles nothing" totals_are canvas A=5 B= C= D=0 E=0 F=0
sed -i 's/2 hours/2 days/; s/Site down/Site still down/' canvas/adjustments.csv
put canvas/students/astudent-1/chosen/add_one.c "$ONE"
check "an earlier answer can be chosen" lacks "add_one.c (in version 1)" class OUT=canvas
check "and the rows corrected or confirmed" totals_are canvas A=10 B=6 C=10 D=0 E=0 F=0

class SUBMISSIONS=first.zip OUT=unlisted LAB=one >/dev/null 2>&1
echo "2,late,2 hours," >>unlisted/adjustments.csv
class OUT=unlisted >/dev/null 2>&1
check "an outdated row is noticed without a roster too" prints "written before version 2" class SUBMISSIONS=second.zip OUT=unlisted

# EX= without STUDENT= ----------------------------------------------------------------------------

check "EX= does not shrink a marked lab" refuses "out of everyone's total" class OUT=canvas EX=add_one
class SUBMISSIONS=second.zip OUT=trial LAB=one EX=add_one >/dev/null 2>&1
check "a lab that began as a trial says so" prints 'add EX="add_one add_one_again"' class OUT=trial LAB=one
check "until it is whole" lacks "only a part" class OUT=trial "EX=add_one add_one_again"

# Canvas's group work, with a roster that has no groups ---------------------------------------------

"$MAKE_ZIP" pairs.zip pair1_1_901_add_one.c "$ONE" pair2_3_902_add_one.c "$ONE"
class SUBMISSIONS=pairs.zip OUT=pairs LAB=one ROSTER=roster.csv >/dev/null 2>&1
check "those who may be partners get no 0" totals_are pairs A=5 B= C=5 D= E= F=

# Moodle ------------------------------------------------------------------------------------------

cat >sheet.csv <<END
Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)
Participant 11,Student A,Submitted for grading - 1 hour late,,100.00,10 January 2020 18:00
Participant 12,Student B,No submission,,100.00,-
END
FOLDER="in/Student A_11_assignsubmission_file"
put "$FOLDER/add_one.c" "$ONE"
put "$FOLDER/answers.md" answers.md
sed 's/Participant /&7/' sheet.csv >last_week.csv
check "last week's worksheet is refused on a first run too" refuses "another assignment's" \
    class SUBMISSIONS=in OUT=moodle LAB=one MOODLE=last_week.csv MOODLE_TIME_ZONE=UTC
put "plain/Student B/add_one.c" "$ONE"
class SUBMISSIONS=plain OUT=elsewhere LAB=one MOODLE=sheet.csv MOODLE_TIME_ZONE=UTC >/dev/null 2>&1
check "work that did not come through Moodle is answered there" cmp "elsewhere/students/Student B/feedback.html" \
    <(in_zip elsewhere/feedback.zip "Student B_12_assignsubmission_file_/feedback.html")

# A folder as release 1.0 left it: no copy of the course, and only the graded files -----------------

class SUBMISSIONS=in OUT=old COURSE=none SPEED=off >/dev/null 2>&1
sed -i '/^COURSE=/d' old/state/settings
sed -i -E 's/"version": *1/"version": 0/' "old/state/students/Student A-11/intake"
rm -r "old/students/Student A-11/versions"
check "a course that has been given labs since is explained" refuses "was marked without labs" class OUT=old
check "one upload does not become two versions" lacks "Version 2" class OUT=old COURSE=none MOODLE=sheet.csv
check "and its written work is shown" grep -q Because old/written.html
