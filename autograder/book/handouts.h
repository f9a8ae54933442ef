// What a student's folder knows of the handouts that were unpacked in it (docs/handouts.md).
//
// A handout replaces course.ini and handout.json. It also brings a copy of both in handouts/, named
// by the moment when it was made, and no other handout replaces those.
#ifndef BOOK_HANDOUTS_H
#define BOOK_HANDOUTS_H

#include "stamp.h"

// For make handout, once the folder `top` has its course file.
void stamp_handout(const char *top, const Book *book, Selection selection);

// The path of course.ini. But if LAB=, CH= or EX= (each may be NULL) ask for something that only
// another handout set, that of the newest such handout's course file.
const char *course_file_with(const Book *book, const char *lab, const char *chapters,
                             const char *exercises);

// The lab that the latest unpacked handout was made for, or NULL.
const char *lab_of_handout(void);

// On stderr: once for each handout, its version and what it corrects; and every time, that it is
// older than another. Outside a handout it says nothing.
void tell_of_handout(const Course *course);

#endif
