#!/bin/bash
# Drives a service: REMOTE=ssh:// against a real sshd on loopback, and through srun on a real Slurm.
# Takes long, since the far side starts with an empty home folder and builds the grader.
# shellcheck disable=SC2317 # functions are called through check
if command -v slurmctld >/dev/null && unshare --net true 2>/dev/null; then
    source autograder/tests/slurm_cluster.sh
fi
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh
source autograder/remote/tests/helpers.sh

check "an address that ssh could take for an option is refused" \
    refuses "is not an address" workbook grade REMOTE=ssh://-oProxyCommand=true
check "one without ssh:// is shown the form" refuses "Write ssh://user@host" workbook grade REMOTE=me@lab
check "SRUN needs ssh" refuses "SRUN= is only for REMOTE=ssh://" workbook grade SRUN=1
if [ ! -x /usr/sbin/sshd ]; then
    skip "grading over ssh" "it needs openssh-server"
    exit
fi

# The far machine has a home of its own, a talkative start-up file, and no way to download.
KEYS=$SCRATCH/keys FAR="$SCRATCH/far" SENT=$SCRATCH/sent
mkdir -p "$KEYS" "$FAR/bin" "$SCRATCH/bin"
for program in apt-get apt-cache; do
    printf '#!/bin/sh\necho "E: no network" >&2\nexit 100\n' >"$FAR/bin/$program"
    chmod +x "$FAR/bin/$program"
done
cat >"$FAR/.bash_profile" <<END
echo '{"welcome": "to the cluster"}'
PATH=$FAR/bin:\$PATH
export SLURM_CONF=$SCRATCH/cluster/slurm.conf
END

ssh-keygen -q -t ed25519 -N "" -f "$KEYS/host"
ssh-keygen -q -t ed25519 -N "" -f "$KEYS/student"
cat >"$KEYS/sshd_config" <<END
ListenAddress 127.0.0.1
HostKey $KEYS/host
AuthorizedKeysFile $KEYS/student.pub
AuthenticationMethods publickey
PidFile none
StrictModes no
PermitUserRC no
SetEnv HOME=$FAR
END
[ "$(id -u)" -ne 0 ] || mkdir -p /run/sshd
sshd_has_started_or_failed() {
    grep -q "Server listening" "$KEYS/log" || has_ended "$SSHD"
}
for _ in 1 2 3 4 5; do
    PORT=$((20000 + RANDOM % 10000))
    /usr/sbin/sshd -D -e -f "$KEYS/sshd_config" -p $PORT 2>"$KEYS/log" &
    SSHD=$!
    eventually sshd_has_started_or_failed
    has_ended $SSHD || break
done
clean_up() {
    kill "$SSHD"
    [ -z "${IN_SLURM_NAMESPACE:-}" ] || stop_slurm
    rm -rf "$SCRATCH"
}
trap clean_up EXIT

# The student's own settings. ssh finds ~/.ssh without $HOME, so this wrapper names them instead.
# It also records all that is sent.
echo "lab $(cat "$KEYS/host.pub")" >"$KEYS/known_hosts"
cat >"$KEYS/config" <<END
HostName 127.0.0.1
Port $PORT
HostKeyAlias lab
IdentityFile $KEYS/student
IdentityAgent none
UserKnownHostsFile $KEYS/known_hosts
BatchMode yes
END
cat >"$SCRATCH/bin/ssh" <<END
#!/bin/bash
echo \$\$ >$SCRATCH/ssh.pid
exec $(command -v ssh) -F $KEYS/config "\$@" < <(exec tee $SENT 2>&-)
END
chmod +x "$SCRATCH/bin/ssh"
PATH=$SCRATCH/bin:$PATH
LAB=ssh://$(id -un)@lab

workbook reset EX=add_one >/dev/null
answer_adding 1
sed 's/add_one/add_one_again/' $SOLUTION >work/01-tiny/add_one_again.c
echo "private notes" >work/notes.txt
check "the first time, from nothing, through make" prints "Score: 7 of 15 points (8 not measured)" \
    make grade "REMOTE=$LAB" TARGET=simulator NVCC=none SPEED=off
check "the file and each result name the machine" times_in build/grade.json 3 "\"remote\": \"$LAB\""
check "nothing else of work/ is there" test -z "$(find "$FAR" -name notes.txt -o -name work)"
check "other users there cannot read the copy" test "$(stat -c %a "$FAR"/.cache/gpu-workbook-*)" = 700

check "the report says where" prints "In the simulator at $LAB, because" grade "REMOTE=$LAB"
check "with nothing changed, no answer travels" times_in "$SENT" 0 '"code"'
answer_adding 2
grade SEED=7 EX=add_one REMOTE=none 2>/dev/null | tail -n +2 >"$SCRATCH/here"
check "REMOTE=none grades here" times_in build/grade.json 0 '"remote"'
grade SEED=7 EX=add_one "REMOTE=$LAB" 2>/dev/null | tail -n +2 >"$SCRATCH/there"
check "a wrong answer is wrong there" grep -q "add_one  *wrong" "$SCRATCH/there"
check "with the very report that it gets here" diff "$SCRATCH/here" "$SCRATCH/there"
answer_with "undeclared;"
check "a compiler's message names the student's file" prints "$ANSWER:5" grade "REMOTE=$LAB"
check "only the changed answer travels" times_in "$SENT" 1 '"code"'
check "and no file of the workbook" test "$(stat -c %s "$SENT")" -lt 8000

