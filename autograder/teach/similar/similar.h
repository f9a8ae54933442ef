// Which students' answers are more alike than the exercise explains (docs/similarity.md).
//
// shape.h turns code into what renaming and layout leave unchanged, pairs.h compares the answers to
// one exercise, and pages.h shows the pairs. Nothing here reads or changes a mark.
#ifndef SIMILAR_SIMILAR_H
#define SIMILAR_SIMILAR_H

#include "book/selection.h"

typedef struct {
    const char *name;  // as in grades.csv
    const char *group; // or NULL. Members of one group are never paired
    List files;        // the path of the answer to each exercise of the selection, or "" for none
} Author;
typedef ARRAY_OF(Author) Authors;

// Writes OUT/similar.csv, OUT/similar.html and OUT/similar/ afresh, and says so if it finds a pair.
void write_similarity(const char *out, const Book *book, Selection selection, Authors authors);

#endif
