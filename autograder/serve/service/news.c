// Telling students of the server, and of their own requests.
#include "api.h"
#include "queue.h"

#include "base/json.h"

#include <glib.h>
#include <stdint.h>

enum {
    TAG_LENGTH = 16,
    FULL_REPLY_BYTES = 2 << 20, // further requests are left out, to be asked for again
};

static void greet(Call *call) {
    json_auto_t *student = store_row(
        call->server->store, "SELECT student, name FROM students WHERE id = ?", "I", call->student);
    json_t *greeting = json_deep_copy(call->server->greeting);
    json_object_update(greeting, student);
    reply_json(call, HTTP_OK, greeting);
}

// NULL once it has refused the call.
static const char *ids_in(Call *call) {
    const char *ids = call_argument(call, "ids");
    g_auto(GStrv) each = g_strsplit(ids ? ids : "", ",", MOST_IDS_IN_A_CALL);
    bool are_numbers = *each;
    for (char **id = each; *id; id++) {
        long long number;
        are_numbers &=
            **id != '0' && g_ascii_isdigit(**id) && parse_whole_number(*id, 1, INT64_MAX, &number);
    }
    if (!are_numbers) {
        refuse(call, HTTP_BAD_REQUEST, "malformed",
               "`ids` must be up to %d numbers, with commas between them.", MOST_IDS_IN_A_CALL);
    }
    return are_numbers ? ids : NULL;
}

static json_t *news_of(Store *store, const json_t *rows, json_int_t id) {
    const json_t *row = NULL;
    for (size_t i = 0; !row && i < json_array_size(rows); i++) {
        const json_t *candidate = json_array_get(rows, i);
        row = json_integer_value(json_object_get(candidate, "id")) == id ? candidate : NULL;
    }
    const char *state = row ? get_text(row, "state") : "unknown";
    json_t *news = json_pack("{sIss}", "id", id, "state", state);
    if (same_text(state, "waiting")) {
        json_object_set_new(news, "place", json_integer(MAX(1, (long)get_number(row, "place"))));
    } else if (same_text(state, "running")) {
        json_t *event = json_loads(get_text(row, "event"), 0, NULL);
        json_object_set_new(news, "event", event ? event : json_null());
    } else if (row) {
        json_auto_t *outcome = outcome_of_request(store, (long)id);
        json_object_update(news, outcome);
    }
    return news;
}

static void tell_of_requests(Call *call) {
    const char *ids = ids_in(call);
    if (!ids) {
        return;
    }
    json_auto_t *rows = states_of_requests(call->server->store, call->student, ids);
    json_auto_t *requests = json_array();
    g_auto(GStrv) each = g_strsplit(ids, ",", 0);
    size_t bytes = 0;
    for (char **id = each; *id && bytes < FULL_REPLY_BYTES; id++) {
        json_t *news = news_of(call->server->store, rows, g_ascii_strtoll(*id, NULL, 10));
        bytes += json_dumpb(news, NULL, 0, JSON_COMPACT);
        json_array_append_new(requests, news);
    }
    g_autofree char *whole = json_dumps(requests, JSON_COMPACT);
    g_autofree char *tag = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    tag[TAG_LENGTH] = '\0';
    if (!same_text(call_argument(call, "seen"), tag) || !reply_later(call)) {
        reply_json(call, HTTP_OK, json_pack("{sOss}", "requests", requests, "tag", tag));
    }
}

static void cancel(Call *call) {
    const char *ids = ids_in(call);
    if (ids) {
        reply_json(
            call, HTTP_OK,
            json_pack("{sI}", "cancelled", cancel_requests(call->server, call->student, ids)));
    }
}

const Route NEWS_ROUTES[] = {
    {"GET", "/api/hello", FOR_STUDENT, .handle = greet},
    {"GET", "/api/requests", FOR_STUDENT, .handle = tell_of_requests},
    {"DELETE", "/api/requests", FOR_STUDENT, .handle = cancel},
    {0},
};
