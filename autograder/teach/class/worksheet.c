// Reading Moodle's worksheet, also as a spreadsheet has saved it again.
#include "worksheet.h"

#include "base/csv_rows.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/sheet.h"
#include "base/times.h"
#include "file_names.h"

#include <ctype.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_WORKSHEET = 64 << 20, FEWEST_COLUMNS = 3 };
static const char WHERE_TO_GET_IT[] =
    "Use the CSV file that \"Download grading worksheet\" gives, among the assignment's grading "
    "actions.";

// The number in "Participant 123", or NULL if the cell has another form.
static const char *participant_number(const char *cell) {
    const char *digits = cell + strcspn(cell, "0123456789");
    const bool has_word = isalpha((unsigned char)*cell) || (*cell & 0x80);
    return has_word && *digits && !digits[strspn(digits, "0123456789")] ? digits : NULL;
}

static size_t column_named(List header, const char *name) {
    size_t column = 0;
    while (column < header.count && strcasecmp(header.items[column], name) != 0) {
        column++;
    }
    return column;
}

// By its English header, or else first, or second after a spreadsheet's row numbers. The row's
// width unless the cell reads like "Participant 123".
static size_t identifier_in(List header, List row) {
    const size_t columns[] = {column_named(header, "Identifier"), 0, 1};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        if (columns[i] < row.count && participant_number(row.items[columns[i]])) {
            return columns[i];
        }
    }
    return row.count;
}

static size_t filled_cells(List row) {
    size_t count = 0;
    for (size_t i = 0; i < row.count; i++) {
        count += *row.items[i] != '\0';
    }
    return count;
}

// The rows from the header on, or none. The header is the fullest row above the first participant,
// since a spreadsheet may have put a title there too.
static Worksheet from_header_on(Table table) {
    List *header = table.rows.items;
    FOR_EACH(row, table.rows) {
        const size_t identifier = identifier_in(*header, *row);
        if (row != header && filled_cells(*header) >= FEWEST_COLUMNS && identifier < row->count) {
            const size_t above = (size_t)(header - table.rows.items);
            return (Worksheet){
                .rows = header, .count = table.rows.count - above, .identifier = identifier};
        }
        header = filled_cells(*row) > filled_cells(*header) ? row : header;
    }
    return (Worksheet){0};
}

static Worksheet read_rows(const char *path, const char *string) {
    Worksheet best = {0};
    size_t malformed_row = 0;
    for (const char *delimiter = ",;\t:|"; *delimiter; delimiter++) {
        const Table table = read_csv(string, *delimiter);
        const Worksheet sheet = from_header_on(table);
        if (sheet.count && table.is_malformed) {
            malformed_row = malformed_row ? malformed_row : table.rows.count + 1;
        } else if (sheet.count && (!best.count || sheet.rows[0].count > best.rows[0].count)) {
            best = sheet;
        }
    }
    if (!best.count && malformed_row) {
        die("%s: a quotation mark is out of place in row %zu.", path, malformed_row);
    }
    if (!best.count) {
        die("%s has no header followed by rows that start like \"Participant 123\". %s", path,
            WHERE_TO_GET_IT);
    }
    return best;
}

static void check_rows(const char *path, Worksheet *sheet) {
    const size_t width = sheet->rows[0].count;
    GHashTable *seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 1; i < sheet->count; i++) {
        List *row = &sheet->rows[i];
        while (row->count > width && !*row->items[row->count - 1]) {
            row->count--;
        }
        const bool fits = row->count <= width && row->count > sheet->identifier;
        const char *number = fits ? participant_number(row->items[sheet->identifier]) : NULL;
        if (!number || !g_hash_table_add(seen, (char *)number)) {
            die("%s: the row `%.60s` %s.", path, shown_name(list_join(*row, ",")),
                row->count > width ? "has more cells than the header"
                : number           ? "repeats a participant"
                                   : "is not a participant's");
        }
        while (row->count < width) {
            list_append(row, "");
        }
    }
}

// Zero unless the cell is a number above zero, with a point or a comma.
static double positive_number(const char *cell) {
    char *end;
    const double number = strtod(replace_all(cell, ",", "."), &end);
    return isdigit((unsigned char)*cell) && !*end ? number : 0;
}

static size_t maximum_column(const Worksheet *sheet, size_t grade) {
    const size_t named = column_named(sheet->rows[0], "Maximum Grade");
    return named < sheet->rows[0].count ? named : grade + 1;
}

// NULL if the column holds points or nothing, and their maximum is one number for everyone.
static const char *why_not_grades(const Worksheet *sheet, size_t column) {
    const size_t of_maximum = maximum_column(sheet, column);
    if (of_maximum >= sheet->rows[0].count || of_maximum == column) {
        return "no maximum goes with it";
    }
    for (size_t i = 1; i < sheet->count; i++) {
        const char **cells = sheet->rows[i].items, *grade = cells[column];
        const double maximum = positive_number(cells[of_maximum]);
        if (grade[strspn(grade, "0123456789.,-")]) {
            return text("%s has the grade `%s`", cells[sheet->identifier], grade);
        }
        if (maximum == 0 || maximum != positive_number(sheet->rows[1].items[of_maximum])) {
            return text("%s has the maximum `%s`", cells[sheet->identifier], cells[of_maximum]);
        }
    }
    return NULL;
}

