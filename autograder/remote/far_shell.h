// A shell on another machine, over one ssh connection, so that a password is asked for only once.
// It knows the functions of far_shell.sh, and does one task at a time.
//
//     FarShell *shell = open_far_shell(address, folder, NULL);
//     start_task(shell, list_of("wc", "-c"));
//     feed_task(shell, contents);
//     for (Contents line; next_output(shell, &line);) { ... }
//     if (shell->status != 0) { ... }
//
// Each of these dies if the connection is lost, and exits on Ctrl-C, which ends the task too.
#ifndef REMOTE_FAR_SHELL_H
#define REMOTE_FAR_SHELL_H

#include "address.h"
#include "child.h"

typedef struct {
    Address address;
    Child *ssh;
    const char *mark; // ends each task's output
    bool is_working;
    int status; // of the latest task to end
} FarShell;

// It runs `setup`, which may be NULL, and then works in `folder`, which it makes.
FarShell *open_far_shell(Address address, const char *folder, const char *setup);
bool far_shell_is_open(FarShell *shell);

// Runs a command in the shell itself.
void type_command(FarShell *shell, List words);

void start_task(FarShell *shell, List words);
void feed_task(FarShell *shell, Contents input); // all of it, once

// The task's next line, with its line end if it has one. False when the task has ended.
bool next_output(FarShell *shell, Contents *line);

// All three in one. Returns the lines that it printed, without their ends.
List do_task(FarShell *shell, List words, Contents input);

#endif
