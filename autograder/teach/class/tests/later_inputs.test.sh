#!/bin/bash
# What a marked lab is given later: stale or foreign worksheets, new groups, and second uploads.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh
source autograder/teach/class/tests/helpers.sh

# totals_are OUT WORD...: each student's letter and total.
totals_are() {
    diff <(echo "${*:2}") <(awk -F, 'NR > 1 { sub(/^Student /, "", $1); print $1 "=" $3 }' "$1/grades.csv" | sort | xargs)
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
SENT="Submitted for grading" EARLY="10 January 2020 9:00" NOON="10 January 2020 12:00"
FIRST_RUN=(LAB=one MOODLE_TIME_ZONE=UTC)

# A download that is newer than its worksheet, and the reverse ---------------------------------------

put "in/Student A_1_assignsubmission_file/add_one.c" $WRONG
put "in/Student B_2_assignsubmission_file/add_one.c" "$RIGHT"
cat >sheet.csv <<END
Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)
Participant 1,Student A,$SENT,,100.00,$EARLY,-
Participant 2,Student B,$SENT,,100.00,11 January 2020 9:00,-
Participant 3,Student C,No submission,,100.00,-,-
END
check "a penalty that Moodle sees no cause for is pointed out" prints "Student B: Moodle does not call it late" \
    class SUBMISSIONS=in OUT=out MOODLE=sheet.csv "${FIRST_RUN[@]}"
echo "Once more." >"in/Student B_2_assignsubmission_file/note.bin"
put "in/Student C_3_assignsubmission_file/add_one.c" "$RIGHT"
class OUT=out >/dev/null 2>&1
check "work that the worksheet has no time for is not on time" totals_are out A=0 B=4 C=
sed -i "s/11 January/12 January/; s/No submission,,100.00,-/$SENT,,100.00,13 January 2020 9:00/; s/$EARLY/$NOON/" sheet.csv
check "an upload that is not in the download is pointed out" prints "Student A: The worksheet shows a later upload" \
    class OUT=out MOODLE=sheet.csv
check "a fresh worksheet gives the times" totals_are out A=0 B=3 C=2
sed 's/Participant /&7/' sheet.csv >foreign.csv
check "another assignment's worksheet is refused" refuses "another assignment's" class OUT=out MOODLE=foreign.csv

# A grade that is set back by hand, where the worksheet has no comments -------------------------------

# moodle_holds GRADE DAY: for Student A.
moodle_holds() {
    sed -i "2s/.*/Participant 1,Student A,$SENT,$1,100.00,$EARLY,$2 January 2020 9:00/" sheet.csv
    class OUT=out MOODLE=sheet.csv >said 2>&1
}
echo "Student A,add_one,2,Upheld" >>out/adjustments.csv
moodle_holds 0.00 20
check "a grade of ours gives way to an appeal" totals_are out A=2 B=3 C=2
moodle_holds 40.00 21
moodle_holds 0.00 22
check "but not once Moodle has held a later one" totals_are out A=0 B=3 C=2
check "a row that such a grade overrules is pointed out" grep "Student A: Their rows in adjustments.csv change nothing" said
sed 2d sheet.csv >filtered.csv
check "a filtered worksheet cannot take that grade away" refuses "no row for Student A-1" class OUT=out MOODLE=filtered.csv
sed 3d sheet.csv >filtered.csv
check "but may lack a row that changes nothing" lacks "became" class OUT=out MOODLE=filtered.csv
touch -d tomorrow out/adjustments.xlsx
check "so is a spreadsheet that was not saved as CSV" prints "adjustments.xlsx is not read" class OUT=out

# make term on a lab that is out of date --------------------------------------------------------------

sed 's/01-10/01-12/' course.ini >moved.ini
check "make term notices a deadline that the lab has not taken" prints "another deadline" \
    workbook term LABS=out OUT=term COURSE=moved.ini
check "and says nothing of one that it has" lacks "another deadline" workbook term LABS=out OUT=term
mkdir "out/students/Student B-2/chosen" && echo 9 >"out/students/Student B-2/chosen/version"
class OUT=out >/dev/null 2>&1
check "a run that stopped halfway leaves no totals to join" refuses "did not finish" workbook term LABS=out OUT=term

