#include "class_settings.h"

#include "base/error.h"
#include "base/files.h"
#include "book/course.h"
#include "teach/class/file_names.h"

#include <stdio.h>
#include <stdlib.h>

// Where OUT's copy of the course came from. In the kept settings, that is COURSE.
static const char ORIGIN[] = "COURSE_CAME_FROM";

static void set(Settings *settings, const char *name, const char *value) {
    list_add(&settings->words, text("%s=%s", name, value ? value : ""));
}

static void copy_given(Settings *to, const Settings *from, const char *names) {
    const List list = split(names, " ");
    FOR_VALUES(name, list) {
        if (setting(from, name)) {
            set(to, name, setting(from, name));
        }
    }
}

Settings kept_class_settings(const Settings *given, const char *out) {
    return (Settings){given->build, read_state(out, KEPT_SETTINGS)};
}

static bool have_same_text(const char *path, const char *other) {
    return same_contents(read_file(path, SIZE_MAX), read_file(other, SIZE_MAX));
}

// A folder of release 1.0 has no copy, and makes one from the file that its settings name.
static void use_own_course(Settings *settings, const Settings *kept, const char *out, bool tells) {
    const char *copy = state_path(out, KEPT_COURSE), *origin = setting(kept, "COURSE");
    set(settings, ORIGIN, origin);
    set(settings, "COURSE", file_exists(copy) ? copy : origin);
    if (!origin || same_text(origin, "none")) {
        return;
    }
    if (!file_exists(copy) && !file_exists(origin)) {
        die("%s was marked under %s, which is not here, and it has no copy yet. Give that course "
            "file as COURSE=.",
            out, shown_name(origin));
    }
    if (tells && file_exists(copy) && file_exists(origin) && !have_same_text(copy, origin)) {
        printf("%s has changed, and this lab keeps to its own copy. To take the changes, add "
               "COURSE= with that file.\n",
               shown_name(origin));
    }
}

__attribute__((noreturn)) static void refuse_in_appeal(const char *name, const char *was) {
    die("STUDENT= grades as the class was graded, which was %s. Leave out %s=, or regrade the "
        "whole class.",
        was ? text("with %s=%s", name, was) : text("without %s=", name), name);
}

static Settings settings_for_appeal(const Settings *given, const Settings *kept, const char *out) {
    const List fixed = split("SEED TARGET LAB", " ");
    FOR_VALUES(name, fixed) {
        if (setting(given, name) && !same_text(setting(given, name), setting(kept, name))) {
            refuse_in_appeal(name, setting(kept, name));
        }
    }
    Settings settings = {given->build, list_copy(kept->words)};
    const char *course = setting(given, "COURSE"), *copy = state_path(out, KEPT_COURSE);
    const bool had_none = same_text(setting(kept, "COURSE"), "none");
    if (course && (file_exists(copy) ? !have_same_text(course, copy)
                                     : had_none && !same_text(course, "none"))) {
        die("STUDENT= grades under the course that the class was graded under, and %s differs from "
            "that. Leave out COURSE=, or regrade the whole class.",
            shown_name(course));
    }
    if (course) {
        set(&settings, "COURSE", course);
    } else {
        use_own_course(&settings, kept, out, false);
    }
    set(&settings, "SANDBOX", setting(given, "SANDBOX")); // off has to be said every time
    copy_given(&settings, given,
               "OUT SUBMISSIONS NAMES BOOK NVCC ASSIGNMENT MOODLE_COLUMNS MOODLE_TIME_ZONE");
    return settings;
}

// A course file that is given anew has its say, unless a setting once overruled the usual.
static void inherit_terms(Settings *settings, const Settings *given, const Settings *kept) {
    const char *course = setting(given, "COURSE");
    if (!course || !setting_is_on(kept, "SPEED", true)) {
        copy_given(settings, kept, "SPEED");
    }
    if (!course || setting_is_on(kept, "LARGE", false)) {
        copy_given(settings, kept, "LARGE");
    }
    Settings of_course = {.build = given->build};
    copy_given(&of_course, kept, "BOOK");
    copy_given(&of_course, given, "BOOK COURSE");
    if (!course || !seed_is_chosen(&of_course, (Book[]){chosen_book(&of_course)})) {
        copy_given(settings, kept, "SEED");
    }
    copy_given(settings, kept, same_text(course, "none") ? "" : "LAB");
    // Late work must not turn one lab's marks into marks out of the whole book.
    copy_given(settings, kept, setting(given, "CH") || setting(given, "EX") ? "" : "CH EX");
}

