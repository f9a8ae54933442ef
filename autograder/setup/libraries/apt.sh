# shellcheck shell=bash
# Sourced: apt without root, which keeps its lists in a folder of ours.

DEVELOPMENT_PACKAGES=(libcriterion-dev libjansson-dev libcsv-dev libzip-dev libpng-dev zlib1g-dev
    libinih-dev)

# start_apt FOLDER [SUITE [ARCHITECTURE]]: reads this system's own sources or, on Debian, another
# suite from the same mirror. Afterwards apt_get and apt_cache use them.
start_apt() {
    local folder=$1 suite=${2:-} architecture=${3:-$(dpkg --print-architecture)}
    mkdir -p "$folder"/{lists/partial,cache}
    APT_OPTIONS=(-o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder/cache"
        -o Dir::State::Status=/dev/null -o Debug::NoLocking=1
        -o "APT::Sandbox::User=$(id -un 2>/dev/null || echo root)")
    if [ -n "$suite" ]; then
        printf "%s $(debian_mirror) $suite main\n" deb deb-src >"$folder/sources.list"
        APT_OPTIONS+=(-o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=-
            -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture")
    fi
    apt_get update || true # one unreachable source must not stop us when the others will do
}

apt_get() {
    apt-get "${APT_OPTIONS[@]}" "$@"
}

apt_cache() {
    apt-cache "${APT_OPTIONS[@]}" "$@"
}

debian_mirror() {
    # shellcheck disable=SC2016 # apt's own syntax
    apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p
}

# A name in <> is that of no package, as where Ubuntu 24.04 renamed one; the next line has the real one.
libraries_needed_by() {
    apt_cache depends --important "$@" | awk '
        renamed && NF == 1 && /^ / { print $1 }
        { renamed = $1 ~ /Depends:$/ && $2 ~ /^<(lib|zlib)/ }
        $1 ~ /Depends:$/ && $2 ~ /^(lib|zlib)/ { print $2 }' | sort -u
}

# We use libglib alone, and not GIO, which shares its packages and needs many more. From Debian 13
# on, the headers of both are in GIO's package.
glib_packages() {
    local headers library
    headers=$(apt_cache pkgnames libgio-2.0-dev | grep -x libgio-2.0-dev || echo libglib2.0-dev)
    library=$(libraries_needed_by "$headers" | grep '^libglib2.0-0')
    printf '%s\n' "$headers" "$library"
    libraries_needed_by "$library" | grep -E '^lib(pcre|atomic)'
}

# Every package that our libraries' headers and code come from, but for libbacktrace's.
library_packages() {
    local direct
    mapfile -t direct < <(libraries_needed_by "${DEVELOPMENT_PACKAGES[@]}" | grep -v -- '-dev$')
    {
        printf '%s\n' "${DEVELOPMENT_PACKAGES[@]}" "${direct[@]}"
        libraries_needed_by --recurse "${direct[@]}"
        glib_packages
        apt_cache pkgnames libboost-context | grep -v -- '-dev$' | sort -V | tail -n 1
    } | grep -Ev '^(libc6|libgcc|libstdc|libinireader)' | sort -u
}

# Debian and Ubuntu ship libbacktrace with their gcc, and other builds of gcc leave it out.
backtrace_package() {
    apt_cache depends --important gcc | sed -nE 's/.*Depends: gcc-([0-9]+)$/libgcc-\1-dev/p'
}

# with_libraries PACKAGE...: those, and every library that they need but the compiler's own.
with_libraries() {
    { printf '%s\n' "$@" && libraries_needed_by --recurse "$@"; } | grep -Ev '^(libc6|libgcc|libstdc)' | sort -u
}
