// What a mark rests on, apart from the answer. Each mark keeps this text, so that a later run can
// tell whether the mark still holds, and if not, say what has changed.
#ifndef CLASS_GROUNDS_H
#define CLASS_GROUNDS_H

#include "grade/driver.h"

// Both are lines of a name, a tab and a value.
typedef struct {
    const char *settings; // the instructor's choices: the seed, the target, the points and so on
    const char *tests;    // this exercise's cases, tests, data and references, and the grader
} Grounds;

// One for each of the selection.
const Grounds *grounds_of(Selection selection, Options options, const Target *target);

// The same kind of line for the headers that the answer included, or "" if they are unknown.
const char *header_grounds(const Result *result);

// Whether the workbook's headers, and the instructor's own, are still what the answer included.
bool headers_are_unchanged(const Result *result);

// Such as "SEED changed from 1 to 2, and chapters/01-hello/hello.h changed". NULL if nothing did.
// `before` is "" for a mark that is older than these records.
const char *what_changed(const char *before, const char *now);

#endif
