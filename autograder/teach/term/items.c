#include "items.h"

#include "grade/driver.h"

#include <glib.h>

Items items_of(const LabSetup *setup) {
    Items items = {0};
    FOR_VALUES(exercise, setup->selection) {
        array_add(&items,
                  (Item){exercise->name, points_on_offer(exercise, setup->speed), exercise->bonus});
    }
    const Lab *lab = chosen_lab(setup->book);
    for (size_t i = 0; lab && i < lab->questions.count; i++) {
        const Question *question = &lab->questions.items[i];
        array_add(&items, (Item){question->name, question->points, false});
    }
    return items;
}

size_t item_named(Items items, const char *name) {
    const char *bare = replace_pattern(folded(name), "\\.cu?$", "");
    size_t place = 0;
    while (place < items.count && !same_text(folded(items.items[place].name), bare)) {
        place++;
    }
    return place;
}

void refuse_split_number(const Sheet *sheet, List row) {
    const char *points = cell_under(sheet, row, "points");
    const char *next = cell_under(sheet, row, "reason|comment");
    if (g_regex_match_simple("^-?\\d+,\\d\\d?$", text("%s,%s", points, next), G_REGEX_RAW, 0)) {
        reject_row(sheet, row, "if the points are %s.%s, write them so. If not, put `%s` in words.",
                   points, next, next);
    }
}

double points_for(const Item *item, const Sheet *sheet, List row) {
    const char *cell = cell_under(sheet, row, "points");
    double points = item->most;
    if (same_text(folded(cell), "full")) {
        return points;
    }
    // "+2" does not mean "add 2", since a spreadsheet would save it as "2".
    if (*cell == '+' || !parse_points(cell, &points) || points < 0 || points > item->most) {
        reject_row(sheet, row,
                   "the mark for %s must be from 0 to %g, with at most two decimals, or `full`. To "
                   "add or take away points, write `extra` as the exercise in adjustments.csv.",
                   item->name, item->most);
    }
    return points;
}
