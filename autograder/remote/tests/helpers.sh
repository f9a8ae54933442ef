# shellcheck shell=bash
# Sourced after tiny_book.sh by the suites of this folder.

lacks() {
    local output
    output=$("${@:2}" 2>&1) && echo "$output" && [[ $output != *"$1"* ]]
}

# times_in FILE COUNT TEXT: the file has the text on so many lines.
times_in() {
    [ "$(grep -acF -- "$3" "$1")" -eq "$2" ]
}

has_ended() {
    ! kill -0 "$1" 2>/dev/null
}

# answer_adding NUMBER: right if the number is 1. Each call saves a file that is new to the grader.
answer_adding() {
    answer_with "for (size_t i = 0; i < n; i++) { y[i] = x[i] + $1; } // $RANDOM $RANDOM"
}

# The answer makes this file, and then waits for as long as it exists. Not for a sandbox.
answer_waiting_on() {
    answer_with "fclose(fopen(\"$1\", \"w\")); while (access(\"$1\", F_OK) == 0) { usleep(10000); }"
}

# start_job LOG COMMAND...: in a process group of its own, as a terminal would. Sets JOB.
start_job() {
    set -m
    "${@:2}" >"$1" 2>&1 </dev/null &
    JOB=$!
    set +m
}

# Sends what Ctrl-C sends to the job, and sets STATUS.
press_control_c() {
    kill -INT -- "-$JOB"
    wait "$JOB"
    # shellcheck disable=SC2034 # for the suites
    STATUS=$?
}

# write_program FILE: prints its first argument and a kernel's result, and exits with status 3.
write_program() {
    cat >"$1" <<'END'
#include <stdio.h>
__global__ void set(int *x) { *x = 42; }
int main(int argc, char **argv) {
    int *device, host;
    cudaMalloc(&device, sizeof host);
    set<<<1, 1>>>(device);
    cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
    cudaFree(device);
    printf("[%s] %d\n", argc > 1 ? argv[1] : "", host);
    return 3;
}
END
}
