// One call to the course's server (docs/server.md lists the routes).
//
//     const Reply reply = call_server(membership, (HttpCall){"GET", "/api/hello"});
//     if (reply.trouble) { die("The server %s.", reply.trouble); }
//
// The curl program makes the call, so students need no library for TLS. It gets the token through a
// pipe, since anyone on the machine can read a command line.
#ifndef REMOTE_HTTP_H
#define REMOTE_HTTP_H

#include "course_api.h"
#include "membership.h"

#include "base/files.h"
#include "base/json.h"

typedef struct {
    const char *method, *path;
    Contents body; // JSON, unless it is a zip; or nothing
    bool is_zip;
    double patience; // for so many seconds, a server that is away or busy is asked again

    // For a reply that the server may hold back. Asked several times a second; false ends the call.
    bool (*keep_waiting)(void *context);
    void *context;
} HttpCall;

#define OTHER_VERSION                                                                              \
    "has another version of the workbook (unpack the latest handout, which also undoes any edit "  \
    "outside work/)"

typedef struct {
    long status;         // of HTTP, or 0 if nothing came back
    const json_t *json;  // or NULL
    const char *trouble; // NULL on success; otherwise it completes "The server ...", up to the stop
    bool may_pass;       // the server is away or full, and has not refused the call itself
    bool was_abandoned;  // by keep_waiting
} Reply;

// After Ctrl-C a call still gets a second or two, so that a request can be cancelled.
Reply call_server(const Membership *membership, HttpCall call);

// Dies if the token would travel unencrypted to another machine, unless the membership allows that.
// Every call checks this first.
void refuse_to_expose_token(const Membership *membership);

Contents json_body(const json_t *json);

// Whatever the server wrote, as part of one printable line.
const char *as_clause(const char *message);

#endif
