#include "labs.h"

#include "base/error.h"
#include "base/times.h"
#include "course_values.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WEIGHT = 1000, HIGHEST_CAP = 10 };

// These mean something else where adjustments.csv names an exercise or a question.
static const char RESERVED_NAMES[] = "total extra extension late excused";

// It will name a file and a column.
static void check_name(const IniEntry *entry, const char *name) {
    if (!g_regex_match_simple("^[a-z0-9][a-z0-9_-]{0,39}$", name, G_REGEX_RAW, 0)) {
        ini_reject(entry, "in [%s], the name may have up to 40 letters, digits, `_` and `-`.",
                   entry->section);
    }
}

static Selection exercises_of(const Book *book, IniSection section, IniSection general) {
    const List chapters = names_in(book, section, "chapters");
    const List exercises = names_in(book, section, "exercises");
    List without = names_in(book, section, "without");
    list_extend(&without, names_in(book, general, "without"));
    Selection selection = {0};
    FOR_VALUES(exercise, book->exercises) {
        if ((list_has(chapters, exercise->chapter->name) || list_has(exercises, exercise->name)) &&
            !list_has(without, exercise->name)) {
            array_add(&selection, exercise);
        }
    }
    if (selection.count == 0) {
        ini_reject(section.items, "[%s] has no exercises. Give it `chapters` or `exercises`.",
                   section.items->section);
    }
    return selection;
}

static int64_t duration_in(IniSection section, const char *key) {
    const IniEntry *entry = ini_find(section, key);
    int64_t seconds = 0;
    if (entry && !same_text(entry->value, "none") && !parse_duration(entry->value, &seconds)) {
        ini_reject(entry, "%s must be like `15 minutes`, `3 days` or `none`, not `%s`.", key,
                   entry->value);
    }
    return seconds;
}

static LateRule late_rule_in(IniSection section) {
    LateRule rule = {.grace = duration_in(section, "grace"),
                     .limit = duration_in(section, "late_limit")};
    const IniEntry *entry = ini_find(section, "late");
    if (!entry || same_text(entry->value, "none")) {
        return rule;
    }
    if (same_text(entry->value, "lms")) {
        return (LateRule){.grace = rule.grace, .by_lms = true};
    }
    const bool is_valid = g_regex_match_simple(
        "^\\d+(\\.\\d+)? ?%( ?(per|an?|each|/) ?(hour|day|week))?$", entry->value, G_REGEX_RAW, 0);
    rule.part = strtod(entry->value, NULL) / 100;
    if (!is_valid || rule.part > 1) {
        ini_reject(entry, "late must be like `10%% per day`, `25%%`, `none` or `lms`, not `%s`.",
                   entry->value);
    }
    rule.period = ends_with(entry->value, "hour")   ? HOUR
                  : ends_with(entry->value, "day")  ? DAY
                  : ends_with(entry->value, "week") ? 7 * DAY
                                                    : 0;
    return rule;
}

void add_lab(Course *course, const Book *book, const char *name, IniSection section,
             IniSection general) {
    check_name(section.items, name);
    IniSection inherited = {0}; // the later entry of a key counts
    array_extend(&inherited, general);
    array_extend(&inherited, section);
    Lab lab = {.name = name,
               .title = words_in(section, "title") ? words_in(section, "title") : name,
               .exercises = exercises_of(book, section, general),
               .weight = ini_number(section, "weight", 0, MOST_WEIGHT, 1),
               .time_zone = course->time_zone,
               .late = late_rule_in(inherited),
               .cap = part_in(inherited, "cap", 0.01, HIGHEST_CAP, 0),
               .corrected = words_in(section, "corrected")};
    const IniEntry *deadline = ini_find(section, "deadline");
    if (deadline) {
        const char *problem = parse_time(deadline->value, course->time_zone, &lab.deadline);
        if (problem) {
            ini_reject(deadline, "%s", problem);
        }
        lab.time_zone = zone_in(deadline->value) ? zone_in(deadline->value) : lab.time_zone;
    }
    array_add(&course->labs, lab);
}

void add_question(Course *course, const Book *book, const char *name, IniSection section) {
    const IniEntry *first = section.items, *lab = ini_find(section, "lab");
    check_name(first, name);
    List taken = split(RESERVED_NAMES, " ");
    FOR_VALUES(exercise, book->exercises) {
        list_add(&taken, exercise->name);
    }
    if (list_has(taken, name)) {
        ini_reject(first, "a question may not be called `%s`, which has another meaning.", name);
    }
    if (!lab || !ini_find(section, "points") || !words_in(section, "text")) {
        ini_reject(first, "[%s] needs `lab`, `points` and `text`.", first->section);
    }
    array_add(&lab_named(course, lab->value, place_of(lab))->questions,
              (Question){name, words_in(section, "text"), points_in(section, 0)});
}

static const char *names_of_labs(const Course *course) {
    List names = {0};
    FOR_EACH(lab, course->labs) {
        list_add(&names, lab->name);
    }
    return list_join(names, ", ");
}

Lab *lab_named(const Course *course, const char *name, const char *place) {
    FOR_EACH(lab, course->labs) {
        if (strcasecmp(lab->name, name) == 0) {
            return lab;
        }
    }
    die("%sThere is no lab `%s`. %s", place, printable_text(name),
        course->labs.count
            ? text("The labs of %s are %s.", course->path, names_of_labs(course))
            : text("%s has no [lab NAME] section (docs/course-file.md).", course->path));
}

void choose_lab(Book *book, const char *name) {
    if (!book->course) {
        die("LAB= needs a course file that names the labs (docs/course-file.md).");
    }
    Course *course = (Course *)book->course;
    course->lab = lab_named(course, name, "");
    FOR_VALUES(exercise, book->exercises) {
        exercise->left_out = !selection_has(course->lab->exercises, exercise);
    }
}

const Lab *chosen_lab(const Book *book) {
    return book->course ? book->course->lab : NULL;
}

void require_lab(const Book *book, const char *command) {
    const Course *course = book->course;
    if (course && course->labs.count && !course->lab) {
        die("Say which lab, as in: make %s LAB=%s. The labs of %s are %s.", command,
            course->labs.items[0].name, course->path, names_of_labs(course));
    }
}
