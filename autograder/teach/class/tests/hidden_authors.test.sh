#!/bin/bash
# Work whose author the LMS does not show at first: anonymous marking, and groups without a worksheet.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh
source autograder/teach/class/tests/helpers.sh

# totals_are OUT WORD...: each row's name, without spaces, and its total.
totals_are() {
    diff <(echo "${*:2}") <(sed -E '1d; s/^Student //; s/ //g' "$1/grades.csv" |
        awk -F, '{ print $1 "=" $4 }' | LC_ALL=C sort | xargs)
}
cat >course.ini <<'END'
[course]
speed = off
time_zone = UTC
[lab one]
exercises = add_one
deadline = 2020-01-10 17:00
late = 10%
[question why]
lab = one
points = 6
text = Why?
END
{
    echo student,canvas id
    printf 'Student %s,%s\n' A 1 B 2 C 3
} >roster.csv
echo "Because." >answers.md

# Canvas ------------------------------------------------------------------------------------------

"$MAKE_ZIP" hidden.zip anon_47kXz_901_add_one.c "$SOLUTION" anon_47kXz_902_answers.md answers.md \
    LATE_anon_b2Qq9_903_add_one.c "$SOLUTION"
"$MAKE_ZIP" shown.zip astudent_1_901_add_one.c "$SOLUTION" astudent_1_902_answers.md answers.md \
    bstudent_LATE_2_903_add_one.c "$SOLUTION"
check "Canvas's label tells of lateness under any id" lacks "No time of handing in" \
    class SUBMISSIONS=hidden.zip OUT=canvas LAB=one ROSTER=roster.csv
check "a blank total says how to go on" grep -q '^Student A,.*Once the LMS shows names' canvas/grades.csv
sed -i 's/,why,,/,why,4,/' canvas/written.csv
printf '%s\n' "anon b2Qq9,extra,2,Tidy" "47kXz,extra,1,Tidy" >>canvas/adjustments.csv
class OUT=canvas >/dev/null 2>&1
check "anonymous work is marked" totals_are canvas A= B= C= anon47kXz=10 anonb2Qq9=5.9
cp -r canvas hasty
echo "Student B,total,0,Absent" >>hasty/adjustments.csv
class OUT=hasty >/dev/null 2>&1
check "a 0 for an absence is pointed out if the work proves to be theirs" prints "written before version 1" \
    class OUT=hasty SUBMISSIONS=shown.zip
check "a download with names says whose it is" prints "anon 47kXz-47kXz has proved to be theirs" \
    class OUT=canvas SUBMISSIONS=shown.zip
check "and its written points and adjustments follow it" totals_are canvas A=10 B=5.9 C=0
class OUT=canvas "STUDENT=Student B" >/dev/null 2>&1
class OUT=canvas >/dev/null 2>&1
check "into the import file, on every later run" diff <(tail -n +3 canvas/canvas.csv | sort) - <<'END'
Student A,1,,10.00
Student B,2,,5.90
Student C,3,,0.00
END
workbook term LABS=canvas OUT=term >/dev/null 2>&1
check "and into the term" has_row term/gradebook.csv "Student A,90.91,90.91"

# Moodle ------------------------------------------------------------------------------------------

"$MAKE_ZIP" blind.zip Participant_21_assignsubmission_file/add_one.c "$SOLUTION" \
    Participant_22_assignsubmission_file/add_one.c "$SOLUTION"
cat >named.csv <<'END'
Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission)
Participant 21,Student A,Submitted for grading,Team 1,,100.00,10 January 2020 12:00
Participant 22,Student B,Submitted for grading - 1 hour late,Default group,,100.00,10 January 2020 18:00
Participant 23,Student C,No submission,Team 2,,100.00,-
END
cut -d, -f1,3,5- named.csv >blind.csv
cut -d, -f1-3,5- named.csv >revealed.csv
class SUBMISSIONS=blind.zip OUT=moodle LAB=one ROSTER=roster.csv MOODLE=blind.csv MOODLE_TIME_ZONE=UTC >/dev/null 2>&1
check "a grade that stays the same gets no warning" lacks "will skip" class OUT=moodle
echo "Participant 21,extra,1,Tidy" >>moodle/adjustments.csv
check "a participant goes by the worksheet's name for them" prints "Participant 21 now has 6 of 11" \
    class OUT=moodle "STUDENT=Participant 21"
class OUT=moodle MOODLE=revealed.csv >/dev/null 2>&1
check "a worksheet with names is enough to place the work" totals_are moodle A=6 B=3.9 C=0
grep -v "Student B" roster.csv >fewer.csv
grep -v "Student B" revealed.csv >without.csv
"$MAKE_ZIP" named.zip "Student A_21_assignsubmission_file/add_one.c" "$SOLUTION"
class OUT=moodle SUBMISSIONS=named.zip ROSTER=fewer.csv MOODLE=without.csv >/dev/null 2>&1
check "the work of someone who has left puts no absence in doubt" has_row moodle/grades.csv "Student C,0,0,0,11"

"$MAKE_ZIP" groups.zip "Team 1_7_assignsubmission_file/add_one.c" "$SOLUTION" \
    "Default group_assignsubmission_file/add_one.c" "$SOLUTION"
class SUBMISSIONS=groups.zip OUT=groups LAB=one ROSTER=roster.csv >/dev/null 2>&1
check "without a worksheet, a group's members get no 0" totals_are groups A= B= C= Defaultgroup=5 Team1=5
check "the default group is listed, since Moodle takes no feedback for it" prints "from students/: Student B-22." \
    class OUT=groups MOODLE=named.csv MOODLE_TIME_ZONE=UTC
check "with one, they get its mark" totals_are groups A=5 B=3.9 C=0
