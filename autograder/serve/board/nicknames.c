// The names under which students agree to appear on the projector.
#include "board.h"

#include "base/json.h"

#include <glib.h>

enum { LONGEST_NICKNAME = 20 };

// The same for names that differ only in case, or in how their letters are encoded.
static char *folded(const char *name) {
    g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    return g_utf8_casefold(plain, -1);
}

// Characters that cannot be seen could turn a line round, or make two nicknames look the same.
static bool can_be_read(const char *nickname) {
    bool has_a_letter = false;
    for (const char *at = nickname; *at; at = g_utf8_next_char(at)) {
        if (!g_unichar_isprint(g_utf8_get_char(at))) {
            return false;
        }
        has_a_letter |= g_unichar_isalnum(g_utf8_get_char(at));
    }
    return has_a_letter;
}

// Nobody may appear under a classmate's real name either.
static bool belongs_to_another(Store *store, long student, const char *wanted) {
    static const char *const COLUMNS[] = {"student", "name", "nickname"};
    json_auto_t *others = store_rows(store,
                                     "SELECT students.student, name, nickname FROM students"
                                     " LEFT JOIN board_nicknames ON board_nicknames.student = id"
                                     " WHERE id != ?",
                                     "I", student);
    for (size_t i = 0; i < json_array_size(others); i++) {
        for (size_t column = 0; column < G_N_ELEMENTS(COLUMNS); column++) {
            g_autofree char *theirs = folded(get_text(json_array_get(others, i), COLUMNS[column]));
            if (same_text(theirs, wanted)) {
                return true;
            }
        }
    }
    return false;
}

static void keep_nickname(Call *call, const char *nickname, const char *as_folded) {
    store_change(call->server->store,
                 "INSERT INTO board_nicknames (student, nickname, folded) VALUES (?1, ?2, ?3)"
                 " ON CONFLICT (student) DO UPDATE SET nickname = ?2, folded = ?3",
                 "Is?s?", call->student, nickname, as_folded);
    reply_json(call, HTTP_OK, json_object());
}

void choose_own_nickname(Call *call) {
    Store *store = call->server->store;
    if (!json_object_get(call->json, "nickname")) {
        refuse(call, HTTP_BAD_REQUEST, "malformed", "`nickname` is missing.");
        return;
    }
    g_autofree char *nickname = read_words(call, "nickname", LONGEST_NICKNAME);
    if (!nickname) {
        return;
    }
    g_autofree char *wanted = folded(nickname);
    if (!*nickname) {
        keep_nickname(call, NULL, NULL);
    } else if (store_number(store, "SELECT is_barred FROM board_nicknames WHERE student = ?", "I",
                            call->student)) {
        refuse(call, HTTP_CONFLICT, "nickname",
               "Staff have taken you off the projector. Ask them to allow you back.");
    } else if (!can_be_read(nickname)) {
        refuse(call, HTTP_BAD_REQUEST, "malformed",
               "A nickname needs a letter or a digit, and may have no invisible characters.");
    } else if (belongs_to_another(store, call->student, wanted)) {
        refuse(call, HTTP_CONFLICT, "nickname", "That nickname is taken. Choose another.");
    } else {
        keep_nickname(call, nickname, wanted);
    }
}

// The nickname is forgotten, so that allowing the student back does not show it again.
void bar_from_projector(Call *call) {
    bool is_barred;
    const long student = read_switch(call, "barred", &is_barred) ? read_student(call) : 0;
    if (student) {
        store_change(call->server->store,
                     is_barred ? "REPLACE INTO board_nicknames (student, is_barred) VALUES (?, 1)"
                               : "DELETE FROM board_nicknames WHERE student = ? AND is_barred",
                     "I", student);
        reply_json(call, HTTP_OK, json_object());
    }
}
