// OUT/adjustments.csv: marks set by hand, extensions and excusals (docs/term-reference.md).
// It is the marker's file, and is only ever read.
#ifndef TERM_ADJUSTMENTS_H
#define TERM_ADJUSTMENTS_H

#include "items.h"
#include "members.h"

#define ADJUSTMENTS_FILE "adjustments.csv"
#define ADJUSTMENTS_HEADER "student,exercise,points,reason\n"

// What one row says of one student.
typedef struct {
    Reach reach;        // REACHES_NOBODY if no row says anything
    double value;       // points, or seconds after the lab's deadline
    bool is_excused;    // and so has no value
    const char *reason; // or ""
} Adjustment;

typedef struct {
    Adjustment *items; // one for each of the lab's items
    Adjustment total;  // or the excusal from the whole lab
    Adjustment extension, lateness;
    ARRAY_OF(Adjustment) extras; // all of these count
    List notes;                  // for the marker, on rows that overlap
} Adjustments;

// One for each member, in their order. The file may be missing. Dies, naming the
// row, on a mistake.
const Adjustments *read_adjustments(const char *path, const Members *members, Items items,
                                    double out_of, const Lab *lab);

#endif
