// Which folder holds which lab.
#include "term.h"

#include "base/error.h"
#include "base/files.h"
#include "base/sheet.h"
#include "book/labs.h"
#include "teach/term/adjustments.h"
#include "teach/term/written.h"

#include <stdio.h>
#include <stdlib.h>

static bool holds_a_class(const char *folder) {
    return file_exists(text("%s/state/settings", folder));
}

static List class_folders(const char *setting) {
    const List given = is_folder(setting) ? list_of(setting) : split(setting, " ,");
    List folders = {0};
    FOR_VALUES(word, given) {
        const char *folder = replace_pattern(expand_home(word), "(?<=.)/+\\z", "");
        const List inside = holds_a_class(folder) ? list_of(folder) : files_in(folder);
        const size_t before = folders.count;
        FOR_VALUES(path, inside) {
            list_add(&folders, holds_a_class(path) ? path : NULL);
        }
        if (folders.count == before) {
            die("%s is not an OUT of make class, and holds none.", printable_text(folder));
        }
    }
    if (folders.count == 0) {
        die("LABS= names no folder.");
    }
    return folders;
}

static const KeptLab *finished_lab(const char *folder) {
    const KeptLab *kept = read_kept_lab(folder);
    if (!kept) {
        die("%s has no totals to join: its run did not finish, or an earlier release wrote it. "
            "First run: make class OUT=\"%s\"",
            folder, folder);
    }
    if (!same_text(kept->inputs, digest_of_inputs(folder))) {
        die("In %s, " ADJUSTMENTS_FILE " or " WRITTEN_MARKS_FILE " has changed since the totals "
            "were made. First run: make class OUT=\"%s\"",
            folder, folder);
    }
    if (kept->out_of <= 0) {
        die("%s is out of 0 points, so it has no percentages. Leave it out of LABS=.", folder);
    }
    return kept;
}

// A folder that was marked without LAB= goes by its own name.
static MarkedLab marked_lab(const Course *course, const char *folder) {
    const KeptLab *kept = finished_lab(folder);
    const char *name = kept->lab ? kept->lab : printable_text(base_name(realpath(folder, NULL)));
    if (course && course->labs.count) {
        const Lab *lab = lab_named(course, name, text("%s: ", folder));
        if (course->title && kept->course && !same_text(course->title, kept->course)) {
            printf("%s was marked for \"%s\", and this course is \"%s\".\n", folder, kept->course,
                   course->title);
        }
        if (kept->lab && kept->terms && !same_text(kept->terms, digest_of_terms(lab))) {
            printf("%s was marked with another deadline, late rule or points than %s now gives it, "
                   "and keeps those totals. To change that: make class OUT=\"%s\" COURSE=\"%s\"\n",
                   lab->name, course->path, folder, course->path);
        }
        return (MarkedLab){lab->name, lab->title, folder, lab->weight, lab->late.by_lms, kept};
    }
    if (kept->lab) {
        die("%s was marked as %s of a course. Give that course's file, which has the weights, as "
            "COURSE=.",
            folder, name);
    }
    return (MarkedLab){name, name, folder, .weight = 1, .kept = kept};
}

static void put_in_course_order(Term *term, const Course *course) {
    const Term found = *term;
    term->labs = (__typeof__(term->labs)){0};
    FOR_EACH(lab, course->labs) {
        const size_t before = term->labs.count;
        FOR_VALUES(marked, found.labs) {
            if (same_text(marked.name, lab->name)) {
                array_add(&term->labs, marked);
            }
        }
        list_add(&term->labs_to_come, term->labs.count == before ? lab->name : NULL);
    }
}

Term find_labs(const Course *course, const char *folders) {
    Term term = {.title = course && course->title ? course->title : "GPU Workbook",
                 .drop = course ? course->drop : 0};
    const List paths = class_folders(folders);
    FOR_VALUES(path, paths) {
        const MarkedLab lab = marked_lab(course, path);
        FOR_EACH(other, term.labs) {
            if (same_text(folded(other->name), folded(lab.name))) {
                die("%s and %s are both %s. Move one away, or list the folders that count, as in "
                    "LABS=\"marks/lab1 marks/lab2\".",
                    other->folder, path, lab.name);
            }
        }
        array_add(&term.labs, lab);
    }
    if (course && course->labs.count) {
        put_in_course_order(&term, course);
    }
    return term;
}
