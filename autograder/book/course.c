#include "course.h"

#include "base/error.h"
#include "base/times.h"
#include "course_values.h"
#include "labs.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { COURSE_FORMAT = 1 };

typedef enum { OF_COURSE, OF_EXERCISE, OF_LAB, OF_QUESTION, KIND_COUNT } Kind;

static const struct {
    const char *word, *keys;
} KINDS[] = {
    [OF_COURSE] = {"course", "format title chapters exercises without share seed large speed "
                             "solutions unsafe partly_right time_zone drop " KEYS_FOR_EVERY_LAB},
    [OF_EXERCISE] = {"exercise", "points share bonus"},
    [OF_LAB] = {"lab", LAB_KEYS},
    [OF_QUESTION] = {"question", QUESTION_KEYS},
};

// All the entries under one heading, even if the file has that heading twice.
typedef struct {
    Kind kind;
    const char *name; // "" for [course]
    IniSection entries;
} Section;
typedef ARRAY_OF(Section) Sections;

static bool marks_speed(IniSection section) {
    const IniEntry *entry = ini_find(section, "speed");
    if (entry && !list_has(split("on yes off no", " "), entry->value)) {
        ini_reject(entry, "speed must be on or off, not `%s`.", entry->value);
    }
    return !entry || list_has(split("on yes", " "), entry->value);
}

static long long whole_number_in(IniSection section, const char *key, long long highest) {
    const IniEntry *entry = ini_find(section, key);
    long long number = 0;
    if (entry && !parse_whole_number(entry->value, 0, highest, &number)) {
        ini_reject(entry, "%s must be a whole number from 0 to %lld, not `%s`.", key, highest,
                   entry->value);
    }
    return number;
}

static Course *read_course(const char *path, IniSection section) {
    Course *course = allocate(1, sizeof *course);
    *course = (Course){
        .path = path,
        .title = words_in(section, "title"),
        .time_zone = words_in(section, "time_zone"),
        .has_seed = ini_find(section, "seed"),
        .large = ini_flag(section, "large", false),
        .seed = (uint32_t)whole_number_in(section, "seed", UINT32_MAX),
        .speed = marks_speed(section),
        .credit = {part_in(section, "unsafe", 0, 1, 0), part_in(section, "partly_right", 0, 1, 0)}};
    if (course->time_zone && problem_with_zone(course->time_zone)) {
        ini_reject(ini_find(section, "time_zone"), "%s", problem_with_zone(course->time_zone));
    }
    return course;
}

static void read_labs(Course *course, const Book *book, Sections sections) {
    const IniSection general = sections.items[0].entries;
    const Section *weighted = NULL, *unweighted = NULL;
    FOR_EACH(section, sections) {
        if (section->kind == OF_LAB) {
            add_lab(course, book, section->name, section->entries, general);
            *(ini_find(section->entries, "weight") ? &weighted : &unweighted) = section;
        }
    }
    if (weighted && unweighted) {
        ini_reject(unweighted->entries.items, "[lab %s] needs a weight, since [lab %s] has one.",
                   unweighted->name, weighted->name);
    }
    FOR_EACH(section, sections) {
        if (section->kind == OF_QUESTION) {
            add_question(course, book, section->name, section->entries);
        }
    }
    const List lab_keys = split(KEYS_FOR_EVERY_LAB " drop", " ");
    FOR_EACH(entry, general) {
        if (course->labs.count == 0 && list_has(lab_keys, entry->key)) {
            ini_reject(entry, "%s is for labs, and there is no [lab NAME] section.", entry->key);
        }
    }
    course->drop = (size_t)whole_number_in(general, "drop", (long long)course->labs.count - 1);
}

static bool is_in_a_lab(const Course *course, const Exercise *exercise) {
    FOR_EACH(lab, course->labs) {
        if (selection_has(lab->exercises, exercise)) {
            return true;
        }
    }
    return false;
}

static void choose_exercises(Book *book, IniSection section) {
    const List chapters = names_in(book, section, "chapters");
    const List exercises = names_in(book, section, "exercises");
    const List without = names_in(book, section, "without");
    const List released = names_in(book, section, "solutions");
    const bool takes_all = !ini_find(section, "chapters") && !ini_find(section, "exercises") &&
                           book->course->labs.count == 0;
    const double usual_share = part_in(section, "share", LEAST_SHARE, 1, DEFAULT_SHARE);
    size_t count = 0;
    FOR_VALUES(exercise, book->exercises) {
        const bool is_chosen = takes_all || list_has(chapters, exercise->chapter->name) ||
                               list_has(exercises, exercise->name) ||
                               is_in_a_lab(book->course, exercise);
        exercise->left_out = !is_chosen || list_has(without, exercise->name);
        count += !exercise->left_out;
        exercise->is_released = list_has(released, exercise->name);
        // A find-the-bug starter is unsafe or partly right as it is handed out.
        exercise->credit = exercise->find_the_bug ? (PartialCredit){0} : book->course->credit;
        // A manifest that departs from the default has its reasons, so it keeps its proportion.
        const double scaled = exercise->share / DEFAULT_SHARE * usual_share;
        exercise->share = fmin(1, fmax(LEAST_SHARE, round(1e6 * scaled) / 1e6));
    }
    if (count == 0) {
        die("%s: the course has no exercises.", book->course->path);
    }
}

