# shellcheck shell=bash
# The extra for talking to a course's server, where the system has no curl.

extra_packages() {
    with_libraries curl
}

lay_out_extra() {
    keep_program "$1" "$2" curl
}

extra_works() {
    "${1:+$1/bin/}curl" --version
}
