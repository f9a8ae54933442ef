#!/bin/sh
# Usage: far_workbook.sh [--build] [COMMAND [SETTING...]]
# Runs the grader on the far machine, which may be a node that srun chose. With --build it is built
# first, and the exit status is 97 if what is missing is the libraries.
LACKS_LIBRARIES=97
NOT_LOADED=127
build=build/$(sh autograder/setup/build_key.sh)

if [ "${1:-}" = --build ]; then
    shift
    if ! sh autograder/setup/build_tools.sh "$build" tools </dev/null >&2; then
        [ ! -f "$build/libraries.log" ] || exit $LACKS_LIBRARIES # find.sh leaves it on a failure
        exit 2
    fi
    # A compute node may lack the libraries that the login node built it with.
    "$build/bin/workbook" 2>/dev/null
    [ $? -ne $NOT_LOADED ] || { echo "$(uname -n) lacks the grader's libraries." >&2 && exit $LACKS_LIBRARIES; }
fi
[ $# -eq 0 ] || exec "$build/bin/workbook" "$@"
