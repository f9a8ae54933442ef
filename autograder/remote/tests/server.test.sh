#!/bin/bash
# Drives a service: a student with a handout, against the real server in the instructor's checkout.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
if ! sandbox_starts bubblewrap && ! sandbox_starts landlock; then
    skip "the student's side of the server" "the server needs a sandbox"
    check "help-me needs a server" refuses "make join" "$BUILD/bin/workbook" help-me
    exit
fi
source autograder/serve/tests/helpers.sh
source autograder/tests/tiny_book.sh
source autograder/remote/tests/helpers.sh

OUT=$SCRATCH/out
printf 'student\nStudent A\nStudent B\n' >"$SCRATCH/class.csv"
printf '[course]\ntitle = Tiny course\n' >course.ini
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=lab \
    -addext subjectAltName=IP:127.0.0.1 -keyout "$SCRATCH/key.pem" -out "$SCRATCH/cert.pem" 2>/dev/null
cat "$SCRATCH"/{key,cert}.pem >"$SCRATCH/both.pem"
TLS=("CERT=$SCRATCH/cert.pem" "KEY=$SCRATCH/key.pem")

# serve SETTING...: from the instructor's checkout, on the same port as before.
serve() {
    local here=$PWD
    stop_server
    cd "$TINY" && start_server "OUT=$OUT" "ROSTER=$SCRATCH/class.csv" TARGET=simulator NVCC=none \
        JOBS=1 ${URL:+"PORT=${URL##*:}"} "$@" && cd "$here" || exit 1
}
serve "${TLS[@]}"
TOKEN=$(token_of "Student A")

join() {
    workbook join "$@" <<<"$TOKEN"
}
check "join: needs an address" refuses "make join REMOTE=" join
check "join: does not trust an unknown certificate" refuses "not trusted here" join "REMOTE=$URL"
check "join: CA must be a certificate" refuses "holds no certificate" join "REMOTE=$URL" "CA=$SCRATCH/key.pem"
check "grade: a server must be joined first" refuses "has not joined $URL" grade "REMOTE=$URL"
check "help-me: likewise" refuses "run \`make join\` first" workbook help-me

check "a handout carries the address" prints "make join && make grade" \
    workbook handout "REMOTE=$URL" "CA=$SCRATCH/both.pem" NVCC=none
tar -xf build/handout.tar.gz -C "$SCRATCH"
cd "$SCRATCH/gpu-workbook" || exit 1
mkdir -p "$BUILD"
cp -a "$TINY/$BUILD"/{bin,lib} "$BUILD"
[ ! -d "$TINY/.deps" ] || ln -s "$TINY/.deps" .deps
check "and the certificate without its key" cmp server.pem "$SCRATCH/cert.pem"
check "and the help for it" grep -q "^make join" autograder/setup/help.txt
check "a student who has not joined is reminded" prints "Your course grades at $URL" grade

check "join: no token" refuses "No token was given" workbook join </dev/null
check "join: a whole row of the table" refuses "is not a token" workbook join <<<"Student A,$TOKEN"
check "join: a wrong token" refuses "does not know your token" workbook join <<<"x$TOKEN"
check "join: http for https" refuses "its http:// or https://" join "REMOTE=${URL/https/http}"
check "join: a page of the board" refuses "Check the end of the address" \
    join "REMOTE=$URL/projector" CA=server.pem
check "join: the board's token" refuses "not the board's" workbook join <<<"$(token_of staff)"
check "join: remembers no failure" test ! -e "$XDG_CONFIG_HOME/gpu-workbook"
printf ' %s \r\n' "$TOKEN" | iconv -t UTF-16 >"$SCRATCH/token.txt"
check "join: a token as Notepad saves it" prints "Joined Tiny course at $URL as Student A" \
    workbook join <"$SCRATCH/token.txt"
check "join: an address and a token as they are copied from a web page" prints "at $URL as Student A" \
    workbook join "REMOTE= $URL/ " <<<$'\xc2\xa0'"$TOKEN"$'\xe2\x80\x8b'
check "join: again keeps the token, and says what staff see" prints "Staff can see" workbook join </dev/null
check "only the student can read the token" test "$(stat -c %a "$XDG_CONFIG_HOME"/gpu-workbook/*)" = 600

