#include "watching.h"

#include "job.h"

#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const Case *watched;
static int heard_output, heard_errors;

// The debugger's script has a breakpoint here.
static __attribute__((noinline)) void debugger_sees_case(void) {
    __asm__ volatile("");
}

static const char *wanted_label(void) {
    return json_string_value(job_setting("watched_case"));
}

void watching_begin_test(void) {
    if (!wanted_label()) {
        return;
    }
    setvbuf(stdout, NULL, _IONBF, 0); // so that a crash loses nothing
    heard_output = dup(STDOUT_FILENO);
    heard_errors = dup(STDERR_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

void watching_begin_case(const Case *c) {
    const char *label = wanted_label();
    if (!label || watched || job.is_off_the_record || (*label && strcmp(label, c->label) != 0)) {
        return;
    }
    watched = c;
    job.watching = true;
    dup2(heard_output, STDOUT_FILENO);
    dup2(heard_errors, STDERR_FILENO);
    debugger_sees_case();
}

static bool checker_has_a_finding(void) {
    g_autofree char *records = NULL;
    const char *path = getenv(REPORT_VARIABLE);
    return path && g_file_get_contents(path, &records, NULL, NULL) &&
           strstr(records, "\"record\":\"finding\"");
}

void watching_end_case(const Case *c) {
    if (c == watched || (json_is_true(job_setting("until_finding")) && checker_has_a_finding())) {
        job_end_early();
    }
}
