// A Call, with what only http.c and replies.c need to know of it.
#ifndef SERVE_EXCHANGE_H
#define SERVE_EXCHANGE_H

#include "server.h"

#include <microhttpd.h>

typedef struct {
    Call call; // first, so that a handler's Call leads back here
    struct MHD_Connection *connection;
    double first_held_at; // 0 until reply_later

    // NULL until there is one. A later reply replaces it, as when the commit fails.
    struct MHD_Response *response;
    unsigned status;
    size_t response_length;
} Exchange;

#endif
