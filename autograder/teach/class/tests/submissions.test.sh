#!/bin/bash
# make class finds each student's answers, however they were handed in, and exports the marks.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh
source autograder/teach/class/tests/helpers.sh

class() {
    workbook class TARGET=simulator NVCC=none SPEED=off SANDBOX=off EX=add_one "$@"
}
row() {
    has_row out/grades.csv "$1"
}
RIGHT=$SOLUTION STARTER=starter/01-tiny/add_one.c WRONG=wrong.c
sed 's/+ 1/+ 2/' "$RIGHT" >$WRONG
ln -s "$PWD/$RIGHT" link

put in/folder/01-tiny/add_one.c "$RIGHT"
put in/folder/Makefile /dev/null
put in/folder/chapters/01-tiny/tiny.h $WRONG
put in/wrong/add_one.c $WRONG
echo '{"points": 99}' >in/wrong/grade.json
mkdir in/empty in/linked in/loose in/tar
ln -s "$PWD/$RIGHT" in/linked/add_one.c
"$MAKE_ZIP" inner.zip 'lab\Add_One (1).c.txt' "$RIGHT" __MACOSX/lab/._add_one.c $WRONG
"$MAKE_ZIP" in/nested.zip lab/inner.ZIP inner.zip
put in/misnamed/answer.c "$RIGHT"
put in/two/add_one.c "$RIGHT"
put in/two/add_one-1.c $WRONG
put in/same/a/add_one.c $WRONG
{ printf '\xEF\xBB\xBF' && sed 's/$/\r/' $WRONG; } >in/same/add_one.c
for name in checkout idle misplaced; do
    put in/$name/repo/starter/01-tiny/add_one.c $STARTER
    put in/$name/repo/solutions/01-tiny/add_one.c "$RIGHT"
    put in/$name/repo/build/scratch/add_one.c "$RIGHT"
    put in/$name/repo/work/.originals/add_one.c "$RIGHT"
done
put in/checkout/repo/work/01-tiny/add_one.c $WRONG
put in/misplaced/repo/solutions/01-tiny/add_one.c $WRONG
put in/own/solutions/add_one.c $WRONG
"$MAKE_ZIP" in/escape.zip add_one.c "$RIGHT" ../escaped.c "$RIGHT"
"$MAKE_ZIP" in/link.zip add_one.c link
truncate -s 40M zeros
"$MAKE_ZIP" in/bomb.zip add_one.c "$RIGHT" zeros zeros
head -c 100 inner.zip >in/torn.zip
echo x >in/tar/lab.tar.gz
head -c 2000000 zeros >in/loose/add_one.c
put 'in/=1+1/add_one.c' $STARTER
put 'in/Tést, "A" <b>/add_one.c' $STARTER
echo x >in/notes.txt
echo x >in/.DS_Store

check "a class is graded" prints "Skipped, as no student's folder or zip: notes.txt" \
    class SUBMISSIONS=in OUT=out
check "the header" row "student,add_one,total,out_of,unmeasured,id,late,notes"
check "a row for each student" test "$(wc -l <out/grades.csv)" -eq 21
check "only exercise files are taken" row "folder,5,5,5,0,,,"
check "a result file is not" row "wrong,0,0,5,0,,,"
check "an empty folder" row "empty,0,0,5,0,,,No exercise file"
check "a renamed file in a zip in a zip, with litter" row "nested,5,5,"
check "a misnamed file is pointed out" row "misnamed,0,0,5,0,,,Named as no exercise is: answer.c"
check "two candidates leave the total blank" row 'two,,,5,5,,,"Nothing was graded. 2 different files'
check "two copies of one text do not" row "same,0,0,5,0"
check "a whole checkout is graded on work/" \
    grep -q '"submitted_as": "repo/work/01-tiny/add_one.c"' out/students/checkout/grade.json
check "and never on our solutions" row "idle,0,0,5,0"
check "other work among them is not passed over in silence" row "misplaced,,,5,5"
check "a student's own folder may be called solutions" grep -q '"wrong"' out/students/own/grade.json
check "a link is not followed" row 'linked,0,0,5,0,,,"add_one.c is a link'
check "a zip with ../ is refused" grep -q '^escape,,,.*leads outside' out/grades.csv
check "and nothing is unpacked" test -z "$(find . -name escaped.c)"
check "a zip with a link is refused" grep -q '^link,,,.*holds a link' out/grades.csv
check "a huge expansion is refused" grep -q '^bomb,,,.*expand to 40 MB' out/grades.csv
check "a torn zip is reported" grep -q '^torn,,,.*damaged' out/grades.csv
check "so is another kind of archive" grep -q '^tar,,,.*not a zip' out/grades.csv
check "a file that is too large" row "loose,0,0,5,0,,,add_one.c is larger than 1 MB"
check "a name is no formula" row "'=1+1,0,0"
check "commas and quotes in a name" row '"Tést, ""A"" <b>",0,0'
check "a name is no markup" test -z "$(grep -rl '" <b>\|; <b>' --include='*.html' out)"
check "feedback names the mistake" grep -q "wrong for n = 1" out/students/wrong/feedback.html
check "the overview counts a diagnosis" grep -q "<b>4 &times;</b>" out/overview.html
check "a blank total has no row for Canvas, where it would erase a mark" test -z "$(grep ^two, out/canvas.csv)"

