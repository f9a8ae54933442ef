# shellcheck shell=bash
# What far_shell.c types into a shell on the far machine, before any file is there. It then types
# calls of these functions. bash reads a pipe one byte at a time, so data may follow a call.
#
# Work is done in the background, by `start`. So the shell is always reading, and when the
# connection closes, as on Ctrl-C, it exits and ends the work.
set +eu
end_work() {
    for job in $(jobs -p); do
        kill -- "-$job" 2>/dev/null
    done
}
trap end_work EXIT
trap exit HUP TERM

# enter MARK FOLDER SETUP: the mark tells our lines from those of the user's start-up files.
enter() {
    MARK=$1
    eval "$3" </dev/null >&2 || { echo "SETUP= failed." >&2 && exit 2; }
    cd && mkdir -p -- "$2" && cd -- "$2" || exit 2
    [ -O . ] || { echo "$PWD belongs to someone else." >&2 && exit 2; }
    chmod 700 . # it may hold solutions
    echo "$MARK 0"
}

# start COMMAND...: in a process group of its own. Its last line is the mark and its exit status.
start() {
    local pipe
    pipe=$(mktemp -u) && mkfifo -m 600 "$pipe" || exit 2
    set -m
    { "$@"; echo "$MARK $?"; } <"$pipe" &
    set +m
    exec 3>"$pipe"
    rm "$pipe"
}

# feed COUNT: the next bytes are all of the command's input. Even if it has failed they are read,
# or the shell would take them for commands.
feed() {
    head -c "$1" | { cat >&3 || cat >/dev/null; }
    exec 3>&-
}

# Two terminals may connect at once. Some clusters' disks have no locks.
lock() {
    exec 9>update.lock
    flock 9 2>/dev/null
}

unlock() {
    exec 9>&-
}

# list_files TOP...: as far_copy.c lists ours.
list_files() {
    find "$@" -type f -print0 2>/dev/null | xargs -0r sha256sum | LC_ALL=C sort
}

digest_of_files() {
    list_files "$@" | sha256sum
}

# compare_files TOP...: reads the list of the files that should be here. Removes each that differs
# or is not on it, and prints the lines of those that are then missing.
compare_files() {
    local wanted present
    wanted=$(cat) present=$(list_files "$@")
    LC_ALL=C comm -13 <(echo "$wanted") <(echo "$present") | cut -c 67- | xargs -rd '\n' rm -f --
    LC_ALL=C comm -23 <(echo "$wanted") <(echo "$present")
}

# The programs and cards that were sent over a day ago.
remove_old_files() {
    find sent -mindepth 1 -maxdepth 1 -mtime +0 -exec rm -rf {} + 2>/dev/null
}

# The files get this machine's time, so that make sees them as new whatever the two clocks say.
unpack() {
    tar --extract --gzip --touch --no-same-owner
}
