// The offline grading worksheet that Moodle exports, in any language. worksheet.c reads it,
// participants.c says whose its rows are, and moodle.c fills it in.
#ifndef CLASS_WORKSHEET_H
#define CLASS_WORKSHEET_H

#include "student.h"

typedef struct {
    const char *path;
    List *rows; // the header, then a row for each participant; all as wide as the header
    size_t count;
    // Columns. Only the first two are sure to be there, and a missing one is the width.
    size_t identifier, grade, comments, name, email, status, group, submitted_at, graded_at;
    double maximum;
    double precision; // the unit of the last decimal place that grades are shown with
    bool decimal_comma, byte_order_mark;
} Worksheet;

// `columns` is NULL, or the header of the grades and perhaps a comma and that of the comments.
// Dies, naming the cause, unless the file is a worksheet whose columns are beyond doubt.
Worksheet *read_worksheet(const char *path, const char *columns);

// The copy that OUT keeps, or NULL.
Worksheet *kept_worksheet(const char *out, const char *columns);

// "" if there is no such column.
const char *cell_at(const Worksheet *sheet, size_t row, size_t column);
const char *participant_in(const Worksheet *sheet, size_t row); // 123 for "Participant 123"
double grade_in(const Worksheet *sheet, size_t row);            // NAN if there is none

// The latest time in it, to tell the newer of two worksheets; 0 if none can be read.
int64_t latest_time_in(const Worksheet *sheet);

bool grants_extension(const Worksheet *sheet, size_t row);

// Puts each member of a group in the place of the group's own folder.
Students with_groups_split(Worksheet *sheet, Students students);

// Sets each student's `row`, and what the row says of them. Returns the participants that no
// submission could belong to. Dies if the lab has a deadline and a time cannot be read.
Students match_to_rows(const Class *class, Worksheet *sheet, Students students);

#endif
