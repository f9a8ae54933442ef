// Who is enrolled: the file that ROSTER= names (docs/term-reference.md). It has a `student` column,
// or is an export from Moodle (participants, grades or a worksheet) or from Canvas (the gradebook,
// or a set of groups).
//
//     const Enrolment *enrolment = read_enrolment(path);
//     FOR_EACH(enrolled, enrolment->students) { invite(enrolled->student); }
//     const Enrolled *found = find_enrolled(enrolment, (Clues){.name = folder_name});
#ifndef BOOK_ROSTER_H
#define BOOK_ROSTER_H

#include "base/text.h"

// Every text is printable and on one line.
typedef struct {
    // The one identity: the `student` cell, or an export's name. No two are alike, even apart from
    // case: an export's namesakes get their address or number added.
    const char *student;
    const char *name; // to greet them by; `student` if the file has no other
    const char *email, *login, *id_number, *canvas_id, *section, *group; // each may be NULL
} Enrolled;

typedef struct {
    const char *path;
    ARRAY_OF(Enrolled) students; // in the file's order; at least one
    struct RosterIndex *index;
} Enrolment;

// Dies, naming the row, if the file is no roster or lists someone twice.
const Enrolment *read_enrolment(const char *path);

// What a download or a person says of a student. Any may be NULL.
typedef struct {
    const char *name; // or any other cell of theirs, as a folder may be named by a login
    const char *email, *canvas_id;
} Clues;

// NULL unless exactly one student fits. A name never outweighs an address or a number that differs.
const Enrolled *find_enrolled(const Enrolment *enrolment, Clues clues);

// The student who has the ID number, and part of the name, that they had in an earlier roster; or
// NULL. This finds someone whose address has changed.
const Enrolled *find_again(const Enrolment *enrolment, const Enrolled *earlier);

typedef ARRAY_OF(const Enrolled *) Matches;

// Everyone who has this name, apart from accents and punctuation, whatever their address.
Matches named_like(const Enrolment *enrolment, const char *name);

// The members of the group that a download calls so. None if that could mean a student, or more
// than one group.
Matches group_called(const Enrolment *enrolment, const char *name);

// Whether a file of a Canvas download that starts with `name` is named after this student, whose
// name is written "Last, First".
bool is_canvas_name_of(const Enrolled *enrolled, const char *name);

// Whether two names have a word in common, apart from case, accents and punctuation.
bool share_a_word(const char *name, const char *other);

// All that the student may be called by, as label_key gives them.
List labels_of(const Enrolled *enrolled);

// The same for labels that differ only in case, spacing, or the zeros that a spreadsheet drops from
// the front of a number.
const char *label_key(const char *label);
bool labels_differ(const char *one, const char *other); // false if either is NULL

#endif
