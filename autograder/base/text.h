// Strings and lists of strings. Every result lives as long as the process (see allocate).
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "array.h"

#include <stdbool.h>

__attribute__((format(printf, 1, 2), returns_nonnull)) char *text(const char *format, ...);

bool same_text(const char *a, const char *b); // false if either is NULL
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
char *first_line(const char *string);
char *first_lines(const char *string, size_t most); // says how many were left out
char *replace_all(const char *string, const char *from, const char *to);
// `pattern` is a regular expression over bytes, in which ^ is the start of any line.
char *replace_pattern(const char *string, const char *pattern, const char *to);
bool matches_pattern(const char *pattern, const char *string); // here ^ is the start of it all

// Valid UTF-8 that a terminal will only display: escape sequences, other control characters and
// stray bytes become '?'. Line ends and tabs stay.
char *printable(const char *bytes, size_t length);
char *printable_text(const char *string);

// Reads a whole number with nothing around it.
bool parse_whole_number(const char *string, long long lowest, long long highest, long long *number);

// A zeroed List is empty. items ends in NULL, so a list can serve as argv.
typedef ARRAY_OF(const char *) List;

void list_append(List *list, const char *item);
List list_append_all(List *list, const char *const *items); // up to a NULL. Gives the list
#define list_add(list, ...) list_append_all(list, (const char *const[]){__VA_ARGS__, NULL})
#define list_of(...) list_add(&(List){0}, __VA_ARGS__)
List list_copy(List list);
void list_extend(List *list, List more);
bool list_has(List list, const char *item);
char *list_join(List list, const char *separator);
List split(const char *string, const char *separators); // without empty pieces

// The candidate that takes the fewest edits to reach, or NULL if there is none.
const char *nearest(const char *word, List candidates);

#endif
