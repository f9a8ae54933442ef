#!/bin/bash
# Usage: deps.sh [DEBIAN_MIRROR=address] [EXTRAS="name name"]
# make deps: downloads a set of libraries, even if the system has its own.
set -euo pipefail
source autograder/setup/fail.sh
extras=()
for setting in "$@"; do
    case $setting in
    DEBIAN_MIRROR=*) export DEBIAN_MIRROR=${setting#*=} ;;
    EXTRAS=*) IFS=', ' read -ra extras <<<"${setting#*=}" ;;
    *) fail "make deps takes only DEBIAN_MIRROR=address and EXTRAS=names, not ${setting%%=*}." ;;
    esac
done
known=$(basename -s .sh autograder/setup/libraries/extras/*.sh)
for extra in "${extras[@]}"; do
    grep -qxF -- "$extra" <<<"$known" || fail "There is no extra \`$extra\`. EXTRAS= takes: ${known//$'\n'/ }."
done
sh autograder/setup/check_requirements.sh
bash autograder/setup/libraries/fetch.sh >/dev/null
for extra in "${extras[@]}"; do
    WORKBOOK_EXTRA=$extra bash autograder/setup/libraries/fetch.sh >/dev/null
done
# A set may have been replaced under its old name, so each build chooses again.
rm -f build/*/libraries.mk
