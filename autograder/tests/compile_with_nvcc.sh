#!/bin/bash
# Compiles every .cu file with nvcc, for the oldest card that is supported. Our own code gets
# warnings as errors; starters and programs with planted bugs only have to compile.
set -euo pipefail

# shellcheck disable=SC2317 # xargs calls it
compile() {
    local file=$1 flags=(-c -o /dev/null -Iautograder -Ichapters/common -Ichapters/lib)
    # The tests have books of their own, each with its chapters/ beside its solutions/.
    [[ ! $file =~ ^(.*/)?[a-z]+/([0-9]{2}-[^/]+)/ ]] || flags+=("-I${BASH_REMATCH[1]}chapters/${BASH_REMATCH[2]}")
    case $file in
    autograder/simulator/tests/*) flags+=(-w -arch=sm_80 --extended-lambda --expt-relaxed-constexpr) ;; # they use all that is simulated
    autograder/replay/tests/*) flags+=(-w -arch=sm_75 -Ichapters/01-hello) ;;
    *starter/*) flags+=(-w -arch=sm_75) ;;
    *) flags+=(-arch=sm_75 -Werror all-warnings -Xcompiler "-Wall,-Wextra,-Werror") ;;
    esac
    nvcc "${flags[@]}" "$file" || { echo "nvcc rejects $file" && return 1; }
}
export -f compile

mapfile -d '' files < <(find autograder bench chapters solutions starter -name '*.cu' -print0 2>/dev/null)
# shellcheck disable=SC2016
printf '%s\0' "${files[@]}" | xargs -0 -n 1 -P "$(nproc)" bash -c 'compile "$1"' -
echo "nvcc compiled ${#files[@]} files."
