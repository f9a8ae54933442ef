// Comparing a class's answers to one exercise.
//
//     Answers answers = ...;                          each with its code, shape and group
//     const Comparison found = compare_answers(answers);
//     const bool *marked = tokens_shared(&answers.items[pair.first], &answers.items[pair.second]);
//
// An answer's own tokens are those that neither the book nor much of the class has. A pair's score
// is the part of one answer's own tokens that the other has too. Each run is looked up among the
// few answers that hold it, so the cost grows with the class and not with its square.
#ifndef SIMILAR_PAIRS_H
#define SIMILAR_PAIRS_H

#include "shape.h"
#include "similar.h"

typedef struct {
    const Author *author;
    const char *code;
    Shape shape; // compare_answers sets the runs that much of the class has to 0
} Answer;
typedef ARRAY_OF(Answer) Answers;

typedef struct {
    size_t first, second; // places among the answers; first < second
    long score;           // in percent
    long shared;          // tokens
} Pair;
typedef ARRAY_OF(Pair) Pairs;

typedef struct {
    bool is_left_out; // most answers have too few tokens of their own to tell anything
    Pairs pairs;
} Comparison;

Comparison compare_answers(Answers answers);

// For each token of `answer`, whether it is one of its own that `other` has too. Free it by g_free.
bool *tokens_shared(const Answer *answer, const Answer *other);

#endif
