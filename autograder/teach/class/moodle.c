#include "moodle.h"

#include "base/csv_rows.h"
#include "base/error.h"
#include "base/json.h"
#include "file_names.h"
#include "report/wording.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

static const char OUR_COMMENT[] = "Autograder: ", KEPT_UPLOADS[] = "uploads.json";

// What one moodle.csv said of one participant.
typedef struct {
    const char *participant, *comment;
    double part;      // of the maximum
    bool is_replaced; // Moodle has since been seen to hold a later one
} Given;
typedef ARRAY_OF(Given *) History;

struct Uploads {
    ARRAY_OF(Given) all; // oldest first
    GHashTable *by_participant;
};

static const Layout GIVEN = LAYOUT(Given, {FIELD(Given, participant)}, {FIELD(Given, comment)},
                                   {FIELD(Given, part)}, {FIELD(Given, is_replaced)});
static const Layout UPLOADS = LAYOUT(Uploads, {ARRAY_FIELD(Uploads, all, GIVEN)});

static History history_of(const Uploads *uploads, const char *participant) {
    const History *history = g_hash_table_lookup(uploads->by_participant, participant);
    return history ? *history : (History){0};
}

Uploads *read_uploads(const char *out) {
    Uploads *uploads = from_json(&UPLOADS, json_load_file(state_path(out, KEPT_UPLOADS), 0, NULL));
    uploads->by_participant = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH(given, uploads->all) {
        History *history = allocate(1, sizeof *history);
        *history = history_of(uploads, given->participant);
        array_add(history, given);
        g_hash_table_insert(uploads->by_participant, (char *)given->participant, history);
    }
    return uploads;
}

static Given given_in(const Worksheet *sheet, size_t row) {
    return (Given){participant_in(sheet, row), cell_at(sheet, row, sheet->comments),
                   .part = grade_in(sheet, row) / sheet->maximum};
}

void recall_uploads(const char *out, const Worksheet *kept, const char *columns) {
    const char *path = text("%s/moodle.csv", out);
    if (file_exists(state_path(out, KEPT_UPLOADS)) || !file_exists(path)) {
        return;
    }
    const Worksheet *filled = read_worksheet(path, columns);
    Uploads uploads = {0};
    for (size_t row = 1; row < kept->count && row < filled->count; row++) {
        const Given before = given_in(kept, row), after = given_in(filled, row);
        if (!isnan(before.part) && starts_with(before.comment, OUR_COMMENT)) {
            array_add(&uploads.all, before);
        }
        if (!isnan(after.part) &&
            (after.part != before.part || starts_with(after.comment, OUR_COMMENT))) {
            array_add(&uploads.all, after);
        }
    }
    write_json(state_path(out, KEPT_UPLOADS), to_json(&UPLOADS, &uploads));
}

// As far as the worksheet's decimals can show.
static bool is_same_grade(const Worksheet *sheet, double part, double other) {
    return fabs(part - other) * sheet->maximum <= sheet->precision / 2 + 1e-9;
}

// Our comment tells which upload the row is from. So a grade that a person has set back to an
// earlier one of ours is still known to be theirs.
double part_given_by_hand(const Uploads *uploads, const Worksheet *sheet, size_t row, double ours) {
    const Given now = given_in(sheet, row);
    const History history = history_of(uploads, now.participant);
    const bool has_our_comment = starts_with(now.comment, OUR_COMMENT);
    bool knows_comment = false, knows_grade = false, knows_both = false;
    FOR_VALUES(given, history) {
        const bool same_comment = has_our_comment && same_text(given->comment, now.comment);
        const bool same_grade = !given->is_replaced && is_same_grade(sheet, given->part, now.part);
        knows_comment = knows_comment || same_comment;
        knows_grade = knows_grade || same_grade;
        knows_both = knows_both || (same_comment && same_grade);
    }
    const bool is_from_another_out = has_our_comment && is_same_grade(sheet, ours, now.part);
    return (knows_comment ? knows_both : knows_grade || is_from_another_out) ? NAN : now.part;
}

// Moodle shows this as HTML, so nothing that a student wrote goes in.
static const char *comment_on(const Standings *class, const Standing *standing) {
    const double total = standing->student.total;
    List parts = {0};
    double sum = 0;
    for (size_t i = 0; i < standing->marks.count; i++) {
        const Exercise *exercise = class->selection.items[i];
        const Mark *mark = &standing->marks.items[i];
        const double most = points_on_offer(exercise, class->with_speed);
        list_add(&parts, text("%s %s%s", exercise->name, status_name(mark->status),
                              isnan(mark->points) ? "" : text(" %g/%g", mark->points, most)));
        sum += mark->points;
    }
    const char *ending =
        standing->student.unmeasured > 0 ? " No grade yet: some points are not measured."
        : isnan(total)                   ? " No grade yet."
        : in_hundredths(sum) != total
            ? text(" The total is %g/%g, as the feedback explains.", total, class->out_of)
            : "";
    return standing->excused ? text("%sexcused.", OUR_COMMENT)
                             : text("%s%s.%s", OUR_COMMENT, list_join(parts, ", "), ending);
}

// Who needs a word.
typedef struct {
    List unmatched, by_hand, excused, may_be_skipped;
    size_t capped;
} Remarks;

