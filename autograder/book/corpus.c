#include "corpus.h"

#include "base/files.h"
#include "base/ini.h"
#include "marks.h"
#include "protocol/status.h"
#include "selection.h"
#include "source.h"

#include <string.h>

static const char *starting_code(const Book *book, const Exercise *exercise, const char *from) {
    if (strchr(from, '/')) {
        const char *own = text("%s%s", exercise->chapter->root, from);
        return without_marks(code_in(file_exists(own) ? own : from));
    }
    const Exercise *other = exercise_named(book, from);
    return replace_pattern(without_marks(code_in(other->solution)),
                           text("\\b%s(?=\\()", other->name), exercise->name);
}

static const char *edited(const char *code, const IniEntry *replace, const IniEntry *with) {
    // An INI value loses the indentation of its lines, so the code that it is sought in does too.
    code = replace_pattern(code, "^ +", "");
    const char *found = *replace->value ? strstr(code, replace->value) : NULL;
    if (!found || strstr(found + 1, replace->value)) {
        ini_reject(replace, "the text to replace occurs %s.", found ? "more than once" : "nowhere");
    }
    return replace_all(code, replace->value, with->value);
}

static List statuses_in(IniSection section, const char *key) {
    const List names = split(ini_text(section, key, ""), " ");
    for (size_t i = 0; i < names.count; i++) {
        if (status_named(names.items[i]) == STATUS_COUNT) {
            ini_reject(ini_find(section, key), "`%s` is not a status.", names.items[i]);
        }
    }
    return names;
}

static KnownAnswer read_section(const Exercise *exercise, IniSection section, const char *code) {
    FOR_EACH(entry, section) {
        ini_check_key(entry, "verdict simulator cause not_cause warning from replace baseline "
                             "natural large");
        if (same_text(entry->key, "replace")) {
            if (entry == last_of(section) || !same_text(entry[1].key, "with")) {
                ini_reject(entry, "`replace` must be followed by `with`.");
            }
            code = edited(code, entry, entry + 1);
            entry++;
        }
    }
    const List on_gpu = statuses_in(section, "verdict"),
               in_simulator = statuses_in(section, "simulator");
    if (on_gpu.count == 0) {
        ini_reject(section.items, "[%s] needs `verdict`.", section.items->section);
    }
    return (KnownAnswer){.exercise = exercise,
                         .title = section.items->section,
                         .code = code,
                         .on_gpu = on_gpu,
                         .in_simulator = in_simulator.count ? in_simulator : on_gpu,
                         .cause = ini_text(section, "cause", NULL),
                         .not_cause = ini_text(section, "not_cause", NULL),
                         .warning = ini_text(section, "warning", NULL),
                         .is_baseline = ini_flag(section, "baseline", false),
                         .is_large = ini_flag(section, "large", false),
                         .is_natural = ini_flag(section, "natural", false)};
}

KnownAnswers read_known_answers(const char *folder, const Book *book, const Exercise *exercise) {
    const char *path = folder
                           ? text("%s/%s/%s.ini", folder, exercise->chapter->name, exercise->name)
                           : exercise->corpus;
    const Ini ini = file_exists(path) ? read_ini(path, NULL) : (Ini){0};
    KnownAnswers known = {0};
    // Most sections start from the same file. Reading it for each would leave megabytes behind,
    // which slow down every fork.
    const char *latest_from = NULL, *code = NULL;
    FOR_EACH(section, ini) {
        const char *from = ini_text(*section, "from", exercise->name);
        code = same_text(from, latest_from) ? code : starting_code(book, exercise, from);
        latest_from = from;
        array_add(&known, read_section(exercise, *section, code));
    }
    return known;
}
