#include "csv_rows.h"

#include <csv.h>
#include <string.h>

static void add_cell(void *cell, size_t length, void *table) {
    list_append(&((Table *)table)->unfinished_row,
                text("%.*s", (int)length, cell ? (const char *)cell : ""));
}

static void add_row(int ending, void *context) {
    (void)ending;
    Table *table = context;
    if (*list_join(table->unfinished_row, "")) {
        array_add(&table->rows, table->unfinished_row);
    }
    table->unfinished_row = (List){0};
}

Table read_csv(const char *string, char delimiter) {
    Table table = {0};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)delimiter);
    table.is_malformed =
        csv_parse(&parser, string, strlen(string), add_cell, add_row, &table) != strlen(string) ||
        csv_fini(&parser, add_cell, add_row, &table) != 0;
    csv_free(&parser);
    return table;
}

bool looks_like_formula(const char *cell) {
    const char *start = cell + strspn(cell, " \t\r\n");
    return *start && strchr("=+-@", *start) && start[1];
}

const char *text_cell(const char *cell) {
    return looks_like_formula(cell) ? text("'%s", cell) : cell;
}

const char *csv_line(List cells) {
    List written = {0};
    FOR_VALUES(cell, cells) {
        // Many spreadsheets split at semicolons and tabs as well.
        const bool is_quoted = strpbrk(cell, ",;\t\"\r\n") || *cell == ' ' || ends_with(cell, " ");
        list_add(&written, is_quoted ? text("\"%s\"", replace_all(cell, "\"", "\"\"")) : cell);
    }
    return text("%s\n", list_join(written, ","));
}
