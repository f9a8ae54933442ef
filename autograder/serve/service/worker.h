// The process that does one request, and the reports that it sends (job/job.h). It ends when the
// server does, even if that is killed.
#ifndef SERVE_SERVICE_WORKER_H
#define SERVE_SERVICE_WORKER_H

#include "stations.h"

#include <glib.h>
#include <sys/types.h>

typedef struct {
    pid_t id; // 0 once it has ended, or if it could not be started
    int reports;
    GString *unread;
    double stopped_at; // 0 unless it has been told to stop
} Worker;

Worker start_worker(const Station *station, const json_t *job);

// The next report, which the caller frees, or NULL if none has come. It never waits.
json_t *next_report(Worker *worker);

// Asks it to end. Call it again from time to time: one that does not is killed.
void stop_worker(Worker *worker);

#endif
