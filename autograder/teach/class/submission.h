// Looking through what one student handed in, zips inside zips included.
#ifndef CLASS_SUBMISSION_H
#define CLASS_SUBMISSION_H

#include "book/stamp.h"
#include "class.h"
#include "entries.h"

typedef struct {
    Entries entries;
    const char *refusal; // a sentence; there are then no entries
} Keepable;

// Leaves out litter, and the workbook's own files in a copy of the whole of it. Zips stay closed.
Keepable worth_keeping(const Class *class, Entries handed_in);

typedef struct {
    const Exercise *exercise;
    const char *from; // its path in the submission
    Entry entry;
    bool is_in_our_folder; // such as solutions/ in a copy of the whole workbook
} Candidate;

typedef struct {
    ARRAY_OF(Candidate) candidates; // for the selected exercises
    ARRAY_OF(Candidate) documents;  // the student's files that are no exercise's
    const char *refusal;            // a sentence; there is then nothing else
    List unopened;        // a sentence for each archive or folder that could not be searched
    List strays;          // source files that are no exercise's
    List other_exercises; // files of the exercises that are not selected
    Mismatch mismatch;    // of its stamp
} Submission;

Submission search_submission(const Class *class, Keepable kept);

// It has a file for one of the class's exercises, or a part that could not be searched.
bool may_hold_answers(const Submission *submission);

// Its stamp says so, or it has only other exercises' files.
bool is_for_another_lab(const Submission *submission);

#endif
