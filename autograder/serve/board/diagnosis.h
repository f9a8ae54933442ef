// A result in words for staff. It may have come from a student's machine, so any member may be
// missing, huge or of the wrong type. The caller frees each text.
//
// report/wording.h words a typed Result, but never frees its strings, so the server cannot use it.
#ifndef SERVE_BOARD_DIAGNOSIS_H
#define SERVE_BOARD_DIAGNOSIS_H

#include <jansson.h>
#include <stdbool.h>

// It passed without being timed, and the forecast expects it to be too slow on a GPU.
bool is_probably_slow(const json_t *result);

// One line, which is much the same for students who made the same mistake. "" if there is none.
char *cause_of(const json_t *result);

// All that the student was told.
char *diagnosis_of(const json_t *result);

// Its beginning, and "…" if it has more characters than these.
char *cut_short(const char *string, long most_characters);

#endif
