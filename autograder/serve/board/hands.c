// The line of raised hands.
#include "board.h"

#include <glib.h>

enum {
    LONGEST_NOTE = 300,
    LONGEST_EXERCISE_NAME = 200,
    LAPSE_SECONDS = 3 * HOUR, // so that a hand from the last lab is not first in the next
    UNDO_SECONDS = 30,
};

json_t *hands_in_line(Store *store) {
    const double now = store_time();
    return store_rows(store,
                      "SELECT id AS student, exercise, note, raised_at,"
                      " lowered_at IS NOT NULL AS is_lowered"
                      " FROM board_hands JOIN students ON id = board_hands.student"
                      " WHERE enrolled AND raised_at > ? AND (lowered_at IS NULL OR lowered_at > ?)"
                      " ORDER BY raised_at",
                      "ff", now - LAPSE_SECONDS, now - UNDO_SECONDS);
}

// A hand that is up already keeps its place.
static long raise_and_count(Store *store, long student, const char *exercise, const char *note) {
    const double now = store_time();
    store_change(store,
                 "DELETE FROM board_hands"
                 " WHERE raised_at <= ? OR (student = ? AND lowered_at IS NOT NULL)",
                 "fI", now - LAPSE_SECONDS, student);
    store_change(store,
                 "INSERT INTO board_hands VALUES (?1, ?2, ?3, ?4, NULL)"
                 " ON CONFLICT (student) DO UPDATE SET"
                 "  exercise = coalesce(nullif(?2, ''), exercise),"
                 "  note = coalesce(nullif(?3, ''), note)",
                 "Issf", student, exercise, note, now);
    return store_number(store,
                        "SELECT count(*) FROM board_hands JOIN students ON id = board_hands.student"
                        " WHERE enrolled AND lowered_at IS NULL"
                        " AND raised_at <= (SELECT raised_at FROM board_hands WHERE student = ?)",
                        "I", student);
}

void set_own_hand(Call *call) {
    Store *store = call->server->store;
    bool is_raised;
    if (!read_switch(call, "raised", &is_raised)) {
        return;
    }
    if (!is_raised) {
        store_change(store, "DELETE FROM board_hands WHERE student = ?", "I", call->student);
        reply_json(call, HTTP_OK, json_object());
        return;
    }
    g_autofree char *exercise = read_words(call, "exercise", LONGEST_EXERCISE_NAME);
    g_autofree char *note = exercise ? read_words(call, "note", LONGEST_NOTE) : NULL;
    if (note && *exercise && !served_exercise(call->server, exercise)) {
        refuse(call, HTTP_NOT_FOUND, "exercise", "`%s` is not in this course.", exercise);
    } else if (note) {
        const long place = raise_and_count(store, call->student, exercise, note);
        reply_json(call, HTTP_OK, json_pack("{sI}", "place", place));
    }
}

// Staff may lower the wrong hand, so it stays on their page for a moment, and can be put back.
void set_students_hand(Call *call) {
    bool is_raised;
    const long student = read_switch(call, "raised", &is_raised) ? read_student(call) : 0;
    if (student) {
        store_change(call->server->store,
                     "UPDATE board_hands SET lowered_at = CASE WHEN NOT ? THEN ? END"
                     " WHERE student = ?",
                     "bfI", is_raised, store_time(), student);
        reply_json(call, HTTP_OK, json_object());
    }
}