static void adjust_exercise(Exercise *exercise, IniSection section) {
    if (exercise->left_out) {
        ini_reject(section.items, "%s is not among the exercises that [course] chooses.",
                   exercise->name);
    }
    exercise->points = points_in(section, exercise->points);
    if (ini_find(section, "share") && !exercise->timed) {
        ini_reject(ini_find(section, "share"), "%s is not timed, so it has no share.",
                   exercise->name);
    }
    exercise->share = part_in(section, "share", LEAST_SHARE, 1, exercise->share);
    exercise->bonus = ini_flag(section, "bonus", exercise->bonus);
}

// [course] may also go without saying at the top of the file.
static Section heading_of(const Book *book, const IniEntry *entry) {
    const List words = split(entry->section, " \t");
    if (words.count == 0 || (words.count == 1 && same_text(words.items[0], "course"))) {
        return (Section){OF_COURSE, .name = ""};
    }
    for (Kind kind = OF_EXERCISE; kind < KIND_COUNT && words.count == 2; kind++) {
        if (same_text(words.items[0], KINDS[kind].word)) {
            const char *name = words.items[1];
            return (Section){kind,
                             .name = kind == OF_EXERCISE
                                         ? exercise_named_at(book, name, place_of(entry))->name
                                         : name};
        }
    }
    ini_reject(entry, "[%s] is not [course] or [exercise NAME], [lab NAME] or [question NAME].",
               entry->section);
}

static void file_entry(Sections *sections, const Book *book, const IniEntry *entry) {
    const Section heading = heading_of(book, entry);
    Section *home = NULL;
    FOR_EACH(section, *sections) {
        home = section->kind == heading.kind && same_text(section->name, heading.name) ? section
                                                                                       : home;
    }
    if (!home) {
        array_add(sections, heading);
        home = &sections->items[sections->count - 1];
    }
    if (ini_find(home->entries, entry->key)) {
        ini_reject(entry, "`%s` of %s is given twice.", entry->key,
                   home->kind == OF_COURSE ? "the course" : home->name);
    }
    ini_check_key(entry, KINDS[home->kind].keys);
    array_add(&home->entries, *entry);
}

// Only prose can hold quotes or a comment's sign, and only prose and time zones have capitals that
// matter. Elsewhere those are forgiven.
static void tidy(IniEntry *entry) {
    static const char NO_BREAK_SPACE[] = "\xc2\xa0";
    entry->section = g_ascii_strdown(entry->section, -1);
    entry->key = list_join(
        split(g_ascii_strdown(replace_all(entry->key, NO_BREAK_SPACE, " "), -1), " "), " ");
    if (list_has(split("title text corrected", " "), entry->key)) {
        return;
    }
    const char *value = replace_all(entry->value, NO_BREAK_SPACE, " ");
    entry->value = list_join(split(replace_pattern(value, "(#| ;)[^\n]*", ""), " \t\n\""), " ");
    if (!list_has(split("deadline time_zone", " "), entry->key)) {
        entry->value = g_ascii_strdown(entry->value, -1);
    }
}

// An indented line usually continues a list or the title. But a title would swallow a setting that
// was indented by mistake, and the course would silently lack it.
static bool is_key_or_section(const char *line) {
    enum { SHORTEST_KEY = 3 }; // a title may well hold "y = ax + b"
    if (*line == '[') {
        return g_regex_match_simple("^\\[(course|exercise|(lab|question) +[\\w-]+\\]$)", line,
                                    G_REGEX_RAW | G_REGEX_CASELESS, 0);
    }
    const size_t length = strcspn(line, "=:");
    const List words = split(g_ascii_strdown(line, (gssize)length), " \t");
    if (!line[length] || words.count != 1) {
        return false;
    }
    if (line[length] == '=') {
        return strlen(words.items[0]) >= SHORTEST_KEY;
    }
    // A title may well go on with "Lab: ...", "Speed: ..." or "Text: ...".
    return !list_has(split("lab speed text", " "), words.items[0]) &&
           list_has(
               split(text("%s %s %s", KINDS[OF_COURSE].keys, KINDS[OF_EXERCISE].keys, LAB_KEYS),
                     " "),
               words.items[0]);
}

// The first is [course].
static Sections read_sections(const Book *book, const char *path) {
    const Ini ini = read_ini(path, is_key_or_section);
    if (ini.count == 0) {
        die("%s says nothing. docs/course-file.md has an example.", path);
    }
    IniSection all = {0};
    FOR_EACH(section, ini) {
        FOR_EACH(entry, *section) {
            tidy(entry);
            // Before all else, since a later format would otherwise be reported as a misspelt key.
            if (same_text(entry->key, "format") &&
                !same_text(entry->value, text("%d", COURSE_FORMAT))) {
                ini_reject(entry, "this workbook reads course files of format %d, not `%s`.",
                           COURSE_FORMAT, entry->value);
            }
        }
        array_extend(&all, *section);
    }
    Sections sections = {0};
    array_add(&sections, (Section){OF_COURSE, .name = ""});
    FOR_EACH(entry, all) {
        file_entry(&sections, book, entry);
    }
    return sections;
}

void apply_course(Book *book, const char *path) {
    const Sections sections = read_sections(book, path);
    Course *course = read_course(path, sections.items[0].entries);
    book->course = course;
    read_labs(course, book, sections);
    choose_exercises(book, sections.items[0].entries);
    FOR_EACH(section, sections) {
        if (section->kind == OF_EXERCISE) {
            adjust_exercise((Exercise *)exercise_named(book, section->name), section->entries);
        }
    }
}
