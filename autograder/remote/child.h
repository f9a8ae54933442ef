// A program that we talk to through pipes, as we do to ssh and curl. Unlike those of
// process/process.h it gets our whole environment and our standard error, and has no limits.
//
//     Child *child = start_child(list_of("cat"), WITH_TERMINAL);
//     send_to_child(child, "hello\n", 6);
//     Contents line;
//     while (!next_line(child, &line) && !child->has_ended) { ...a moment has passed... }
#ifndef REMOTE_CHILD_H
#define REMOTE_CHILD_H

#include "base/files.h"

#include <glib.h>

typedef struct {
    GPid id;
    int input, output;
    GString *unread;
    bool has_ended; // its output has, or is longer than we will hold
} Child;

// One that is kept from the terminal does not get the user's Ctrl-C, and cannot ask for a password.
typedef enum { WITH_TERMINAL, WITHOUT_TERMINAL } TerminalAccess;

// Dies if it does not start.
Child *start_child(List arguments, TerminalAccess access);

// What a child that has ended does not take is dropped, and its output says why.
void send_to_child(Child *child, const char *bytes, size_t length);
void close_input(Child *child);

// Adds to `unread` what arrives within a moment.
void listen_to_child(Child *child);

// False if no whole line arrives within a moment. The line keeps its end.
bool next_line(Child *child, Contents *line);

// Ends it if it still runs. Returns its exit status, or -1 if it had none.
int end_child(Child *child);

#endif
