// A lab's totals, as make class leaves them in OUT/state/ for make term.
#ifndef TERM_KEPT_LAB_H
#define TERM_KEPT_LAB_H

#include "base/fields.h"
#include "book/course.h"

// A row of adjustments.csv that judges one student's work.
typedef struct {
    const char *subject; // its `exercise`
    const char *verdict; // its points and reason
    long version;        // their newest when a run first saw the row; 0 if they had none
} Ruling;
typedef ARRAY_OF(Ruling) Rulings;

typedef struct {
    const char *key, *name;
    const char *identity, *email, *canvas_id, *group; // each may be NULL
    const char *documents;                            // a folder, from OUT; or NULL
    bool handed_in, excused, late;
    bool lacks_time;   // so that lateness could not be judged
    bool is_penalised; // for lateness, by us
    double total;      // NAN if it is blank
    List steps, notes;
    Rulings rulings;
} KeptTotal;

typedef struct {
    const char *lab, *course; // the lab's name and the course's title; each may be NULL
    const char *roster;       // its path from OUT, if it is kept there; or NULL
    double out_of;
    const char *terms;  // what digest_of_terms gave for the lab; or NULL
    const char *inputs; // what digest_of_inputs gave when the totals were made
    ARRAY_OF(KeptTotal) totals;
} KeptLab;

// Of the files in OUT that a marker edits.
const char *digest_of_inputs(const char *out);

// Of all that the course file says about a lab's own totals.
const char *digest_of_terms(const Lab *lab);

// Workers keep one total each, and the whole lab is then put together from those.
void write_kept_total(const char *out, const KeptTotal *total);
const KeptTotal *read_kept_total(const char *out, const char *key); // NULL if there is none

void write_kept_lab(const char *out, const KeptLab *lab);
void forget_kept_lab(const char *out); // when a run starts, so that one that is cut short shows
const KeptLab *read_kept_lab(const char *out); // NULL if there is none

#endif
