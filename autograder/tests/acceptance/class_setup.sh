# shellcheck shell=bash
# Sourced by the acceptance scripts of make class and make serve, which start in the repository's root.

unset MAKEFLAGS MFLAGS MAKELEVEL
BUILD=build/$(sh autograder/setup/build_key.sh)
make tools && sh autograder/setup/build_tools.sh "$BUILD" "$BUILD/bin/make_zip" || exit 2
source autograder/tests/checks.sh
source autograder/teach/class/tests/helpers.sh

FAILED=0

# require NAME COMMAND...: as check, but a failure also fails the script's `exit $FAILED`.
# shellcheck disable=SC2034
require() {
    local said
    said=$(check "$@")
    echo "$said"
    [[ $said == ok* ]] || FAILED=1
}
