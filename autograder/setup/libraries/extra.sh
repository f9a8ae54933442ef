#!/bin/bash
# Usage: extra.sh NAME
# An extra is what only one command needs, so that a student's set-up goes without it. This prints
# the folder to take it from: the first set in .deps/extras/NAME/ that works here, or nothing if the
# system's own works, or else a new download.
#
# extras/NAME.sh defines three functions, and `pin.sh NAME` writes extras/NAME.txt for systems
# without apt.
#   extra_packages             prints Debian's packages, with apt.sh's help
#   lay_out_extra FILES SET    copies from the unpacked packages, with lay_out.sh's help
#   extra_works SET            tries a set, or the system's own if SET is empty; may write in $TRIAL
set -euo pipefail
export LC_ALL=C
source autograder/setup/fail.sh
name=$1
# shellcheck source=/dev/null
source "autograder/setup/libraries/extras/$name.sh"
TRIAL=$(mktemp -d)
trap 'rm -rf "$TRIAL"' EXIT

take_if_it_works() {
    if extra_works "$1" >"$TRIAL/log" 2>&1; then
        echo "$1"
        exit
    fi
}

unusable=
for set in ".deps/extras/$name"/*; do
    [ -d "$set" ] || continue
    take_if_it_works "$set"
    unusable="$set does not work here ($(first_error "$TRIAL/log"))"
done
take_if_it_works ""
set=$(WORKBOOK_EXTRA=$name bash autograder/setup/libraries/fetch.sh "$unusable")
take_if_it_works "$set"
fail "What was downloaded into $set does not work here ($(first_error "$TRIAL/log")): try the set" \
    "for older systems, with \`make deps EXTRAS=$name DEBIAN_MIRROR=address\` (docs/systems.md)."