put out/students/two/chosen/add_one.c "$RIGHT"
check "the instructor can choose" prints "Graded 1 answer " class OUT=out
check "and the choice is marked" row "two,5,5,5,0,,,add_one.c is the instructor's choice"
put out/students/misnamed/chosen/add_one.c "$RIGHT"
put out/students/wrong/chosen/add_one.c "$RIGHT"
class OUT=out >/dev/null 2>&1
check "a choice stands in for a misnamed file" row "misnamed,5,5,5,0,,,add_one.c is the instructor's"
check "but not for a clear answer, and says so" row 'wrong,0,0,5,0,,,"chosen/add_one.c was not used'

"$MAKE_ZIP" canvas.zip testone_101_9001_add_one-1.c "$RIGHT" testone_101_9002_notes.txt $WRONG \
    tëst_two_LATE_102_9003_add_one.c $STARTER testone_103_9004_add_one.c $STARTER \
    LATE_anon_104_9005_add_one.c "$RIGHT" typed_105_text.html $WRONG
check "a Canvas download" class SUBMISSIONS=canvas.zip OUT=canvas "ASSIGNMENT=Lab 1, loops"
check "gives Canvas's import file" diff canvas/canvas.csv - <<'END'
Student,ID,Section,"Lab 1, loops"
Points Possible,,,5.00
testone-101,101,,5.00
testone-103,103,,0.00
typed,105,,0.00
tëst_two,102,,0.00
END
check "an anonymous id is no user's number, and is only in grades.csv" has_row canvas/grades.csv "anon 104,5,5,5,0,104,"
check "and shows who was late" has_row canvas/grades.csv "tëst_two,0,0,5,0,102,late,"

put dated/ann_2025_10_lab.zip in/escape.zip
put dated/bob_2025_10_lab.zip in/escape.zip
class SUBMISSIONS=dated OUT=dated-out >/dev/null 2>&1
check "a date is not Canvas's numbers" has_row dated-out/grades.csv "ann_2025_10_lab,,,5,5,,"
mkdir numbered
"$MAKE_ZIP" numbered/lab_3_1234567_ann.zip add_one.c "$RIGHT"
"$MAKE_ZIP" numbered/lab_3_7654321_bob.zip add_one.c $STARTER
numbered() {
    class SUBMISSIONS=numbered "$@"
}
check "two students are not merged as one of Canvas's" refuses "NAMES=plain" numbered OUT=plain
check "and no mark is written" test ! -e plain/grades.csv
put numbered/other_4_99_add_one.c $STARTER
check "nor are they among other students" refuses "NAMES=plain" numbered OUT=plain
numbered OUT=plain NAMES=plain >/dev/null 2>&1
check "NAMES= is remembered" prints "2 students" class OUT=plain
check "NAMES=plain gives each their own mark, and no ID" diff <(tail -n +3 plain/canvas.csv) - <<'END'
lab_3_1234567_ann,,,5.00
lab_3_7654321_bob,,,0.00
END
numbered OUT=merged NAMES=canvas >/dev/null 2>&1
check "NAMES=canvas takes both zips as one student's" has_row merged/canvas.csv "lab,3,,5.00"
check "other NAMES" refuses "plain or canvas" numbered OUT=merged NAMES=moodle
put single/lab_3_1234567_ann.zip numbered/lab_3_1234567_ann.zip
check "a lone zip is not taken for Canvas's user 3" refuses "NAMES=plain" class SUBMISSIONS=single OUT=one
class SUBMISSIONS=single OUT=one NAMES=plain >/dev/null 2>&1
check "and keeps its name" has_row one/canvas.csv "lab_3_1234567_ann,,,5.00"
zip_folder single.zip single
check "a download with one student needs no NAMES=" class SUBMISSIONS=single.zip OUT=download
check "nor does a student who was graded before" prints "lab now has 5" \
    class SUBMISSIONS=single OUT=download STUDENT=lab
"$MAKE_ZIP" lone.zip lab_3_1234567_add_one.c "$RIGHT" lab_3_7654321_add_one.c $STARTER
check "loose files do not make a class of one" refuses "two students" class SUBMISSIONS=lone.zip OUT=lone
"$MAKE_ZIP" wrapped.zip all/one/add_one.c $STARTER all/two.zip in/escape.zip __MACOSX/._all $WRONG
check "a zipped folder of submissions" prints "2 students" class SUBMISSIONS=wrapped.zip OUT=wrapped

