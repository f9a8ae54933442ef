#include "queue.h"

#include "base/json.h"
#include "base/times.h"

#include <glib.h>

enum { KEPT_SECONDS = DAY, KEPT_OF_ONE_STUDENT = 400 };

#define IS_OPEN "state IN ('waiting', 'running')"
#define IS_AMONG_IDS "instr(',' || ? || ',', ',' || id || ',')"

// Their jobs are of no more use.
static long end_each(Store *store, const json_t *rows, const char *state) {
    const json_t *row;
    size_t index;
    json_array_foreach(rows, index, row) {
        end_request(store, (long)get_number(row, "id"), state, NULL);
    }
    return (long)json_array_size(rows);
}

long add_request(Server *server, long student, const json_t *job) {
    Store *store = server->store;
    const char *kind = get_text(job, "kind"), *exercise = get_text(job, "exercise");
    g_autofree char *whole = json_dumps(job, JSON_COMPACT | JSON_SORT_KEYS);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    const long same =
        store_number(store, "SELECT id FROM requests WHERE student = ? AND digest = ? AND " IS_OPEN,
                     "Is", student, digest);
    json_auto_t *older = store_rows(store,
                                    "SELECT id, queued_at FROM requests WHERE student = ?"
                                    " AND kind = ? AND exercise = ? AND state = 'waiting'"
                                    " AND id != ? ORDER BY queued_at",
                                    "IssI", student, kind, exercise, same);
    end_each(store, older, "replaced");
    server->queue_has_changed = true;
    if (same) {
        return same;
    }
    const double now = store_time();
    const json_t *oldest = json_array_get(older, 0);
    store_change(store,
                 "INSERT INTO requests (student, kind, exercise, state, digest, received_at,"
                 " queued_at) VALUES (?, ?, ?, 'waiting', ?, ?, ?)",
                 "Isssff", student, kind, exercise, digest, now,
                 oldest ? get_number(oldest, "queued_at") : now);
    const long request = store_number(store, "SELECT last_insert_rowid()", "");
    store_change(store, "INSERT INTO contents (request, job) VALUES (?, ?)", "Is", request, whole);
    return request;
}

long count_waiting(Store *store) {
    return store_number(store, "SELECT count(*) FROM requests WHERE state = 'waiting'", "");
}

long cancel_requests(Server *server, long student, const char *ids) {
    json_auto_t *rows =
        store_rows(server->store,
                   "SELECT id FROM requests WHERE student = ? AND " IS_OPEN " AND " IS_AMONG_IDS,
                   "Is", student, ids);
    server->queue_has_changed = true;
    return end_each(server->store, rows, "cancelled");
}

json_t *states_of_requests(Store *store, long student, const char *ids) {
    return store_rows(store,
                      "SELECT id, state, place, event FROM requests"
                      " LEFT JOIN places ON places.request = id"
                      " LEFT JOIN progress ON progress.request = id"
                      " WHERE student = ? AND " IS_AMONG_IDS,
                      "Is", student, ids);
}

static json_t *content_of(Store *store, const char *sql, long request) {
    json_auto_t *row = store_row(store, sql, "I", request);
    json_t *content = json_loads(get_text(row, "content"), 0, NULL);
    return content ? content : json_object();
}

json_t *outcome_of_request(Store *store, long request) {
    return content_of(store, "SELECT outcome AS content FROM contents WHERE request = ?", request);
}

// Students stand in a line, and each goes to its back on being served. So everyone's first request
// comes before anyone's second. Those that Slurm holds have their turn already.
json_t *line_up(Store *store) {
    store_script(store, "DELETE FROM places;"
                        "INSERT INTO places"
                        " SELECT id, row_number() OVER (ORDER BY turn, since, id) FROM ("
                        "  SELECT requests.id, max(queued_at, served_at) AS since,"
                        "   (station IS NULL) * row_number() OVER ("
                        "    PARTITION BY requests.student, station IS NULL"
                        "    ORDER BY queued_at, requests.id) AS turn"
                        "  FROM requests JOIN students ON students.id = requests.student"
                        "  WHERE state = 'waiting')");
    return store_rows(store,
                      "SELECT id, student, is_second_try FROM places JOIN requests ON id = request"
                      " WHERE station IS NULL ORDER BY place",
                      "");
}

json_t *send_request(Store *store, long request, const char *station) {
    store_change(store, "UPDATE requests SET station = ? WHERE id = ?", "sI", station, request);
    store_change(store,
                 "UPDATE students SET served_at = ?"
                 " WHERE id = (SELECT student FROM requests WHERE id = ?)",
                 "fI", store_time(), request);
    return content_of(store, "SELECT job AS content FROM contents WHERE request = ?", request);
}

bool is_still_wanted(Store *store, long request) {
    return store_number(store, "SELECT " IS_OPEN " FROM requests WHERE id = ?", "I", request);
}

void note_progress(Store *store, long request, const json_t *event) {
    store_change(store,
                 "UPDATE requests SET state = 'running', started_at = ?"
                 " WHERE id = ? AND state = 'waiting'",
                 "fI", store_time(), request);
    g_autofree char *line = json_dumps(event, JSON_COMPACT);
    store_change(store, "REPLACE INTO progress VALUES (?, ?)", "Is", request, line ? line : "null");
}

static void forget_progress(Store *store, long request) {
    store_change(store, "DELETE FROM progress WHERE request = ?", "I", request);
}

void end_request(Store *store, long request, const char *state, const json_t *outcome) {
    g_autofree char *whole = json_dumps(outcome, JSON_COMPACT);
    store_change(store, "UPDATE requests SET state = ?, ended_at = ? WHERE id = ?", "sfI", state,
                 store_time(), request);
    store_change(store, "UPDATE contents SET job = NULL, outcome = ? WHERE request = ?", "s?I",
                 whole, request);
    forget_progress(store, request);
}

void defer_request(Store *store, long request) {
    store_change(store,
                 "UPDATE requests SET state = 'waiting', station = NULL, is_second_try = 1,"
                 " queued_at = ? WHERE id = ?",
                 "fI", store_time(), request);
    forget_progress(store, request);
}

bool retry_request(Store *store, long request) {
    forget_progress(store, request);
    return store_change(store,
                        "UPDATE requests SET state = 'waiting', station = NULL, mishaps = 1"
                        " WHERE id = ? AND mishaps = 0",
                        "I", request);
}

void resume_requests(Store *store) {
    store_script(store, "UPDATE requests SET state = 'waiting', station = NULL WHERE " IS_OPEN);
}

void forget_old_requests(Store *store) {
    store_change(store,
                 "DELETE FROM requests WHERE id IN (SELECT id FROM ("
                 "  SELECT id, ended_at,"
                 "   row_number() OVER (PARTITION BY student ORDER BY ended_at DESC) AS age"
                 "  FROM requests WHERE NOT " IS_OPEN ")"
                 " WHERE ended_at < ? OR age > ?)",
                 "fi", store_time() - KEPT_SECONDS, KEPT_OF_ONE_STUDENT);
}
