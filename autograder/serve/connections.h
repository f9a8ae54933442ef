// Keeps slow and idle connections from using the server up. The library's own timeout starts again
// with every byte, so each connection has a deadline instead.
#ifndef SERVE_CONNECTIONS_H
#define SERVE_CONNECTIONS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Connection Connection;

// Raises this process's limit on open files, and tells how many connections that allows.
unsigned make_room_for_connections(void);

// When they are nearly all taken, a new one displaces the oldest that has shown no token.
Connection *note_connection(int socket);
void forget_connection(Connection *connection);

// From now on it has the usual time, and more for so many bytes, to send or to receive them.
void allow_transfer(Connection *connection, size_t bytes, bool has_token);

void cut_overdue_connections(void);

#endif
