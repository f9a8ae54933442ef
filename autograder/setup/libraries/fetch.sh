#!/bin/bash
# Usage: fetch.sh [WHY_A_CARRIED_SET_FAILS]
# Downloads every library into a new set in .deps/, without root, and prints the set's folder. A
# set is complete whatever the system has, so it can be carried to a machine with no network.
#
# The packages are this system's own, through apt. If DEBIAN_MIRROR is set they are those of
# portable_packages.txt, which work on any system with glibc 2.28 or later.
#
# With WORKBOOK_EXTRA=NAME in the environment it downloads that extra instead (see extra.sh).
set -euo pipefail
export LC_ALL=C
source autograder/setup/fail.sh
source autograder/setup/libraries/apt.sh
source autograder/setup/libraries/lay_out.sh
extra=${WORKBOOK_EXTRA:-}
home=.deps pins=autograder/setup/libraries/portable_packages.txt make_deps="make deps"
if [ -n "$extra" ]; then
    # shellcheck source=/dev/null
    source "autograder/setup/libraries/extras/$extra.sh"
    home=.deps/extras/$extra pins=autograder/setup/libraries/extras/$extra.txt make_deps+=" EXTRAS=$extra"
fi
OFFLINE="with no network, run \`$make_deps\` on another machine and copy its .deps folder here"
[ -z "${1:-}" ] || OFFLINE="$1, so with no network copy here the set that \`$make_deps DEBIAN_MIRROR=address\` makes"

download_with_apt() {
    local packages
    start_apt "$scratch/apt" >"$log" 2>&1
    apt_cache show libcriterion-dev >/dev/null 2>>"$log" ||
        fail "apt cannot find the libraries ($(grep -E '^(W|E): ' "$log" >"$log.apt" && first_error "$log.apt")):" \
            "check that \`sudo apt update\` works and, on Ubuntu, lists universe; $OFFLINE."
    mapfile -t packages < <(if [ -n "$extra" ]; then extra_packages; else library_packages && backtrace_package; fi)
    (cd "$scratch/packages" && apt_get download "${packages[@]}") >"$log" 2>&1 ||
        fail "apt could not download the libraries ($(first_error "$log")): try again; $OFFLINE."
    # The sandbox, for a machine without its own. Nothing else needs it, so it may fail to come.
    [ -n "$extra" ] || (cd "$scratch/packages" && apt_get download bubblewrap) >"$log" 2>&1 || true
    for package in "$scratch"/packages/*.deb; do
        dpkg-deb --extract "$package" "$scratch/files"
    done
}

# download_checked CHECKSUM PATH: from the first of the mirrors that has it.
download_checked() {
    local file=$scratch/packages/${2##*/} mirrors mirror
    read -ra mirrors <<<"$DEBIAN_MIRROR"
    for mirror in "${mirrors[@]}"; do
        if curl --fail --silent --show-error --location --globoff --connect-timeout 20 --speed-time 60 \
            --max-filesize 50000000 --output "$file" --url "${mirror%/}/$2" 2>"$log"; then
            [ "$(sha256sum <"$file")" = "$1  -" ] ||
                fail "${2##*/} from $mirror does not match its checksum, so nothing was kept: try" \
                    "\`make deps DEBIAN_MIRROR=address\` with another mirror."
            return
        fi
    done
    fail "Cannot download $2 ($(first_error "$log")): run \`make deps DEBIAN_MIRROR=\"address address\"\`" \
        "with a mirror of Debian and one of its archive of old releases (docs/systems.md); $OFFLINE."
}

download_portable() {
    local tool processor checksum path
    for tool in curl tar xz gzip; do
        command -v $tool >/dev/null || fail "The download needs $tool: install curl, tar, xz and gzip; $OFFLINE."
    done
    while read -r processor checksum path; do
        [ "$processor" = "$(uname -m)" ] || continue
        download_checked "$checksum" "$path"
        case $path in
        *.deb) "$(gcc -print-prog-name=ar)" p "$scratch/packages/${path##*/}" data.tar.xz | tar -xJ -C "$scratch/files" ;;
        *) build_libpng "$scratch/packages/${path##*/}" ;;
        esac
    done <"$pins"
}

# Debian 11's libpng alone asks for glibc 2.29, so it is built here. Linked against empty libraries
# of the right names, it asks for no version of anything.
build_libpng() {
    local source=$scratch/libpng name
    mkdir "$source" && tar -xf "$1" -C "$source" --strip-components 1
    cp "$source/scripts/pnglibconf.h.prebuilt" "$source/pnglibconf.h"
    rm "$source/pngtest.c"
    for name in libz.so.1 libm.so.6 libc.so.6; do
        gcc -shared -nostdlib -x c /dev/null "-Wl,-soname,$name" -o "$source/$name.empty"
    done
    gcc -std=gnu17 -O2 -w -fPIC -shared -nostdlib -DPNG_ARM_NEON_OPT=0 -idirafter "$scratch/files/usr/include" \
        "$source"/png*.c -Wl,--no-as-needed "$source"/*.empty -Wl,-soname,libpng16.so.16 \
        -o "$scratch/files/libpng16.so.16" >"$log" 2>&1 ||
        fail "libpng does not build ($(first_error "$log")): run \`make doctor\`."
}

if [ -n "${DEBIAN_MIRROR:-}" ]; then
    download=download_portable set=$home/$(uname -m)-portable
elif command -v apt-get >/dev/null; then
    download=download_with_apt set=$home/$(sh autograder/setup/build_key.sh --system)
else
    fail "Libraries are missing, and there is no apt to fetch them with: run \`$make_deps DEBIAN_MIRROR=address\`" \
        "with an address from https://www.debian.org/mirror/list, which needs no root; $OFFLINE."
fi

# apt's settings cannot hold every path, so the work is done outside the checkout.
scratch=$(mktemp -d 2>/dev/null) || fail "Cannot write to ${TMPDIR:-/tmp}: run \`export TMPDIR=\$HOME\`."
log=$scratch/log
staged=.deps.$$
trap 'rm -rf "$scratch" "$staged"' EXIT
trap 'exit 130' INT TERM HUP
set -o errtrace
trap '[ $BASH_SUBSHELL -gt 0 ] || fail "The libraries could not be unpacked, so nothing was kept: look for a full disk or quota with \`df -h . ${TMPDIR:-/tmp}\`."' ERR
mkdir "$scratch"/{packages,files}

echo "Downloading the libraries into $set (once, no root needed)." >&2
$download
if [ -n "$extra" ]; then
    mkdir -p "$staged/lib"
    lay_out_extra "$scratch/files" "$staged"
else
    lay_out "$scratch/files" "$staged"
fi
keep_licenses "$scratch/files" "$staged"
mkdir -p "$home"
rm -rf "$set"
mv -T "$staged" "$set"
echo "$set"
