#include "stamp.h"

#include "base/encoding.h"
#include "base/fields.h"
#include "version.h"

static const Layout STAMP =
    LAYOUT(Stamp, {FIELD(Stamp, course), .optional = true}, {FIELD(Stamp, labs)},
           {FIELD(Stamp, version)}, {FIELD(Stamp, issued), .optional = true},
           {FIELD(Stamp, lab), .optional = true}, {FIELD(Stamp, exercises), .optional = true});

static bool shares_an_exercise(const Lab *lab, Selection selection) {
    FOR_VALUES(exercise, selection) {
        if (selection_has(lab->exercises, exercise)) {
            return true;
        }
    }
    return false;
}

bool is_being_handed_in(const Book *book, const Lab *lab, Selection selection) {
    return chosen_lab(book) ? lab == chosen_lab(book) : shares_an_exercise(lab, selection);
}

Stamp stamp_for(const Book *book, Selection selection) {
    const Course *course = book->course ? book->course : &(Course){0};
    const Stamp *handout = stamp_in_file(HANDOUT_STAMP);
    Stamp stamp = {course->title, .version = release_version(),
                   .issued = handout ? handout->issued : NULL};
    FOR_EACH(lab, course->labs) {
        list_add(&stamp.labs, is_being_handed_in(book, lab, selection) ? lab->name : NULL);
    }
    return stamp;
}

const char *stamp_as_text(const Stamp *stamp) {
    return text("%s\n", json_dumps(to_json(&STAMP, stamp), JSON_INDENT(1)));
}

const Stamp *stamp_from_text(const char *string) {
    const Stamp *stamp = from_json(&STAMP, string ? json_loads(string, 0, NULL) : NULL);
    return *stamp->version ? stamp : NULL;
}

const Stamp *stamp_in_file(const char *path) {
    return stamp_from_text(as_text(read_file(path, LARGEST_STAMP)).bytes);
}

// A student's own text, for one line of a note.
static const char *shown(const char *string) {
    return printable_text(text("%.80s", first_line(string)));
}

Mismatch check_stamp(const Book *book, const char *string) {
    const Stamp *stamp = stamp_from_text(string);
    if (!stamp) {
        return (Mismatch){0};
    }
    const Lab *lab = chosen_lab(book);
    const char *title = book->course ? book->course->title : NULL;
    const bool is_other_work = lab && stamp->labs.count && !list_has(stamp->labs, lab->name);
    List notes = {0};
    if (is_other_work) {
        list_add(&notes, text("It was made for %s, not for %s.",
                              shown(list_join(stamp->labs, " and ")), lab->name));
    }
    if (title && stamp->course && !same_text(title, stamp->course)) {
        list_add(&notes, text("It was made for the course \"%s\".", shown(stamp->course)));
    }
    if (!same_text(stamp->version, release_version())) {
        list_add(&notes, text("It was made with version %s of the workbook, and this is %s.",
                              shown(stamp->version), release_version()));
    }
    return (Mismatch){notes.count ? list_join(notes, " ") : NULL, is_other_work};
}
