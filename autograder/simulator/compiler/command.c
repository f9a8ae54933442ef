#include "command.h"

#include "tokens.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void command_add(Command *command, const char *format, ...) {
    command->words = must_have(reallocarray(command->words, command->count + 2, sizeof(char *)));
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&command->words[command->count], format, arguments) < 0) {
        must_have(NULL);
    }
    va_end(arguments);
    command->words[++command->count] = NULL;
}

void command_add_each(Command *command, const char *prefix, const char *words) {
    while (*words) {
        size_t length = strcspn(words, " ");
        command_add(command, "%s%.*s", prefix, (int)length, words);
        words += length + (words[length] == ' ');
    }
}

void command_add_all(Command *command, const Command *more) {
    for (size_t i = 0; i < more->count; i++) {
        command_add(command, "%s", more->words[i]);
    }
}

void command_free(Command *command) {
    for (size_t i = 0; i < command->count; i++) {
        free(command->words[i]);
    }
    free(command->words);
    *command = (Command){0};
}

char *read_to_end(int descriptor, size_t *length) {
    char *text = NULL, chunk[65536];
    FILE *out = must_have(open_memstream(&text, length));
    for (ssize_t got; (got = read(descriptor, chunk, sizeof chunk)) != 0;) {
        if (got > 0) {
            fwrite(chunk, 1, got, out);
        } else if (errno != EINTR) {
            break;
        }
    }
    fclose(out);
    return must_have(text);
}

int command_run(const Command *command, char **messages) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        *messages = must_have(strdup(strerror(errno)));
        return -1;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t child = 0;
    int error = posix_spawnp(&child, command->words[0], &actions, NULL, command->words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    size_t length = 0;
    *messages = error ? must_have(strdup(strerror(error))) : read_to_end(ends[0], &length);
    close(ends[0]);
    int status = 0;
    if (error || waitpid(child, &status, 0) < 0 || !WIFEXITED(status)) {
        return -1;
    }
    return WEXITSTATUS(status);
}

bool command_succeeds_silently(const Command *command) {
    char *messages = NULL;
    const bool succeeded = command_run(command, &messages) == 0 && !*messages;
    free(messages);
    return succeeded;
}
