// make serve: starting the server, and its one loop.
#ifndef SERVE_SERVICE_SERVE_H
#define SERVE_SERVICE_SERVE_H

#include "commands/settings.h"

int command_serve(const Settings *settings);

#endif
