// The routes that a student's commands call (docs/server.md). Each table ends in {0}.
#ifndef SERVE_SERVICE_API_H
#define SERVE_SERVICE_API_H

#include "serve/server.h"

extern const Route INTAKE_ROUTES[]; // which take code
extern const Route NEWS_ROUTES[];   // which tell of the server and of requests, or cancel them

#endif
