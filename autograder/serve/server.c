#include "server.h"

#include <glib.h>
#include <stdio.h>

const Exercise *served_exercise(const Server *server, const char *name) {
    FOR_VALUES(exercise, server->exercises) {
        if (same_text(exercise->name, name)) {
            return exercise;
        }
    }
    return NULL;
}

void log_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%F %T");
    fprintf(stderr, "%s  %s\n", time, line);
}
