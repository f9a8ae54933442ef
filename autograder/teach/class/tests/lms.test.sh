#!/bin/bash
# Moodle's groups, times and grades given by hand, and the feedback that goes back to an LMS.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh
source autograder/teach/class/tests/helpers.sh

# grades_are OUT WORD...: the number and grade in each row of moodle.csv.
grades_are() {
    diff <(echo "${*:2}") <(sed -E '1d; s/"[^"]*"//g; s/^[^0-9]*//' "$1/moodle.csv" |
        awk -F, '{ print $1 "=" $5 }' | xargs)
}
RIGHT=$SOLUTION WRONG=wrong.c
sed 's/+ 1/+ 2/' "$RIGHT" >$WRONG
cat >course.ini <<'END'
[course]
speed = off
time_zone = UTC
[lab one]
exercises = add_one
deadline = 2020-01-10 17:00
late = 20% a day
END
NOON='"Friday, 10 January 2020, 12:00 PM"' SENT="Submitted for grading"
COLUMNS_AFTER='Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments'

# Groups: 12 is Team A's number, and that of a participant in Team B ------------------------------

"$MAKE_ZIP" groups.zip "Team A_12_assignsubmission_file/add_one.c" "$RIGHT" \
    "Team B_13_assignsubmission_file/add_one.c" $WRONG "Team Z_14_assignsubmission_file/add_one.c" "$RIGHT"
cat >groups.csv <<END
Identifier,Full name,Status,Group,$COLUMNS_AFTER
Participant 11,Student A,$SENT,Team_A,,100.00,$NOON,-,
Participant 12,Student B,$SENT,Team B,,100.00,$NOON,-,
Participant 13,Student C,$SENT,Team_A,,100.00,$NOON,-,
Participant 14,Student D,No submission,Team C,,100.00,-,-,
END
class SUBMISSIONS=groups.zip OUT=groups LAB=one >/dev/null 2>&1
check "times need their zone" refuses "MOODLE_TIME_ZONE=UTC" class OUT=groups MOODLE=groups.csv
check "a group without rows is listed" prints "no row of their own for: Team Z-14" \
    class OUT=groups MOODLE=groups.csv MOODLE_TIME_ZONE=UTC
check "a folder goes to each member of its group, and to nobody by its number" \
    grades_are groups 11=100.00 12=0.00 13=100.00 14=
check "the members take the group's place" test -z "$(grep '^Team A' groups/grades.csv)"
printf 'student,exercise,points,reason\nStudent A,add_one,4,A private reason\n' >groups/adjustments.csv
check "one member's appeal is the group's" prints "Student C now has 5 of 5" class OUT=groups "STUDENT=Student A"
in_zip groups/feedback.zip "Team A_12_assignsubmission_file/feedback.html" >page
check "a group's feedback goes back under its folder's name" grep -q "one: Team_A" page
check "without a member's adjustments" lacks "private" cat page
sed '1s/.*/ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Abgabe,Geändert,Kommentar/; s/Participant /Teilnehmer\/in/' \
    groups.csv >gruppen.csv
class OUT=groups MOODLE=gruppen.csv >/dev/null 2>&1
check "groups are known in another language" grades_are groups 11=80.00 12=0.00 13=100.00 14=
sed -i '/Student D/s/Team C/Team B/' gruppen.csv
class OUT=groups MOODLE=gruppen.csv >/dev/null 2>&1
check "where an unknown group's number takes no member's row" grades_are groups 11=80.00 12=0.00 13=100.00 14=0.00
cut -d, -f1-3,5- groups.csv >no_groups.csv
check "without the column, a number is not enough" prints "Team A-12; Team B-13; Team Z-14" \
    class SUBMISSIONS=groups.zip OUT=ungrouped LAB=one MOODLE=no_groups.csv MOODLE_TIME_ZONE=UTC

# Times, drafts and grades given by hand ----------------------------------------------------------

