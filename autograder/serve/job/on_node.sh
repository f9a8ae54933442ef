#!/bin/sh
# Usage: on_node.sh OUT [NAME=value...] <JOB
# What the server gives to srun. A node may be another system, and so need a build of its own.
set -eu
build=build/$(sh autograder/setup/build_key.sh)
sh autograder/setup/build_tools.sh "$build" server-job </dev/null >&2
exec "$build/bin/server-job" "$@"
