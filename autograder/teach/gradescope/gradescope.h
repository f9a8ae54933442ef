// Grading one submission inside Gradescope's container, as a class of one.
#ifndef GRADESCOPE_GRADESCOPE_H
#define GRADESCOPE_GRADESCOPE_H

#include "teach/class/class.h"

// Builds the tests and tries the tools on the starters. Dies if the machine cannot grade.
void prepare_to_mark(const Class *class);

// A result for each selected exercise. One is `not-run` only if the student can mend that, as when
// two files claim one exercise. Dies if the machine may be what kept an answer from its points.
// *mismatch is how its stamp differs from this course, lab and release, or NULL.
Results mark_submission(const Class *class, const char *folder, const char **mismatch);

// Gradescope's results.json (docs/gradescope.md). A result that was not run gets no score.
void write_gradescope_results(const char *path, Results results, const char *mismatch,
                              uint32_t seed, double seconds);

#endif
