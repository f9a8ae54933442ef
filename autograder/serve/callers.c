#include "callers.h"

#include "base/json.h"
#include "base/progress.h"

#include <glib.h>
#include <math.h>

enum {
    // A whole book's answers fit in one burst, with the questions after them.
    BURST_OF_CALLS = 400,
    CALLS_A_SECOND = 10,
    MOST_OPEN_CALLS = 32,
    MOST_BYTES_OF_ONE = 48 << 20,
    MOST_BYTES_OF_ALL = 256 << 20,
};

static size_t bytes_of_all;

Caller *caller_with(Store *store, const char *token) {
    static GHashTable *known; // by the student's id; the other roles have negative keys
    known = known ? known : g_hash_table_new(NULL, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);
    json_auto_t *row = store_row(store,
                                 "SELECT role, id FROM tokens"
                                 " LEFT JOIN students ON id = tokens.student"
                                 " WHERE sha256 = ? AND enrolled IS NOT 0",
                                 "s", digest);
    if (!row) {
        return NULL;
    }
    const long student = (long)get_number(row, "id");
    const Access role = student                                     ? FOR_STUDENT
                        : same_text(get_text(row, "role"), "staff") ? FOR_STAFF
                                                                    : FOR_PROJECTOR;
    void *key = GINT_TO_POINTER(student ? student : -(long)role);
    Caller *caller = g_hash_table_lookup(known, key);
    if (!caller) {
        caller = g_new(Caller, 1);
        *caller = (Caller){role, student, BURST_OF_CALLS, .counted_at = seconds_now()};
        g_hash_table_insert(known, key, caller);
    }
    return caller;
}

bool caller_may(const Caller *caller, Access access) {
    return caller->role == access || (access == FOR_PROJECTOR && caller->role == FOR_STAFF);
}

static bool calls_too_often(Caller *caller) {
    const double now = seconds_now(), earned = CALLS_A_SECOND * (now - caller->counted_at);
    caller->allowance = fmin(BURST_OF_CALLS, caller->allowance + earned);
    caller->counted_at = now;
    return caller->allowance < 1;
}

bool open_call(Caller *caller, Call *call, size_t body_length) {
    const bool is_limited = caller->role != FOR_STAFF; // who are many, and share a token
    if (is_limited && calls_too_often(caller)) {
        refuse(call, HTTP_TOO_MANY, "rate", "You may make %d calls a second. Wait a moment.",
               CALLS_A_SECOND);
    } else if (is_limited && (caller->calls >= MOST_OPEN_CALLS ||
                              caller->bytes + body_length > MOST_BYTES_OF_ONE)) {
        refuse(call, HTTP_TOO_MANY, "rate", "You have too many calls open. Let some of them end.");
    } else if (bytes_of_all + body_length > MOST_BYTES_OF_ALL) {
        refuse(call, HTTP_UNAVAILABLE, "busy", "Too many files are arriving. Try again shortly.");
    } else {
        caller->allowance--;
        caller->calls++;
        caller->bytes += body_length;
        bytes_of_all += body_length;
        return true;
    }
    return false;
}

void close_call(Caller *caller, size_t body_length) {
    caller->calls--;
    caller->bytes -= body_length;
    bytes_of_all -= body_length;
}
