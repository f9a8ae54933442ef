// Builds an argument list and runs it.
#ifndef SIMULATOR_COMMAND_H
#define SIMULATOR_COMMAND_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char **words; // owned, and ended by NULL
    size_t count;
} Command;

void command_add(Command *command, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Adds each of the words, which are separated by spaces, after a prefix.
void command_add_each(Command *command, const char *prefix, const char *words);
void command_add_all(Command *command, const Command *more);
void command_free(Command *command);

// Returns the exit status, or -1 if the command did not start or was killed. What it wrote to
// stderr is left in `messages`, which the caller frees.
int command_run(const Command *command, char **messages);
// For a shortcut, whose messages nobody is to see.
bool command_succeeds_silently(const Command *command);

// All that is left to read from a descriptor, with a NUL after it. The caller frees it.
char *read_to_end(int descriptor, size_t *length);

#endif
