#include "http.h"

#include "callers.h"
#include "connections.h"
#include "exchange.h"

#include "base/error.h"

#include <glib.h>
#include <math.h>
#include <string.h>
#include <strings.h>

// Closing a connection on unread bytes can destroy the reply too, so a refused body is read and
// dropped if it is no longer than this.
enum { LONGEST_DROPPED_BODY = 2 << 20 };

typedef struct {
    Exchange exchange;
    const Route *route;
    Caller *caller; // NULL unless the call counts as open
    size_t declared_length;
    GString *body;
} Visit;

static struct {
    struct MHD_Daemon *daemon;
    Server *server;
    const Route *const *tables;
    GQueue held; // of Visits
    bool has_woken_some;
    char complaint[200]; // the library's first
} http;

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static Connection *tracked(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static const Route *route_for(const char *method, const char *path) {
    for (const Route *const *table = http.tables; *table; table++) {
        for (const Route *route = *table; route->path; route++) {
            if (same_text(route->method, method) && same_text(route->path, path)) {
                return route;
            }
        }
    }
    return NULL;
}

static bool commit(Call *call) {
    const char *problem = store_commit(call->server->store);
    if (problem) {
        log_line("A call was refused, since the server cannot write: %s", problem);
        refuse(call, HTTP_UNAVAILABLE, "storage",
               "The server cannot write to its disk, so nothing was kept. Tell the staff.");
    }
    return !problem;
}

// Refuses the call if it gives NULL.
static Caller *authorised_caller(Visit *visit) {
    static const char SCHEME[] = "Bearer ";
    Call *call = &visit->exchange.call;
    const char *given = header(visit->exchange.connection, "Authorization");
    Caller *caller = NULL;
    if (given && strncasecmp(given, SCHEME, strlen(SCHEME)) == 0) {
        store_begin(call->server->store);
        caller = caller_with(call->server->store, given + strlen(SCHEME));
        if (!commit(call)) {
            return NULL;
        }
    }
    if (caller && caller_may(caller, visit->route->access)) {
        return caller;
    }
    refuse(call, HTTP_UNAUTHORISED, "token", "%s",
           caller ? "This token is for another part of the server."
                  : "The server does not know this token.");
    return NULL;
}

// Rounded up, so that it never reads as the limit itself.
static void refuse_size(Call *call, size_t length, size_t limit) {
    const double megabyte = 1 << 20, unit = (double)limit < megabyte ? 1 : megabyte;
    const char *name = unit == 1 ? "bytes" : "MB";
    refuse(call, HTTP_TOO_LARGE, "size", "This has %.10g %s, and the limit is %.10g %s.",
           ceil(10 * (double)length / unit) / 10, name, (double)limit / unit, name);
}

// Decides on the headers alone, so that a refusal is quick.
static void admit(Visit *visit) {
    Call *call = &visit->exchange.call;
    const Route *route = visit->route;
    if (!route) {
        refuse(call, HTTP_NOT_FOUND, "route", "The server has nothing at this address.");
        return;
    }
    Caller *caller = route->access == FOR_ANYONE ? NULL : authorised_caller(visit);
    if (visit->exchange.response) {
        return;
    }
    if (header(visit->exchange.connection, "Transfer-Encoding")) {
        refuse(call, HTTP_LENGTH_REQUIRED, "size", "A body must come with its Content-Length.");
    } else if (visit->declared_length > route->largest_body) {
        refuse_size(call, visit->declared_length, route->largest_body);
    } else if (caller && open_call(caller, call, visit->declared_length)) {
        visit->caller = caller;
        call->student = caller->student;
    }
}

static void handle(Visit *visit) {
    Call *call = &visit->exchange.call;
    call->body = visit->body->str;
    call->body_length = visit->body->len;
    json_auto_t *json = json_loadb(call->body, call->body_length, 0, NULL);
    call->json = json_is_object(json) ? json : NULL;
    store_begin(call->server->store);
    visit->route->handle(call);
    commit(call);
}

static enum MHD_Result send_or_hold(Visit *visit) {
    const Exchange *exchange = &visit->exchange;
    allow_transfer(tracked(exchange->connection), exchange->response_length, visit->caller);
    if (exchange->response) {
        return MHD_queue_response(exchange->connection, exchange->status, exchange->response);
    }
    MHD_suspend_connection(exchange->connection);
    g_queue_push_tail(&http.held, visit);
    return MHD_YES;
}

static enum MHD_Result begin(Visit *visit) {
    struct MHD_Connection *connection = visit->exchange.connection;
    const char *length = header(connection, "Content-Length");
    visit->declared_length = length ? g_ascii_strtoull(length, NULL, 10) : 0;
    admit(visit);
    if (!visit->exchange.response) {
        allow_transfer(tracked(connection), visit->declared_length, visit->caller);
        return MHD_YES;
    }
    const bool drops_body = visit->declared_length <= LONGEST_DROPPED_BODY &&
                            !header(connection, "Expect") &&
                            !header(connection, "Transfer-Encoding");
    return drops_body ? MHD_YES : send_or_hold(visit);
}

// The library calls this for the headers, for each piece of the body, at its end, and on waking.
static enum MHD_Result on_request(void *unused, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_length, void **context) {
    (void)unused, (void)version;
    Visit *visit = *context;
    if (!visit) {
        visit = *context = g_new(Visit, 1);
        *visit = (Visit){{.call.server = http.server, .connection = connection},
                         route_for(method, path),
                         .body = g_string_new("")};
        return begin(visit);
    }
    if (*piece_length > 0) {
        g_string_append_len(visit->body, piece,
                            visit->exchange.response ? 0 : (gssize)*piece_length);
        *piece_length = 0;
        return visit->body->len <= visit->declared_length ? MHD_YES : MHD_NO;
    }
    if (!visit->exchange.response) {
        handle(visit);
    }
    return send_or_hold(visit);
}

static void on_request_ended(void *unused, struct MHD_Connection *connection, void **context,
                             enum MHD_RequestTerminationCode why) {
    (void)unused, (void)why;
    Visit *visit = g_steal_pointer(context);
    if (!visit) {
        return;
    }
    allow_transfer(tracked(connection), 0, false);
    if (visit->caller) {
        close_call(visit->caller, visit->declared_length);
    }
    if (visit->exchange.response) {
        MHD_destroy_response(visit->exchange.response);
    }
    g_string_free(visit->body, true);
    g_free(visit);
}

static void on_connection(void *unused, struct MHD_Connection *connection, void **context,
                          enum MHD_ConnectionNotificationCode news) {
    (void)unused;
    if (news == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = note_connection(
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    } else {
        forget_connection(*context);
    }
}

// Once it has started, the library complains only of clients, who could fill a log that way.
__attribute__((format(printf, 2, 0))) static void note_complaint(void *unused, const char *format,
                                                                 va_list arguments) {
    (void)unused;
    if (!*http.complaint) {
        g_vsnprintf(http.complaint, sizeof http.complaint, format, arguments);
    }
}

const char *start_http(Server *server, Listening listening, const Route *const *tables) {
    const Doorway doorway = start_listening(listening);
    struct MHD_OptionItem tls[] = {
        {MHD_OPTION_HTTPS_MEM_CERT, 0, (void *)listening.certificate},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)listening.key},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
        {MHD_OPTION_END, 0, NULL}};
    struct MHD_OptionItem no_tls[] = {{MHD_OPTION_END, 0, NULL}};
    const unsigned flags = MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_ERROR_LOG |
                           (listening.certificate ? MHD_USE_TLS : 0);
    http.server = server;
    http.tables = tables;
    // clang-format off
    http.daemon = MHD_start_daemon(flags, 0, NULL, NULL, on_request, NULL,
        MHD_OPTION_EXTERNAL_LOGGER, note_complaint, NULL,
        MHD_OPTION_LISTEN_SOCKET, doorway.socket,
        MHD_OPTION_CONNECTION_LIMIT, make_room_for_connections(),
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_ended, NULL,
        MHD_OPTION_ARRAY, listening.certificate ? tls : no_tls,
        MHD_OPTION_END);
    // clang-format on
    if (!http.daemon) {
        die("The server did not start. %s%s", first_line(http.complaint),
            listening.certificate ? "\nCERT= must be a certificate with its chain, and KEY= its "
                                    "key without a password, both in PEM."
                                  : "");
    }
    return doorway.url;
}

int http_events(void) {
    return MHD_get_daemon_info(http.daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

int http_patience(int milliseconds) {
    MHD_UNSIGNED_LONG_LONG most = (unsigned)milliseconds;
    MHD_get_timeout(http.daemon, &most);
    return http.has_woken_some ? 0 : (int)MIN(most, (unsigned)milliseconds);
}

void run_http(void) {
    http.has_woken_some = false;
    MHD_run(http.daemon);
}

void wake_held_calls(long student) {
    for (guint left = http.held.length; left > 0; left--) {
        Visit *visit = g_queue_pop_head(&http.held);
        if (student == EVERYONE || student == visit->exchange.call.student) {
            MHD_resume_connection(visit->exchange.connection);
            http.has_woken_some = true;
        } else {
            g_queue_push_tail(&http.held, visit);
        }
    }
}
