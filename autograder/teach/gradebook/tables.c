// The term as CSV: our gradebook, and what each LMS imports.
#include "term.h"

#include "base/csv_rows.h"

#include <math.h>
#include <stdio.h>

enum { SHOWN_NAMES = 10, MOST_IN_MOODLE = 100 };

const char *percent_cell(double percent) {
    // A half goes up, as by hand, even where binary fractions leave it a hair short.
    return isnan(percent) ? "" : text("%.2f", round(100 * percent + 1e-7) / 100);
}

const char *some_names(List names) {
    const List shown = {names.items, .count = SHOWN_NAMES};
    return names.count <= SHOWN_NAMES
               ? list_join(names, "; ")
               : text("%s and %zu more", list_join(shown, "; "), names.count - SHOWN_NAMES);
}

static const char *cell_or_blank(const char *value) {
    return value ? text_cell(value) : "";
}

const char *gradebook_csv(const Term *term) {
    List header = list_of("student");
    FOR_EACH(lab, term->labs) {
        list_add(&header, text_cell(lab->name));
    }
    list_add(&header, "total", "dropped", "email", "id_number", "notes");
    List lines = list_of(csv_line(header));
    FOR_EACH(student, term->students) {
        List cells = list_of(text_cell(student->name)), dropped = {0};
        for (size_t i = 0; i < term->labs.count; i++) {
            const LabScore *score = &student->scores[i];
            list_add(&cells, score->excused ? "excused" : percent_cell(score->percent));
            list_add(&dropped, score->dropped ? term->labs.items[i].name : NULL);
        }
        list_add(&cells, percent_cell(student->total), text_cell(list_join(dropped, " ")),
                 cell_or_blank(student->email), cell_or_blank(student->id_number),
                 text_cell(list_join(student->notes, " ")));
        list_add(&lines, csv_line(cells));
    }
    return list_join(lines, "");
}

// A blank cell would erase a grade that was entered by hand, and Moodle refuses a whole file over
// one user whom it does not know.
static bool can_be_imported(const TermStudent *student) {
    return !isnan(student->total) && !student->is_stranger;
}

const char *term_for_canvas(const Term *term) {
    List lines = list_of(csv_line(list_of("Student", "ID", "Section", text_cell(term->column))),
                         csv_line(list_of("Points Possible", "", "", "100.00")));
    List unnumbered = {0};
    bool is_used = false;
    FOR_EACH(student, term->students) {
        is_used |= student->canvas_id != NULL;
        if (can_be_imported(student)) {
            list_add(&unnumbered, student->canvas_id ? NULL : student->name);
            list_add(&lines,
                     csv_line(list_of(text_cell(student->name), cell_or_blank(student->canvas_id),
                                      "", percent_cell(student->total))));
        }
    }
    if (is_used && unnumbered.count) {
        printf("canvas.csv has no ID for these, so check whom Canvas takes them for: %s.\n",
               some_names(unnumbered));
    }
    return is_used ? list_join(lines, "") : NULL;
}

// The fields by which Moodle's import can find a user, in the order that we prefer them.
typedef enum { BY_ADDRESS, BY_ID_NUMBER, BY_USERNAME, FIELD_COUNT } MoodleField;
static const char *const FIELD_NAMES[] = {"Email address", "ID number", "Username"};

static const char *field_of(const TermStudent *student, MoodleField field) {
    return field == BY_ADDRESS     ? student->email
           : field == BY_ID_NUMBER ? student->id_number
                                   : student->login;
}

static size_t students_with(const Term *term, MoodleField field) {
    size_t count = 0;
    FOR_EACH(student, term->students) {
        count += !student->is_stranger && field_of(student, field);
    }
    return count;
}

const char *term_for_moodle(const Term *term) {
    MoodleField best = BY_ADDRESS;
    for (MoodleField field = best; field < FIELD_COUNT; field++) {
        best = students_with(term, field) > students_with(term, best) ? field : best;
    }
    if (students_with(term, best) == 0) {
        return NULL;
    }
    List lines = list_of(csv_line(list_of(FIELD_NAMES[best], "Name", text_cell(term->column))));
    List left_out = {0}, capped = {0};
    FOR_EACH(student, term->students) {
        if (!can_be_imported(student)) {
            continue;
        }
        // Moodle would give a row without that field to the user of the row above.
        if (!field_of(student, best)) {
            list_add(&left_out, student->name);
            continue;
        }
        list_add(&capped, student->total >= MOST_IN_MOODLE + 0.005 ? student->name : NULL);
        list_add(&lines,
                 csv_line(list_of(text_cell(field_of(student, best)), text_cell(student->name),
                                  percent_cell(fmin(student->total, MOST_IN_MOODLE)))));
    }
    if (left_out.count) {
        printf("moodle.csv leaves out these, whose \"%s\" is not known: %s.\n", FIELD_NAMES[best],
               some_names(left_out));
    }
    if (capped.count) {
        printf("In moodle.csv, bonus points stop at 100, as Moodle requires, for: %s.\n",
               some_names(capped));
    }
    return list_join(lines, "");
}