static size_t must_find_column(const char *path, List header, const char *name) {
    const size_t column = column_named(header, name + strspn(name, " "));
    if (column == header.count) {
        die("%s has no column `%s`. Its columns are: %s.", path, shown_name(name),
            shown_name(list_join(header, ", ")));
    }
    return column;
}

static size_t grade_column(const char *path, const Worksheet *sheet, const char *asked) {
    const List header = sheet->rows[0];
    size_t found = asked ? must_find_column(path, header, asked) : column_named(header, "Grade");
    if (found < header.count) {
        const char *problem = why_not_grades(sheet, found);
        if (problem) {
            die("%s: the column `%s` must hold points, out of one maximum for everyone, but %s.",
                path, shown_name(header.items[found]), shown_name(problem));
        }
        return found;
    }
    size_t fitting = 0;
    for (size_t column = 0; column < header.count; column++) {
        if (!why_not_grades(sheet, column)) {
            found = column;
            fitting++;
        }
    }
    if (fitting != 1) {
        die("%s: cannot tell which column is for grades in points. Name it with "
            "MOODLE_COLUMNS=. The columns are: %s.",
            path, shown_name(list_join(header, ", ")));
    }
    return found;
}

// A site may show grades with fewer decimals than we write, and a spreadsheet drops the zeros.
static double precision_of(const Worksheet *sheet, const char *maximum) {
    size_t decimals = 0;
    for (size_t row = 0; row < sheet->count; row++) {
        const char *point = strpbrk(row ? cell_at(sheet, row, sheet->grade) : maximum, ".,");
        decimals = MAX(decimals, point ? strlen(point + 1) : 0);
    }
    return pow(10, -(double)MIN(decimals, 2));
}

static void find_other_columns(Worksheet *sheet) {
    const List header = sheet->rows[0];
    sheet->name = column_of(header, "full name");
    sheet->email = column_of(header, "email address|email");
    sheet->status = column_of(header, "status");
    sheet->group = column_of(header, "group|submission team");
    sheet->submitted_at = column_of(header, "last modified (submission)");
    sheet->graded_at = column_of(header, "last modified (grade)");
    // In any language the name comes next, unless marking is blind. Then the status does, which
    // many rows have in common.
    const size_t next = sheet->identifier + 1;
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 1; row < sheet->count; row++) {
        g_hash_table_add(names, (char *)cell_at(sheet, row, next));
    }
    if (sheet->name == header.count && next < sheet->grade && next != sheet->status &&
        2 * (size_t)g_hash_table_size(names) >= sheet->count) {
        sheet->name = next;
    }
}

Worksheet *read_worksheet(const char *path, const char *columns) {
    const Contents raw = read_file(path, LARGEST_WORKSHEET);
    if (!raw.bytes) {
        die("Cannot read the worksheet %s: %m.", path);
    }
    const Contents plain = as_text(raw);
    if (!plain.bytes) {
        die("%s is not a text file. %s", path, WHERE_TO_GET_IT);
    }
    Worksheet sheet = read_rows(path, plain.bytes);
    sheet.byte_order_mark = starts_with(raw.bytes, "\xEF\xBB\xBF");
    check_rows(path, &sheet);
    const List asked = split(columns ? columns : "", ",");
    sheet.grade = grade_column(path, &sheet, asked.count ? asked.items[0] : NULL);
    sheet.comments = asked.count > 1 ? must_find_column(path, sheet.rows[0], asked.items[1])
                                     : column_named(sheet.rows[0], "Feedback comments");
    const char *maximum = sheet.rows[1].items[maximum_column(&sheet, sheet.grade)];
    sheet.maximum = positive_number(maximum);
    sheet.decimal_comma = strchr(maximum, ',');
    sheet.precision = precision_of(&sheet, maximum);
    sheet.path = path;
    find_other_columns(&sheet);
    return memcpy(allocate(1, sizeof sheet), &sheet, sizeof sheet);
}

Worksheet *kept_worksheet(const char *out, const char *columns) {
    const char *path = state_path(out, KEPT_WORKSHEET);
    return file_exists(path) ? read_worksheet(path, columns) : NULL;
}

const char *cell_at(const Worksheet *sheet, size_t row, size_t column) {
    return column < sheet->rows[row].count ? sheet->rows[row].items[column] : "";
}

const char *participant_in(const Worksheet *sheet, size_t row) {
    return participant_number(cell_at(sheet, row, sheet->identifier));
}

double grade_in(const Worksheet *sheet, size_t row) {
    const char *cell = cell_at(sheet, row, sheet->grade);
    return isdigit((unsigned char)*cell) ? positive_number(cell) : NAN;
}

int64_t latest_time_in(const Worksheet *sheet) {
    int64_t latest = 0, when;
    for (size_t row = 1; row < sheet->count; row++) {
        const size_t columns[] = {sheet->submitted_at, sheet->graded_at};
        for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
            if (!parse_time(folded(cell_at(sheet, row, columns[i])), "UTC", &when)) {
                latest = MAX(latest, when);
            }
        }
    }
    return latest;
}
