// Receiving the submissions into OUT. All that can be refused is read before anything is written.
#include "class.h"

#include "base/error.h"
#include "changes.h"
#include "class_list.h"
#include "download.h"
#include "intake.h"
#include "marks.h"
#include "moodle.h"
#include "process/workers.h"
#include "regrouping.h"
#include "submission.h"
#include "teach/term/kept_lab.h"

#include <math.h>
#include <stdio.h>

enum { SAMPLED_STUDENTS = 20 };

typedef struct {
    List keys;
} Received;
static const Layout RECEIVED = LAYOUT(Received, {FIELD(Received, keys)});

typedef struct {
    const Class *class;
    Students before; // whom OUT kept
    Download download;
    Worksheet *former_sheet, *sheet; // each may be NULL
    const char *roster;              // or NULL
    const LabRules *rules;
    List moved;                  // the keys of those who are now in another group
    Students students, arrivals; // all who get a row, and those of them to be taken in
} Reception;

// A few students upload the wrong week's work. If nearly all have, the download is the wrong one.
static bool is_another_labs(const Class *class, Students students) {
    const size_t count = MIN(students.count, SAMPLED_STUDENTS);
    size_t others = 0;
    for (size_t i = 0; i < count; i++) {
        const Student *student = &students.items[i * students.count / count];
        const Entries latest = student->uploads.items[student->uploads.count - 1].entries;
        const Submission submission = search_submission(class, worth_keeping(class, latest));
        others += is_for_another_lab(&submission);
    }
    return others >= 2 && 4 * others > 3 * count;
}

static Download download_of(const Delivery *delivery, Students before) {
    const Class *class = delivery->class;
    if (!delivery->submissions) {
        return (Download){0};
    }
    const Download download = read_download(class, delivery->submissions, delivery->names);
    if (!before.count || !is_another_labs(class, download.students)) {
        return download;
    }
    if (delivery->submissions_were_given) {
        die("SUBMISSIONS=%s holds another lab's work than %s does, so nothing was changed. Give "
            "each lab an OUT of its own.",
            shown_name(delivery->submissions), class->out);
    }
    printf("%s now holds another lab's work, so this run uses the versions that are kept.\n",
           shown_name(delivery->submissions));
    return (Download){0};
}

static GHashTable *participants_of(const Worksheet *sheet) {
    GHashTable *numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 1; row < sheet->count; row++) {
        g_hash_table_add(numbers, (char *)participant_in(sheet, row));
    }
    return numbers;
}

// Moodle numbers the participants afresh for each assignment.
__attribute__((noreturn)) static void refuse_foreign(const Worksheet *sheet, const char *advice) {
    die("%s has none of this lab's participants, and so seems to be another assignment's. Nothing "
        "was changed. %s",
        shown_name(sheet->path), advice);
}

// Of a lab's first worksheet, only the names in it can show that it is last week's.
static void refuse_renumbered(const Worksheet *sheet, Students students) {
    GHashTable *numbers = participants_of(sheet),
               *names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 1; row < sheet->count; row++) {
        g_hash_table_add(names, (char *)cell_at(sheet, row, sheet->name));
    }
    bool knows_a_name = false, knows_a_number = false;
    FOR_EACH(student, students) {
        if (student->system == MOODLE) {
            knows_a_name = knows_a_name || g_hash_table_contains(names, student->name);
            knows_a_number = knows_a_number || g_hash_table_contains(numbers, student->id);
        }
    }
    if (knows_a_name && !knows_a_number) {
        refuse_foreign(sheet, "Download the worksheet and the submissions of one assignment.");
    }
}

// A worksheet has only those whom the grading page's filters let through.
static void refuse_lost_rows(const Class *class, const Worksheet *kept, const Worksheet *given,
                             Students before) {
    GHashTable *numbers = participants_of(given),
               *students = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH(student, before) {
        if (student->system == MOODLE && !student->absent && is_folder(student_path(student, ""))) {
            g_hash_table_insert(students, (char *)student->id, student);
        }
    }
    const Uploads *uploads = read_uploads(class->out);
    size_t had_rows = 0, have_rows = 0;
    List losers = {0};
    for (size_t row = 1; row < kept->count; row++) {
        const Student *student = g_hash_table_lookup(students, participant_in(kept, row));
        const bool has_row = student && g_hash_table_contains(numbers, student->id);
        had_rows += student != NULL;
        have_rows += has_row;
        if (student && !has_row &&
            (grants_extension(kept, row) || !isnan(part_given_by_hand(uploads, kept, row, NAN)))) {
            list_add(&losers, student->key);
        }
    }
    if (had_rows && !have_rows) {
        refuse_foreign(given, "A run with MOODLE=none forgets the lab's own worksheet.");
    }
    if (losers.count) {
        die("%s has no row for %s, who would lose an extension or a grade given by hand. Nothing "
            "was changed. Download it with no filter or group chosen. If they have left the "
            "course, "
            "delete their folder in students/.",
            shown_name(given->path), some_of(losers));
    }
}

