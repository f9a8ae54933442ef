// Gives waiting requests to stations that have room, and records what their workers report.
#ifndef SERVE_SERVICE_DISPATCHER_H
#define SERVE_SERVICE_DISPATCHER_H

#include "serve/server.h"
#include "stations.h"

#include <poll.h>

typedef struct Dispatcher Dispatcher;

Dispatcher *new_dispatcher(Server *server, Stations stations);

// Fills in server->slots files, one of which is readable when a worker has news.
void list_workers_files(const Dispatcher *dispatcher, struct pollfd *files);

// Does what is due, without waiting. Call it after any news, and at least once a second.
void dispatch(Dispatcher *dispatcher);

// Their requests are done again after a restart.
void end_workers(Dispatcher *dispatcher);

#endif
