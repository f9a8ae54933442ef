// The tokens that can be added or removed without understanding the code: braces, qualifiers,
// casts, unused variables, and the difference between `i++`, `++i`, `i += 1` and `i = i + 1`.
#ifndef SIMILAR_HABITS_H
#define SIMILAR_HABITS_H

#include "simulator/compiler/tokens.h"

extern const char INTEGER_TYPES[]; // for token_is_one_of

// For each token, whether it is one of those. Free it by g_free.
bool *find_habits(const Tokens *tokens);

#endif
