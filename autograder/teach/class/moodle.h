// OUT/moodle.csv. OUT remembers each grade that it has put there, since any other grade on a later
// worksheet was given by hand, and must be kept.
#ifndef CLASS_MOODLE_H
#define CLASS_MOODLE_H

#include "worksheet.h"

typedef struct Uploads Uploads;
Uploads *read_uploads(const char *out);

// A folder of release 1.0 has no such memory, so this makes one from its last moodle.csv.
void recall_uploads(const char *out, const Worksheet *kept, const char *columns);

// The row's grade as a part of the maximum, if a person gave it; or NAN. `ours` is the part that we
// would give now.
double part_given_by_hand(const Uploads *uploads, const Worksheet *sheet, size_t row, double ours);

// Writes the file, and prints what the instructor should know of it. `students` are in the order of
// the standings.
void fill_worksheet(const Class *class, const Worksheet *sheet, Students students,
                    const Standings *standings);

#endif
