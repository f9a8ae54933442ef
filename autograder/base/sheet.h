// A table that someone keeps in a spreadsheet, however they saved it: with any encoding and
// separator, a title above the header, and the columns in any order.
//
//     const Sheet sheet = read_sheet(path, has_a_student_column, "a `student` column");
//     FOR_VALUES(row, sheet.rows) { greet(cell_under(&sheet, row, "student|name")); }
#ifndef BASE_SHEET_H
#define BASE_SHEET_H

#include "text.h"

typedef struct {
    const char *path;
    List header;
    ARRAY_OF(List) rows; // below the header, and each as wide as it. Cells are trimmed
} Sheet;

// The header is the first row that `is_header` accepts. Dies if there is none, saying that it needs
// `wanted`, or if a row cannot be lined up with it.
Sheet read_sheet(const char *path, bool (*is_header)(List cells), const char *wanted);

// `names` are in lower case, with "|" between them; the first that the header has counts. Spaces,
// "_" and "-" are alike. Gives header.count if there is no such column.
size_t column_of(List header, const char *names);
bool has_column(List header, const char *names);

// "" if the cell is empty or there is no such column.
const char *cell_under(const Sheet *sheet, List row, const char *names);

// Dies with the path and the row's own text.
__attribute__((noreturn, format(printf, 3, 4))) void reject_row(const Sheet *sheet, List row,
                                                                const char *format, ...);

// Reads "7", "7.5" or "7,5", perhaps with a sign. More than two decimals are refused, so that
// "1,000" is never taken for 1.
bool parse_points(const char *cell, double *points);

// For comparing what people typed: without differences of case, spacing or Unicode form.
const char *folded(const char *string);

#endif
