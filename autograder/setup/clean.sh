#!/bin/bash
# make clean. It removes only what it knows can be built again: build/ may also hold marks, a
# graded class or anything else that was given as OUT=.
set -euo pipefail
shopt -s nullglob
[ -d build ] || exit 0

# Each system and compiler has a folder, named by build_key.sh.
for folder in build/{x86_64,aarch64}-*-gcc*/; do
    rm -rf "$folder"{bin,lib,lint,obj,tests,products,results,forecasts,digests,scratch,libraries.*,tools.lock,build.log,handout.sha256}
    rmdir --ignore-fail-on-non-empty "$folder"
done

# What `make compare` and `make book` wrote.
rm -f build/compared/*.{c,cu}
[ ! -f build/book/assets/search-index.js ] || rm -r build/book

# What `make programs` wrote.
while read -r kind name; do
    case $kind in
    program) rm -f "build/bin/$name" "build/programs/$name"-*.cu.so ;;
    exercise) rm -f "build/programs/$name"{,.*}.{so,txt} ;;
    esac
done < <(sed -nE 's/^\[(program|exercise) +([A-Za-z0-9_-]+)\].*/\1 \2/p' /dev/null chapters/*/manifest.ini)
rmdir build/compared build/bin build/programs build 2>/dev/null || true

if [ -d build ]; then
    kept=(build/*)
    echo "Kept, as they are not build products: ${kept[*]}"
fi
