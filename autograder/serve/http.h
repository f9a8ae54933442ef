// HTTP and TLS, through libmicrohttpd, in the caller's own loop and without threads.
//
//     const char *address = start_http(server, listening, routes);
//     for (;;) { poll(&(struct pollfd){http_events(), POLLIN}, 1, http_patience(1000)); run_http();
//     }
#ifndef SERVE_HTTP_H
#define SERVE_HTTP_H

#include "listening.h"
#include "server.h"

// `tables` of routes end in NULL. Gives the address, as in "https://127.0.0.1:8750".
const char *start_http(Server *server, Listening listening, const Route *const *tables);

int http_events(void);               // a file that is readable when there is something to do
int http_patience(int milliseconds); // how long that may be waited for, up to so many
void run_http(void);

// Has the calls that reply_later holds handled again: a student's, or with EVERYONE, all.
enum { EVERYONE = -1 };
void wake_held_calls(long student);

#endif
