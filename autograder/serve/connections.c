#include "connections.h"

#include "base/progress.h"
#include "remote/course_api.h"

#include <glib.h>
#include <sys/resource.h>
#include <sys/socket.h>

enum {
    USUAL_SECONDS = 10,
    MOST_CONNECTIONS = 4000,
    OTHER_FILES = 512,      // for the store and the workers
    SPARE_CONNECTIONS = 32, // for newcomers, while those that they displace are being closed
};

struct Connection {
    int socket;
    double deadline;
    bool has_token, is_cut;
    GList link;
};

static GQueue connections; // the oldest first
static unsigned most_connections;

unsigned make_room_for_connections(void) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, MOST_CONNECTIONS + OTHER_FILES));
    setrlimit(RLIMIT_NOFILE, &files);
    most_connections =
        (unsigned)MIN(MOST_CONNECTIONS, files.rlim_cur - MIN(OTHER_FILES, files.rlim_cur / 2));
    return most_connections;
}

// The library then finds it closed, and tidies up.
static void cut(Connection *connection) {
    shutdown(connection->socket, SHUT_RDWR);
    connection->is_cut = true;
}

static void displace_a_stranger(void) {
    for (const GList *link = connections.head; link; link = link->next) {
        Connection *connection = link->data;
        if (!connection->has_token && !connection->is_cut) {
            cut(connection);
            return;
        }
    }
}

Connection *note_connection(int socket) {
    if (connections.length + SPARE_CONNECTIONS >= most_connections) {
        displace_a_stranger();
    }
    Connection *connection = g_new(Connection, 1);
    *connection = (Connection){socket, .link.data = connection};
    allow_transfer(connection, 0, false);
    g_queue_push_tail_link(&connections, &connection->link);
    return connection;
}

void forget_connection(Connection *connection) {
    g_queue_unlink(&connections, &connection->link);
    g_free(connection);
}

void allow_transfer(Connection *connection, size_t bytes, bool has_token) {
    connection->deadline = seconds_now() + USUAL_SECONDS + (double)bytes / SLOWEST_BYTES_A_SECOND;
    connection->has_token = has_token;
}

void cut_overdue_connections(void) {
    const double now = seconds_now();
    for (const GList *link = connections.head; link; link = link->next) {
        Connection *connection = link->data;
        if (now > connection->deadline && !connection->is_cut) {
            cut(connection);
        }
    }
}
