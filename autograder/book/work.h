// The student's folder, work/.
#ifndef BOOK_WORK_H
#define BOOK_WORK_H

#include "book.h"

// Copies missing starters into work/. A copy that was never changed follows its starter; a changed
// one is never touched. work/.originals/ remembers what was handed out, to tell the two apart.
// A copy of work done in starter/ is not replaced by a fresh starter. The same goes for each
// lab's file of written answers. Says on stderr what a new handout or an update has changed.
void update_work_folder(const Book *book);

// Puts the starter back. Returns where the student's version was kept, or NULL if there was none
// that differed from it. No backup is ever overwritten.
const char *reset_to_starter(const Exercise *exercise);

// The tree that FROM= names, or work/, brought up to date, if it is NULL.
const char *answers_folder(const Book *book, const char *from);

// Where that tree has the exercise's answer. solutions/ and starter/ take in those of BOOK=.
const char *answer_path(const char *folder, const Exercise *exercise);

#endif
