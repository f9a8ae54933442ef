// What is left of code without its layout, its comments and its author's choice of names.
//
//     const Lessons lessons = read_lessons(&book);
//     const Shape shape = shape_of(code, lessons);
//
// Code is compared by runs: every stretch of RUN_LENGTH tokens has a hash. In a run, a name stands
// for the distance back to its last use there. So `a = a + b` and `x = x + y` are the same, and
// `a = b + a` is not.
#ifndef SIMILAR_SHAPE_H
#define SIMILAR_SHAPE_H

#include "book/book.h"

#include <glib.h>
#include <stdint.h>

enum { RUN_LENGTH = 16 };

typedef struct {
    uint64_t run;        // of the tokens from this one on; 0 near the end, or if the book has it
    uint32_t start, end; // in the code
    bool is_given;       // it lies in a run that the book has
} ShapeToken;

typedef struct {
    ARRAY_OF(ShapeToken) tokens;
    uint64_t whole; // the same for two answers that differ only in names and layout
} Shape;

// The runs in everything that students are handed: starters, lessons, examples, headers and hints.
typedef struct {
    GHashTable *runs;
} Lessons;

Lessons read_lessons(const Book *book);

Shape shape_of(const char *code, Lessons lessons);

#endif
