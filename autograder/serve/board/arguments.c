// Reading the members of a call's body.
#include "board.h"

#include <glib.h>

bool read_switch(Call *call, const char *key, bool *is_on) {
    const json_t *value = json_object_get(call->json, key);
    if (!json_is_boolean(value)) {
        refuse(call, HTTP_BAD_REQUEST, "malformed", "`%s` must be true or false.", key);
    }
    *is_on = json_is_true(value);
    return json_is_boolean(value);
}

long read_student(Call *call) {
    const long student =
        store_number(call->server->store, "SELECT id FROM students WHERE id = ? AND enrolled", "I",
                     json_integer_value(json_object_get(call->json, "student")));
    if (!student) {
        refuse(call, HTTP_NOT_FOUND, "student", "That student is not on the roster.");
    }
    return student;
}

char *read_words(Call *call, const char *key, long most_characters) {
    const json_t *value = json_object_get(call->json, key);
    if (value && !json_is_string(value)) {
        refuse(call, HTTP_BAD_REQUEST, "malformed", "`%s` must be text.", key);
        return NULL;
    }
    g_autoptr(GRegex) spaces = g_regex_new("[\\s\\p{Z}]+", 0, 0, NULL);
    g_autofree char *words = g_strstrip(g_regex_replace_literal(
        spaces, value ? json_string_value(value) : "", -1, 0, " ", 0, NULL));
    const long length = g_utf8_strlen(words, -1);
    if (length > most_characters) {
        refuse(call, HTTP_BAD_REQUEST, "malformed",
               "The %s has %ld characters, and may have at most %ld.", key, length,
               most_characters);
        return NULL;
    }
    return g_steal_pointer(&words);
}
