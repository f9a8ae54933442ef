#include "adjustments.h"

#include "base/error.h"
#include "base/files.h"
#include "base/times.h"

#include <glib.h>
#include <math.h>

static const char WHAT[] = "exercise|question";
static const char WORDS_FOR_EXCUSED[] = "excused excuse excusal ex";

typedef enum { OF_ITEM, OF_TOTAL, OF_EXTRA, OF_EXTENSION, OF_LATENESS } Subject;

typedef struct {
    const Sheet *sheet;
    Items items;
    double out_of;
    const Lab *lab;
} Reading;

// A row, apart from whom it names.
typedef struct {
    Subject subject;
    size_t item;
    Adjustment adjustment;
} Change;

static bool is_header(List cells) {
    return has_column(cells, "student") && has_column(cells, WHAT) && has_column(cells, "points");
}

// How long after the lab's deadline, from a duration or a time.
static double delay_in(const Reading *reading, List row) {
    const char *cell = cell_under(reading->sheet, row, "points");
    int64_t seconds = 0;
    double number;
    if (parse_duration(cell, &seconds) || list_has(split("0 no none", " "), folded(cell))) {
        return (double)seconds;
    }
    if (!*cell || parse_points(cell, &number)) {
        reject_row(reading->sheet, row,
                   "under `points`, write a duration such as `2 days`, or a time such as "
                   "2026-10-09 17:00.");
    }
    if (!reading->lab->deadline) {
        reject_row(reading->sheet, row,
                   "the course file gives this lab no deadline to compare a time with.");
    }
    const char *problem = parse_time(cell, reading->lab->time_zone, &seconds);
    if (problem) {
        reject_row(reading->sheet, row, "%s", problem);
    }
    return (double)(seconds - reading->lab->deadline);
}

// Whoever is given "2 days" on a deadline of 17:00 hands in by 17:00, whatever the clocks do.
static double on_the_calendar(const Reading *reading, List row, double delay) {
    const Lab *lab = reading->lab;
    const char *cell = cell_under(reading->sheet, row, "points");
    int64_t seconds;
    if (!lab->deadline || !parse_duration(cell, &seconds) ||
        !g_regex_match_simple("\\d ?[dw]", cell, G_REGEX_RAW | G_REGEX_CASELESS, 0)) {
        return delay;
    }
    const int64_t last_day = days_after(lab->deadline, (int)(seconds / DAY), lab->time_zone);
    return (double)(last_day - lab->deadline + seconds % DAY);
}

static double extension_in(const Reading *reading, List row) {
    const double delay = on_the_calendar(reading, row, delay_in(reading, row));
    if (delay <= -MINUTE) {
        reject_row(reading->sheet, row, "the extension ends before the deadline, which is %s.",
                   time_text(reading->lab->deadline, reading->lab->time_zone));
    }
    return fmax(delay, 0);
}

static double extra_in(const Reading *reading, List row) {
    double points;
    if (!parse_points(cell_under(reading->sheet, row, "points"), &points)) {
        reject_row(reading->sheet, row, "extra points must be a number such as 2 or -1.5.");
    }
    return points;
}

static size_t item_in(const Reading *reading, List row) {
    const char *name = cell_under(reading->sheet, row, WHAT);
    const size_t item = item_named(reading->items, name);
    if (item == reading->items.count) {
        List names = {0};
        FOR_EACH(known, reading->items) {
            list_add(&names, known->name);
        }
        reject_row(reading->sheet, row,
                   "this lab has no exercise `%s`. Write one of %s, or else total, extra, "
                   "extension, late or excused.",
                   name, list_join(names, ", "));
    }
    return item;
}

static double most_with_bonus(const Reading *reading) {
    double most = 0;
    FOR_EACH(item, reading->items) {
        most += item->most;
    }
    return in_hundredths(most);
}

static Change change_in(const Reading *reading, List row) {
    const Sheet *sheet = reading->sheet;
    const char *what = folded(cell_under(sheet, row, WHAT));
    const char *points = folded(cell_under(sheet, row, "points"));
    const List excused = split(WORDS_FOR_EXCUSED, " ");
    const bool is_excused = list_has(excused, points);
    refuse_split_number(sheet, row);
    if (list_has(excused, what) && !is_excused && *points && !same_text(points, "yes")) {
        reject_row(sheet, row, "an excusal has no points. Leave that cell empty.");
    }
    if (list_has(excused, what) ||
        (is_excused && (!*what || same_text(what, "total") || same_text(what, "*")))) {
        return (Change){OF_TOTAL, .adjustment.is_excused = true};
    }
    if (same_text(what, "total")) {
        const Item total = {"the total", most_with_bonus(reading), false};
        return (Change){OF_TOTAL, .adjustment.value = same_text(points, "full")
                                                          ? reading->out_of
                                                          : points_for(&total, sheet, row)};
    }
    if (same_text(what, "extra")) {
        return (Change){OF_EXTRA, .adjustment.value = extra_in(reading, row)};
    }
    if (same_text(what, "extension")) {
        return (Change){OF_EXTENSION, .adjustment.value = extension_in(reading, row)};
    }
    if (same_text(what, "late")) {
        return (Change){OF_LATENESS, .adjustment.value = delay_in(reading, row)};
    }
    const size_t item = item_in(reading, row);
    return (Change){
        OF_ITEM, item,
        .adjustment = {.is_excused = is_excused,
                       .value =
                           is_excused ? 0 : points_for(&reading->items.items[item], sheet, row)}};
}

