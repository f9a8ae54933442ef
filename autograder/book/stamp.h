// What a handout or a submission was made for. A stamp only catches mistakes: a student can edit
// it.
//
//     const Mismatch mismatch = check_stamp(&book, text_of_the_stamp_file);
//     if (mismatch.is_other_work) { ... }
#ifndef BOOK_STAMP_H
#define BOOK_STAMP_H

#include "course.h"

#define STAMP_FILE "submission.json" // at the top of the zip that make submit writes
#define HANDOUT_STAMP "handout.json" // at the top of a handout
enum { LARGEST_STAMP = 1 << 16 };

typedef struct {
    const char *course;  // its title, or NULL
    List labs;           // none if the course has none
    const char *version; // of the workbook
    const char *issued;  // when the handout was made, in ISO 8601 and UTC; NULL without one

    // Only in a handout's stamp.
    const char *lab; // the one that it was made for, or NULL. `labs` has the earlier ones too
    List exercises;
} Stamp;

// For these exercises, and the chosen lab or else those that they belong to.
Stamp stamp_for(const Book *book, Selection selection);

// The chosen lab, or else any that has one of these exercises.
bool is_being_handed_in(const Book *book, const Lab *lab, Selection selection);

const char *stamp_as_text(const Stamp *stamp);
const Stamp *stamp_from_text(const char *string); // NULL for NULL, or if it is no stamp
const Stamp *stamp_in_file(const char *path);     // the same, or if there is no such file

typedef struct {
    const char *note;   // for the marker: how the stamp differs from this book and lab; or NULL
    bool is_other_work; // it was made for another lab, and so must not be marked as this one
} Mismatch;

// `string` is NULL for a submission without a stamp, which is no mismatch.
Mismatch check_stamp(const Book *book, const char *string);

#endif
