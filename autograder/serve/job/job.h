// Doing one of the server's requests, in a process that ends afterwards: a worker that the server
// has forked, or the program server-job on a cluster's node.
//
// A job is a JSON object that service/api.c has checked. It has `kind`, `file` and `code`; then
// `exercise`, `options` and `is_second_try`, or for a run `arguments`, `counters` and `simulator`.
//
// Reports go to standard output, a JSON object on each line, with the `state` that the request is
// now in (docs/server.md): any number that are `running`, and then one that is `finished`, or
// `waiting` if its second try is to go to the back of the queue.
#ifndef SERVE_JOB_JOB_H
#define SERVE_JOB_JOB_H

#include "commands/settings.h"

typedef struct {
    const Book *book;
    const Machine *machine;
    const Sandbox *sandbox;
    bool is_shared; // with other requests, which a second try should not hold up again
} Workplace;

// The kind that SANDBOX= names, or NULL for either. Dies if it is off.
const char *required_sandbox(const Settings *settings);

// This machine, as TARGET, NVCC and SANDBOX have it. Dies unless a sandbox starts.
Workplace find_workplace(const Settings *settings, const Book *book, List secrets);

void do_job(const Workplace *workplace, const json_t *job);

#endif