// What the rows of each reach say of one student.
typedef struct {
    Adjustments of_reach[REACHES_ONE + 1];
} Layers;

// False if a row of the same reach says otherwise. The rows' order cannot settle that, since
// sorting the spreadsheet would then change a mark.
static bool apply(Change change, Adjustments *to) {
    const Adjustment given = change.adjustment;
    if (change.subject == OF_EXTRA) {
        array_add(&to->extras, given);
        return true;
    }
    Adjustment *held = change.subject == OF_ITEM        ? &to->items[change.item]
                       : change.subject == OF_TOTAL     ? &to->total
                       : change.subject == OF_EXTENSION ? &to->extension
                                                        : &to->lateness;
    if (!held->reach) {
        *held = given;
    }
    return given.value == held->value && given.is_excused == held->is_excused;
}

// A mark for everyone is for the work that was handed in. A missing lab stays at 0.
static bool concerns(Change change, const Member *member) {
    const bool gives_points = change.subject <= OF_EXTRA && !change.adjustment.is_excused;
    return member->handed_in || !gives_points || change.adjustment.reach != REACHES_EVERYONE;
}

// An extension never takes time away, so the longest counts. The reach is the narrowest of all,
// since it tells whether this student was given any of their own.
static void extend(Adjustment *extension, Adjustment other) {
    const Reach reach = MAX(extension->reach, other.reach);
    if (other.reach && other.value >= extension->value) {
        *extension = other;
    }
    extension->reach = reach;
}

static void overrule(Adjustment *mark, Adjustment narrower, const char *name, List *notes) {
    if (narrower.reach && !narrower.is_excused && narrower.value < mark->value) {
        list_add(notes, text("One row of " ADJUSTMENTS_FILE " gives %g for %s, and counts in place "
                             "of a wider one that gives %g.",
                             narrower.value, name, mark->value));
    }
    *mark = narrower.reach ? narrower : *mark;
}

static Adjustments flattened(const Layers *layers, Items items, Person person, const Lab *lab) {
    Adjustments all = {.items = allocate(items.count, sizeof(Adjustment))};
    for (Reach reach = REACHES_EVERYONE; reach <= REACHES_ONE; reach++) {
        const Adjustments *layer = &layers->of_reach[reach];
        for (size_t i = 0; i < items.count; i++) {
            overrule(&all.items[i], layer->items[i], items.items[i].name, &all.notes);
        }
        overrule(&all.total, layer->total, "the total", &all.notes);
        all.lateness = layer->lateness.reach ? layer->lateness : all.lateness;
        extend(&all.extension, layer->extension);
        array_extend(&all.extras, layer->extras);
    }
    if (lab->deadline && person.extended_to > lab->deadline) {
        extend(&all.extension,
               (Adjustment){REACHES_ONE, (double)(person.extended_to - lab->deadline),
                            .reason = "granted on the course's site"});
    }
    return all;
}

static void apply_rows(const Reading *reading, const Members *members, Layers *all) {
    const Sheet *sheet = reading->sheet;
    FOR_VALUES(row, sheet->rows) {
        const Named named = members_named(members, sheet, row);
        Change change = change_in(reading, row);
        change.adjustment.reach = named.reach;
        change.adjustment.reason =
            list_join(split(printable_text(cell_under(sheet, row, "reason")), " \t\n"), " ");
        FOR_VALUES(member, named.members) {
            if (concerns(change, member) &&
                !apply(change, &all[member->place].of_reach[named.reach])) {
                reject_row(sheet, row, "an earlier row says otherwise of %s. Keep one of the two.",
                           member->person.name);
            }
        }
    }
}

const Adjustments *read_adjustments(const char *path, const Members *members, Items items,
                                    double out_of, const Lab *lab) {
    Layers *layers = allocate(members->all.count, sizeof *layers);
    for (size_t i = 0; i < members->all.count; i++) {
        for (Reach reach = REACHES_EVERYONE; reach <= REACHES_ONE; reach++) {
            layers[i].of_reach[reach].items = allocate(items.count, sizeof(Adjustment));
        }
    }
    if (file_exists(path) && must_read_file(path).length > 0) {
        const Sheet sheet =
            read_sheet(path, is_header, "the columns student, exercise, points, reason");
        apply_rows(&(Reading){&sheet, items, out_of, lab}, members, layers);
    }
    Adjustments *all = allocate(members->all.count, sizeof *all);
    FOR_EACH(member, members->all) {
        all[member->place] = flattened(&layers[member->place], items, member->person, lab);
    }
    return all;
}
