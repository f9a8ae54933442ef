#!/bin/bash
# Drives a service: the course's server, called over HTTP and TLS by the scripts beside this one.
source autograder/tests/checks.sh
source autograder/serve/tests/helpers.sh
source autograder/tests/tiny_book.sh

for script in accounts turns limits; do
    call_server $script
done
for sandbox in bubblewrap landlock; do
    if sandbox_starts $sandbox; then
        call_server secrets_kept $sandbox
    else
        skip "the server in $sandbox" "it does not start here"
    fi
done

mkdir "$SCRATCH/broken"
printf '#!/bin/sh\necho no namespaces; exit 1\n' | install /dev/stdin "$SCRATCH/broken/bwrap"
printf 'student\nStudent A\n' >"$SCRATCH/roster.csv"
PATH=$SCRATCH/broken:$PATH check "it does not start if the sandbox does not" refuses "No sandbox starts" \
    timeout 120 "$BUILD/bin/server" serve "OUT=$SCRATCH/out" "ROSTER=$SCRATCH/roster.csv" PORT=0 \
    NVCC=none SANDBOX=bubblewrap
