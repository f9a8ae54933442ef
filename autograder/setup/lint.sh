#!/bin/bash
# Usage: lint.sh BUILD_FOLDER [ONLY=path]
# clang-format, clang-tidy, compiler warnings as errors, shellcheck, ruff, mypy, eslint and tsc, on all
# our own code; and the layers, which are checked as a whole whatever ONLY says.
set -euo pipefail
export BUILD=$1
shift
roots=(autograder chapters solutions starter corpus bench docs .ci .devcontainer)
for setting in "$@"; do
    case $setting in
    ONLY=*) read -ra roots <<<"${setting#ONLY=}" ;;
    *) echo "make lint takes only ONLY=path, not ${setting%%=*}." >&2 && exit 2 ;;
    esac
done

SETTINGS=autograder/setup/lint

# need HOW_TO_GET_THEM TOOL...
need() {
    local tool
    for tool in "${@:2}"; do
        command -v "$tool" >/dev/null || { echo "make lint needs $tool: $1" >&2 && exit 2; }
    done
}
need "apt install clang-format clang-tidy shellcheck" clang-format clang-tidy shellcheck

# The chapter in released/ has to stay as it was written, and so do answers that were timed.
files() {
    local root
    for root in "${roots[@]}"; do
        [ ! -e "$root" ] || find "$root" ! -path '*/released/book/*' ! -path 'corpus/timed/*' -type f \( "$@" \) -print0
    done
}

# shellcheck disable=SC2317 # xargs calls it
check_c_file() {
    set -o pipefail
    local file=$1 chapter flags
    flags=(-std=gnu17 -D_GNU_SOURCE -Wall -Wextra -Wshadow -Iautograder -Ichapters/common -Ichapters/lib
        -isystem autograder/simulator/include -isystem "$BUILD/lib/deps/include"
        -isystem "$BUILD/lib/server-deps/include"
        -DGLIB_VERSION_{MIN_REQUIRED,MAX_ALLOWED}"=GLIB_VERSION_2_66")
    chapter=$(grep -oE '^[a-z]+/[0-9]{2}-[^/]+' <<<"$file") && flags+=("-Ichapters/${chapter#*/}")
    # A test's own book is laid out like ours.
    [[ ! $file =~ ^(.+_book)/[a-z]+/([0-9]{2}-[^/]+) ]] ||
        flags+=("-I${BASH_REMATCH[1]}/chapters/${BASH_REMATCH[2]}")
    local excused=()
    case $file in
    starter/* | */starter/*)
        # A starter leaves its parameters and helpers for the student to use.
        flags+=(-Wno-unused -Wno-unused-parameter)
        excused=('--checks=-misc-unused-parameters,-clang-analyzer-deadcode.*')
        ;;
    corpus/* | autograder/racecheck/tests/racy* | autograder/racecheck/tests/correct_*)
        # These stand for students' code, which comes in any dialect.
        excused=('--checks=-readability-braces-around-statements,-readability-identifier-naming')
        ;;
    esac

    # The analyser takes seconds for a file, so a pass is remembered under a hash of all it read.
    local inputs passed
    inputs=$(gcc "${flags[@]}" -fopenmp -M -MT '' "$file" | tr -d '\\:' | xargs sha256sum) || return 1
    passed=$BUILD/lint/$(sha256sum <<<"$RULES $inputs" | cut -c -32)
    [ ! -e "$passed" ] || return 0

    gcc "${flags[@]}" -fopenmp -O2 -Werror -S -o /dev/null "$file" || return 1
    # gcc's own folder comes last, for backtrace.h; its omp.h needs one attribute simplified.
    local report
    report=$(clang-tidy --quiet "${excused[@]}" "$file" -- "${flags[@]}" -fopenmp \
        -idirafter "$(gcc -print-file-name=include)" '-D__malloc__(...)=__malloc__' 2>&1) ||
        { echo "$report" && return 1; }
    touch "$passed"
}
export -f check_c_file
RULES=$(cat "$0" .clang-tidy <(gcc --version) <(clang-tidy --version) | sha256sum)
export RULES
mkdir -p "$BUILD/lint"

# What .clang-tidy cannot see. The simulator's public headers follow CUDA's style, under a prefix.
lower_case_tags() {
    files -name '*.[ch]' ! -path 'corpus/*' ! -path '*/simulator/include/*' ! -path '*/racecheck/tests/*' |
        xargs -0r grep -HnoE '\b(struct|union) [a-z_]\w* \{' | sed 's/{$/needs a CamelCase name/'
}

# Types are checked in the source, and not in tests.
check_python() {
    local all sources settings=$SETTINGS/pyproject.toml status=0
    mapfile -d '' all < <(files -name '*.py')
    mapfile -d '' sources < <(files -name '*.py' ! -path '*/tests/*')
    [ ${#all[@]} -gt 0 ] || return 0
    need "pip install -r $SETTINGS/requirements.txt" ruff mypy
    ruff format --quiet --no-cache --config "$settings" --diff "${all[@]}" || status=1
    ruff check --quiet --no-cache --config "$settings" "${all[@]}" || status=1
    [ ${#sources[@]} -eq 0 ] ||
        mypy --config-file "$settings" --cache-dir /dev/null --no-error-summary "${sources[@]}" || status=1
    return $status
}

# The scripts of one folder make one page, and share their top-level names. So tsc reads them
# together, and it, not eslint, finds a name that nothing defines.
check_javascript() {
    local all folder status=0
    mapfile -d '' all < <(files -name '*.js')
    [ ${#all[@]} -gt 0 ] || return 0
    need "apt install eslint node-typescript" eslint tsc
    # A node that is not Debian's does not look where Debian's eslint keeps its parts.
    NODE_PATH=/usr/share/nodejs eslint --no-eslintrc --config "$SETTINGS/eslint.json" --format unix "${all[@]}" ||
        status=1
    while read -r folder; do
        find "$folder" -maxdepth 1 \( -name '*.js' -o -name '*.d.ts' \) -exec \
            tsc --allowJs --checkJs --noEmit --strict --skipLibCheck --target es2021 {} + || status=1
    done < <(dirname "${all[@]}" | sort -u)
    return $status
}

# The server is built on demand, and only then has its headers, and objects for the layers.
[ -z "$(files -path '*autograder/serve/*.c' | tr -d '\0')" ] || sh autograder/serve/build.sh "$BUILD"

status=0
bash autograder/setup/layers.sh "$BUILD" || status=1
tags=$(lower_case_tags) || true # grep fails when it finds none
[ -z "$tags" ] || { echo "$tags" && status=1; }
files -name '*.[ch]' -o -name '*.cu' -o -name '*.cuh' -o -name '*.hpp' -o -name '*.cpp' -o -name '*.js' |
    xargs -0r clang-format --dry-run --Werror || status=1
# shellcheck disable=SC2016
files -name '*.c' | xargs -0r -n 1 -P "$(nproc)" bash -c 'check_c_file "$1"' - || status=1
files -name '*.sh' -o -path .ci/run | xargs -0r -n 8 -P "$(nproc)" shellcheck --external-sources || status=1
check_python || status=1
check_javascript || status=1
[ $status -ne 0 ] || echo "Lint is clean."
exit $status
