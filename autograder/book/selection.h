// The exercises that CH= and EX= pick.
#ifndef BOOK_SELECTION_H
#define BOOK_SELECTION_H

#include "book.h"

typedef ARRAY_OF(const Exercise *) Selection; // in the book's order

// Either may be NULL, or several separated by spaces or commas. A chapter is "3", "03",
// "03-name" or "name". Dies on an unknown one, suggesting the nearest.
Selection select_exercises(const Book *book, const char *chapters, const char *exercises);

const Exercise *exercise_named(const Book *book, const char *name);

// `place` starts the message if there is none, as in "course.ini:3: ".
const Chapter *chapter_named(const Book *book, const char *word, const char *place);
const Exercise *exercise_named_at(const Book *book, const char *name, const char *place);

bool selection_has(Selection selection, const Exercise *exercise);
bool selection_touches(Selection selection, const Chapter *chapter);
List names_of(Selection selection);

#endif