static Worksheet *newest_worksheet(const Delivery *delivery, Worksheet *kept, Students before) {
    const Class *class = delivery->class;
    const char *path = delivery->worksheet;
    if (!path || same_text(path, "none")) {
        return path ? NULL : kept_worksheet(class->out, class->moodle_columns);
    }
    Worksheet *given = read_worksheet(path, class->moodle_columns);
    if (kept) {
        refuse_lost_rows(class, kept, given, before);
    }
    const bool is_comparable =
        kept && same_text(list_join(kept->rows[0], ","), list_join(given->rows[0], ","));
    if (is_comparable && latest_time_in(given) && latest_time_in(given) < latest_time_in(kept)) {
        printf("%s is older than the worksheet that this lab was last given, which is used "
               "instead. A run with MOODLE=none forgets that one.\n",
               shown_name(path));
        return kept_worksheet(class->out, class->moodle_columns);
    }
    return given;
}

// Someone who is missing from a later download keeps their mark, unless their folder is deleted.
static Students those_who_handed_in(Reception *reception) {
    Students kept = {0}, newer = reception->download.students;
    FOR_EACH(student, reception->before) {
        if (!student->absent && is_folder(student_path(student, ""))) {
            array_add(&kept, *student);
        }
    }
    if (reception->sheet) {
        kept = merged((Students){0}, with_groups_split(reception->sheet, kept));
        newer = with_groups_split(reception->sheet, newer);
    }
    if (reception->roster) {
        const Enrolment *enrolment = read_enrolment(reception->roster);
        kept = with_roster_groups_split(enrolment, kept);
        newer = with_roster_groups_split(enrolment, newer);
    }
    const MarkedGroups groups =
        in_marked_groups(reception->before, reception->download.students, newer);
    reception->moved = groups.moved;
    return merged(kept, groups.students);
}

// Adds the absentees, and reads the lab's rules for them all.
static void complete_class(Reception *reception, Students handed_in) {
    const Class *class = reception->class;
    const Students listed =
        reception->sheet ? match_to_rows(class, reception->sheet, handed_in) : (Students){0};
    reception->rules = rules_for(class, reception->roster, handed_in, listed);
    GHashTable *on_worksheet = by_key(listed);
    const People absent = absentees(reception->rules);
    reception->students = (Students){0};
    array_extend(&reception->students, handed_in);
    FOR_EACH(person, absent) {
        Student *known = g_hash_table_lookup(on_worksheet, person->key);
        if (known && list_has(reception->moved, known->key)) {
            known->on_worksheet = (Receipt){0}; // it is that of their new group's work
        }
        array_add(&reception->students,
                  known ? *known
                        : (Student){class, person->key, .name = shown_name(person->name),
                                    .email = person->email, .absent = true});
    }
    put_in_order(reception->students);
}

// Of the download, only the appellants' work is taken. Returns their keys.
static List narrow_to_appeal(Reception *reception, const char *name) {
    const Students appellants = appellants_among(reception->students, name, reception->roster);
    GHashTable *keys = by_key(appellants);
    Students others = {0};
    FOR_EACH(student, reception->before) {
        if (!student->absent && !g_hash_table_contains(keys, student->key) &&
            !same_text(student->key, appellants.items[0].group_key)) {
            array_add(&others, *student);
        }
    }
    array_extend(&others, appellants);
    complete_class(reception, others);
    FOR_EACH(student, reception->students) {
        if (student->absent || g_hash_table_contains(keys, student->key)) {
            array_add(&reception->arrivals, *student);
        }
    }
    return keys_of(appellants);
}

// `path` is NULL to forget the copy.
static void keep_copy(const char *out, const char *name, const char *path) {
    if (path) {
        copy_file(path, state_path(out, name));
    } else {
        remove_tree(state_path(out, name));
    }
}

static void keep_inputs(const Delivery *delivery, const Reception *reception) {
    const Class *class = delivery->class;
    forget_kept_lab(class->out);
    if (reception->former_sheet) {
        recall_uploads(class->out, reception->former_sheet, delivery->former_columns);
    }
    if (reception->former_sheet && !reception->sheet) {
        remove_tree(text("%s/moodle.csv", class->out));
    }
    keep_copy(class->out, KEPT_WORKSHEET, reception->sheet ? reception->sheet->path : NULL);
    keep_copy(class->out, KEPT_ROSTER, reception->roster);
    keep_copy(class->out, KEPT_COURSE, class->book.course ? class->book.course->path : NULL);
    write_state(class->out, KEPT_SETTINGS, delivery->settings);
}

static void take_one(size_t index, void *context, void *nothing) {
    (void)nothing;
    const Reception *reception = context;
    const Student *student = &reception->arrivals.items[index];
    take_in(*student, deadline_for(reception->rules, person_of(student)));
}

