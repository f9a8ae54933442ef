#!/bin/bash
# Usage, from the top folder: server_gpu.sh [gpu|simulator] [FOLDER_TO_KEEP_THE_LOGS_IN]
# A lab on one GPU, with the real server and `make grade`: 30 clients who save at once get the
# verdicts that they get alone, a lone client waits under 1 s longer than at the machine itself,
# and an endless kernel costs the others only its timeout. It stops within 150 s.
# In the simulator it has 8 clients, no limit on its time, and shows only that the script works.
# shellcheck disable=SC2317 # functions are called through require
source autograder/tests/acceptance/class_setup.sh
source autograder/serve/tests/helpers.sh
export LC_ALL=C

TARGET=${1:-gpu}
LOGS=${2:-$SCRATCH/logs}
TIMEOUT_SECONDS=20
CLIENTS=30 DEADLINE=145
[ "$TARGET" = gpu ] || CLIENTS=8 DEADLINE=3600
KINDS=(hello right slow wrong unguarded syntax_error)
CROWD=(right hello wrong unguarded syntax_error slow hello wrong unguarded hello)
NEIGHBOURS=(right hello wrong unguarded)
mkdir -p "$LOGS"
SERVER_LOG=$LOGS/server.log

say() {
    echo "[$SECONDS s] $*"
}

answer_of() {
    local multiply=solutions/01-hello/multiply.cu
    case $1 in
    hello) cat solutions/01-hello/hello.cu ;;
    right) cat $multiply ;;
    slow) sed 's/if (i < n) {/for (size_t k = i; k < n; k += (size_t)gridDim.x * blockDim.x) {/
        s/r\[i\] = p\[i\] \* q\[i\]/r[k] = p[k] * q[k]/; s/<<<blocks,/<<<16,/' $multiply ;;
    wrong) sed 's/p\[i\] \* q\[i\]/p[i] + q[i]/' $multiply ;;
    unguarded) sed 's/if (i < n) {/{/' $multiply ;;
    syntax_error) sed 's/q\[i\];/q[i]/' $multiply ;;
    endless) sed 's/r\[i\] = p\[i\] \* q\[i\];/for (;;) ((volatile double *)r)[i] = p[i];/' $multiply ;;
    esac
}

# as CLIENT MAKE_ARGUMENT...: client 0 has not joined, and so is at the machine itself.
as() {
    XDG_CONFIG_HOME=$SCRATCH/client-$1 timeout $((DEADLINE > SECONDS ? DEADLINE - SECONDS : 1)) make "${@:2}"
}

# grade NAME CLIENT KIND: leaves $LOGS/NAME.verdict and .seconds. No two files are alike, so no kept
# result is used. A client that fell back on its own machine has that in its verdict.
grade() {
    local name=$1 exercise=multiply folder=$SCRATCH/$1 started result=$SCRATCH/$1/grade.json
    [ "$3" != hello ] || exercise=hello
    mkdir -p "$folder/01-hello"
    { answer_of "$3" && echo "// $folder"; } >"$folder/01-hello/$exercise.cu"
    started=$EPOCHREALTIME
    as "$2" grade EX=$exercise SEED=7 COURSE=none "TARGET=$TARGET" "FROM=$folder" "OUT=$folder" \
        "NVCC=$COMPILER" "SPEED=$SPEED" >"$LOGS/$name.log" 2>&1
    awk "BEGIN { printf \"%.2f\", $EPOCHREALTIME - $started }" >"$LOGS/$name.seconds"
    {
        grep -E '^   "(status|points|unmeasured_points)"' "$result" | tr -d ' "\n' || true
        [ "$2" = 0 ] || grep -q "^   \"remote\": \"$URL\"" "$result" || echo -n " not from the server"
    } >"$LOGS/$name.verdict" 2>&1
}

# grade_together PREFIX KIND...: a client for each.
grade_together() {
    local client=0 kind clients=()
    for kind in "${@:2}"; do
        client=$((client + 1))
        grade "$1-$client" $client "$kind" &
        clients+=($!)
    done
    wait "${clients[@]}"
}

# are_as_alone PREFIX KIND...
are_as_alone() {
    local client=0 kind differ=0
    for kind in "${@:2}"; do
        client=$((client + 1))
        if ! grep -q '^status:' "$LOGS/alone-$kind.verdict" ||
            ! cmp -s "$LOGS/alone-$kind.verdict" "$LOGS/$1-$client.verdict"; then
            echo "client $client, $kind: $(<"$LOGS/$1-$client.verdict")"
            tail -n 6 "$LOGS/$1-$client.log"
            differ=1
        fi
    done
    return "$differ"
}

