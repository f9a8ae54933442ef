// The class's marks as CSV files that a spreadsheet only displays: ours, Canvas's and Moodle's.
#ifndef CLASS_GRADEBOOK_H
#define CLASS_GRADEBOOK_H

#include "base/csv_rows.h"
#include "class.h"
#include "report/standings.h"

const char *grades_csv(const Standings *class);
const char *canvas_csv(const Standings *class);

// Dies if Canvas would ignore a column of this name.
void check_assignment_name(const char *name);

// The offline grading worksheet that Moodle exports, in any language.
typedef struct {
    List *rows; // the header, then a row for each participant; all as wide as the header
    size_t count;
    size_t identifier, grade, comments; // columns; without one for comments, that is the width
    double maximum;
    bool decimal_comma, byte_order_mark;
} Worksheet;

// `columns` is NULL, or the header of the grades and perhaps a comma and that of the comments.
// Dies, naming the cause, unless the file is a worksheet whose columns are beyond doubt.
Worksheet read_worksheet(const char *path, const char *columns);

// The number in "Participant 123", or NULL if the cell has another form.
const char *participant_number(const char *cell);

// OUT keeps a copy for later runs; NULL checks that one, if any. Dies if it could not be filled in.
void adopt_worksheet(const Class *class, const char *path);

// Writes OUT/moodle.csv, if there is a worksheet, and prints what the instructor should know of it.
void fill_worksheet(const Class *class, const Standings *standings);

#endif
