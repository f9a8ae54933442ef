# shellcheck shell=bash
# Sourced after fail.sh: makes a set of libraries (include, lib, bin, licenses) from unpacked packages.

LINKED_LIBRARIES=(criterion jansson csv zip png z glib-2.0 inih boost_context)
# These belong to the system's compiler and loader, and must be the running system's own.
SYSTEM_LIBRARIES='^(libc|libm|libresolv|libstdc\+\+|libgcc_s|libpthread|libdl|librt|libanl|libutil|ld-linux.*)\.so'

# dynamic_entries FILE TAG
dynamic_entries() {
    "$(gcc -print-prog-name=objdump)" -p "$1" | awk -v tag="$2" '$1 == tag { print $2 }'
}

# unpacked FILES TEST...: the first file that passes find's tests.
unpacked() {
    find "$1" \( "${@:2}" \) -print -quit | grep . ||
        fail "The packages hold no ${*: -1}: run \`make deps DEBIAN_MIRROR=address\` (docs/systems.md)."
}

# keep_library FILES SET NAME: copies a library under its run-time name, and all that it needs.
keep_library() {
    local file needed
    if [[ $3 =~ $SYSTEM_LIBRARIES ]] || [ -e "$2/lib/$3" ]; then
        return
    fi
    file=$(unpacked "$1" -name "$3") || exit
    cp -L "$file" "$2/lib/$3"
    for needed in $(dynamic_entries "$file" NEEDED); do
        keep_library "$1" "$2" "$needed"
    done
}

# keep_for_linking FILES SET NAME [NAME_OF_ITS_FILE]: makes -lNAME work.
keep_for_linking() {
    local file name
    file=$(unpacked "$1" -type f -name "lib${4:-$3}.so.*[0-9]") || exit
    name=$(dynamic_entries "$file" SONAME)
    keep_library "$1" "$2" "$name"
    # A linker script instead of a link, since links do not survive every way of copying.
    echo "INPUT($name)" >"$2/lib/lib$3.so"
}

# keep_program FILES SET NAME: makes SET/bin/NAME, a script that runs it with its own libraries.
keep_program() {
    local needed
    install -D -m 755 "$1/usr/bin/$3" "$2/libexec/$3"
    for needed in $(dynamic_entries "$2/libexec/$3" NEEDED); do
        keep_library "$1" "$2" "$needed"
    done
    install -D -m 755 /dev/stdin "$2/bin/$3" <<END
#!/bin/sh
LD_LIBRARY_PATH=\${0%/*}/../lib exec "\${0%/*}/../libexec/$3" "\$@"
END
}

# keep_licenses FILES SET
keep_licenses() {
    local file folder
    mkdir -p "$2/licenses"
    for file in "$1"/usr/share/doc/*/copyright; do
        folder=${file%/copyright}
        cp "$file" "$2/licenses/${folder##*/}"
    done
}

# lay_out FILES SET
lay_out() {
    local files=$1 set=$2 folder library file
    mkdir -p "$set"/{include,lib}
    cp -RL "$files/usr/include/." "$set/include"
    for folder in "$set"/include/*-linux-gnu; do
        [ ! -d "$folder" ] || { cp -R "$folder/." "$set/include" && rm -r "$folder"; }
    done
    rm -rf "$set/include"/{glib-2.0,gio-unix-2.0}
    file=$(unpacked "$files" -name glibconfig.h) || exit
    cp -R "$files/usr/include/glib-2.0"/{glib,glib.h,glib-unix.h} "$file" "$set/include"

    for library in "${LINKED_LIBRARIES[@]}"; do
        keep_for_linking "$files" "$set" "$library" "${library/png/png16}"
    done
    file=$(unpacked "$files" -name libbacktrace.a) || exit
    cp "$file" "$set/lib"
    cp "${file%/*}/include/backtrace.h" "$set/include"

    [ ! -f "$files/usr/bin/bwrap" ] || install -D -m 755 "$files/usr/bin/bwrap" "$set/bin/bwrap"
}
