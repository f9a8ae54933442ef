// The student's side of the course's server (docs/remote.md).
//
//     Visit *visit = greet_server(membership, build, book);
//     if (!visit->trouble) { ...grade with grader_elsewhere(&visit->executor, build)... }
//     if (visit->trouble) { ...say so, and grade here what has no result... }
//     keep_board_informed(visit, results);
#ifndef REMOTE_COURSE_SERVER_H
#define REMOTE_COURSE_SERVER_H

#include "visit.h"

Visit *greet_server(const Membership *membership, const char *build, const Book *book);

// Runs a program there, prints what it printed, and returns its exit status. That means nothing if
// the visit has trouble afterwards.
int run_on_server(Visit *visit, const Source *source, List arguments, bool counters,
                  bool in_simulator);

// Tells the staff's board of each result that it has not seen, with the answer. Never fails.
void keep_board_informed(Visit *visit, Results results);

#endif
