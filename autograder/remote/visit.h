// One command's dealings with the course's server, and how they went.
#ifndef REMOTE_VISIT_H
#define REMOTE_VISIT_H

#include "http.h"

#include "grade/driver.h"

typedef struct {
    const Membership *membership;
    const char *build; // this machine's folder under build/
    const Book *book;
    const char *trouble; // NULL, or as in a Reply: why the server left something undone
    bool is_lost;        // further calls would fail too

    // What the server said of itself.
    long greeting_status; // as in a Reply
    const char *student, *title;
    List exercises;
    Executor executor;
    bool is_for_board_only; // it or the student wants answers graded on this machine

    // For make watch. When an answer is saved again while it waits in the queue, grading stops and
    // `is_outdated` is set. The old request keeps the place until the new one replaces it.
    bool follows_saves, is_outdated;
} Visit;

#endif