Settings class_settings(const Settings *given, const char *out) {
    const Settings kept = kept_class_settings(given, out);
    Settings settings = {.build = given->build};
    if (setting(given, "PART")) {
        if (!kept.words.count) {
            die("PART= is for the jobs that SLURM=1 submits, and %s holds no class.", out);
        }
        list_extend(&settings.words, kept.words);
        use_own_course(&settings, &kept, out, false);
        return settings;
    }
    if (!kept.words.count) {
        return *given;
    }
    if (setting(given, "STUDENT")) {
        return settings_for_appeal(given, &kept, out);
    }
    copy_given(&settings, &kept, "SUBMISSIONS NAMES BOOK ASSIGNMENT MOODLE_TIME_ZONE");
    copy_given(&settings, &kept, setting(given, "MOODLE") ? "" : "MOODLE_COLUMNS");
    inherit_terms(&settings, given, &kept);
    if (!setting(given, "SPEED") && !setting_is_on(&settings, "SPEED", true)) {
        puts("This lab is marked with SPEED=off, as before. SPEED=on would time it.");
    }
    FOR_VALUES(word, given->words) {
        list_add(&settings.words, ends_with(word, "=") ? NULL : word);
    }
    if (!setting(given, "COURSE")) {
        use_own_course(&settings, &kept, out, true);
    }
    set(&settings, "FORMER_TARGET", setting(&kept, "TARGET"));
    fflush(stdout);
    return settings;
}

List settings_to_keep(const Class *class, const Settings *settings) {
    const Course *course = class->book.course;
    Settings kept = {0};
    copy_given(&kept, settings,
               "SUBMISSIONS NAMES BOOK CH EX SPEED LARGE NVCC SANDBOX ASSIGNMENT "
               "MOODLE_COLUMNS MOODLE_TIME_ZONE");
    set(&kept, "COURSE", course ? setting_or(settings, ORIGIN, course->path) : "none");
    set(&kept, "LAB", chosen_lab(&class->book) ? chosen_lab(&class->book)->name : NULL);
    set(&kept, "SEED", text("%u", class->options.seed));
    set(&kept, "TARGET", class->target->name);
    return kept.words;
}

// Any student's result file shows what the lab was. NULL if none has been written.
static const ResultFile *earlier_results(const char *out) {
    const List keys = read_state(out, KEPT_KEYS);
    const ResultFile *file = NULL;
    for (size_t i = 0; i < keys.count && !file; i++) {
        file = peek_at_result_file(text("%s/students/%s/grade.json", out, keys.items[i]));
    }
    return file;
}

static void refuse_other_switch(const Settings *given, const char *name, bool was_on) {
    if (setting_is_on(given, name, was_on) != was_on) {
        refuse_in_appeal(name, was_on ? "on" : "off");
    }
}

void refuse_another_lab(const Class *class, const Settings *given, const char *out) {
    const Settings kept = kept_class_settings(given, out);
    const ResultFile *earlier = earlier_results(out);
    if (!earlier) {
        return;
    }
    List names = {0};
    size_t in_common = 0, unchanged = 0;
    FOR_EACH(result, earlier->exercises) {
        list_add(&names, result->name);
        FOR_VALUES(exercise, class->selection) {
            const bool is_same = same_text(exercise->name, result->name);
            in_common += is_same;
            unchanged += is_same &&
                         (result->max_points == exercise->points ||
                          result->max_points == points_on_offer(exercise, class->options.speed)) &&
                         exercise->bonus == result->bonus;
        }
    }
    const Lab *lab = chosen_lab(&class->book);
    const char *was = setting(&kept, "LAB");
    // One lab may gain exercises or lose some. To do both at once is to be another lab.
    if (was && lab ? !same_text(was, lab->name)
                   : in_common < names.count && in_common < class->selection.count) {
        die("%s holds the marks of another lab (%s), so nothing was changed. Give each lab an OUT "
            "of its own, or give this lab's course file as COURSE=.",
            out, was ? was : some_of(names));
    }
    const bool is_narrowed =
        (setting(given, "EX") || setting(given, "CH")) && in_common < names.count;
    if (was && lab && is_narrowed && !class->is_appeal) {
        die("Without STUDENT=, EX= and CH= would take the other exercises out of everyone's total "
            "for %s, so nothing was changed. A run without them regrades whatever has changed.",
            was);
    }
    if (class->is_appeal) {
        refuse_other_switch(given, "SPEED", class->options.speed);
        refuse_other_switch(given, "LARGE", class->options.large);
        if (unchanged < names.count || unchanged < class->selection.count) {
            die("The exercises or their points are not those that %s was marked with, so an appeal "
                "would change every total. Give the lab's course file as COURSE=. If an update has "
                "changed the points, regrade the whole class: PREVIEW=1 shows what that would do.",
                out);
        }
    }
}
