#include "far_shell.h"

#include "base/error.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

static void type_text(FarShell *shell, const char *string) {
    send_to_child(shell->ssh, string, strlen(string));
}

void type_command(FarShell *shell, List words) {
    List quoted = {0};
    FOR_VALUES(word, words) {
        list_add(&quoted, g_shell_quote(word));
    }
    type_text(shell, text("%s\n", list_join(quoted, " ")));
}

// All else is left to the user's own settings. A login shell is what knows `module` and nvcc's
// path.
static List ssh_command(Address address) {
    const char *program = find_program("ssh");
    if (!program) {
        die("REMOTE=%s needs ssh: `sudo apt install openssh-client`.", address.whole);
    }
    List command =
        list_of(program, "-T", "-o", "RemoteCommand=none", "-o", "ClearAllForwardings=yes");
    list_add(&command, "-o", "ServerAliveInterval=20"); // or a lost network would hang it for hours
    if (*address.user) {
        list_add(&command, "-l", address.user);
    }
    if (*address.port) {
        list_add(&command, "-p", address.port);
    }
    return list_add(&command, "--", address.host, "bash -l -s");
}

FarShell *open_far_shell(Address address, const char *folder, const char *setup) {
    FarShell *shell = allocate(1, sizeof *shell);
    *shell = (FarShell){address, start_child(ssh_command(address), WITH_TERMINAL),
                        g_uuid_string_random(), .is_working = true};
    type_text(shell, must_read_file("autograder/remote/far_shell.sh").bytes);
    type_command(shell, list_of("enter", shell->mark, folder, setup ? setup : ":"));
    for (Contents greeting; next_output(shell, &greeting);) {
        // What start-up files print is for people who log in.
    }
    return shell;
}

bool far_shell_is_open(FarShell *shell) {
    struct pollfd pipe = {.fd = shell->ssh->output};
    return poll(&pipe, 1, 0) == 0; // with no events asked for, only a hang-up counts
}

void start_task(FarShell *shell, List words) {
    List command = list_of("start");
    list_extend(&command, words);
    type_command(shell, command);
    shell->is_working = true;
}

void feed_task(FarShell *shell, Contents input) {
    type_command(shell, list_of("feed", text("%zu", input.length)));
    send_to_child(shell->ssh, input.bytes, input.length);
    exit_if_interrupted();
}

bool next_output(FarShell *shell, Contents *line) {
    if (!shell->is_working) {
        return false;
    }
    while (!next_line(shell->ssh, line)) {
        exit_if_interrupted();
        if (shell->ssh->has_ended) {
            die("The connection to %s failed or was closed. Check that plain ssh logs you in "
                "there; REMOTE=none works on this machine.",
                shell->address.whole);
        }
    }
    char *mark = memmem(line->bytes, line->length, shell->mark, strlen(shell->mark));
    if (mark) {
        shell->status = (int)strtol(mark + strlen(shell->mark), NULL, 10);
        shell->is_working = false;
        line->length = (size_t)(mark - line->bytes);
        *mark = '\0';
    }
    return line->length > 0;
}

List do_task(FarShell *shell, List words, Contents input) {
    start_task(shell, words);
    feed_task(shell, input);
    List lines = {0};
    for (Contents line; next_output(shell, &line);) {
        list_add(&lines, first_line(line.bytes));
    }
    return lines;
}
