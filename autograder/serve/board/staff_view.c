// What the staff's page asks for. page/types.d.ts describes the replies.
#include "board.h"

#include "base/json.h"

#include <glib.h>
#include <limits.h>

enum { MOST_LISTED_REQUESTS = 500 };

static json_t *course_and_students(const Server *server, json_t *parts) {
    g_autofree char *title = g_utf8_make_valid(server->title, -1);
    json_t *students = store_rows(server->store,
                                  "SELECT id, students.student AS label, name, nickname,"
                                  " coalesce(is_barred, 0) AS is_barred FROM students"
                                  " LEFT JOIN board_nicknames ON board_nicknames.student = id"
                                  " WHERE enrolled ORDER BY id",
                                  "");
    return json_pack("{ss sO so sI si}", "title", title, "parts", parts, "students", students,
                     "slots", (json_int_t)server->slots, "sitting", SITTING_SECONDS);
}

static json_t *queue_of(Store *store) {
    json_t *requests =
        store_rows(store,
                   "SELECT id, student, kind, exercise, state, station, place,"
                   " CASE state WHEN 'running' THEN started_at ELSE queued_at END AS since"
                   " FROM requests LEFT JOIN places ON request = id"
                   " WHERE state IN ('waiting', 'running')"
                   " ORDER BY state, place IS NULL, place, id LIMIT ?",
                   "i", MOST_LISTED_REQUESTS);
    const long waiting =
        store_number(store, "SELECT count(*) FROM requests WHERE state = 'waiting'", "");
    return json_pack("{sosI}", "requests", requests, "waiting", waiting);
}

static json_t *work_after(Store *store, long serial) {
    return store_rows(store,
                      "SELECT student, exercise, serial, status, cause, graded_here, tried_at,"
                      " failing_since, failed_tries, best = ? AS has_passed"
                      " FROM board_work WHERE serial > ? ORDER BY serial",
                      "iI", BEST_PASSED, serial);
}

static long number_argument(const Call *call, const char *name) {
    const char *given = call_argument(call, name);
    long long number;
    return given && parse_whole_number(given, 0, LONG_MAX, &number) ? (long)number : 0;
}

// A phone asks every two seconds, so it gets the roster only if ?roster= is not its present tag,
// and only the results that came ?after= the last that it has.
void show_board(Call *call) {
    Store *store = call->server->store;
    json_auto_t *parts = parts_of_course(call->server);
    json_auto_t *roster = course_and_students(call->server, parts);
    g_autofree char *whole = json_dumps(roster, JSON_COMPACT);
    g_autofree char *tag = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    const long latest = store_number(store, "SELECT max(serial) FROM board_work", "");
    const long asked = number_argument(call, "after");
    const long after = asked <= latest ? asked : 0; // or else the store was put back from a backup
    reply_json(call, HTTP_OK,
               json_pack("{sf ss sO* ss sI sI so so so}", "now", store_time(), "roster_tag", tag,
                         "roster", same_text(call_argument(call, "roster"), tag) ? NULL : roster,
                         "busiest", get_text(busiest_part(store, parts), "name"), "after", after,
                         "serial", latest, "work", work_after(store, after), "hands",
                         hands_in_line(store), "queue", queue_of(store)));
}

void show_answer(Call *call) {
    json_t *answer =
        store_row(call->server->store,
                  "SELECT file, diagnosis, code FROM board_answers"
                  " WHERE student = ? AND exercise = ?",
                  "Is?", number_argument(call, "student"), call_argument(call, "exercise"));
    if (answer) {
        reply_json(call, HTTP_OK, answer);
    } else {
        refuse(call, HTTP_NOT_FOUND, "answer", "That student has graded no such answer.");
    }
}