# waits PREFIX: in seconds, the shortest first.
waits() {
    awk 1 "$LOGS/$1"-*.seconds | sort -n
}

# is CONDITION: on numbers with decimals.
is() {
    awk "BEGIN { exit !($1) }"
}

COMPILER='' SPEED=on
[ "$TARGET" = gpu ] || COMPILER=none SPEED=off
say "built; starting the server"
{ echo student && seq -f 'Student %g' $((CLIENTS + 1)); } >"$SCRATCH/roster.csv"
start_server "OUT=$SCRATCH/server" "ROSTER=$SCRATCH/roster.csv" COURSE=none "TARGET=$TARGET" \
    "NVCC=$COMPILER" || exit 1
say "$(grep 'at once' "$SERVER_LOG")"
for client in $(seq $((CLIENTS + 1))); do
    token_of "Student $client" | XDG_CONFIG_HOME=$SCRATCH/client-$client \
        "$BUILD/bin/workbook" join "REMOTE=$URL" >"$LOGS/join.log" 2>&1 || { cat "$LOGS/join.log" && exit 1; }
done

for kind in "${KINDS[@]}"; do
    grade "alone-$kind" 0 "$kind"
    say "alone, $kind: $(<"$LOGS/alone-$kind.verdict") in $(<"$LOGS/alone-$kind.seconds") s"
done

kinds=()
for ((client = 0; client < CLIENTS; client++)); do
    kinds+=("${CROWD[client % ${#CROWD[@]}]}")
done
grade_together crowd "${kinds[@]}"
say "$CLIENTS at once waited for: $(waits crowd | xargs) s"
require "$CLIENTS clients at once get the verdicts that they get alone" are_as_alone crowd "${kinds[@]}"

for round in 1 2; do
    grade "here-$round" 0 right
    grade "lone-$round" 1 right
    say "multiply at the machine: $(<"$LOGS/here-$round.seconds") s; through the server: $(<"$LOGS/lone-$round.seconds") s"
done
mean() {
    waits "$1" | awk '{ sum += $1 } END { print sum / NR }'
}
require "a lone client gets its verdict" are_as_alone lone right right
require "and waits under 1 s longer ($(mean lone) s against $(mean here) s)" is "$(mean lone) - $(mean here) < 1"

cat >"$SCRATCH/square.cu" <<'END'
#include <stdio.h>
#include <stdlib.h>
__global__ void square(int x) { printf("square %d\n", x * x); }
int main(int count, char **words) {
    square<<<1, 1>>>(atoi(words[count - 1]));
    return cudaDeviceSynchronize();
}
END
runs_at_server() {
    prints "square 49" as 1 run "FILE=$SCRATCH/square.cu" ARGS=7 | tee "$LOGS/run.log" &&
        grep -q "square 49" "$LOGS/run.log" && ! grep -q "The server at" "$LOGS/run.log"
}
require "make run works through the server" runs_at_server

grade_together calm "${NEIGHBOURS[@]}"
calm=$(waits calm | tail -n 1)
say "${#NEIGHBOURS[@]} clients, undisturbed: $(waits calm | xargs) s"
grade endless $((CLIENTS + 1)) endless &
endless=$!
sleep 3 # by when it is compiled, and its kernel runs
grade_together beside "${NEIGHBOURS[@]}"
beside=$(waits beside | tail -n 1)
say "the same beside an endless kernel: $(waits beside | xargs) s"
require "beside an endless kernel, the others get their verdicts" are_as_alone beside "${NEIGHBOURS[@]}"
require "and wait at most its timeout longer ($beside s against $calm s)" is "$beside - $calm <= $TIMEOUT_SECONDS"

wait $endless
if [ $SECONDS -ge $DEADLINE ]; then
    skip "the endless kernel's own verdict" "its second try had not ended after $DEADLINE s"
else
    require "the endless kernel times out ($(<"$LOGS/endless.seconds") s)" \
        grep -x 'status:timeout,[^ ]*' "$LOGS/endless.verdict"
fi
stop_server
grep '^[0-9-]* [0-9:]*  ' "$SERVER_LOG"
[ "$FAILED" = 0 ] && word=PASS || word=FAIL
echo "$word: the server on the $TARGET, in $SECONDS s"
exit "$FAILED"
