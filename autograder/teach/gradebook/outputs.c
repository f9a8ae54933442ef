// The folder that make term writes, and the log of the totals that changed in it.
#include "term.h"

#include "base/csv_rows.h"
#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/names.h"
#include "base/times.h"
#include "report/wording.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

enum { SHOWN_CHANGES = 20 };
static const char STATE[] = "state/term.json"; // each student's cells, as they were last written

static void claim_folder(const char *out) {
    const char *state = text("%s/%s", out, STATE);
    if (file_exists(state)) {
        return;
    }
    const List ours = split("gradebook.csv canvas.csv moodle.csv changes.csv students state", " ");
    FOR_VALUES(name, ours) {
        if (file_exists(text("%s/%s", out, name))) {
            die("%s/%s was not written by make term, which would replace it. Choose another OUT.",
                out, name);
        }
    }
    if (!file_exists(out)) {
        make_folders(out);
        chmod(out, 0700); // students may have accounts on this machine
        write_text(text("%s/.gitignore", out), "*\n");
    }
    write_json(state, json_object());
}

static json_t *cells_of(const Term *term, const TermStudent *student) {
    json_t *labs = json_object();
    for (size_t i = 0; i < term->labs.count; i++) {
        const LabScore *score = &student->scores[i];
        set_text(labs, term->labs.items[i].name,
                 score->excused ? "excused" : percent_cell(score->percent));
    }
    return json_pack("{ssso}", "total", percent_cell(student->total), "labs", labs);
}

static const char *or_blank(const char *cell) {
    return *cell ? cell : "blank";
}

static const char *why_changed(json_t *labs_before, json_t *labs_now) {
    List reasons = {0};
    const char *lab;
    json_t *cell;
    json_object_foreach(labs_now, lab, cell) {
        const json_t *before = json_object_get(labs_before, lab);
        list_add(&reasons, !before                    ? text("%s was added", lab)
                           : json_equal(before, cell) ? NULL
                                                      : text("%s went from %s to %s", lab,
                                                             or_blank(get_text(labs_before, lab)),
                                                             or_blank(get_text(labs_now, lab))));
    }
    json_object_foreach(labs_before, lab, cell) {
        list_add(&reasons, json_object_get(labs_now, lab) ? NULL : text("%s was left out", lab));
    }
    return reasons.count ? list_join(reasons, ", and ") : "the weights or `drop` changed";
}

static void log_changes(const char *out, json_t *before, json_t *now) {
    List lines = {0};
    const char *name, *when = time_text(time(NULL), NULL);
    json_t *was;
    json_object_foreach(before, name, was) {
        const json_t *is = json_object_get(now, name);
        const char *from = get_text(was, "total"), *to = get_text(is, "total");
        if (same_text(from, to)) {
            continue;
        }
        const char *why =
            is ? why_changed(json_object_get(was, "labs"), json_object_get(is, "labs"))
               : "they are no longer in the gradebook";
        list_add(&lines, csv_line(list_of(when, text_cell(name), from, to, text_cell(why))));
        if (lines.count <= SHOWN_CHANGES) {
            printf("%s: %s, was %s (%s).\n", name, or_blank(to), or_blank(from), why);
        }
    }
    if (lines.count) {
        const char *log = text("%s/changes.csv", out);
        write_text(log, text("%s%s",
                             file_exists(log) ? must_read_file(log).bytes
                                              : "when,student,before,after,why\n",
                             list_join(lines, "")));
        printf("%s changed. All are in %s.\n", counted(lines.count, "total"), log);
    }
}

// Gives the name, or NULL if there is nothing to write. An earlier file must not be imported then.
static const char *write_or_remove(const char *out, const char *name, const char *contents) {
    if (contents) {
        write_text(text("%s/%s", out, name), contents);
    } else {
        remove_tree(text("%s/%s", out, name));
    }
    return contents ? name : NULL;
}

static void print_summary(const Term *term) {
    List labs = {0}, blank = {0};
    FOR_EACH(lab, term->labs) {
        list_add(&labs, text("%s (weight %g)", lab->name, lab->weight));
    }
    FOR_EACH(student, term->students) {
        list_add(&blank, isnan(student->total) ? student->name : NULL);
    }
    printf("%s over %s%s.\n", counted(term->students.count, "student"), list_join(labs, ", "),
           term->drop ? text(", with up to %zu dropped", term->drop) : "");
    if (term->labs_to_come.count) {
        printf("There is no folder for %s, so these are the totals so far.\n",
               list_join(term->labs_to_come, ", "));
    }
    if (blank.count) {
        printf("Left blank, and out of the import files: %s. The notes in gradebook.csv say why.\n",
               some_names(blank));
    }
}

void write_term(const Term *term, const char *out) {
    claim_folder(out);
    remove_tree(text("%s/students", out));
    json_t *cells = json_object();
    FOR_EACH(student, term->students) {
        write_text(text("%s/students/%s.html", out, key_for(student->name, NULL)),
                   term_page(term, student));
        json_object_set_new(cells, student->name, cells_of(term, student));
    }
    List written = list_of(write_or_remove(out, "gradebook.csv", gradebook_csv(term)));
    list_add(&written, write_or_remove(out, "canvas.csv", term_for_canvas(term)));
    list_add(&written, write_or_remove(out, "moodle.csv", term_for_moodle(term)));
    const char *state = text("%s/%s", out, STATE);
    log_changes(out, json_load_file(state, 0, NULL), cells);
    write_json(state, cells);
    print_summary(term);
    printf("In %s: %s and students/*.html.\n", out, list_join(written, ", "));
}
