#include "text.h"

#include "../../chapters/lib/text.h"
#include "error.h"

#include <glib.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

char *text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *result = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return result;
}

bool same_text(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

bool starts_with(const char *string, const char *prefix) {
    return g_str_has_prefix(string, prefix);
}

bool ends_with(const char *string, const char *suffix) {
    return g_str_has_suffix(string, suffix);
}

char *first_line(const char *string) {
    return g_strndup(string, strcspn(string, "\n"));
}

char *first_lines(const char *string, size_t most) {
    size_t lines = 0;
    const char *end = string;
    for (const char *line = string; *line; lines++) {
        line += strcspn(line, "\n");
        end = lines < most ? line : end;
        line += *line == '\n';
    }
    return text("%.*s%s", (int)(end - string), string,
                lines > most ? text("\n(and %zu more lines)", lines - most) : "");
}

char *replace_all(const char *string, const char *from, const char *to) {
    g_auto(GStrv) pieces = *from ? g_strsplit(string, from, -1) : NULL;
    return pieces ? g_strjoinv(to, pieces) : g_strdup(string);
}

char *replace_pattern(const char *string, const char *pattern, const char *to) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(regex, string, -1, 0, to, 0, NULL);
}

char *printable(const char *bytes, size_t length) {
    g_autoptr(GString) whole = g_string_new(NULL);
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] != '\r') {
            g_string_append_c(whole, bytes[i] ? bytes[i] : '?');
        }
    }
    return text_printable(whole->str, "\n\t", "?");
}

char *printable_text(const char *string) {
    return printable(string, strlen(string));
}

bool parse_whole_number(const char *string, long long lowest, long long highest,
                        long long *number) {
    gint64 value = 0;
    const bool is_valid = g_ascii_isdigit(*string) &&
                          g_ascii_string_to_signed(string, 10, lowest, highest, &value, NULL);
    *number = value;
    return is_valid;
}

void list_append(List *list, const char *item) {
    array_add(list, item);
    array_add(list, NULL);
    list->count--; // the NULL ends the items, and is not one of them
}

List list_append_all(List *list, const char *const *items) {
    while (*items) {
        list_append(list, *items++);
    }
    return *list;
}

List list_copy(List list) {
    List copy = {0};
    list_extend(&copy, list);
    return copy;
}

void list_extend(List *list, List more) {
    for (size_t i = 0; i < more.count; i++) {
        list_append(list, more.items[i]);
    }
}

bool list_has(List list, const char *item) {
    for (size_t i = 0; i < list.count; i++) {
        if (same_text(list.items[i], item)) {
            return true;
        }
    }
    return false;
}

char *list_join(List list, const char *separator) {
    GString *joined = g_string_new(NULL);
    for (size_t i = 0; i < list.count; i++) {
        g_string_append(g_string_append(joined, i ? separator : ""), list.items[i]);
    }
    return g_string_free(joined, false);
}

List split(const char *string, const char *separators) {
    List pieces = {0};
    char *rest = NULL;
    for (char *piece = strtok_r(text("%s", string), separators, &rest); piece;
         piece = strtok_r(NULL, separators, &rest)) {
        list_append(&pieces, piece);
    }
    return pieces;
}

static size_t edit_distance(const char *a, const char *b) {
    const size_t length = strlen(b);
    size_t *row = allocate(length + 1, sizeof *row);
    for (size_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t change = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
            const size_t gap = 1 + MIN(row[j], row[j - 1]);
            diagonal = row[j];
            row[j] = MIN(change, gap);
        }
    }
    return row[length];
}

const char *nearest(const char *word, List candidates) {
    const char *best = NULL;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < candidates.count; i++) {
        // A word that a name contains is an abbreviation, however much is missing.
        const size_t edits =
            strcasestr(candidates.items[i], word) ? 1 : edit_distance(word, candidates.items[i]);
        if (edits < fewest) {
            fewest = edits;
            best = candidates.items[i];
        }
    }
    return best;
}

bool matches_pattern(const char *pattern, const char *string) {
    return g_regex_match_simple(pattern, string, G_REGEX_RAW, 0);
}
