#!/bin/sh
# Usage: build.sh BUILD_FOLDER
# Builds the course's server, with the libraries that only it needs.
set -eu
build=$1
set=$(bash autograder/setup/libraries/extra.sh server)
link=$build/lib/server-deps
# Without a set, the link leads nowhere, and the system's own libraries are found.
if [ "$(readlink "$link" || true)" != "../../../${set:-none}" ]; then
    rm -f "$build/bin/server" "$build/obj/autograder/serve/"*.o
    ln -sfn "../../../${set:-none}" "$link"
fi
[ -x "$build/bin/server" ] || echo "Building the server (once)." >&2
exec sh autograder/setup/build_tools.sh "$build" server
