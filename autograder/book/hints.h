#ifndef BOOK_HINTS_H
#define BOOK_HINTS_H

#include "book.h"

// Prints the hints shown before and one more. work/.hints/ remembers how many.
void print_next_hint(const Exercise *exercise);

// Prints the hint for one of its stairs, counting from 1.
void print_step_hint(const Exercise *exercise, size_t number);

#endif
