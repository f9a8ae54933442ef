// What a handler may ask of its call.
#include "exchange.h"

#include "base/progress.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_HOLD_SECONDS = 20 };

static const char *const HEADERS[][2] = {
    {"Cache-Control", "no-store"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Content-Security-Policy", "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
                                "form-action 'self'; frame-ancestors 'none'"},
};

const char *call_argument(const Call *call, const char *name) {
    const char *value = MHD_lookup_connection_value(((const Exchange *)call)->connection,
                                                    MHD_GET_ARGUMENT_KIND, name);
    return value && g_utf8_validate(value, -1, NULL) ? value : NULL;
}

static void reply(Call *call, unsigned status, const char *content_type, const char *bytes,
                  size_t length) {
    Exchange *exchange = (Exchange *)call;
    if (exchange->response) {
        MHD_destroy_response(exchange->response);
    }
    exchange->response =
        MHD_create_response_from_buffer(length, (void *)bytes, MHD_RESPMEM_MUST_COPY);
    exchange->status = status;
    exchange->response_length = length;
    MHD_add_response_header(exchange->response, "Content-Type", content_type);
    for (size_t i = 0; i < G_N_ELEMENTS(HEADERS); i++) {
        MHD_add_response_header(exchange->response, HEADERS[i][0], HEADERS[i][1]);
    }
    if (status == HTTP_UNAUTHORISED) {
        MHD_add_response_header(exchange->response, "WWW-Authenticate", "Bearer");
    }
}

void reply_bytes(Call *call, const char *content_type, const char *bytes, size_t length) {
    reply(call, HTTP_OK, content_type, bytes, length);
}

// The body is NULL if it was to be made of rows that a spoilt transaction did not give.
void reply_json(Call *call, unsigned status, json_t *body) {
    char *dump = json_dumps(body, JSON_COMPACT);
    reply(call, status, "application/json", dump, dump ? strlen(dump) : 0);
    free(dump);
    json_decref(body);
}

void refuse(Call *call, unsigned status, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    reply_json(call, status, json_pack("{ssss}", "error", code, "message", valid));
}

bool reply_later(Call *call) {
    Exchange *exchange = (Exchange *)call;
    if (exchange->first_held_at == 0) {
        exchange->first_held_at = seconds_now();
    }
    return seconds_now() - exchange->first_held_at < LONGEST_HOLD_SECONDS;
}