# From here on, every call that the student makes is recorded.
CALLS=$SCRATCH/calls REAL_CURL=$(command -v curl)
mkdir "$SCRATCH/bin"
cat >"$SCRATCH/bin/curl" <<END
#!/bin/bash
options=\$(cat)
echo "\$* \$(sed -nE 's/^(request|url|max-time) = "?([^"]*)"?/\2/p' <<<"\$options" | xargs)" >>$CALLS
exec $REAL_CURL "\$@" <<<"\$options"
END
chmod +x "$SCRATCH/bin/curl"
PATH=$SCRATCH/bin:$PATH
grade_anew() {
    : >"$CALLS"
    grade "$@"
}

answer_adding 1
sed 's/add_one/add_one_again/' "$TINY/$SOLUTION" | sed 's/$/\r/' >work/01-tiny/add_one_again.c
check "grade: uses the server" prints "In the simulator at $URL" grade_anew
check "grade: both pass, one of them with Windows line ends" times_in build/grade.json 2 '"status": "passed"'
check "grade: the file and each result name the server" times_in build/grade.json 3 "\"remote\": \"$URL\""
check "the token is on no command line, and in no file of the folder" \
    test -z "$(grep -rlF -- "$TOKEN" "$CALLS" .)"
grade_anew >/dev/null
check "unchanged answers are not sent again" times_in "$CALLS" 0 POST
answer_adding 2
grade_anew SEED=7 EX=add_one REMOTE=none 2>/dev/null | tail -n +2 >"$SCRATCH/here"
check "REMOTE=none calls nobody" test ! -s "$CALLS"
grade SEED=7 EX=add_one 2>/dev/null | tail -n +2 >"$SCRATCH/there"
check "a wrong answer is wrong at the server" grep -q "add_one  *wrong" "$SCRATCH/there"
check "with the very report that it gets here" diff "$SCRATCH/here" "$SCRATCH/there"
answer_with "undeclared;"
check "a compiler's message names the student's file" prints "$ANSWER:5" grade EX=add_one
check "the token goes to no other address" refuses "has not joined" grade "REMOTE=$URL/other"
answer_adding 1
check "profile" prints "at $URL" workbook profile EX=add_one SPEED=off

write_program x.cu
: >"$CALLS"
workbook run FILE=x.cu 'ARGS="two words"' >"$SCRATCH/run"
check "run: the exit status comes back" test $? -eq 3
check "run: and the output" grep -qxF "[two words] 42" "$SCRATCH/run"
check "run: from the server" times_in "$CALLS" 1 /api/runs
echo '#include "own.h"' >>x.cu && touch own.h
check "run: a program with its own header stays here" refuses "includes own.h, so the program runs on this machine" \
    workbook run FILE=x.cu TARGET=simulator NVCC=none

check "submit: prints a receipt" prints "by the server's clock" workbook submit
check "submit: the server has that zip" cmp build/submission.zip "$OUT"/hand-ins/*.zip
check "submit: the receipt is kept, with the server's time" \
    grep -qF "$(tail -n 1 "$OUT/hand-ins/hand-ins.csv" | cut -d '"' -f 4)" work/.receipts
check "submit: REMOTE=none only writes the zip" prints "Nothing has been sent" workbook submit REMOTE=none
check "submit: of one exercise warns that it replaces the whole" \
    prints "you handed in add_one_again earlier, but not in this zip" workbook submit EX=add_one
mkdir -p second/01-tiny && cp work/01-tiny/add_one_again.c second/01-tiny
check "submit: so does one from a computer that lacks an answer" \
    prints "you handed in add_one earlier" workbook submit FROM=second
check "submit: but not one that has them all" lacks WARNING workbook submit
for year in 2001 2999; do
    printf '[lab one]\nexercises = add_one\ndeadline = %s-01-01 12:00 UTC\n' $year >"$year.ini"
    printf '[lab two]\nexercises = add_one_again\n' >>"$year.ini"
done
check "submit: nor one that lacks only another lab's" lacks WARNING workbook submit COURSE=2999.ini LAB=one
check "submit: says when it is late" prints "after the deadline of one, 2001-01-01 12:00 UTC" \
    workbook submit COURSE=2001.ini LAB=one
check "submit: and not otherwise" lacks deadline workbook submit COURSE=2999.ini LAB=one
rm work/.receipts && mkdir work/.receipts
check "submit: succeeds even if the receipt cannot be kept" prints "Save this, since" workbook submit
rmdir work/.receipts
head -c 11M /dev/urandom | tee work/a.pdf >work/b.pdf
check "submit: a zip that is too large" refuses "Shrink the large documents" workbook submit
check "submit: a slow link gets as long as the server gives it" test "$(tail -n 1 "$CALLS" | awk '{ print $NF }')" -gt 700
rm work/*.pdf

# As a later handout would leave the folder. Nothing is sent to its address until the student joins.
MOVED=$URL/moved
echo "$MOVED" >server.txt
: >"$CALLS"
check "a new address: grade reminds the student" prints "is now at $MOVED, but" grade EX=add_one
check "a new address: so does submit" prints "is now at $MOVED, but" workbook submit
check "a new address: does not get the token" times_in "$CALLS" 0 "$MOVED"
check "a new address: is the one that make join tries" refuses "Not joined: the server at $MOVED" join
workbook join "REMOTE=$URL" </dev/null >/dev/null
check "a student who keeps the old one is not reminded" lacks "is now at" grade EX=add_one
check "and keeps it when changing a setting" prints "at $URL as" workbook join LOCAL=0 </dev/null
echo "$URL" >server.txt
cat "$SCRATCH/cert.pem" >>server.pem
check "a new certificate: the student is reminded" prints "has a new certificate" grade EX=add_one
workbook join </dev/null >/dev/null
check "until they have joined again" lacks "has a new certificate" grade EX=add_one

# staff_see PAGE: what the board is given.
staff_see() {
    "$REAL_CURL" --silent --cacert server.pem --header "Authorization: Bearer $(token_of staff)" "$URL/api/$1"
}
check "help-me: gives the place in line" prints "number 1 in line" \
    workbook help-me EX=add_one 'NOTE=why "<b>" & é?'
check "help-me: staff get the note as it was typed" prints 'why \"<b>\" & é?' staff_see board
check "help-me: a misspelt exercise" refuses "add_one" workbook help-me EX=add_on
check "help-me: the server's refusal is shown" refuses "Your hand was not raised" \
    workbook help-me "NOTE=$(printf '%0400d' 0)"
workbook help-me DONE=1 >/dev/null
check "help-me: DONE=1 lowers the hand" lacks "<b>" staff_see board
check "nickname: is chosen" prints "as Warp9" workbook nickname NAME=Warp9
check "nickname: and shown" prints Warp9 staff_see projector
workbook nickname NAME=none >/dev/null
check "nickname: and taken off" lacks Warp9 staff_see projector

answer_with "local_mistake;"
check "LOCAL=1 grades here" prints "In the simulator, because" grade EX=add_one LOCAL=1
check "and staff see the answer" prints local_mistake staff_see "board/answer?student=1&exercise=add_one"

# Student B's endless answer holds the server's one place, until it is cancelled. The worker is
# suspended meanwhile, so that the answer's time limit does not end it on a slow machine.
occupy_server() {
    mkdir -p other/01-tiny
    ANSWER=other/01-tiny/add_one.c answer_with "for (;;) { sleep(1); }"
    XDG_CONFIG_HOME=$SCRATCH/other start_job "$SCRATCH/other.log" grade EX=add_one FROM=other OUT=other
    OTHER=$JOB
    eventually grep -q Checking "$SCRATCH/other.log"
    read -ra WORKERS <"/proc/$SERVER/task/$SERVER/children"
    kill -STOP "${WORKERS[@]}"
}
free_server() {
    kill -CONT "${WORKERS[@]}" 2>/dev/null
    JOB=$OTHER press_control_c
}
# state_of_latest NUMBER STATE: of Student A's requests, counted from the last, which is 1.
state_of_latest() {
    "$REAL_CURL" --silent --cacert server.pem --header "Authorization: Bearer $TOKEN" \
        "$URL/api/requests?ids=$(seq -s , 100)" |
        grep -oE '"state": ?"[a-z]+"' | grep -v unknown | tail -n "$1" | head -n 1 | grep -q "$2"
}
XDG_CONFIG_HOME=$SCRATCH/other workbook join <<<"$(token_of "Student B")" >/dev/null

occupy_server
answer_adding 1
start_job "$SCRATCH/log" grade EX=add_one
check "the place in the queue is shown" eventually grep -q "Place 1 in the server's queue" "$SCRATCH/log"
press_control_c
check "Ctrl-C ends the command" test "$STATUS" -eq 130
check "and cancels the request" state_of_latest 1 cancelled
free_server

occupy_server
start_job "$SCRATCH/log" grade_anew EX=add_one WAIT=1
check "a busy server is left" eventually grep -q "is busy .*, so add_one is graded on this machine" "$SCRATCH/log"
WAITING=$JOB
free_server
wait $WAITING
check "for a grading here" grep -q "^In the simulator, because" "$SCRATCH/log"
check "and the request is withdrawn" state_of_latest 1 cancelled
check "but the board hears of the result" times_in "$CALLS" 1 /api/results

occupy_server
answer_adding 2
start_job "$SCRATCH/log" workbook watch EX=add_one SPEED=off
eventually grep -q "Place 1" "$SCRATCH/log"
answer_adding 1
check "watch: a newer save replaces the one that waits" eventually state_of_latest 2 replaced
WATCH=$JOB
free_server
check "watch: and is graded" eventually grep -q "add_one  *passed" "$SCRATCH/log"
check "watch: alone, at the server" times_in "$SCRATCH/log" 1 "In the simulator at $URL"
TOKEN=$(cd "$TINY" && "$BUILD/bin/server" token "OUT=$OUT" "STUDENT=Student A" 2>/dev/null)
join "REMOTE=$URL" >/dev/null
answer_adding 2
check "watch: takes up a new token as it runs" eventually times_in "$SCRATCH/log" 2 "In the simulator at $URL"
JOB=$WATCH press_control_c

occupy_server
answer_adding 1
start_job "$SCRATCH/log" grade EX=add_one WAIT=600
eventually grep -q "Place 1" "$SCRATCH/log"
stop_server KILL
serve "${TLS[@]}"
WAITING=$JOB
free_server
wait $WAITING
check "a request outlasts a kill of the server" grep -q "In the simulator at $URL" "$SCRATCH/log"

answer_adding 1
check "TARGET=gpu is not left to a server without one" refuses "has TARGET=simulator, so your answers" grade EX=add_one TARGET=gpu
cp chapters/01-tiny/tests.c "$SCRATCH/tests.c"
echo "// changed" >>chapters/01-tiny/tests.c
check "another version is graded here" prints "has another version of the workbook" grade EX=add_one
check "and does not name the server" times_in build/grade.json 0 '"remote"'
check "and passes" times_in build/grade.json 1 '"status": "passed"'
cp "$SCRATCH/tests.c" chapters/01-tiny/tests.c

stop_server
grade EX=add_one >"$SCRATCH/log" 2>"$SCRATCH/errors"
check "a server that is down gets one line" times_in "$SCRATCH/errors" 1 "The server at $URL does not answer"
check "and the grading is done here" grep -q "add_one  *passed" "$SCRATCH/log"
check "submit: says that nothing was handed in" refuses "NOT handed in" workbook submit
check "submit: and leaves the zip" test -s build/submission.zip

# 127.1 is this machine too, but is not one of the usual names, so it is taken for another's.
serve GRADE=off
PLAIN=http://127.1:${URL##*:}
: >"$CALLS"
check "a token is not sent unencrypted to another host" refuses "is not encrypted" join "REMOTE=$PLAIN"
check "nor anything else" test ! -s "$CALLS"
check "unless the student says so" prints "graded on this machine, and the results go" join "REMOTE=$PLAIN" INSECURE=1

answer_adding 2
check "a lab with no GPU grades here" prints "In the simulator, because" grade_anew EX=add_one
check "and the board shows the result" prints '"status":"wrong"' staff_see board
grade_anew EX=add_one >/dev/null
check "which is sent only once" times_in "$CALLS" 0 /api/results

check "join REMOTE=none leaves" prints "forgotten your token" workbook join REMOTE=none
check "and no file holds the token" test -z "$(grep -rlF -- "$TOKEN" "$XDG_CONFIG_HOME")"
check "nor is the student reminded" lacks "make join" grade_anew EX=add_one
check "nor is anything sent" test ! -s "$CALLS"
echo '{"address": ' | tee "$XDG_CONFIG_HOME"/gpu-workbook/*.json >/dev/null
check "a damaged file of settings is named, and grading goes on" prints "is damaged" grade EX=add_one
