// The staff's board and the projector (docs/board.md). board.c has the tables and the routes, and
// the pages are in page/. Each function with a Call is the handler of one route.
#ifndef SERVE_BOARD_BOARD_H
#define SERVE_BOARD_BOARD_H

#include "base/times.h"
#include "serve/server.h"

// After so long without a result, a student is taken to have left.
enum { SITTING_SECONDS = HOUR };

// The furthest that a student has come with an exercise. A later failure does not undo it.
typedef enum { BEST_TRIED, BEST_CORRECT, BEST_PASSED } Best;

// parts.c. A page shows one part of the course at a time: a lab, or a chapter if there are no labs.
// Each has a `name`, a `title` and its `exercises` by name. The caller frees the array.
json_t *parts_of_course(const Server *server);
// The one on which most work was done in the latest sitting.
json_t *busiest_part(Store *store, const json_t *parts);

// hands.c
void set_own_hand(Call *call);
void set_students_hand(Call *call);
json_t *hands_in_line(Store *store); // with those that staff have only just lowered

// nicknames.c
void choose_own_nickname(Call *call);
void bar_from_projector(Call *call);

// staff_view.c
void show_board(Call *call);
void show_answer(Call *call);

// projector.c
void show_projector(Call *call);

// arguments.c. Each refuses the call if it gives false, 0 or NULL.
bool read_switch(Call *call, const char *key, bool *is_on);
long read_student(Call *call);
// On one line and without spaces at its ends; "" if it is missing. The caller frees it.
char *read_words(Call *call, const char *key, long most_characters);

#endif