for who in A_1 B_2 C_3 D_4 E_5; do put "in/Student ${who}_assignsubmission_file/add_one.c" "$RIGHT"; done
put "in/Student A_1_assignsubmission_file/add_one.c" $WRONG
put "in/Student A_1_assignsubmission_onlinetext/onlinetext.html" <(echo "<p>Typed in.</p>")
cat >first.csv <<END
Identifier,Full name,Email address,Status,$COLUMNS_AFTER
Participant 1,Student A,,$SENT,,100.00,"Friday, 10 January 2020, 6:00 PM",-,
Participant 2,Student B,,$SENT - 1 min late,,100.00,"Friday, 10 January 2020, 6:01 PM",-,
Participant 3,Student C,,Draft (not submitted),,100.00,$NOON,-,
Participant 4,Student D,,$SENT - Graded,70.00,100.00,$NOON,$NOON,See me
Participant 5,Student E,,"$SENT - Extension granted until: Monday, 13 January 2020, 6:00 PM -",,100.00,"Sunday, 12 January 2020, 9:00 AM",-,
Participant 6,Student F,,$SENT,,100.00,$NOON,-,
END
class SUBMISSIONS=in OUT=out LAB=one MOODLE=first.csv MOODLE_TIME_ZONE=+01:00 SEED=987654 >first.log 2>&1
check "lateness is by the worksheet's zone and Moodle's extensions" grades_are out 1=0.00 2=80.00 3=100.00 4=70.00 5=100.00 6=
check "a draft is flagged" grep -q '^Student C,.*a draft' out/grades.csv
check "a grade given by hand is listed" grep -F "Given by hand in Moodle, and kept: Student D (70.00)" first.log
check "and is the total" has_row out/grades.csv "Student D,5,3.5,5"
check "work that the download lacks is no 0" grep -q '^Student F,,,.*not in the download' out/grades.csv
check "online text is shown to the marker" grep -q "Typed in" out/written.html
check "feedback shows the seed once the lab is over" prints "seed 987654" \
    in_zip out/feedback.zip "Student A_1_assignsubmission_file/feedback.html"

# upload FILE DAY: the worksheet as Moodle gives it once moodle.csv was uploaded on that day.
upload() {
    sed -E "s/,(-|\"[^\"]*\"),(\"?Autograder)/,\"$2 January 2020, 9:00 AM\",\\2/" out/moodle.csv >"$1"
}
upload second.csv 20
printf 'student,exercise,points,reason\nStudent A,add_one,2,Upheld\n' >out/adjustments.csv
check "an upload from the first worksheet gets a warning" prints "Moodle will skip the new grade of Student A" \
    class OUT=out "STUDENT=Student A"
check "one from the newest does not" lacks "will skip" class OUT=out MOODLE=second.csv
check "it has the newest dates" grep -q '^Participant 1,.*,40.00,.*20 January 2020' out/moodle.csv
check "an older worksheet does not replace it" prints "first.csv is older" class OUT=out MOODLE=first.csv
upload third.csv 21
sed -i '/^Participant 1,/s/,40.00,/,0.00,/; /^Participant 2,/s/,80.00,/,90.00,/' third.csv
class OUT=out MOODLE=third.csv >/dev/null 2>&1
check "a grade changed by hand is kept, even if it once was ours" grades_are out 1=0.00 2=90.00 3=100.00 4=70.00 5=100.00 6=
check "and logged" grep -q ',Student B,4,4.5,5,.*by hand' out/changes.csv
sed 's/Friday, 10 January 2020, 6:01 PM/27 October 2019, 1:30 AM/' third.csv >twice.csv
check "a time that happens twice is refused" refuses "Participant 2" class OUT=out MOODLE=twice.csv MOODLE_TIME_ZONE=Europe/London

echo "Student C,extension,2099-01-01 12:00,Ill" >>out/adjustments.csv
check "while an extension is open" prints "does not show the seed" class OUT=out
check "no page has the seed" test -z "$(grep -l 987654 out/students/*/feedback.html)"
check "nor has the upload" lacks 987654 in_zip out/feedback.zip "Student A_1_assignsubmission_file/feedback.html"

# Canvas ------------------------------------------------------------------------------------------

"$MAKE_ZIP" a.zip add_one.c "$RIGHT"
"$MAKE_ZIP" canvas.zip studenta_101_9001_submission.zip a.zip studentb_102_9002_add_one.c $WRONG \
    anon_47kXz_9003_add_one.c "$RIGHT"
printf 'Student,ID,Section\n"A, Student",101,\n"B, Student",102,\n"C, Student",103,\n' >roster.csv
check "anonymous marks cannot be imported" prints "canvas.csv leaves out 1 student" \
    class SUBMISSIONS=canvas.zip OUT=canvas LAB=one ROSTER=roster.csv
check "the feedback has the download's names" diff <(in_zip canvas/feedback.zip) - <<'END'
anon_47kXz_9003_add_one.c.html
studenta_101_9001_submission.zip
studentb_102_9002_add_one.c.html
END
in_zip canvas/feedback.zip studenta_101_9001_submission.zip >inner.zip
check "and a zip for a zip" cmp <(in_zip inner.zip feedback.html) canvas/students/studenta-101/feedback.html
"$MAKE_ZIP" late.zip renamed_LATE_102_9005_add_one.c "$RIGHT" studentc_103_9004_add_one.c "$RIGHT"
printf 'student,exercise,points,reason\n101,total,excused,Ill\n' >canvas/adjustments.csv
check "an absentee gets no 0 while anonymous work may be theirs" lacks ",103," cat canvas/canvas.csv
check "their work takes the place of that blank" prints "C, Student: blank became 5 of 5" class SUBMISSIONS=late.zip OUT=canvas
check "work on time counts over late work, and an excusal is EX" diff <(tail -n +3 canvas/canvas.csv) - <<'END'
"A, Student",101,,EX
"B, Student",102,,0.00
"C, Student",103,,5.00
END
