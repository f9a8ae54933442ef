// The marks that OUT keeps. A student has one for each exercise. Each distinct file has one too,
// which all who handed in that file are given, so that chance cannot tell them apart.
#ifndef CLASS_MARKS_H
#define CLASS_MARKS_H

#include "student.h"

// One student's work on one exercise.
typedef struct {
    const Student *student;
    TakenFile file;
    Request request;
    Grounds grounds; // of a mark that is given today
} Work;

// `exercise` is a place in the class's selection.
Work work_of(const Student *student, size_t exercise);

// The student's mark, if it is for this very file, on today's grounds; or NULL. During an appeal,
// the tests may have changed since: the rest of the class keeps what the earlier ones gave.
const KeptResult *kept_mark(const Work *work);

// The kept mark, once it agrees with the file's. An appeal or a job array can leave the two apart.
// During an appeal nobody else's mark moves.
const KeptResult *agreed_mark(const Work *work);

// The keys of those who handed in one of this student's files, and have other points for it.
List others_with_another_mark(const Student *student);

// Why the mark that this very file was given no longer holds. NULL if it does, or there is none.
const char *why_mark_lapsed(const Work *work);

// The mark that anyone's copy of this answer got on today's grounds, or NULL; and where it is kept.
const KeptResult *mark_of_the_file(const Work *work);
const char *path_of_the_files_mark(const Work *work);

// Its settings, tests and headers, as lines for what_changed; "" in a folder that did not record
// them.
const char *grounds_in(const KeptResult *mark);

// Whether checking it again, and whether grading it again, could tell nothing more.
bool was_fully_checked(const Result *result);
bool is_final(const Result *result);

void keep_mark(const Work *work, const Result *result); // for the student and for the file
void take_the_files_mark(const Work *work);
void forget_mark(const Work *work);

// For work that has no answer: what the intake made of it.
Result result_of_intake(const Work *work);

#endif