// An absentee's row has another key than the work that they hand in later.
// Returns a table from each such absentee to that work.
static GHashTable *follow_absentees(const Reception *reception, GHashTable *keys) {
    const Enrolment *enrolment = reception->roster ? read_enrolment(reception->roster) : NULL;
    GHashTable *successors = g_hash_table_new(NULL, NULL), *followed = g_hash_table_new(NULL, NULL);
    FOR_EACH(student, reception->students) {
        g_hash_table_insert(successors, (void *)enrolled_as(student, enrolment), student);
    }
    g_hash_table_remove(successors, NULL);
    FOR_EACH(student, reception->before) {
        const Student *now = g_hash_table_lookup(successors, enrolled_as(student, enrolment));
        if (student->absent && now && !g_hash_table_contains(keys, student->key)) {
            carry_account_over(student, now);
            g_hash_table_insert(followed, student, (void *)now);
        }
    }
    return followed;
}

static const char *why_gone(const Student *student, const Student *successor) {
    if (student->absent) {
        return successor && !successor->absent ? text("The work in %s has proved to be theirs, and "
                                                      "its row is now under their name.",
                                                      successor->key)
                                               : "No longer listed as absent.";
    }
    return is_folder(student_path(student, ""))
               ? "It is a group, and its members now have a row each."
               : "Their folder was deleted.";
}

static void log_departures(const Reception *reception) {
    GHashTable *keys = by_key(reception->students);
    GHashTable *followed = follow_absentees(reception, keys);
    Changes changes = {0};
    FOR_EACH(student, reception->before) {
        if (g_hash_table_contains(keys, student->key)) {
            continue;
        }
        const Change *change =
            departure_of(student, why_gone(student, g_hash_table_lookup(followed, student)));
        if (change) {
            array_add(&changes, *change);
        }
        remove_tree(student_path(student, "feedback.html")); // so that nobody returns it
    }
    log_changes(reception->class, changes);
}

static void tell_of_download(const Reception *reception) {
    if (reception->download.skipped.count) {
        printf("Skipped, as no student's folder or zip: %s\n",
               some_of(reception->download.skipped));
    }
    List missing = {0};
    FOR_EACH(student, reception->students) {
        list_add(&missing, student->absent || student->uploads.count ? NULL : student->key);
    }
    if (missing.count && reception->download.students.count) {
        printf("Not among these submissions, and marked on what they handed in before: %s. To "
               "leave someone out, delete their folder in students/.\n",
               some_of(missing));
    }
}

static void reopen_marks(const Student *student, Selection appealed) {
    const Class *class = student->class;
    const char *path = student_path(student, "grade.json");
    const ResultFile *before = peek_at_result_file(path);
    if (before && before->student) {
        printf("%s had %s.\n", before->student->name, describe_total(before->student));
        copy_file(path, student_path(student, "grade-before.json"));
    }
    for (size_t i = 0; i < class->selection.count; i++) {
        if (selection_has(appealed, class->selection.items[i])) {
            forget_mark((Work[]){work_of(student, i)});
        }
    }
}

static void read_submissions(size_t index, void *context, void *received) {
    (void)index;
    const Delivery *delivery = context;
    const Class *class = delivery->class;
    Reception reception = {.class = class, .before = kept_students(class)};
    reception.download = download_of(delivery, reception.before);
    reception.former_sheet = kept_worksheet(class->out, delivery->former_columns);
    reception.sheet = newest_worksheet(delivery, reception.former_sheet, reception.before);
    reception.roster = !delivery->roster                     ? kept_roster(class->out)
                       : same_text(delivery->roster, "none") ? NULL
                                                             : delivery->roster;
    const Students handed_in = those_who_handed_in(&reception);
    if (reception.sheet && !reception.former_sheet) {
        refuse_renumbered(reception.sheet, handed_in);
    }
    complete_class(&reception, handed_in);
    if (reception.sheet && lab_out_of(reception.rules) <= 0) {
        die("These exercises are all bonus, so there is no maximum to put into Moodle's terms.");
    }
    List appellants = {0};
    if (delivery->appellant) {
        appellants = narrow_to_appeal(&reception, delivery->appellant);
    } else {
        reception.arrivals = reception.students;
        tell_of_download(&reception);
    }

    keep_inputs(delivery, &reception);
    write_state(class->out, KEPT_APPELLANTS, appellants);
    run_tasks(&(Tasks){reception.arrivals.count, class->grader.machine->cores, take_one, &reception,
                       .doing = "reading submissions"});
    FOR_VALUES(key, appellants) {
        reopen_marks(read_intake(class, key), delivery->appealed);
    }
    log_departures(&reception);
    write_state(class->out, KEPT_KEYS, keys_of(reception.students));
    ((Received *)received)->keys = appellants.count ? appellants : keys_of(reception.students);
}

List receive(Delivery delivery) {
    // Apart, since a download's table of contents would otherwise stay in memory for the whole run.
    const Received *received =
        run_tasks(&(Tasks){1, 1, read_submissions, &delivery, .answer = &RECEIVED});
    return received->keys;
}
