// The cells of a CSV text, as libcsv reads them, and lines that a spreadsheet only displays.
#ifndef BASE_CSV_ROWS_H
#define BASE_CSV_ROWS_H

#include "text.h"

typedef struct {
    ARRAY_OF(List) rows; // without those whose cells are all empty
    List unfinished_row;
    bool is_malformed; // a quotation mark is out of place after these rows
} Table;

Table read_csv(const char *string, char delimiter);

bool looks_like_formula(const char *cell); // to a spreadsheet
// The cell with an apostrophe in front, if it does.
const char *text_cell(const char *cell);
const char *csv_line(List cells); // with its line end

#endif
