// What the board remembers of each result.
#include "board.h"
#include "diagnosis.h"

#include "base/json.h"
#include "protocol/status.h"

#include <glib.h>
#include <math.h>

enum { LONGEST_SHOWN_CODE = 100000, LONGEST_FILE_NAME = 200 };

// A run of failures on one exercise. It is zeroed if there is none.
typedef struct {
    double since;
    long tries;
} Streak;

static Best best_with(Status status) {
    return status == PASSED ? BEST_PASSED : status == SLOW ? BEST_CORRECT : BEST_TRIED;
}

// The clock starts again after a break, and when the answer is correct for the first time. A
// result that was not run is not the student's failure, so it neither starts nor ends a streak.
static Streak streak_after(const json_t *before, Status status, const char *digest, double now) {
    const bool goes_on = get_number(before, "failing_since") > 0 &&
                         now - get_number(before, "tried_at") < SITTING_SECONDS &&
                         best_with(status) <= get_number(before, "best");
    if (status == PASSED || (status == NOT_RUN && !goes_on)) {
        return (Streak){0};
    }
    if (!goes_on) {
        return (Streak){now, 1};
    }
    const bool is_another_try = status != NOT_RUN && !same_text(digest, get_text(before, "digest"));
    return (Streak){get_number(before, "failing_since"),
                    (long)get_number(before, "failed_tries") + is_another_try};
}

// As a multiple of the reference's in the same run, so that answers on different GPUs compare.
static double speed_of(const json_t *result) {
    const json_t *speed = json_object_get(result, "speed");
    const double multiple = get_number(speed, "speedup") / get_number(speed, "reference_speedup");
    return isfinite(multiple) ? multiple : 0;
}

static void keep_answer(Store *store, long student, const Exercise *exercise, const char *code,
                        const json_t *result) {
    g_autofree char *file = cut_short(get_text(result, "file"), LONGEST_FILE_NAME);
    g_autofree char *diagnosis = diagnosis_of(result);
    g_autofree char *shown_code = cut_short(code, LONGEST_SHOWN_CODE);
    store_change(store, "REPLACE INTO board_answers VALUES (?, ?, ?, ?, ?)", "Issss", student,
                 exercise->name, file, diagnosis, shown_code);
}

void board_note_result(Server *server, long student, const Exercise *exercise, const char *code,
                       const json_t *result, bool graded_here) {
    const Status status = status_named(get_text(result, "status"));
    if (status == TODO || status == MISSING || status == STATUS_COUNT) {
        return;
    }
    Store *store = server->store;
    json_auto_t *before =
        store_row(store, "SELECT * FROM board_work WHERE student = ? AND exercise = ?", "Is",
                  student, exercise->name);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, code, -1);
    g_autofree char *cause = cause_of(result);
    const double now = store_time();
    const Streak streak = streak_after(before, status, digest, now);
    const bool is_best = !before || best_with(status) > get_number(before, "best");
    const double speed = graded_here && status == PASSED ? speed_of(result) : 0;
    const long serial = 1 + store_number(store, "SELECT max(serial) FROM board_work", "");
    store_change(store,
                 "REPLACE INTO board_work (student, exercise, serial, status, cause, digest,"
                 " graded_here, tried_at, failing_since, failed_tries, best, best_at, speed)"
                 " VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, nullif(?, 0))",
                 "IsIsssbffIiff", student, exercise->name, serial,
                 is_probably_slow(result) ? "probably-slow" : status_name(status), cause, digest,
                 graded_here, now, streak.since, streak.tries,
                 is_best ? (int)best_with(status) : (int)get_number(before, "best"),
                 is_best ? now : get_number(before, "best_at"),
                 fmax(speed, get_number(before, "speed")));
    keep_answer(store, student, exercise, code, result);
}
