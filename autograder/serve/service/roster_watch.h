// Following the roster's file while the server runs.
#ifndef SERVE_SERVICE_ROSTER_WATCH_H
#define SERVE_SERVICE_ROSTER_WATCH_H

#include <sys/stat.h>

typedef struct {
    const char *path, *out;
    struct stat read, seen; // the file when it was last read, and at the last look
} RosterWatch;

// Call it before the first reading, so that no change is missed.
RosterWatch watch_roster(const char *path, const char *out);

// Once a second. A file that has changed, and then kept still, is enrolled; a faulty one is logged.
void look_at_roster(RosterWatch *watch);

#endif
