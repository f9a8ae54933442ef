// Which case to replay when an answer passes. The tests' first case is too small for that: it may
// not fill one warp, and then says little about sectors, banks or the sharing of work.
#ifndef REPLAY_EXAMPLE_SIZE_H
#define REPLAY_EXAMPLE_SIZE_H

#include "book/book.h"

// One of the exercise's `correct` cases, as SIZE= would give it; or NULL if none can be given so.
const char *example_size(const Exercise *exercise);

#endif
