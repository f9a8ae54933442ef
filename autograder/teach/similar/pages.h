// The pages of the comparison: OUT/similar.html lists the pairs, and each has a page in
// OUT/similar/.
#ifndef SIMILAR_PAGES_H
#define SIMILAR_PAGES_H

#include "pairs.h"

typedef struct {
    const char *first, *second, *exercise;
    long score, shared;
    const char *page; // its path inside OUT
} Row;
typedef ARRAY_OF(Row) Rows;

// `left_out` names the exercises that were not compared.
const char *list_page(Rows rows, List left_out);

const char *pair_page(const Row *row, const Answer *first, const Answer *second);

#endif
