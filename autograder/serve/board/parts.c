// The parts of the course, of which a page shows one at a time.
#include "board.h"

#include "base/json.h"
#include "book/course.h"

#include <glib.h>

// Without a chapter, the part has all of the selection.
static void add_part(json_t *parts, const char *name, const char *title, Selection selection,
                     const Chapter *chapter) {
    json_auto_t *names = json_array();
    FOR_VALUES(exercise, selection) {
        if (!chapter || exercise->chapter == chapter) {
            json_array_append_new(names, json_string(exercise->name));
        }
    }
    if (json_array_size(names) > 0) {
        g_autofree char *valid_title = g_utf8_make_valid(title, -1);
        json_array_append_new(
            parts, json_pack("{sssssO}", "name", name, "title", valid_title, "exercises", names));
    }
}

json_t *parts_of_course(const Server *server) {
    const Book *book = server->book;
    json_t *parts = json_array();
    if (book->course && book->course->labs.count > 0) {
        FOR_EACH(lab, book->course->labs) {
            add_part(parts, lab->name, lab->title, lab->exercises, NULL);
        }
    } else {
        for (size_t i = 0; i < book->chapter_count; i++) {
            const Chapter *chapter = &book->chapters[i];
            g_autofree char *title = g_strdup_printf("%d. %s", chapter->number, chapter->title);
            add_part(parts, chapter->name, title, server->exercises, chapter);
        }
    }
    if (json_array_size(parts) != 1) {
        add_part(parts, "*", "All exercises", server->exercises, NULL);
    }
    return parts;
}

static double work_on(const json_t *part, const json_t *counts) {
    const json_t *names = json_object_get(part, "exercises");
    double sum = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        for (size_t row = 0; row < json_array_size(counts); row++) {
            const json_t *count = json_array_get(counts, row);
            if (same_text(get_text(count, "exercise"),
                          json_string_value(json_array_get(names, i)))) {
                sum += get_number(count, "students");
            }
        }
    }
    return sum;
}

json_t *busiest_part(Store *store, const json_t *parts) {
    json_auto_t *counts = store_rows(store,
                                     "SELECT exercise, count(*) AS students FROM board_work"
                                     " WHERE tried_at > (SELECT max(tried_at) FROM board_work) - ?"
                                     " GROUP BY exercise",
                                     "i", SITTING_SECONDS);
    json_t *busiest = json_array_get(parts, 0);
    for (size_t i = 1; i + 1 < json_array_size(parts); i++) { // the last is the whole course
        json_t *part = json_array_get(parts, i);
        busiest = work_on(part, counts) > work_on(busiest, counts) ? part : busiest;
    }
    return busiest;
}
