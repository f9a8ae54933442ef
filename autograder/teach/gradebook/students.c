// Finding one student in every lab's folder. Moodle numbers its participants afresh for each
// assignment, so a folder's name under students/ cannot serve.
#include "term.h"

#include "base/error.h"
#include "book/roster.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

// What one lab has for one student.
typedef struct {
    ARRAY_OF(const KeptTotal *) own;
    const KeptTotal *unclaimed; // work under their name that fits no row of the roster; or NULL
} Rows;

typedef struct {
    Term *term;
    const Enrolment *enrolment; // or NULL. Its students are the first of the term's
    Rows *rows;                 // for each student, and within that each lab
    GHashTable *known;          // from a clue to a TermStudent who is on no roster
    GHashTable *shared_names;   // that two students have in some lab
    GHashTable *names;          // that are taken
} Join;

static GHashTable *new_table(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

static const Enrolment *roster_of(const MarkedLab *lab) {
    return lab->kept->roster ? read_enrolment(text("%s/%s", lab->folder, lab->kept->roster)) : NULL;
}

static const Enrolment *roster_for(const Term *term, const char *path) {
    const Enrolment *found = path ? read_enrolment(path) : NULL;
    for (size_t i = term->labs.count; !found && i > 0; i--) {
        found = roster_of(&term->labs.items[i - 1]);
    }
    return found;
}

static TermStudent *add_student(Join *join, TermStudent student) {
    const char *name = student.name;
    for (int number = 2; !g_hash_table_add(join->names, (char *)label_key(student.name));
         number++) {
        student.name = text("%s (%d)", name, number);
    }
    student.scores = allocate(join->term->labs.count, sizeof(LabScore));
    TermStudent *added = &join->term->students.items[join->term->students.count++];
    *added = student;
    return added;
}

static TermStudent *student_for(const Join *join, const Enrolled *enrolled) {
    return &join->term->students.items[enrolled - join->enrolment->students.items];
}

// `then` is the lab's own roster, or NULL.
static TermStudent *on_roster(const Join *join, const KeptTotal *row, const Enrolment *then) {
    if (!join->enrolment) {
        return NULL;
    }
    const Enrolled *earlier =
        then && row->identity ? find_enrolled(then, (Clues){.name = row->identity}) : NULL;
    // A folder such as a git clone has no address, but the lab's roster knew whose it was.
    const char *email = earlier && earlier->email ? earlier->email : row->email;
    const Enrolled *found = earlier ? find_again(join->enrolment, earlier) : NULL;
    const char *const names[] = {row->identity, row->name};
    for (size_t i = 0; !found && i < G_N_ELEMENTS(names); i++) {
        found = find_enrolled(join->enrolment, (Clues){names[i], email, row->canvas_id});
    }
    return found ? student_for(join, found) : NULL;
}

// By address, by Canvas's number, or else by a name that nobody else has.
static TermStudent *off_roster(Join *join, const KeptTotal *row) {
    const bool has_namesake = g_hash_table_contains(join->shared_names, label_key(row->name));
    List clues = {0};
    list_add(&clues, row->email ? text("address/%s", label_key(row->email)) : NULL);
    list_add(&clues, row->canvas_id ? text("canvas/%s", row->canvas_id) : NULL);
    list_add(&clues, has_namesake ? NULL : text("name/%s", label_key(row->name)));
    TermStudent *found = NULL;
    FOR_VALUES(clue, clues) {
        TermStudent *known = g_hash_table_lookup(join->known, clue);
        if (!found && known && !labels_differ(known->email, row->email) &&
            !labels_differ(known->canvas_id, row->canvas_id)) {
            found = known;
        }
    }
    if (!found) {
        found = add_student(join, (TermStudent){.name = has_namesake ? row->key : row->name,
                                                .is_stranger = join->enrolment,
                                                .is_in_doubt = clues.count == 0});
    }
    FOR_VALUES(clue, clues) {
        g_hash_table_insert(join->known, (char *)clue, found);
    }
    return found;
}

static GHashTable *shared_names(const Term *term) {
    GHashTable *shared = new_table();
    FOR_EACH(lab, term->labs) {
        GHashTable *seen = new_table();
        FOR_EACH(row, lab->kept->totals) {
            if (!g_hash_table_add(seen, (char *)label_key(row->name))) {
                g_hash_table_add(shared, (char *)label_key(row->name));
            }
        }
    }
    return shared;
}

static Rows *rows_of(const Join *join, const TermStudent *student, size_t lab) {
    const size_t place = (size_t)(student - join->term->students.items);
    return &join->rows[place * join->term->labs.count + lab];
}

static void sort_rows_of_lab(Join *join, size_t lab) {
    const KeptLab *kept = join->term->labs.items[lab].kept;
    const Enrolment *then = roster_of(&join->term->labs.items[lab]);
    FOR_EACH(row, kept->totals) {
        TermStudent *student = on_roster(join, row, then);
        if (!student && join->enrolment && !row->handed_in) {
            continue; // they have left the course, and there is no work to account for
        }
        if (!student) {
            student = off_roster(join, row);
            const Matches alike =
                join->enrolment ? named_like(join->enrolment, row->name) : (Matches){0};
            FOR_VALUES(enrolled, alike) {
                rows_of(join, student_for(join, enrolled), lab)->unclaimed = row;
            }
        }
        student->email = student->email ? student->email : row->email;
        student->canvas_id = student->canvas_id ? student->canvas_id : row->canvas_id;
        array_add(&rows_of(join, student, lab)->own, row);
    }
}

// A student has two rows in a lab if they handed in twice, or if only a later roster showed whose
// some work was. Work that counts goes before an excusal, and that before an empty row.
static LabScore score_from(Rows rows, const MarkedLab *lab, TermStudent *student) {
    List counting = {0};
    const KeptTotal *best = NULL;
    FOR_VALUES(row, rows.own) {
        const bool counts = !row->excused && (row->handed_in || row->total != 0);
        list_add(&counting, counts ? row->key : NULL);
        best = !best || counts || (row->excused && counting.count == 0) ? row : best;
    }
    if (counting.count > 1) {
        list_add(&student->notes,
                 text("%s has more than one mark for this student (%s). Excuse those that should "
                      "not count.",
                      lab->name, list_join(counting, "; ")));
        return (LabScore){.points = NAN, .percent = NAN};
    }
    if (!best && student->is_in_doubt) {
        list_add(&student->notes, text("Two students have this name, and without an address it is "
                                       "not known which of them is which in %s.",
                                       lab->name));
        return (LabScore){.points = NAN, .percent = NAN};
    }
    if (!best && rows.unclaimed) {
        list_add(&student->notes,
                 text("%s has work under this name with another address or number (%s). If it is "
                      "theirs, put that address in the roster's `login` column. If not, mark %s "
                      "with this ROSTER=.",
                      lab->name, rows.unclaimed->key, lab->name));
        return (LabScore){.points = NAN, .percent = NAN};
    }
    const double points = best ? best->total : 0;
    if (!best) {
        list_add(&student->notes, text("Not in %s's folder, which counts as 0.", lab->name));
    } else if (isnan(points) && !best->excused) {
        list_add(&student->notes, text("%s has no total: see its grades.csv.", lab->name));
    } else if (best->late && lab->lms_takes_penalty) {
        list_add(&student->notes,
                 text("%s was late, and the LMS's own penalty is not in this total.", lab->name));
    }
    return (LabScore){best, .excused = best && best->excused, .points = points,
                      .percent = 100 * points / lab->kept->out_of};
}

static void tell_of_strangers(const Join *join) {
    List strangers = {0}, partly_found = {0};
    FOR_EACH(student, join->term->students) {
        bool is_lost = false;
        for (size_t lab = 0; lab < join->term->labs.count; lab++) {
            const Rows *rows = rows_of(join, student, lab);
            is_lost |= rows->own.count == 0 && !rows->unclaimed;
        }
        list_add(student->is_stranger ? &strangers : &partly_found,
                 student->is_stranger || (is_lost && !student->is_in_doubt) ? student->name : NULL);
    }
    if (strangers.count) {
        printf("Handed in, but not on the roster, and so not in the import files: %s. If one is an "
               "enrolled student under another name or address, put that in the roster's `login` "
               "column.\n",
               some_names(strangers));
    }
    if (partly_found.count) {
        printf("Not in every lab's folder, and given 0 where they are missing: %s.%s\n",
               some_names(partly_found),
               join->enrolment ? "" : " ROSTER= recognises a student whose name differs.");
    }
}

void join_students(Term *term, const char *roster) {
    Join join = {term, roster_for(term, roster), .known = new_table(),
                 .shared_names = shared_names(term), .names = new_table()};
    // Room for all at once, since the tables point into the array.
    size_t most = join.enrolment ? join.enrolment->students.count : 0;
    FOR_EACH(lab, term->labs) {
        most += lab->kept->totals.count;
    }
    term->students.items = allocate(most, sizeof(TermStudent));
    join.rows = allocate(most * term->labs.count, sizeof(Rows));
    for (size_t i = 0; join.enrolment && i < join.enrolment->students.count; i++) {
        const Enrolled *one = &join.enrolment->students.items[i];
        add_student(&join, (TermStudent){one->student, one->email, one->login, one->id_number,
                                         .canvas_id = one->canvas_id});
    }
    for (size_t lab = 0; lab < term->labs.count; lab++) {
        sort_rows_of_lab(&join, lab);
    }
    FOR_EACH(student, term->students) {
        list_add(&student->notes, student->is_stranger ? "Not on the roster." : NULL);
        for (size_t lab = 0; lab < term->labs.count; lab++) {
            student->scores[lab] =
                score_from(*rows_of(&join, student, lab), &term->labs.items[lab], student);
        }
    }
    tell_of_strangers(&join);
}
