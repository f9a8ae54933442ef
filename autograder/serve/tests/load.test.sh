#!/bin/bash
# Drives a service: a class that saves while the server is killed.
# Usage: load.test.sh [CLIENTS KILLS ROUNDS]. acceptance/server_load.sh runs it at full size.
source autograder/tests/checks.sh
source autograder/serve/tests/helpers.sh
source autograder/tests/tiny_book.sh

call_server load "${1:-30}" "${2:-4}" "${3:-4}"
