#include "handouts.h"

#include "base/files.h"
#include "base/times.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_FILES = 6, LARGEST_LIST = 16 << 20 };
static const char FOLDER[] = "handouts";
static const char LIST_LAST_SEEN[] = "work/.originals/" HANDOUT_LIST;

void stamp_handout(const char *top, const Book *book, Selection selection) {
    Stamp stamp = stamp_for(book, selection);
    const Lab *own = chosen_lab(book);
    if (own) {
        stamp.lab = own->name;
        stamp.labs = (List){0};
        for (const Lab *lab = book->course->labs.items; lab <= own; lab++) {
            list_add(&stamp.labs, lab->name);
        }
    }
    FOR_VALUES(exercise, selection) {
        list_add(&stamp.exercises, exercise->name);
    }
    // Of a fixed width, so that the order of the texts is that of the times.
    stamp.issued = g_date_time_format(g_date_time_new_now_utc(), "%FT%T.%fZ");
    const char *copy = text("%s/%s/%s", top, FOLDER, replace_all(stamp.issued, ":", ""));
    write_text(text("%s/%s", top, HANDOUT_STAMP), stamp_as_text(&stamp));
    write_text(text("%s.json", copy), stamp_as_text(&stamp));
    copy_file(text("%s/%s", top, DEFAULT_COURSE_FILE), text("%s.ini", copy));
}

static bool sets_part_of(const Stamp *stamp, const Chapter *chapter) {
    for (size_t i = 0; i < chapter->exercise_count; i++) {
        if (list_has(stamp->exercises, chapter->exercises[i].name)) {
            return true;
        }
    }
    return false;
}

static bool sets_all(const Stamp *stamp, const Book *book, const char *lab, List chapters,
                     List exercises) {
    bool does = !lab || list_has(stamp->labs, g_ascii_strdown(lab, -1));
    FOR_VALUES(chapter, chapters) {
        does = does && sets_part_of(stamp, chapter_named(book, chapter, ""));
    }
    FOR_VALUES(exercise, exercises) {
        does = does && list_has(stamp->exercises, exercise_named(book, exercise)->name);
    }
    return does;
}

// The oldest first.
static List stamp_files(void) {
    return files_matching(text("%s/*.json", FOLDER));
}

const char *course_file_with(const Book *book, const char *lab, const char *chapters,
                             const char *exercises) {
    const List chapter_words = split(chapters ? chapters : "", " ,");
    const List exercise_words = split(exercises ? exercises : "", " ,");
    const Stamp *current = stamp_in_file(HANDOUT_STAMP);
    if (!current || sets_all(current, book, lab, chapter_words, exercise_words)) {
        return DEFAULT_COURSE_FILE;
    }
    const char *newest = DEFAULT_COURSE_FILE;
    const List paths = stamp_files();
    FOR_VALUES(path, paths) {
        const Stamp *stamp = stamp_in_file(path);
        if (stamp && sets_all(stamp, book, lab, chapter_words, exercise_words)) {
            newest = replace_pattern(path, "\\.json$", ".ini");
        }
    }
    return newest;
}

const char *lab_of_handout(void) {
    const Stamp *stamp = stamp_in_file(HANDOUT_STAMP);
    return stamp ? stamp->lab : NULL;
}

static const char *when_due(const Lab *lab) {
    return lab->deadline ? text(" It is due %s.", time_text(lab->deadline, lab->time_zone)) : "";
}

// "for lab1 (version 1.1, made 2026-10-02 09:30 UTC)"
static const char *described(const Stamp *stamp) {
    return text("%s(version %s, made %.16s UTC)", stamp->lab ? text("for %s ", stamp->lab) : "",
                stamp->version, replace_all(stamp->issued, "T", " "));
}

// The lessons, contracts, tests and starters that both lists have, with different digests.
static List corrected_files(const char *list_before, const char *list_now) {
    List corrected = {0};
    const List lines = split(list_now, "\n");
    FOR_VALUES(line, lines) {
        const char *spaced = strstr(line, "  "), *path = spaced ? spaced + 2 : "";
        if ((starts_with(path, "chapters/") || starts_with(path, "starter/")) &&
            !ends_with(path, ".sha256") && strstr(list_before, text("%s\n", spaced)) &&
            !strstr(list_before, text("%s\n", line))) {
            list_add(&corrected, printable_text(path));
        }
    }
    return corrected;
}

static void introduce(const Stamp *stamp, const Course *course, List corrected) {
    fprintf(stderr, "This is the handout %s.", described(stamp));
    FOR_EACH(lab, course->labs) {
        fputs(same_text(lab->name, stamp->lab) ? when_due(lab) : "", stderr);
    }
    fputs("\n", stderr);
    FOR_EACH(lab, course->labs) {
        if (lab->corrected) {
            fprintf(stderr, "Corrected in %s: %s\n", lab->name, lab->corrected);
        }
    }
    if (corrected.count) {
        fprintf(stderr, "It changes these files of the handout before:\n  %s\n",
                first_lines(list_join(corrected, "\n  "), SHOWN_FILES));
    }
}

void tell_of_handout(const Course *course) {
    const Stamp *stamp = stamp_in_file(HANDOUT_STAMP);
    const Contents list = read_file(HANDOUT_LIST, LARGEST_LIST);
    if (!stamp || !stamp->issued || !list.bytes) {
        return;
    }
    const List paths = stamp_files();
    const Stamp *newest = paths.count ? stamp_in_file(*last_of(paths)) : NULL;
    if (newest && newest->issued && strcmp(newest->issued, stamp->issued) > 0) {
        fprintf(
            stderr,
            "warning: this is the handout %s. It was unpacked over a newer one, %s. Unpack that "
            "one again: your files in work/ are safe.\n",
            described(stamp), described(newest));
        return;
    }
    const Contents seen = read_file(LIST_LAST_SEEN, LARGEST_LIST);
    if (!same_contents(seen, list)) {
        introduce(stamp, course, corrected_files(seen.bytes ? seen.bytes : "", list.bytes));
        write_file(LIST_LAST_SEEN, list.bytes, list.length);
    }
}
