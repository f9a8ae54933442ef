# shellcheck shell=bash
# A real server on loopback, for a test. Source it after checks.sh, and before tiny_book.sh, which
# then copies the server that this builds.
#
#     start_server "OUT=$SCRATCH/out" ROSTER=class.csv || exit 1     sets $URL and $SERVER, its pid
#     curl -H "Authorization: Bearer $(token_of "Student A")" "$URL/api/hello"

sh autograder/serve/build.sh "$BUILD" || exit 2
SERVER=
SERVER_LOG=$SCRATCH/server.log
trap 'stop_server; rm -rf "$SCRATCH"' EXIT

server_is_up_or_gone() {
    grep -q '^Serving at ' "$SERVER_LOG" || ! kill -0 "$SERVER" 2>/dev/null
}

# start_server OUT=folder SETTING...: on any free port, unless PORT= is among them.
start_server() {
    SERVER_OUT=${1#OUT=}
    : >"$SERVER_LOG"
    "$BUILD/bin/server" serve PORT=0 "$@" >>"$SERVER_LOG" 2>&1 </dev/null &
    SERVER=$!
    eventually server_is_up_or_gone
    URL=$(sed -n 's/^Serving at //p' "$SERVER_LOG")
    [ -n "$URL" ] || { cat "$SERVER_LOG" && return 1; }
}

# stop_server [SIGNAL]
# shellcheck disable=SC2120
stop_server() {
    [ -z "$SERVER" ] || { kill "-${1:-TERM}" "$SERVER" && wait "$SERVER"; } 2>/dev/null
    SERVER=
}

# token_of NAME: a student's, whose name needs no quotes in CSV; or that of staff or projector.
token_of() {
    awk -F, -v name="$1" '$1 == name { print $2 }' "$SERVER_OUT"/{tokens,staff-tokens}.csv
}

# call_server NAME ARGUMENT...: runs the checks in NAME.py, in the tiny book.
call_server() {
    BUILD=$BUILD SCRATCH=$SCRATCH python3 -B "autograder/serve/tests/$1.py" "${@:2}" ||
        echo "not ok - $1.py runs to its end"
}
