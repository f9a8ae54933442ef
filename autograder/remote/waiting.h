// Putting requests in the server's queue, and following them until they end.
//
//     Tickets tickets = {0};
//     array_add(&tickets, (Ticket){join_queue(visit, "/api/requests", body), .source = source});
//     follow_tickets(visit, tickets, on_news, context);
#ifndef REMOTE_WAITING_H
#define REMOTE_WAITING_H

#include "visit.h"

enum { NO_TICKET = 0 };

typedef struct {
    long id;              // NO_TICKET if it was refused, or once it has ended
    const Source *source; // that was sent
    const json_t *news;   // the latest that the server said of it
} Ticket;
typedef ARRAY_OF(Ticket) Tickets;

// The request's id; or NO_TICKET, and the visit has trouble.
long join_queue(Visit *visit, const char *route, Contents body);

// Shows the place in the queue, and calls `on_news` when a ticket is running, finished, replaced or
// cancelled. Whatever is left is cancelled on Ctrl-C, which then exits, and when the server is lost
// or busy for too long, in which case the visit has trouble.
void follow_tickets(Visit *visit, Tickets tickets,
                    void (*on_news)(size_t index, const json_t *news, void *context),
                    void *context);

#endif
