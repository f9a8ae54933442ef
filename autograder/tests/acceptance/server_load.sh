#!/bin/bash
# 300 clients and 20 kills of the server lose no accepted request, and its memory stays flat over
# 3000 more. It needs no GPU.
make tools || exit 2
BUILD=build/$(sh autograder/setup/build_key.sh) bash autograder/serve/tests/load.test.sh 300 20 10 |
    awk '{ print; fflush() } /^ok / { passed++ } /^not ok / { failed++ } END { exit failed || !passed }'
