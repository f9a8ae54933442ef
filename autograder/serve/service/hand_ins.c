// The zip and then the list reach the disk before the commit, and so before the receipt. After a
// kill in between, the next start takes the row into the store (recovery.h).
#include "hand_ins.h"

#include "base/csv_rows.h"
#include "base/json.h"
#include "base/times.h"
#include "book/course.h"

#include <csv.h>
#include <glib.h>
#include <string.h>

enum {
    LARGEST_ZIP = 20 << 20,
    LONGEST_LABS = 200,
    MOST_IN_A_DAY = 200, // from one student
    MOST_MEGABYTES_IN_A_DAY = 200,
};

#define RECEIPTS                                                                                   \
    "SELECT hand_ins.id AS receipt, students.student, received, lab, file, sha256, bytes,"         \
    " answers"                                                                                     \
    " FROM hand_ins JOIN students ON students.id = hand_ins.student"

static void write_durably(Server *server, const char *name, const char *bytes, size_t length) {
    g_autofree char *path = g_build_filename(server->out, "hand-ins", name, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(path, bytes, (gssize)length,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  0600, &error)) {
        store_spoil(server->store, error->message);
    }
}

static void print_row(FILE *list, const json_t *row) {
    const char *const cells[] = {get_text(row, "student"), get_text(row, "received"),
                                 get_text(row, "lab"), get_text(row, "file"),
                                 get_text(row, "sha256")};
    fprintf(list, "%.0f,", get_number(row, "receipt"));
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        g_autofree char *cell =
            g_strconcat(looks_like_formula(cells[i]) ? "'" : "", cells[i], NULL);
        csv_fwrite(list, cell, strlen(cell));
        fputc(',', list);
    }
    fprintf(list, "%.0f,", get_number(row, "bytes"));
    csv_fwrite(list, get_text(row, "answers"), strlen(get_text(row, "answers")));
    fputc('\n', list);
}

void list_hand_ins(Server *server) {
    json_auto_t *rows = store_rows(server->store, RECEIPTS " ORDER BY receipt", "");
    if (store_is_spoilt(server->store)) { // and so gave no rows
        return;
    }
    g_autofree char *bytes = NULL;
    size_t length = 0;
    FILE *list = open_memstream(&bytes, &length);
    fputs("receipt,student,received,lab,file,sha256,bytes,answers\n", list);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        print_row(list, json_array_get(rows, i));
    }
    fclose(list);
    write_durably(server, "hand-ins.csv", bytes, length);
}

static bool has_lab(const Course *course, const char *name) {
    FOR_EACH(lab, course->labs) {
        if (same_text(lab->name, name)) {
            return true;
        }
    }
    return false;
}

// make class would pass over a hand-in for a lab that it does not know, so the student must hear
// now.
static bool are_labs(const Course *course, const char *names) {
    g_auto(GStrv) each = g_strsplit_set(names, ", ", 0);
    bool are = strlen(names) <= LONGEST_LABS && !g_regex_match_simple("[[:cntrl:]]", names, 0, 0);
    for (char **name = each; course && course->labs.count > 0 && *name; name++) {
        are &= !**name || has_lab(course, *name);
    }
    return are;
}

static char *time_of_receipt(int64_t seconds_ago) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc((int64_t)store_time() - seconds_ago);
    return g_date_time_format(time, "%FT%TZ");
}

static bool is_past_days_limit(const Call *call) {
    g_autofree char *yesterday = time_of_receipt(DAY);
    return store_number(call->server->store,
                        "SELECT count(*) >= ? OR total(bytes) + ? > ? FROM hand_ins"
                        " WHERE student = ? AND received > ?",
                        "iIiIs", MOST_IN_A_DAY, (long)call->body_length,
                        MOST_MEGABYTES_IN_A_DAY << 20, call->student, yesterday);
}

// Those of the course's exercises that are among these names, with commas between them.
static char *served_among(const Server *server, const char *names) {
    g_auto(GStrv) each = g_strsplit(names ? names : "", ",", 0);
    GString *served = g_string_new("");
    FOR_VALUES(exercise, server->exercises) {
        if (g_strv_contains((const char *const *)each, exercise->name)) {
            g_string_append_printf(served, "%s%s", served->len ? "," : "", exercise->name);
        }
    }
    return g_string_free(served, false);
}

// Only one zip counts, so the client warns if this one lacks an answer that an earlier one had.
static json_t *earlier_answers(const Call *call, long receipt) {
    json_auto_t *row = store_row(call->server->store,
                                 "SELECT group_concat(DISTINCT answers) AS names FROM hand_ins"
                                 " WHERE student = ? AND id < ?",
                                 "II", call->student, receipt);
    g_autofree char *names = served_among(call->server, get_text(row, "names"));
    g_auto(GStrv) each = g_strsplit(names, ",", 0);
    json_t *answers = json_array();
    for (char **name = each; *name; name++) {
        json_array_append_new(answers, json_string(*name));
    }
    return answers;
}

static void keep(const Call *call, const char *lab, const char *sha256) {
    g_autofree char *received = time_of_receipt(0);
    g_autofree char *file = g_strdup_printf("%ld-%.32s.zip", call->student, sha256);
    g_autofree char *answers = served_among(call->server, call_argument(call, "answers"));
    write_durably(call->server, file, call->body, call->body_length);
    store_change(call->server->store,
                 "INSERT INTO hand_ins (student, received, file, sha256, lab, bytes, answers)"
                 " VALUES (?, ?, ?, ?, ?, ?, ?)",
                 "IssssIs", call->student, received, file, sha256, lab, (long)call->body_length,
                 answers);
    list_hand_ins(call->server);
}

static json_t *latest_receipt(const Call *call) {
    return store_row(call->server->store,
                     RECEIPTS " WHERE students.id = ? ORDER BY receipt DESC LIMIT 1", "I",
                     call->student);
}

// A client that missed its receipt sends the zip again, and must get the first time back.
static void take_hand_in(Call *call) {
    const char *given = call_argument(call, "lab"), *lab = given ? given : "";
    g_autofree char *sha256 = g_compute_checksum_for_data(
        G_CHECKSUM_SHA256, (const guchar *)call->body, call->body_length);
    json_auto_t *latest = latest_receipt(call);
    const bool is_new =
        !same_text(get_text(latest, "sha256"), sha256) || !same_text(get_text(latest, "lab"), lab);
    if (!starts_with(call->body, "PK\3\4")) {
        refuse(call, HTTP_BAD_REQUEST, "malformed", "A hand-in must be a zip with a file in it.");
    } else if (!are_labs(call->server->book->course, lab)) {
        refuse(call, HTTP_NOT_FOUND, "lab", "The server's course has no lab `%.80s`.", lab);
    } else if (is_new && is_past_days_limit(call)) {
        refuse(call, HTTP_TOO_MANY, "rate", "You may hand in %d times and %d MB in 24 hours.",
               MOST_IN_A_DAY, MOST_MEGABYTES_IN_A_DAY);
    } else {
        if (is_new) {
            keep(call, lab, sha256);
        }
        json_t *receipt = latest_receipt(call);
        json_object_del(receipt, "file");
        json_object_del(receipt, "answers");
        json_object_set_new(receipt, "earlier_answers",
                            earlier_answers(call, (long)get_number(receipt, "receipt")));
        reply_json(call, HTTP_OK, receipt);
    }
}

const Route HAND_IN_ROUTES[] = {{"POST", "/api/hand-ins", FOR_STUDENT, LARGEST_ZIP, take_hand_in},
                                {0}};
