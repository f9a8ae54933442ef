// What the whole room may see: counts, and the successes of students who chose a nickname. No query
// here reads a name, an id or a piece of code. page/types.d.ts describes the reply.
#include "board.h"

#include "base/json.h"

#include <glib.h>

enum { MOST_FASTEST = 3, MOST_LEADERS = 20 };

// The work of enrolled students on the exercises that the first value lists, as JSON.
#define FROM_WORK                                                                                  \
    " FROM board_work JOIN students ON id = board_work.student AND enrolled"                       \
    "  AND instr(?1, '\"' || exercise || '\"')"
#define WITH_NICKNAME " JOIN board_nicknames ON board_nicknames.student = id AND nickname NOT NULL"

static json_t *chosen_part(const Call *call, const json_t *parts) {
    for (size_t i = 0; i < json_array_size(parts); i++) {
        if (same_text(get_text(json_array_get(parts, i), "name"), call_argument(call, "part"))) {
            return json_array_get(parts, i);
        }
    }
    return busiest_part(call->server->store, parts);
}

static json_t *progress_on(Store *store, const char *exercises) {
    return store_rows(store,
                      "SELECT exercise, sum(best = ?2) AS passed, sum(best = ?3) AS correct,"
                      " sum(best = ?4) AS trying" FROM_WORK " GROUP BY exercise",
                      "siii", exercises, BEST_PASSED, BEST_CORRECT, BEST_TRIED);
}

static json_t *fastest_on(Store *store, const char *exercises) {
    return store_rows(store,
                      "SELECT exercise, nickname, speed FROM (SELECT exercise, nickname, speed,"
                      "  row_number() OVER (PARTITION BY exercise ORDER BY speed DESC) AS rank"
                      "  " FROM_WORK WITH_NICKNAME " WHERE speed NOT NULL)"
                      " WHERE rank <= ?2 ORDER BY rank",
                      "si", exercises, MOST_FASTEST);
}

// Of two who have passed as many, the one who got there earlier comes first.
static json_t *leaders_on(Store *store, const char *exercises) {
    return store_rows(store,
                      "SELECT nickname, count(*) AS passed" FROM_WORK WITH_NICKNAME
                      " WHERE best = ?2 GROUP BY id ORDER BY passed DESC, max(best_at) LIMIT ?3",
                      "sii", exercises, BEST_PASSED, MOST_LEADERS);
}

void show_projector(Call *call) {
    Store *store = call->server->store;
    json_auto_t *parts = parts_of_course(call->server);
    const json_t *part = chosen_part(call, parts);
    g_autofree char *exercises = json_dumps(json_object_get(part, "exercises"), JSON_COMPACT);
    g_autofree char *title = g_utf8_make_valid(call->server->title, -1);
    const long started = store_number(store, "SELECT count(DISTINCT id)" FROM_WORK, "s", exercises);
    reply_json(call, HTTP_OK,
               json_pack("{ss sO ss sI so so so}", "title", title, "parts", parts, "part",
                         get_text(part, "name"), "started", started, "progress",
                         progress_on(store, exercises), "fastest", fastest_on(store, exercises),
                         "leaders", leaders_on(store, exercises)));
}
