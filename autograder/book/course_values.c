#include "course_values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS = 1000 };

const char *place_of(const IniEntry *entry) {
    return text("%s:%d: ", entry->path, entry->line);
}

List names_in(const Book *book, IniSection section, const char *key) {
    const List words = split(ini_text(section, key, ""), " ,;");
    for (size_t i = 0; i < words.count; i++) {
        const char *place = place_of(ini_find(section, key));
        words.items[i] = same_text(key, "chapters")
                             ? chapter_named(book, words.items[i], place)->name
                             : exercise_named_at(book, words.items[i], place)->name;
    }
    return words;
}

double part_in(IniSection section, const char *key, double lowest, double highest,
               double otherwise) {
    const IniEntry *entry = ini_find(section, key);
    if (!entry) {
        return otherwise;
    }
    char *end;
    double part = strtod(entry->value, &end);
    const bool has_number = end != entry->value;
    end += strspn(end, " ");
    part /= *end == '%' ? 100 : 1;
    if (!has_number || end[*end == '%'] || !(part >= lowest && part <= highest)) {
        ini_reject(entry, "%s must be from %g to %g, or from %g%% to %g%%, not `%s`.", key, lowest,
                   highest, 100 * lowest, 100 * highest, entry->value);
    }
    return part;
}

double points_in(IniSection section, double otherwise) {
    const double points = ini_number(section, "points", 0, MOST_POINTS, otherwise);
    if (ini_find(section, "points") && fabs(100 * points - round(100 * points)) > 1e-6) {
        ini_reject(ini_find(section, "points"), "points may have two decimals, as in a gradebook.");
    }
    return points;
}

const char *words_in(IniSection section, const char *key) {
    const char *words = ini_text(section, key, "");
    return *words ? printable_text(words) : NULL;
}
