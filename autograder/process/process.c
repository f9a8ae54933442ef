#include "process.h"

#include "base/error.h"
#include "supervisor.h"

#include <errno.h>
#include <glib.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// What finds compilers, libraries and the GPU. The rest is left out because it would change marks:
// OMP_PROC_BIND gives a test one processor, CUDA_LAUNCH_BLOCKING hides a missing wait.
static const char *const INHERITED[] = {
    "PATH",   "HOME",       "LD_LIBRARY_PATH",    "LIBRARY_PATH",         "CPATH",
    "TMPDIR", "NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER",
};

char **environment_for(const Command *command) {
    char **environment = g_strdupv((char **)command->environment.items);
    for (size_t i = 0; i < sizeof INHERITED / sizeof *INHERITED; i++) {
        const char *value = getenv(INHERITED[i]);
        environment =
            value ? g_environ_setenv(environment, INHERITED[i], value, false) : environment;
    }
    return g_environ_setenv(environment, "LC_ALL", "C", false);
}

static const char *output_of(const Supervision *result) {
    if (result->output_bytes <= HEAD_BYTES) {
        return printable(result->head, result->output_bytes);
    }
    const size_t rest = result->output_bytes - HEAD_BYTES, oldest = rest % TAIL_BYTES;
    const char *head = printable(result->head, HEAD_BYTES);
    if (rest < TAIL_BYTES) {
        return text("%s%s", head, printable(result->tail, rest));
    }
    return text("%s\n[...]\n%s%s", head, printable(result->tail + oldest, TAIL_BYTES - oldest),
                printable(result->tail, oldest));
}

// Returns when the supervisor has exited, which closes its end.
static void tend(const Command *command, int lifeline) {
    struct pollfd supervisor = {.fd = lifeline, .events = POLLIN};
    while (poll(&supervisor, 1, 100) <= 0) {
        if (was_interrupted() || (command->keep_going && !command->keep_going(command->context))) {
            return;
        }
        send(lifeline, "", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
    }
}

Outcome try_command(const Command *command) {
    char **environment = environment_for(command);
    Supervision *result =
        mmap(NULL, sizeof *result, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int lifeline[2];
    if (result == MAP_FAILED || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, lifeline) != 0) {
        return (Outcome){NOT_STARTED, errno, ""};
    }
    *result = (Supervision){.ending = SIGNALLED, .code = SIGKILL}; // if the supervisor is killed
    const pid_t supervisor = fork();
    if (supervisor == 0) {
        close(lifeline[0]);
        supervise(command, environment, lifeline[1], result);
    }
    if (supervisor < 0) {
        *result = (Supervision){.ending = NOT_STARTED, .code = errno};
    }
    close(lifeline[1]);
    tend(command, lifeline[0]);
    close(lifeline[0]);
    while (supervisor > 0 && waitpid(supervisor, NULL, 0) < 0 && errno == EINTR) {
    }
    const Outcome outcome = {result->ending, result->code, output_of(result)};
    munmap(result, sizeof *result);
    exit_if_interrupted();
    return outcome;
}

Outcome run_command(const Command *command) {
    Outcome outcome;
    do {
        outcome = try_command(command);
    } while (outcome.ending == ABANDONED);
    return outcome;
}

Outcome run_program(List arguments, double seconds) {
    return run_command(&(Command){.arguments = arguments, .seconds = seconds});
}

bool succeeded(Outcome outcome) {
    return outcome.ending == EXITED && outcome.code == 0;
}

const char *trouble_with(Outcome outcome, const char *what) {
    return succeeded(outcome) ? NULL
           : *outcome.output  ? first_line(outcome.output)
                              : text("%s %s", what, describe_ending(outcome));
}

const char *describe_ending(Outcome outcome) {
    switch (outcome.ending) {
    case EXITED:
        return text("exited with status %d", outcome.code);
    case SIGNALLED:
        return text("was killed by signal %d (%s)", outcome.code, strsignal(outcome.code));
    case NOT_STARTED:
        return text("could not be started (%s)", strerror(outcome.code));
    case OUT_OF_TIME:
        return "ran out of time";
    case TOO_MUCH_OUTPUT:
        return text("printed more than %d MB", MOST_OUTPUT_MEGABYTES);
    case TOO_MUCH_MEMORY:
        return "used too much memory";
    case TOO_MANY_PROCESSES:
        return text("started more than %d processes", MOST_PROCESSES);
    case TOO_MANY_THREADS:
        return text("started more than %d threads", MOST_THREADS);
    case TOO_MUCH_DISK:
        return text("wrote more than %d MB of files", MOST_DISK_MEGABYTES);
    default:
        return "was interrupted";
    }
}
