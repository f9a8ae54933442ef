// The socket and the certificate that the server listens with.
#ifndef SERVE_LISTENING_H
#define SERVE_LISTENING_H

#include <stdbool.h>

typedef struct {
    const char *host;
    int port;                      // 0 for any that is free
    const char *certificate, *key; // in PEM, or NULL for no TLS
    bool may_be_unencrypted;       // though other machines can reach it
} Listening;

typedef struct {
    int socket;
    const char *url; // as in "https://127.0.0.1:8750"
} Doorway;

// Dies, saying why, if it cannot listen so, or if tokens would cross a network unencrypted.
Doorway start_listening(Listening listening);

#endif
