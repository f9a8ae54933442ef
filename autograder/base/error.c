#include "error.h"

#include "progress.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static volatile sig_atomic_t interrupted;

void die(const char *format, ...) {
    const int cause = errno; // for %m
    progress_clear();
    errno = cause;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_ERROR);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        die("The grader is out of memory.");
    }
    return memory;
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

void catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) { // as it is under nohup
        sigaction(SIGHUP, &action, NULL);
    }
}

bool was_interrupted(void) {
    return interrupted;
}

void exit_if_interrupted(void) {
    if (interrupted) {
        progress_clear();
        exit(EXIT_INTERRUPTED);
    }
}
