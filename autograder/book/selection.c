#include "selection.h"

#include "base/error.h"
#include "base/files.h"
#include "course.h"

#include <string.h>

const Chapter *chapter_named(const Book *book, const char *word, const char *place) {
    long long number = -1;
    const bool is_number = parse_whole_number(word, 0, 1000000, &number);
    List names = {0};
    for (size_t i = 0; i < book->chapter_count; i++) {
        const Chapter *chapter = &book->chapters[i];
        if ((is_number && chapter->number == number) || same_text(word, chapter->name) ||
            same_text(word, chapter->name + strlen("NN-"))) {
            return chapter;
        }
        list_add(&names, chapter->name);
    }
    const bool past_the_end = is_number && number > book->chapters[book->chapter_count - 1].number;
    die("%sThere is no chapter `%s`. Did you mean %s? The chapters are %s.", place,
        printable_text(word),
        past_the_end ? book->chapters[book->chapter_count - 1].name : nearest(word, names),
        list_join(names, ", "));
}

const Exercise *exercise_named_at(const Book *book, const char *name, const char *place) {
    List names = {0};
    FOR_VALUES(exercise, book->exercises) {
        if (same_text(name, exercise->name) ||
            same_text(base_name(name), base_name(exercise->file))) {
            return exercise;
        }
        list_add(&names, exercise->name);
    }
    const bool was_here = !*book->root && files_matching(text("work/*/%s.c*", name)).count;
    die("%sThere is no exercise `%s`. %s", place, printable_text(name),
        was_here ? "If it is in a book of your own, give BOOK= too."
                 : text("Did you mean %s?", nearest(name, names)));
}

const Exercise *exercise_named(const Book *book, const char *name) {
    return exercise_named_at(book, name, "");
}

static void refuse_as_left_out(const Book *book, const char *what) {
    if (book->course->lab) {
        die("%s is not part of the lab %s.", what, book->course->lab->name);
    }
    die("%s is not part of the course in %s. COURSE=none gives the whole book.", what,
        book->course->path);
}

Selection select_exercises(const Book *book, const char *chapters, const char *exercises) {
    const List chapter_words = split(chapters ? chapters : "", " ,");
    const List exercise_words = split(exercises ? exercises : "", " ,");
    List chapter_names = {0}, exercise_names = {0};
    for (size_t i = 0; i < chapter_words.count; i++) {
        list_add(&chapter_names, chapter_named(book, chapter_words.items[i], "")->name);
    }
    for (size_t i = 0; i < exercise_words.count; i++) {
        const Exercise *exercise = exercise_named(book, exercise_words.items[i]);
        if (chapter_names.count && !list_has(chapter_names, exercise->chapter->name)) {
            die("%s is in chapter %d, which CH= leaves out.", exercise->name,
                exercise->chapter->number);
        }
        if (exercise->left_out) {
            refuse_as_left_out(book, exercise->name);
        }
        list_add(&exercise_names, exercise->name);
    }

    Selection selection = {0};
    FOR_VALUES(exercise, book->exercises) {
        if (!exercise->left_out &&
            (!chapter_names.count || list_has(chapter_names, exercise->chapter->name)) &&
            (!exercise_names.count || list_has(exercise_names, exercise->name))) {
            array_add(&selection, exercise);
        }
    }
    if (selection.count == 0 && book->course) {
        refuse_as_left_out(book, list_join(chapter_names, ", "));
    }
    return selection;
}

bool selection_has(Selection selection, const Exercise *exercise) {
    for (size_t i = 0; i < selection.count; i++) {
        if (selection.items[i] == exercise) {
            return true;
        }
    }
    return false;
}

bool selection_touches(Selection selection, const Chapter *chapter) {
    for (size_t i = 0; i < selection.count; i++) {
        if (selection.items[i]->chapter == chapter) {
            return true;
        }
    }
    return false;
}

List names_of(Selection selection) {
    List names = {0};
    FOR_VALUES(exercise, selection) {
        list_add(&names, exercise->name);
    }
    return names;
}