"$MAKE_ZIP" moodle.zip "Test One_11_assignsubmission_file_/add_one.c" "$RIGHT" \
    "Tëst, Two_12_assignsubmission_file/add_one.c" $STARTER \
    "=Three_13_assignsubmission_file_lab.zip" in/escape.zip by-mail/add_one.c $STARTER \
    "Gone_19_assignsubmission_file/add_one.c" $STARTER
HEADER='Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments'
printf '\xEF\xBB\xBF%s\r\n' "$HEADER" >sheet.csv
printf '%s\r\n' '"Participant 11","Test One",Submitted,,100.00,-,' \
    '"Participant 12","Tëst, Two",Submitted,,100.00,-,"- see me"' \
    '"Participant 13",=Three,Submitted,,100.00,-,' '"Participant 14",Absent,None,7.00,100.00,-,' \
    '"Participant 15",by-mail,None,,100.00,-,' >>sheet.csv
check "a Moodle download" prints "no row of their own for: Gone-19" \
    class SUBMISSIONS=moodle.zip OUT=moodle MOODLE=sheet.csv
check "fills in the worksheet, and leaves the rest" diff moodle/moodle.csv - <<END
$(printf '\xEF\xBB\xBF')$HEADER
Participant 11,Test One,Submitted,100.00,100.00,-,Autograder: add_one passed 5/5.
Participant 12,"Tëst, Two",Submitted,0.00,100.00,-,- see me
Participant 13,'=Three,Submitted,,100.00,-,Autograder: add_one not-run. No grade yet: some points are not measured.
Participant 14,Absent,None,7.00,100.00,-,
Participant 15,by-mail,None,0.00,100.00,-,Autograder: add_one todo 0/5.
END
printf 'sep=;\nID;Name;Bewertung;Bestwertung;Ge\xE4ndert\nTeilnehmer/in11;T\xEBst;;10,00;-\n;;;;\n' >de.csv
class OUT=moodle MOODLE=de.csv >/dev/null 2>&1
check "in another language, as a spreadsheet saved it" diff moodle/moodle.csv - <<'END'
ID,Name,Bewertung,Bestwertung,Geändert
Teilnehmer/in11,Tëst,"10,00","10,00",-
END
printf 'ID,A,B,C,D\nTeilnehmer/in11,,5,,10\n' >unclear.csv
check "a column in doubt is not guessed" refuses "MOODLE_COLUMNS=" class OUT=moodle MOODLE=unclear.csv
class OUT=moodle MOODLE=unclear.csv MOODLE_COLUMNS=C >/dev/null 2>&1
check "but can be named" has_row moodle/moodle.csv "Teilnehmer/in11,,5,10.00,10"
printf 'Marks,,\nMaximum Grade,Grade,Identifier\n20,,Participant 11\n' >moved.csv
class OUT=moodle MOODLE=moved.csv >/dev/null 2>&1
check "English columns may be moved, under a title" has_row moodle/moodle.csv "20,20.00,Participant 11"
printf 'ID,Grade,Max\n,points,-\nParticipant 11,,20\n' >units.csv
check "a second header is not taken for the first" refuses ",points,-" class OUT=moodle MOODLE=units.csv
check "another table is no worksheet" refuses "Participant 123" class OUT=moodle MOODLE=out/grades.csv
echo '"Participant 11",Again,,,100.00,-,' >>sheet.csv
check "a participant twice" refuses "repeats a participant" class OUT=moodle MOODLE=sheet.csv

check "no OUT" refuses "where the results should go" class SUBMISSIONS=in
check "no SUBMISSIONS" refuses "where the submissions are" class OUT=new
check "missing submissions" refuses "No such file" class SUBMISSIONS=nowhere OUT=new
check "submissions that are no zip" refuses "not a zip" class SUBMISSIONS=Makefile OUT=new
check "no student" refuses "holds no submission" class SUBMISSIONS=in/empty OUT=new
check "one student's work" refuses "as one student's work does" class SUBMISSIONS=solutions OUT=new
check "OUT among the submissions" refuses "inside SUBMISSIONS" class SUBMISSIONS=in OUT=in/out
put mine/grades.csv Makefile
check "someone else's grades.csv is kept" refuses "Choose another OUT" class SUBMISSIONS=in OUT=mine
check "a name that Canvas ignores" refuses "Canvas ignores" class OUT=out "ASSIGNMENT=Final score"
check "or takes for an override" refuses "Canvas ignores" class OUT=out "ASSIGNMENT=Override Grade"
