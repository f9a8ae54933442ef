// For tests of what calls die().
#ifndef TESTS_DYING_H
#define TESTS_DYING_H

#include "base/error.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// The statement ends its process as die() does, with a message that holds the words.
#define EXPECT_REFUSAL(words, ...)                                                                 \
    do {                                                                                           \
        int channel[2], status = 0;                                                                \
        cr_assert_eq(pipe(channel), 0);                                                            \
        const pid_t child = fork();                                                                \
        if (child == 0) {                                                                          \
            dup2(channel[1], STDERR_FILENO);                                                       \
            __VA_ARGS__;                                                                           \
            _exit(0);                                                                              \
        }                                                                                          \
        close(channel[1]);                                                                         \
        waitpid(child, &status, 0);                                                                \
        char said[4096] = "";                                                                      \
        cr_expect(read(channel[0], said, sizeof said - 1) > 0 && strstr(said, words) &&            \
                      WIFEXITED(status) && WEXITSTATUS(status) == EXIT_ERROR,                      \
                  "wanted `%s`, and got `%s`", words, said);                                       \
        close(channel[0]);                                                                         \
    } while (0)

#endif
