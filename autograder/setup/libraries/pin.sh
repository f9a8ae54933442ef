#!/bin/bash
# Usage: pin.sh [EXTRA]
# For maintainers, on Debian: rewrites portable_packages.txt, or extras/EXTRA.txt, from Debian's
# signed indexes.
# Debian 11's libraries load on glibc 2.28, as in RHEL 8. Its libbacktrace misreads the line
# tables of gcc 11 and later, so that one comes from Debian 12.
set -euo pipefail
export LC_ALL=C
source autograder/setup/libraries/apt.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# pin PROCESSOR PACKAGE...
pin() {
    apt_cache show --no-all-versions "${@:2}" |
        awk -v processor="$1" '$1 == "Filename:" { path = $2 } $1 == "SHA256:" { print processor, $2, path }'
}

# After the packages, as fetch.sh builds it with their zlib.h.
pin_libpng_source() {
    apt_cache showsrc libpng1.6 | awk -v processor="$1" '$1 == "Directory:" { folder = $2 }
        length($1) == 64 && $3 ~ /\.orig\.tar\.gz$/ { checksum = $1; file = $3 }
        END { print processor, checksum, folder "/" file }'
}

# pin_libraries PROCESSOR ARCHITECTURE
pin_libraries() {
    start_apt "$scratch/12-$2" bookworm "$2" >&2
    pin "$1" "$(backtrace_package)"
    start_apt "$scratch/11-$2" bullseye "$2" >&2
    mapfile -t packages < <(library_packages | grep -v '^libpng16')
    pin "$1" "${packages[@]}" bubblewrap
    pin_libpng_source "$1"
}

pin_extra() {
    start_apt "$scratch/11-$2" bullseye "$2" >&2
    mapfile -t packages < <(extra_packages)
    pin "$1" "${packages[@]}"
}

pin_all=pin_libraries list=autograder/setup/libraries/portable_packages.txt
if [ $# -gt 0 ]; then
    # shellcheck source=/dev/null
    source "autograder/setup/libraries/extras/$1.sh"
    pin_all=pin_extra list=autograder/setup/libraries/extras/$1.txt
fi
{
    echo "# Written by pin.sh: processor, SHA-256, and path under a Debian mirror."
    $pin_all x86_64 amd64
    $pin_all aarch64 arm64
} >"$scratch/pinned"
cp "$scratch/pinned" "$list"