answer_adding 1
sed -i 's/^summary = add one to each number$/summary = a newer summary/' chapters/01-tiny/manifest.ini
rm "$FAR"/.cache/gpu-workbook-*/chapters/01-tiny/tiny.h
check "a changed file and a lost one are sent again" prints "Sending 2 files" grade "REMOTE=$LAB" EX=add_one
check "and are used" grep -q "a newer summary" build/grade.json

check "join remembers the machine" prints "now use $LAB" workbook join "REMOTE=$LAB"
check "profile" prints "at $LAB" workbook profile EX=add_one NVCC=none TARGET=simulator SPEED=off
mkdir "my programs"
write_program "my programs/a b.cu"
echo '#include "extra.h"' >>"my programs/a b.cu"
touch "my programs/extra.h"
# shellcheck disable=SC2016 # it must reach the program as it is
workbook run "FILE=my programs/a b.cu" TARGET=simulator NVCC=none 'ARGS='\''$(x); "y"'\' >"$SCRATCH/run"
check "run: the exit status comes back" test $? -eq 3
# shellcheck disable=SC2016
check "run: with its header, and its arguments as text" grep -qxF '[$(x); "y"] 42' "$SCRATCH/run"
check "run: it was there" test -n "$(find "$FAR" -name 'a b.cu')"
echo "// another student's, on a shared login" >>"my programs/a b.cu"
touch -d "3 days ago" "$(mktemp -d -p "$FAR"/.cache/gpu-workbook-*/sent old.XXX)"
workbook run "FILE=my programs/a b.cu" TARGET=simulator NVCC=none >/dev/null
check "run: another file of that name does not replace it" test "$(find "$FAR" -name 'a b.cu' | wc -l)" -eq 2
check "run: old ones are removed" test -z "$(find "$FAR" -name 'old.???')"
check "a failed SETUP is named" refuses "SETUP= failed" grade SETUP=false
check "a refused login is an error, not a grading here" refuses "Check that plain ssh logs you in" \
    grade REMOTE=ssh://no-such-user@lab

start_job "$SCRATCH/watch" "$BUILD/bin/workbook" watch EX=add_one TARGET=simulator NVCC=none SPEED=off
check "watch: starts" eventually times_in "$SCRATCH/watch" 1 Watching
answer_adding 2
check "watch: grades a save there" eventually grep -q "add_one  *wrong" "$SCRATCH/watch"
check "watch: on the same connection" times_in "$SENT" 2 grade-requests
kill "$(cat "$SCRATCH/ssh.pid")"
answer_with "undeclared;"
check "watch: logs in again when the connection has dropped" \
    eventually grep -q "add_one  *build-error" "$SCRATCH/watch"
press_control_c

nothing_runs_there() {
    [ -z "$(find /proc/[0-9]*/cwd -maxdepth 0 -lname "$FAR/*" 2>/dev/null)" ]
}
# interrupt_grading SETTING...
interrupt_grading() {
    rm -f "$SCRATCH/running"
    answer_waiting_on "$SCRATCH/running"
    start_job "$SCRATCH/endless" grade EX=add_one "$@"
    eventually test -f "$SCRATCH/running"
    check "an answer is running there $*" test -n "$(nothing_runs_there || echo yes)"
    press_control_c
    check "Ctrl-C ends the command $*" test $STATUS -eq 130
    check "and all that it started there $*" eventually nothing_runs_there
}
interrupt_grading

# The same folder becomes a handout, so that the far side need not build again.
workbook handout NVCC=none >/dev/null 2>&1
rm -r solutions
tar -xf build/handout.tar.gz --strip-components 1
answer_adding 1
check "a handout is graded there too" prints "Score: 5 of 5" grade EX=add_one
check "with its references, and the solutions are gone" \
    test -n "$(find "$FAR" -path '*/references/*.o')" -a -z "$(find "$FAR" -path '*/solutions/*.c')"

if [ -z "${IN_SLURM_NAMESPACE:-}" ]; then
    skip "srun" "it needs root and Slurm"
    exit
fi
start_slurm || exit 1
trap clean_up EXIT
answer_adding 1
check "srun: grades on a node" prints "Score: 5 of 5" grade EX=add_one SRUN="--partition=course --gres=gpu:1"
check "srun: as a job that ended well" eventually grep -q "Name=workbook JobState=COMPLETED" "$CLUSTER/jobs"
check "srun: its own refusal is shown" refuses "invalid partition" grade SRUN=--partition=other
check "srun: takes only options" refuses "srun's options" grade SRUN="touch x"
interrupt_grading SRUN=--partition=course
check "srun: Ctrl-C gives the node back" eventually slurm_is_idle
