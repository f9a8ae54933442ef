#include "sheet.h"

#include "csv_rows.h"
#include "encoding.h"
#include "error.h"

#include <glib.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SHEET = 64 << 20 };

static char *with_plain_spaces(const char *string) {
    g_autofree char *half = replace_all(string, "\u00A0", " ");
    g_autofree char *spaced = replace_all(half, "\u202F", " ");
    return g_strstrip(replace_all(spaced, "\u200B", ""));
}

// It frees its steps, since a roster calls it dozens of times for each student.
const char *folded(const char *string) {
    g_autofree char *spaced = with_plain_spaces(string);
    g_autofree char *shown = printable_text(spaced);
    g_autofree char *lower = g_utf8_casefold(shown, -1);
    char *words =
        g_strstrip(g_strdelimit(g_utf8_normalize(lower, -1, G_NORMALIZE_NFKC), "\t\n", ' '));
    return strstr(words, "  ") ? list_join(split(words, " "), " ") : words;
}

// Our own files have an apostrophe before a cell that would otherwise be a formula.
static const char *trimmed(const char *cell) {
    const char *plain = with_plain_spaces(cell);
    return *plain == '\'' && plain[1] && strchr("=+-@", plain[1]) ? plain + 1 : plain;
}

// Remembered, since every cell of a long table is looked up by its header.
static const char *column_key(const char *cell) {
    static GHashTable *keys;
    keys = keys ? keys : g_hash_table_new(g_str_hash, g_str_equal);
    char *key = g_hash_table_lookup(keys, cell);
    if (!key) {
        key = g_strdelimit((char *)folded(cell), "_-", ' ');
        g_hash_table_insert(keys, g_strdup(cell), key);
    }
    return key;
}

size_t column_of(List header, const char *names) {
    g_auto(GStrv) wanted = g_strsplit(names, "|", -1);
    for (char **name = wanted; *name; name++) {
        for (size_t column = 0; column < header.count; column++) {
            if (same_text(column_key(header.items[column]), *name)) {
                return column;
            }
        }
    }
    return header.count;
}

bool has_column(List header, const char *names) {
    return column_of(header, names) < header.count;
}

const char *cell_under(const Sheet *sheet, List row, const char *names) {
    const size_t column = column_of(sheet->header, names);
    return column < row.count ? row.items[column] : "";
}

void reject_row(const Sheet *sheet, List row, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    die("%s, in the row `%s`: %s", printable_text(sheet->path),
        printable_text(text("%.100s", list_join(row, ","))), printable_text(message));
}

// The file as it reads with one separator.
typedef struct {
    Sheet sheet;
    bool is_malformed;
    List too_wide; // the first row that has more cells than the header
} Reading;

static Reading read_with(char separator, const char *string, bool (*is_header)(List cells)) {
    const Table table = read_csv(string, separator);
    Reading reading = {.is_malformed = table.is_malformed};
    Sheet *sheet = &reading.sheet;
    FOR_VALUES(row, table.rows) {
        FOR_EACH(cell, row) {
            *cell = trimmed(*cell);
        }
        while (row.count > 0 && !*row.items[row.count - 1]) {
            row.items[--row.count] = NULL;
        }
        if (sheet->header.count == 0) {
            sheet->header = is_header(row) ? row : (List){0};
        } else if (row.count > sheet->header.count) {
            reading.too_wide = reading.too_wide.count ? reading.too_wide : row;
        } else if (row.count > 0) {
            while (row.count < sheet->header.count) {
                list_append(&row, "");
            }
            array_add(&sheet->rows, row);
        }
    }
    return reading;
}

// Every separator finds a header of one column, but only the right one keeps "Doe, Jo" whole.
static bool is_better(const Reading *one, const Reading *other) {
    if (one->sheet.header.count != other->sheet.header.count) {
        return one->sheet.header.count > other->sheet.header.count;
    }
    return !one->too_wide.count && !one->is_malformed && other->too_wide.count;
}

Sheet read_sheet(const char *path, bool (*is_header)(List cells), const char *wanted) {
    const Contents raw = read_file(path, LARGEST_SHEET);
    if (!raw.bytes) {
        die("Cannot read %s: %m.", path);
    }
    const char *string = as_text(raw).bytes;
    if (!string) {
        die("%s is not a text file. Save it as CSV.", printable_text(path));
    }
    Reading best = {0};
    for (const char *separator = ",;\t|"; *separator; separator++) {
        const Reading reading = read_with(*separator, string, is_header);
        best = is_better(&reading, &best) ? reading : best;
    }
    best.sheet.path = path;
    if (best.sheet.header.count == 0) {
        die("%s needs a header with %s.", printable_text(path), wanted);
    }
    if (best.is_malformed) {
        reject_row(&best.sheet,
                   best.sheet.rows.count ? *last_of(best.sheet.rows) : best.sheet.header,
                   "a quotation mark is out of place in the row after this one.");
    }
    if (best.too_wide.count) {
        reject_row(&best.sheet, best.too_wide,
                   "it has more cells than the header. Put quotation marks around a cell that "
                   "holds a comma.");
    }
    return best.sheet;
}

bool parse_points(const char *cell, double *points) {
    const char *plain = replace_all(replace_all(folded(cell), ",", "."), "\u2212", "-");
    if (!g_regex_match_simple("^[+-]?(\\d{1,6}|\\d{0,6}\\.\\d\\d?)$", plain, G_REGEX_RAW, 0)) {
        return false;
    }
    *points = strtod(plain, NULL);
    return true;
}
