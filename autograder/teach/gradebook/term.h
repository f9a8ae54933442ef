// make term: the labs' folders, joined into one gradebook (docs/term.md). It grades nothing, and
// writes nothing in those folders.
//
//     Term term = find_labs(course, "marks");
//     join_students(&term, roster);
//     FOR_EACH(student, term.students) { add_up_term(&term, student); }
//     write_term(&term, out);
#ifndef GRADEBOOK_TERM_H
#define GRADEBOOK_TERM_H

#include "book/course.h"
#include "teach/term/kept_lab.h"

typedef struct {
    const char *name, *title, *folder;
    double weight;
    bool lms_takes_penalty;
    const KeptLab *kept;
} MarkedLab;

// One student's standing in one lab.
typedef struct {
    const KeptTotal *kept; // NULL if the lab's folder does not know them
    bool excused, dropped;
    double points, percent; // NAN if the lab's total is blank, or they are excused
} LabScore;

typedef struct {
    const char *name;                                  // no two students have the same
    const char *email, *login, *id_number, *canvas_id; // each may be NULL
    bool is_stranger;                                  // there is a roster, and it lacks them
    bool is_in_doubt;                                  // nothing tells them from a namesake
    LabScore *scores;                                  // one for each marked lab
    double total;                                      // in percent; NAN if it is blank
    List notes;                                        // for the instructor
} TermStudent;

typedef struct {
    const char *title;
    const char *column;       // what the total is called in the LMS
    ARRAY_OF(MarkedLab) labs; // in the course's order
    List labs_to_come;        // those of the course that have no folder
    size_t drop;
    ARRAY_OF(TermStudent) students;
} Term;

// `course` may be NULL. `folders` is LABS=: the labs' folders, or a folder that holds them. Dies if
// one is out of date or of another course, or if two are of one lab.
Term find_labs(const Course *course, const char *folders);

// `roster` is a path, or NULL for the copy in the last lab that has one. Fills in all but each
// student's total, and which labs are dropped.
void join_students(Term *term, const char *roster);

// Drops the labs whose loss does the student most good, and sets the total.
void add_up_term(const Term *term, TermStudent *student);

// Writes the gradebook, the import files and the pages, and prints what has changed. Dies if `out`
// holds someone else's files of those names.
void write_term(const Term *term, const char *out);

// The rest are the parts that write_term puts together.

const char *gradebook_csv(const Term *term);

// Each gives NULL if no student can be named in that LMS's terms, and prints who is left out.
const char *term_for_canvas(const Term *term);
const char *term_for_moodle(const Term *term);

// It names no other student.
const char *term_page(const Term *term, const TermStudent *student);

// With two decimals; "" for NAN.
const char *percent_cell(double percent);

// "A; B; C and 4 more"
const char *some_names(List names);

#endif
