#!/bin/bash
# Drives a service: the course's server, with its work as jobs of a real Slurm.
# Before the network goes, since a library may have to be downloaded.
[ -n "${IN_SLURM_NAMESPACE:-}" ] || sh autograder/serve/build.sh "$BUILD" || exit
source autograder/tests/slurm_cluster.sh
source autograder/tests/checks.sh
source autograder/serve/tests/helpers.sh
source autograder/tests/tiny_book.sh
start_slurm || exit 1
call_server cluster
