#!/bin/bash
# Drives a service: the board and the projector in a browser, against the real server.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/serve/tests/helpers.sh
HERE=$PWD/autograder/serve/board/tests

# ask WHO PATH [CURL_OPTION...]
ask() {
    curl -sS --noproxy '*' --fail-with-body -H "Authorization: Bearer $(token_of "$1")" "${@:3}" "${URL%/}$2"
}

{
    printf 'student,name\ns000,<img src=x onerror=alert(1)>\n'
    seq -w 1 299 | sed 's/.*/s&,Student &/'
} >"$SCRATCH/large.csv"
export HOLD=$SCRATCH/hold
LARGE=("OUT=$SCRATCH/large" "ROSTER=$SCRATCH/large.csv")
PATH=$HERE/stand_in:$PATH start_server "${LARGE[@]}" SLURM=1 JOBS=2 || exit 1
ask s299 /api/results --data '{"code": "eA==", "result": {"name": "hello", "status": "passed"}}' >/dev/null
drive_browser "$HERE/large_lab.py" "$URL" "$SERVER_OUT" "$BUILD/bin/workbook" "$SERVER"
stop_server KILL

cat >"$SCRATCH/course.ini" <<'END'
[lab first]
title = Pi
exercises = pi_serial
[lab second]
title = Hello
exercises = hello
END
start_server "${LARGE[@]}" GRADE=off "COURSE=$SCRATCH/course.ini" || exit 1
check "the board outlives a kill of the server" \
    prints '"code":"' ask staff '/api/board/answer?student=300&exercise=hello'
check "a course with labs is shown by lab, the busiest first" prints '"part":"second"' ask projector /api/projector
check "a server that grades nothing has a board too" prints '"slots":0' ask staff /api/board

is_off_the_board() {
    local news
    news=$(ask staff /api/board) && [[ $news != *"Student 299"* && $news != *"goodbye"* ]]
}
ask s299 /api/hand --data '{"raised": true, "note": "goodbye"}' >/dev/null
check "a hand is raised there" prints goodbye ask staff /api/board
sed -i /s299/d "$SCRATCH/large.csv"
check "a student who is dropped from the roster leaves the board" eventually is_off_the_board
stop_server

if ! sandbox_starts bubblewrap && ! sandbox_starts landlock; then
    skip "the board with real results" "the server needs a sandbox"
    exit
fi
source autograder/tests/tiny_book.sh
printf 'student\nStudent A\nStudent B\n' >"$SCRATCH/small.csv"
start_server "OUT=$SCRATCH/small" "ROSTER=$SCRATCH/small.csv" TARGET=simulator NVCC=none || exit 1
grade EX=add_one >/dev/null
check "a student who joins is told what staff can see" \
    prints "Staff can see each answer" workbook join "REMOTE=$URL" <<<"$(token_of "Student A")"
drive_browser "$HERE/small_lab.py" "$URL" "$SERVER_OUT" "$BUILD/bin/workbook"
