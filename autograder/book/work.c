#include "work.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/files.h"
#include "handouts.h"
#include "source.h"
#include "written_answers.h"

#include <glib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Exists while the copy holds what someone wrote in starter/ itself. It is empty until the
// copy is the only one.
static const char *edit_marker(const Exercise *exercise) {
    return text("work/.originals/%s.edited", exercise->file);
}

static bool has_been_edited(const Exercise *exercise) {
    const Source starter = read_source(exercise->starter);
    return !is_untouched_starter(exercise, &starter);
}

static const char *back_up(const Exercise *exercise, Contents work) {
    const char *backup = NULL;
    for (int number = 1; !backup || file_exists(backup); number++) {
        backup = text("work/backups/%s.%d", exercise->file, number);
    }
    write_file(backup, work.bytes, work.length);
    return backup;
}

// A file that the student has changed is never renewed, so they have to hear of a correction. The
// marker makes that once for each correction.
static bool is_new_correction(const char *record, Contents original, Contents now) {
    const char *marker = text("%s.told", record), *digest = digest_of_bytes(now.bytes, now.length);
    if (!original.bytes || same_contents(original, now) ||
        same_text(read_file(marker, INT32_MAX).bytes, digest)) {
        return false;
    }
    write_text(marker, digest);
    return true;
}

static void update_copy(const Exercise *exercise) {
    const char *copy = text("work/%s", exercise->file);
    const char *record = text("work/.originals/%s", exercise->file);
    const Contents starter = read_file(exercise->starter, INT32_MAX);
    const Contents original = read_file(record, INT32_MAX), current = read_file(copy, INT32_MAX);
    if (!starter.bytes || g_file_test(copy, G_FILE_TEST_IS_SYMLINK)) {
        return;
    }
    const bool is_current = same_contents(current, starter);
    if (!is_current && file_exists(copy) && !same_contents(current, original)) {
        if (!same_contents(original, starter) && !has_been_edited(exercise) &&
            is_new_correction(record, original, starter)) {
            fprintf(stderr,
                    "The starter of %s has changed since you began it, and your file has not. To "
                    "see how: diff %s %s\n",
                    exercise->name, record, exercise->starter);
        }
        return;
    }
    const char *marker = edit_marker(exercise);
    if (has_been_edited(exercise)) {
        if (read_file(marker, INT32_MAX).length > 0 && current.bytes && !is_current) {
            back_up(exercise, current);
        }
        if (!is_current || !file_exists(marker)) {
            write_text(marker, "");
        }
    } else if (is_current || !file_exists(copy)) {
        unlink(marker);
    } else if (file_exists(marker)) {
        write_text(marker, "An update replaced starter/, so the copy is all that is left.\n");
        return;
    }
    if (!is_current) {
        write_file(copy, starter.bytes, starter.length);
    }
    if (!same_contents(original, starter)) {
        write_file(record, starter.bytes, starter.length);
    }
}

static void update_written_answers(const Lab *lab) {
    const char *copy = text("work/%s", answers_file_name(lab));
    const char *record = text("work/.originals/%s", answers_file_name(lab));
    char *form = text("%s", blank_answers(lab));
    const Contents blank = {form, strlen(form)};
    const Contents original = read_file(record, INT32_MAX), current = read_file(copy, INT32_MAX);
    if (!file_exists(copy) ||
        (same_contents(current, original) && !same_contents(current, blank))) {
        write_text(copy, blank.bytes);
        write_text(record, blank.bytes);
        fprintf(stderr, "%s has questions to answer in writing, in %s.\n", lab->name, copy);
    } else if (is_new_correction(record, original, blank)) {
        const char *fresh = text("%s.new", record);
        write_text(fresh, blank.bytes);
        fprintf(stderr,
                "The questions of %s have changed since you began %s. To see how: diff %s %s\n",
                lab->name, copy, record, fresh);
    }
}

void update_work_folder(const Book *book) {
    if (book->course) {
        tell_of_handout(book->course);
    }
    for (size_t i = 0; i < book->exercises.count; i++) {
        update_copy(book->exercises.items[i]);
    }
    for (size_t i = 0; book->course && i < book->course->labs.count; i++) {
        if (book->course->labs.items[i].questions.count) {
            update_written_answers(&book->course->labs.items[i]);
        }
    }
}

const char *reset_to_starter(const Exercise *exercise) {
    const char *copy = text("work/%s", exercise->file), *backup = NULL;
    const Contents starter = must_read_file(exercise->starter);
    if (has_been_edited(exercise)) {
        die("%s has itself been edited, so there is no starter to go back to. Copy your "
            "work elsewhere, then get that file again from git or from the handout.",
            exercise->starter);
    }
    const Contents current = file_exists(copy) ? must_read_file(copy) : starter;
    if (!same_contents(current, starter)) {
        backup = back_up(exercise, current);
    }
    write_file(copy, starter.bytes, starter.length);
    write_file(text("work/.originals/%s", exercise->file), starter.bytes, starter.length);
    unlink(edit_marker(exercise));
    return backup;
}

const char *answers_folder(const Book *book, const char *from) {
    const char *folder = from ? replace_pattern(from, "(?<=.)/+\\z", "") : "work";
    if (same_text(folder, "work")) {
        update_work_folder(book);
    } else if (!is_folder(folder) && is_handout() && same_text(base_name(folder), "solutions")) {
        die("This handout has no solutions. Leave out FROM= to use your own files in work/.");
    } else if (!is_folder(folder)) {
        die("FROM=%s is not a folder. It should be shaped like starter/, with %s/ in it.",
            printable_text(folder), book->chapters[0].name);
    }
    return folder;
}

const char *answer_path(const char *folder, const Exercise *exercise) {
    const char *real = realpath(folder, NULL);
    if (*exercise->chapter->root && same_text(real, realpath("solutions", NULL))) {
        return exercise->solution;
    }
    if (*exercise->chapter->root && same_text(real, realpath("starter", NULL))) {
        return exercise->starter;
    }
    return text("%s/%s", folder, exercise->file);
}
