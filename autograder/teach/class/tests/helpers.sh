# shellcheck shell=bash
# For the tests of make class. Sourced in the workbook's top folder, with $BUILD set.

MAKE_ZIP=$PWD/$BUILD/bin/make_zip

# make class in the simulator. A suite that needs other settings defines its own.
class() {
    workbook class TARGET=simulator NVCC=none SANDBOX=off "$@"
}

# put PATH FILE: copies the file there, making the folders.
put() {
    mkdir -p "$(dirname "$1")" && cp "$2" "$1"
}

# zip_folder ZIP FOLDER
zip_folder() {
    local path pairs=()
    while IFS= read -r -d '' path; do
        pairs+=("${path#"$2"/}" "$path")
    done < <(find "$2" ! -type d -print0)
    "$MAKE_ZIP" "$1" "${pairs[@]}"
}

# has_row FILE START: a line of the file starts with the text.
has_row() {
    local line
    while IFS= read -r line; do
        [[ $line != "$2"* ]] || return 0
    done <"$1"
    echo "No line starts with: $2"
    cat "$1"
    return 1
}

# lacks TEXT COMMAND...: the command succeeds, and its output does not hold the text.
lacks() {
    local output
    output=$("${@:2}" 2>&1) || { echo "$output" && return 1; }
    ! grep -F -- "$1" <<<"$output"
}

# in_zip ZIP [NAME]: the names in it, or one file's contents.
in_zip() {
    "$MAKE_ZIP" --read "$@"
}
