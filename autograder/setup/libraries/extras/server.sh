# shellcheck shell=bash
# The extra for make serve: libmicrohttpd, with GnuTLS, and SQLite.

extra_packages() {
    local headers=(libmicrohttpd-dev libsqlite3-dev) libraries
    mapfile -t libraries < <(libraries_needed_by "${headers[@]}" | grep -E '^lib(microhttpd|sqlite3)')
    printf '%s\n' "${headers[@]}"
    with_libraries "${libraries[@]}"
}

lay_out_extra() {
    install -D -m 644 -t "$2/include" "$1"/usr/include/{microhttpd,sqlite3}.h
    keep_for_linking "$1" "$2" microhttpd
    keep_for_linking "$1" "$2" sqlite3
}

extra_works() {
    local paths=()
    [ -z "$1" ] || paths=(-isystem "$1/include" "-L$1/lib" -Xlinker "-rpath-link=$1/lib")
    gcc -xc - "${paths[@]}" -Wl,--allow-shlib-undefined -lmicrohttpd -lsqlite3 -o "$TRIAL/probe" <<'END' &&
#include <microhttpd.h>
#include <sqlite3.h>
enum MHD_Result since_0_9_71;
int main(void) { return !*MHD_get_version() || sqlite3_libversion_number() < 3025000; }
END
        LD_BIND_NOW=1 LD_LIBRARY_PATH=${1:+$1/lib:}${LD_LIBRARY_PATH:-} "$TRIAL/probe"
}
