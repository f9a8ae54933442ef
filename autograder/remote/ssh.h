// Grading and running on a machine that the user can log in to (docs/remote.md).
//
//     Login *login = log_in(membership, build, book, settings);
//     Grader grader = grader_elsewhere(start_far_grader(login, card), build);
//     grade_folder(&grader, ...);                              once for each start_far_grader
//
// Whatever goes wrong, these die and say why: the user asked for that machine.
#ifndef REMOTE_SSH_H
#define REMOTE_SSH_H

#include "membership.h"

#include "grade/driver.h"

typedef struct Login Login;

// Brings the copy of the workbook there up to date. `settings` are NAME=value words for the
// commands that will run there.
Login *log_in(const Membership *membership, const char *build, const Book *book, List settings);

// False for NULL. A connection drops when a laptop sleeps. A forked worker may use one that is
// open.
bool is_logged_in(Login *login);

// Under srun, this waits for a node, which is given back when the grading ends. `card` is as in the
// Options of the requests that will follow.
const Executor *start_far_grader(Login *login, const char *card);

// Builds and runs the program there, with the headers beside it. Returns its exit status.
int run_over_ssh(Login *login, const char *path);
List headers_beside(const char *path);

// The far end, `workbook grade-requests`. It prints its Site on a line, reads requests that each
// end in a zero byte, and at the end of its input grades them and prints the events.
void grade_for_caller(Grader grader, const Book *book);

#endif