static void fill_row(const Standings *class, const Standing *standing, const Worksheet *sheet,
                     size_t place) {
    const double part = standing->student.total / class->out_of;
    const List row = sheet->rows[place];
    row.items[sheet->grade] = isnan(part)
                                  ? ""
                                  : replace_all(text("%.2f", fmin(part, 1) * sheet->maximum), ".",
                                                sheet->decimal_comma ? "," : ".");
    if (sheet->comments < row.count &&
        (!*row.items[sheet->comments] || starts_with(row.items[sheet->comments], OUR_COMMENT))) {
        row.items[sheet->comments] = comment_on(class, standing);
    }
}

// Once Moodle has shown a grade of ours, only a person can put an earlier one back. Without times
// that we can read, an old worksheet would look just like that.
static void note_what_moodle_holds(const Uploads *uploads, const Worksheet *sheet, size_t row) {
    const Given held = given_in(sheet, row);
    const History history = history_of(uploads, held.participant);
    size_t place = 0;
    while (place < history.count &&
           (history.items[place]->is_replaced ||
            !is_same_grade(sheet, history.items[place]->part, held.part))) {
        place++;
    }
    for (size_t i = 0;
         i < place && place < history.count && sheet->graded_at < sheet->rows[0].count; i++) {
        history.items[i]->is_replaced = true;
    }
}

// Moodle skips a row whose grade has changed since the worksheet was downloaded. True if that will
// happen, supposing that the file before this one was uploaded.
static bool remember(const Uploads *uploads, const Worksheet *sheet, Given on_worksheet, Given now,
                     Uploads *added) {
    const History history = history_of(uploads, now.participant);
    const Given *last = history.count ? *last_of(history) : NULL;
    if (isnan(now.part)) {
        return false;
    }
    // A part loses its last digits in the file that keeps it.
    const bool is_new_grade = last && fabs(last->part - now.part) > 1e-9;
    if (!last || is_new_grade || !same_text(last->comment, now.comment)) {
        array_add(&added->all, now);
    }
    return is_new_grade && !is_same_grade(sheet, last->part, on_worksheet.part);
}

static const char *as_csv(const Worksheet *sheet) {
    List lines = list_of(sheet->byte_order_mark ? "\xEF\xBB\xBF" : NULL);
    for (size_t i = 0; i < sheet->count; i++) {
        const List row = list_copy(sheet->rows[i]);
        // Moodle reads grades and comments back, and only staff write them, so they stay as they
        // are. In any language, comments are last.
        for (size_t column = 0; column < row.count; column++) {
            if (column != sheet->grade && column != MIN(sheet->comments, row.count - 1)) {
                row.items[column] = text_cell(row.items[column]);
            }
        }
        list_add(&lines, csv_line(row));
    }
    return list_join(lines, "");
}

static void print_remarks(const Worksheet *sheet, double out_of, const Remarks *remarks) {
    print_names("The Moodle worksheet has no row of their own for", remarks->unmatched);
    print_names("Given by hand in Moodle, and kept", remarks->by_hand);
    print_names("A worksheet cannot excuse anyone. Exclude these grades in Moodle's gradebook",
                remarks->excused);
    if (remarks->may_be_skipped.count) {
        printf("If you have uploaded an earlier moodle.csv, Moodle will skip the new grade of %s. "
               "Download the worksheet again, and give it as MOODLE=.\n",
               some_of(remarks->may_be_skipped));
    }
    if (fabs(sheet->maximum - out_of) > 0.005) {
        printf("In moodle.csv, totals out of %g are scaled to the worksheet's maximum of %g.\n",
               out_of, sheet->maximum);
    }
    if (remarks->capped) {
        printf("In moodle.csv, bonus points stop at the maximum, as Moodle requires, for %s.\n",
               counted(remarks->capped, "student"));
    }
}

void fill_worksheet(const Class *class, const Worksheet *sheet, Students students,
                    const Standings *standings) {
    Uploads *uploads = read_uploads(class->out);
    Uploads added = {0}; // apart until the end, since the histories point into the array
    Remarks remarks = {0};
    for (size_t i = 0; i < students.count; i++) {
        const Student *student = &students.items[i];
        const Standing *standing = &standings->students.items[i];
        const char *name = standing->student.name;
        if (!student->row) {
            list_add(&remarks.unmatched, student->absent ? NULL : student->key);
        } else if (standing->by_hand) {
            list_add(&remarks.by_hand,
                     text("%s (%s)", name, cell_at(sheet, student->row, sheet->grade)));
        } else if (!student->absent || kept_roster(class->out) || standing->student.total != 0) {
            const Given on_worksheet = given_in(sheet, student->row);
            note_what_moodle_holds(uploads, sheet, student->row);
            fill_row(standings, standing, sheet, student->row);
            const bool is_stale =
                remember(uploads, sheet, on_worksheet, given_in(sheet, student->row), &added);
            list_add(&remarks.may_be_skipped, is_stale ? name : NULL);
            list_add(&remarks.excused, standing->excused ? name : NULL);
            remarks.capped += standing->student.total > standings->out_of + 0.005;
        }
    }
    array_extend(&uploads->all, added.all);
    write_json(state_path(class->out, KEPT_UPLOADS), to_json(&UPLOADS, uploads));
    write_text(text("%s/moodle.csv", class->out), as_csv(sheet));
    print_remarks(sheet, standings->out_of, &remarks);
}