# New groups for the next lab -------------------------------------------------------------------------

put "teams/Ramp;D_7_assignsubmission_file/add_one.c" "$RIGHT"
put "teams/Default group_assignsubmission_file/add_one.c" $WRONG
# groups_are GROUP...: of Students A to D. Each row has the time of its group's work.
groups_are() {
    local number=0 group letters=(A B C D)
    local -A times=(["R&D"]=$NOON [Rockets]=$NOON ["Default group"]=$EARLY [Idle]=-)
    echo "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission)"
    for group; do
        echo "Participant $((++number)),Student ${letters[number - 1]},$SENT,$group,,100.00,${times[$group]}"
    done
}
groups_are "R&D" "R&D" "Default group" Idle >groups.csv
class SUBMISSIONS=teams OUT=groups MOODLE=groups.csv "${FIRST_RUN[@]}" >/dev/null 2>&1
check "the default group and one with & in its name are found" totals_are groups A=5 B=5 C=0 D=0
groups_are "R&D" "Default group" "R&D" "R&D" >groups.csv
check "those who have changed group are listed" prints "for this lab: Student B-2, Student C-3, Student D-4" \
    class OUT=groups MOODLE=groups.csv
check "and keep their marks" totals_are groups A=5 B=5 C=0 D=0
rm -r "groups/students/Student C-3"
class OUT=groups >/dev/null 2>&1
check "until their folder is deleted" totals_are groups A=5 B=5 C=5 D=0
echo "R&D,extra,-1,Too long" >>groups/adjustments.csv
mv "teams/Ramp;D_7_assignsubmission_file" teams/Rockets_7_assignsubmission_file
rm -r "teams/Default group_assignsubmission_file"
groups_are Rockets Rockets Rockets Idle >groups.csv
class OUT=groups MOODLE=groups.csv >/dev/null 2>&1
check "a group that is renamed keeps its rows" totals_are groups A=4 B=4 C=4 D=0

"$MAKE_ZIP" teams.zip team1_1_9001_add_one.c $WRONG team2_3_9002_add_one.c "$RIGHT"
printf 'student,canvas id,group\nA,1,Team 1\nB,2,Team 1\nC,3,Team 2\nD,4,Team 3\n' >roster.csv
class SUBMISSIONS=teams.zip OUT=canvas-groups LAB=one ROSTER=roster.csv >/dev/null 2>&1
printf 'student,canvas id,group\nA,1,Team 2\nB,2,Team 4\nC,3,Team 4\nD,4,Team 2\n' >roster.csv
check "the same holds for a roster's groups" prints "Now in another group" class OUT=canvas-groups ROSTER=roster.csv
check "even if one is gone" totals_are canvas-groups A=0 B=0 C=5 D=0

# A late upload after one that was on time, and work that fits no row -----------------------------------

printf 'student,name,canvas id\nA,Student A,1\nB,Student B,2\nC,Student C,\nD,Student C,\nE,Student E,\n' >roster.csv
"$MAKE_ZIP" first.zip astudent_1_9001_add_one.c "$RIGHT" bstudent_2_9002_add_one.c $WRONG "Student C/add_one.c" "$RIGHT"
"$MAKE_ZIP" second.zip astudent_LATE_1_9003_add_one.c $WRONG bstudent_LATE_2_9004_add_one.c "$RIGHT"
class SUBMISSIONS=first.zip OUT=canvas LAB=one ROSTER=roster.csv >/dev/null 2>&1
check "namesakes get no 0 while work may be either's" totals_are canvas A=5 B=0 C= C=5 D= E=0
printf '%s\n' "A,extension,1 hour," "A,late,2 days," "B,late,no," "D,total,0," >>canvas/adjustments.csv
class SUBMISSIONS=second.zip OUT=canvas >/dev/null 2>&1
check "a late row is about the latest upload" totals_are canvas A=5 B=5 C= C=5 D=0 E=0
