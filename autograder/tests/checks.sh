# shellcheck shell=bash
# Sourced by every *.test.sh, which starts in the repository's root with $BUILD set.

SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
export XDG_CONFIG_HOME=$SCRATCH/config # so that no suite uses a server that this checkout has joined

# check NAME COMMAND...: passes when the command succeeds; shows its output when it does not.
check() {
    local name=$1
    shift
    if "$@" >"$SCRATCH/check.log" 2>&1; then
        echo "ok - $name"
    else
        echo "not ok - $name"
        tail -n 30 "$SCRATCH/check.log" | sed 's/^/    /'
    fi
}

# prints TEXT COMMAND...: the command succeeds, and its output holds the text.
prints() {
    local text=$1 output status=0
    shift
    output=$("$@" 2>&1) || status=$?
    echo "$output"
    [ $status -eq 0 ] && [[ $output == *"$text"* ]]
}

# refuses TEXT COMMAND...: the command fails without crashing, and its output holds the text.
refuses() {
    local text=$1 output status=0
    shift
    output=$("$@" 2>&1) || status=$?
    echo "$output"
    [ $status -ne 0 ] && [ $status -lt 126 ] && [[ $output == *"$text"* ]]
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        [ $SECONDS -lt $deadline ] || return 1
        sleep 0.1
    done
}

# skip NAME REASON: for a check that this machine cannot make. It is shown, and never counted.
skip() {
    echo "skipped - $1: $2"
}

has_gpu() {
    "$BUILD/bin/workbook" grade FROM=starter CH=1 TARGET=gpu "OUT=$SCRATCH/probe" >/dev/null 2>&1
}

# sandbox_starts KIND: asks the system, not the grader, whose refusal could be the very bug.
sandbox_starts() {
    if [ "$1" = bubblewrap ]; then
        PATH=$PATH:$BUILD/lib/deps/bin bwrap --unshare-pid --unshare-net --ro-bind / / --proc /proc true 2>/dev/null
    else
        echo 'long syscall(long, ...); int main(void) { return syscall(444, 0L, 0L, 1L) < 1; }' |
            gcc -xc -o "$SCRATCH/has_landlock" - && "$SCRATCH/has_landlock"
    fi
}

# drive_browser SCRIPT ARGUMENT...: runs checks that are written with browser.py. Debian installs
# Selenium for the system's own Python, which need not be the first on PATH.
BROWSER_HARNESS=$PWD/autograder/tests
drive_browser() {
    if ! command -v chromedriver >/dev/null || ! /usr/bin/python3 -c 'import selenium' 2>/dev/null; then
        skip "${1##*/}" "it needs chromium, chromium-driver and python3-selenium"
    elif ! PYTHONPATH=$BROWSER_HARNESS TMPDIR=$SCRATCH /usr/bin/python3 -B "$@"; then
        echo "not ok - ${1##*/} runs to its end"
    fi
}
