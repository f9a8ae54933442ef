#include "child.h"

#include "base/error.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOMENT_MILLISECONDS = 200, MOST_UNREAD_BYTES = 64 << 20 };

static void leave_terminal(void *unused) {
    (void)unused;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

Child *start_child(List arguments, TerminalAccess access) {
    Child *child = allocate(1, sizeof *child);
    child->unread = g_string_new("");
    const GSpawnFlags flags =
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CLOEXEC_PIPES;
    GError *error = NULL;
    if (!g_spawn_async_with_pipes(NULL, (char **)arguments.items, NULL, flags,
                                  access == WITHOUT_TERMINAL ? leave_terminal : NULL, NULL,
                                  &child->id, &child->input, &child->output, NULL, &error)) {
        die("Cannot start %s: %s.", arguments.items[0], error->message);
    }
    return child;
}

void send_to_child(Child *child, const char *bytes, size_t length) {
    const sighandler_t usual = signal(SIGPIPE, SIG_IGN);
    while (length > 0) {
        const ssize_t sent = write(child->input, bytes, length);
        if (sent < 0) {
            break;
        }
        bytes += sent;
        length -= (size_t)sent;
        if (was_interrupted()) {
            break;
        }
    }
    signal(SIGPIPE, usual);
}

void close_input(Child *child) {
    if (child->input >= 0) {
        close(child->input);
    }
    child->input = -1;
}

void listen_to_child(Child *child) {
    struct pollfd pipe = {.fd = child->output, .events = POLLIN};
    if (poll(&pipe, 1, MOMENT_MILLISECONDS) <= 0) {
        return;
    }
    char bytes[1 << 16];
    const ssize_t length = TEMP_FAILURE_RETRY(read(child->output, bytes, sizeof bytes));
    g_string_append_len(child->unread, bytes, length > 0 ? length : 0);
    child->has_ended = length <= 0 || child->unread->len > MOST_UNREAD_BYTES;
}

bool next_line(Child *child, Contents *line) {
    GString *unread = child->unread;
    if (!memchr(unread->str, '\n', unread->len)) {
        listen_to_child(child);
    }
    const char *end = memchr(unread->str, '\n', unread->len);
    if (!end) {
        return false;
    }
    line->length = (size_t)(end + 1 - unread->str);
    line->bytes = memcpy(allocate(line->length + 1, 1), unread->str, line->length);
    g_string_erase(unread, 0, (gssize)line->length);
    return true;
}

int end_child(Child *child) {
    close_input(child);
    close(child->output);
    if (!child->has_ended) {
        kill(child->id, SIGTERM);
    }
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child->id, &status, 0));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
