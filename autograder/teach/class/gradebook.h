// The class's marks as CSV files that a spreadsheet only displays: ours and Canvas's.
#ifndef CLASS_GRADEBOOK_H
#define CLASS_GRADEBOOK_H

#include "base/csv_rows.h"
#include "report/standings.h"

const char *points_cell(double points); // empty for NAN

const char *grades_csv(const Standings *class);

// Has no row for a blank total, which Canvas would take as a wish to erase a mark.
const char *canvas_csv(const Standings *class);

// Dies if Canvas would ignore a column of this name.
void check_assignment_name(const char *name);

#endif
