#include "manifest.h"

#include "base/error.h"
#include "base/files.h"
#include "base/ini.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_HINTS = 3 };

#define STAGE_KEYS "correct scale large safe fast profile picture"
#define CASE_KEYS "sizes with only " STAGE_KEYS
static const char EXERCISE_KEYS[] = "summary heading language points baseline reference serial "
                                    "share half_at bonus find_the_bug single_precision "
                                    "long_argument";

// Each [cases NAME] so far, with only a name, tests and cases.
typedef ARRAY_OF(Exercise) SharedCases;

static void require(bool present, const char *path, const char *section, const char *key) {
    if (!present) {
        die("%s: [%s] needs `%s`.", path, section, key);
    }
}

static bool is_name(const char *word) {
    return *word && !word[strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

// The NAME of [kind NAME].
static const char *name_of(IniSection section) {
    const char *name = strchr(section.items->section, ' ') + 1;
    if (!is_name(name)) {
        ini_reject(section.items, "the name in [%s] may hold a-z, 0-9 and _.",
                   section.items->section);
    }
    return name;
}

static const char *existing_file(const Chapter *chapter, const IniEntry *entry, const char *name) {
    // Manifests from before chapters/lib existed name this file where it was then.
    const char *path = same_text(name, "../common/ceilings.cu")
                           ? "chapters/lib/ceilings.cu"
                           : text("%s/%s", chapter->folder, name);
    if (!*name || !file_exists(path)) {
        ini_reject(entry, "there is no file %s.", path);
    }
    return path;
}

static void add_files(List *paths, const Chapter *chapter, const IniEntry *entry) {
    const List names = split(entry->value, " \n");
    for (size_t i = 0; i < names.count; i++) {
        list_add(paths, existing_file(chapter, entry, names.items[i]));
    }
}

bool is_handout(void) {
    return file_exists(HANDOUT_LIST);
}

// A handout has such a file only compiled.
static const char *timed_file(const Chapter *chapter, const IniEntry *entry) {
    return is_handout() ? text("%s/%s", chapter->folder, entry->value)
                        : existing_file(chapter, entry, entry->value);
}

static const Exercise *earlier_exercise(const Chapter *chapter, const IniEntry *entry) {
    for (size_t i = 0; i < chapter->exercise_count; i++) {
        if (same_text(chapter->exercises[i].name, entry->value)) {
            return &chapter->exercises[i];
        }
    }
    ini_reject(entry, "no earlier exercise of this chapter is called `%s`.", entry->value);
}

const char *language_name(Language language) {
    static const char *const names[] = {"c", "openmp", "cuda"};
    return names[language];
}

static Language language_named(const IniEntry *entry) {
    for (Language language = LANGUAGE_C; language <= LANGUAGE_CUDA; language++) {
        if (same_text(entry->value, language_name(language))) {
            return language;
        }
    }
    ini_reject(entry, "language must be c, openmp or cuda, not `%s`.", entry->value);
}

// A stage may have several keys, told apart by a name, as in `correct.real_tables`.
static const char *stage_of(const char *key) {
    return text("%.*s", (int)strcspn(key, "."), key);
}

List tests_in_manifest(CaseLines lines, const char *stage) {
    List keys = {0};
    FOR_EACH(line, lines) {
        if (same_text(stage_of(line->key), stage) && !list_has(keys, line->key)) {
            list_add(&keys, line->key);
        }
    }
    return keys;
}

static void add_case_lines(CaseLines *lines, const IniEntry *entry) {
    const char *key = entry->key, *dot = strchr(key, '.');
    if (dot && !is_name(dot + 1)) {
        ini_reject(entry, "the name after the dot in `%s` may hold a-z, 0-9 and _.", key);
    }
    const List texts = split(entry->value, "\n");
    if (texts.count == 0) {
        ini_reject(entry, "%s is empty.", key);
    }
    for (size_t i = 0; i < texts.count; i++) {
        const char *place = text("%s:%d", entry->path, entry->value_lines.items[i]);
        array_add(lines, (CaseLine){key, texts.items[i], printable_text(place)});
    }
}

static const Exercise *cases_named(SharedCases shared, const char *name, const IniEntry *entry) {
    FOR_EACH(cases, shared) {
        if (same_text(cases->name, name)) {
            return cases;
        }
    }
    ini_reject(entry, "no earlier section of this manifest is called [cases %s].", name);
}

// Reads what [cases] and [exercise] have in common, and allows `other_keys` besides.
// `cases = NAME...` stands for the keys of those earlier [cases NAME] sections.
static void read_tests_key(const Chapter *chapter, SharedCases shared, Exercise *exercise,
                           const IniEntry *entry, const char *other_keys) {
    const char *key = entry->key;
    if (same_text(key, "tests")) {
        add_files(&exercise->tests, chapter, entry);
    } else if (same_text(key, "cases")) {
        const List names = split(entry->value, " \n");
        for (size_t i = 0; i < names.count; i++) {
            const Exercise *cases = cases_named(shared, names.items[i], entry);
            list_extend(&exercise->tests, cases->tests);
            array_extend(&exercise->cases, cases->cases);
        }
    } else if (list_has(split(strchr(key, '.') ? STAGE_KEYS : CASE_KEYS, " "), stage_of(key))) {
        add_case_lines(&exercise->cases, entry);
    } else {
        ini_check_key(entry, text("tests cases " CASE_KEYS " %s", other_keys));
    }
}

static const char *step_file(const Chapter *chapter, const Exercise *exercise, const char *number) {
    return text("%s/steps/%s.%s%s", chapter->solutions, exercise->name, number,
                strrchr(exercise->file, '.'));
}

// The reference is the solution, a file, or one of the exercise's steps.
static const char *reference_file(const Chapter *chapter, const Exercise *exercise,
                                  const IniEntry *entry) {
    if (!entry) {
        return exercise->solution;
    }
    if (!starts_with(entry->value, "step ")) {
        return timed_file(chapter, entry);
    }
    const char *path = step_file(chapter, exercise, entry->value + strlen("step "));
    if (!is_handout() && !file_exists(path)) {
        ini_reject(entry, "there is no file %s.", path);
    }
    return path;
}

static void read_timing(const Chapter *chapter, Exercise *exercise, IniSection section) {
    const IniEntry *baseline = ini_find(section, "baseline"), *serial = ini_find(section, "serial"),
                   *reference = ini_find(section, "reference");
    exercise->timed = baseline;
    if (baseline && strchr(baseline->value, '.')) {
        exercise->baseline_file = timed_file(chapter, baseline);
    } else if (baseline && !same_text(baseline->value, "serial")) {
        exercise->baseline = earlier_exercise(chapter, baseline);
    }
    exercise->reference_file = reference_file(chapter, exercise, reference);
    exercise->serial = serial ? earlier_exercise(chapter, serial) : NULL;
    exercise->share = ini_number(section, "share", LEAST_SHARE, 1, DEFAULT_SHARE);
    exercise->half_at = ini_number(section, "half_at", DEFAULT_HALF_AT, 1, DEFAULT_HALF_AT);
}

static const char *next_hint_key(const Exercise *exercise) {
    return text("hint%zu", exercise->hints.count + 1);
}

static Exercise read_exercise(const Chapter *chapter, SharedCases shared, IniSection section) {
    Exercise exercise = {.name = name_of(section)};
    FOR_EACH(entry, section) {
        const char *hint = next_hint_key(&exercise);
        read_tests_key(chapter, shared, &exercise, entry, text("%s %s", EXERCISE_KEYS, hint));
        list_add(&exercise.hints, same_text(entry->key, hint) ? ini_text(section, hint, "") : NULL);
    }
    const char *path = section.items->path, *title = section.items->section;
    require(ini_find(section, "summary"), path, title, "summary");
    require(ini_find(section, "language"), path, title, "language");
    require(exercise.tests.count, path, title, "tests");
    require(ini_find(section, "points"), path, title, "points");
    require(exercise.hints.count >= FEWEST_HINTS, path, title, next_hint_key(&exercise));

    exercise.summary = ini_text(section, "summary", "");
    exercise.heading = ini_text(section, "heading", text("%s.", exercise.summary));
    exercise.language = language_named(ini_find(section, "language"));
    exercise.points = ini_number(section, "points", 1, 1000, 0);
    exercise.bonus = ini_flag(section, "bonus", false);
    exercise.find_the_bug = ini_flag(section, "find_the_bug", false);
    exercise.single_precision = ini_flag(section, "single_precision", false);
    exercise.long_argument = (size_t)ini_number(section, "long_argument", 1, 20, 0);

    const char *stem = text("%s/%s", chapter->name, exercise.name);
    exercise.file = text("%s.%s", stem, exercise.language == LANGUAGE_CUDA ? "cu" : "c");
    exercise.solution = text("%ssolutions/%s", chapter->root, exercise.file);
    exercise.starter = text("%sstarter/%s", chapter->root, exercise.file);
    exercise.corpus = text("%scorpus/%s.ini", chapter->root, stem);
    read_timing(chapter, &exercise, section);
    return exercise;
}

// The step is the solution, until another follows it.
static void read_step(Chapter *chapter, IniSection section) {
    const char *path = section.items->path, *title = section.items->section;
    const size_t count = chapter->exercise_count;
    Exercise *exercise = count > 0 ? &chapter->exercises[count - 1] : NULL;
    const size_t before = exercise ? exercise->stairs.count : 0;
    if (!exercise || !exercise->timed ||
        !same_text(title, text("step %s %zu", exercise->name, before + 1))) {
        ini_reject(section.items,
                   "[%s] is out of place. Steps follow their timed exercise, as [step NAME 1], "
                   "[step NAME 2] and so on.",
                   title);
    }
    FOR_EACH(entry, section) {
        ini_check_key(entry, "title hint speed forecast");
    }
    require(ini_find(section, "title"), path, title, "title");
    require(ini_find(section, "hint"), path, title, "hint");
    if (before > 0) {
        exercise->stairs.items[before - 1].file = step_file(chapter, exercise, text("%zu", before));
    }
    const double speed = ini_number(section, "speed", 0, 1000, 0);
    array_add(&exercise->stairs,
              (Stair){ini_text(section, "title", ""), ini_text(section, "hint", ""),
                      exercise->solution, speed, ini_number(section, "forecast", 0, 1000, speed)});
}

static Program read_program(const Chapter *chapter, IniSection section) {
    if (chapter->program.name) {
        ini_reject(section.items, "a chapter has one program.");
    }
    Program program = {.name = name_of(section)};
    FOR_EACH(entry, section) {
        ini_check_key(entry, "sources variant");
        const List words = split(entry->value, " \n");
        if (same_text(entry->key, "sources")) {
            add_files(&program.sources, chapter, entry);
        } else if (words.count < 2) {
            ini_reject(entry, "variant needs a name and at least one flag.");
        } else {
            program.variant = words.items[0];
            list_append_all(&program.variant_flags, words.items + 1);
        }
    }
    require(program.sources.count, section.items->path, section.items->section, "sources");
    return program;
}

static void read_section(Chapter *chapter, SharedCases *shared, IniSection section) {
    const char *title = section.items->section;
    if (same_text(title, "chapter")) {
        FOR_EACH(entry, section) {
            ini_check_key(entry, "title header");
        }
        const IniEntry *header = ini_find(section, "header");
        chapter->title = ini_text(section, "title", chapter->title);
        chapter->header = header ? existing_file(chapter, header, header->value) : chapter->header;
    } else if (starts_with(title, "exercise ")) {
        const Exercise exercise = read_exercise(chapter, *shared, section);
        chapter->exercises[chapter->exercise_count++] = exercise;
    } else if (starts_with(title, "step ")) {
        read_step(chapter, section);
    } else if (starts_with(title, "cases ")) {
        Exercise cases = {.name = name_of(section)};
        FOR_EACH(entry, section) {
            read_tests_key(chapter, *shared, &cases, entry, "");
        }
        array_add(shared, cases);
    } else if (starts_with(title, "program ")) {
        chapter->program = read_program(chapter, section);
    } else {
        ini_reject(section.items,
                   "[%s] is not [chapter], [cases NAME], [exercise NAME], [step NAME N] or "
                   "[program NAME].",
                   title);
    }
}

Chapter read_chapter(const char *root, const char *path) {
    const Ini ini = read_ini(path, NULL);
    const char *folder = folder_of(path), *name = base_name(folder);
    Chapter chapter = {.number = (int)strtol(name, NULL, 10),
                       .name = name,
                       .root = root,
                       .folder = folder,
                       .solutions = text("%ssolutions/%s", root, name),
                       .datasets = text("%sdatasets", root),
                       .exercises = allocate(ini.count, sizeof(Exercise))};
    SharedCases shared = {0};
    List seen = {0};
    FOR_EACH(section, ini) {
        FOR_EACH(entry, *section) {
            ini_check_once(entry, text("[%s] %s", entry->section, entry->key), &seen);
        }
        read_section(&chapter, &shared, *section);
    }
    require(chapter.title, path, "chapter", "title");
    require(chapter.header, path, "chapter", "header");
    return chapter;
}

const char *baseline_name(const Exercise *exercise) {
    if (exercise->baseline_file) {
        return base_name(exercise->baseline_file);
    }
    return exercise->baseline ? exercise->baseline->name : "serial C";
}
