#include "grade/forecast.h"
#include "handout.h"

#include "base/error.h"
#include "book/handouts.h"
#include "book/marks.h"
#include "book/version.h"
#include "report/wording.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char NOTICE[] =
    "> This is the student edition, with the chapters that your course has handed out so far.\n"
    "> It has no solutions, so commands that need them are left out,\n"
    "> and your speed is compared with compiled copies. Your files are in `work/`, and `make "
    "submit`\n"
    "> packs them. A later handout unpacked over this one leaves `work/` as it is.\n\n";

// A student may hand in a git repository, so work/ is tracked. Many people's own rules ignore *.o.
static const char IGNORED[] =
    "/build/\n/.deps/\n/.deps.*/\n/.vscode/\n/.clangd\n/work/backups/\n!/references/**\n";

static const char *with_notice(const char *readme) {
    const char *gap = starts_with(readme, "# ") ? strstr(readme, "\n\n") : NULL;
    const int title = gap ? (int)(gap - readme) + 2 : 0;
    return text("%.*s%s%s", title, readme, NOTICE, readme + title);
}

// An instructor's own chapters join ours, so that students need no BOOK=.
static List names_in_tree(const Book *book, List files) {
    List names = {0};
    for (size_t i = 0; i < files.count; i++) {
        const char *name = without_root(book->root, files.items[i]);
        if (list_has(names, name)) {
            die("%s%s and the workbook's %s would be one file. Rename yours.", book->root, name,
                name);
        }
        list_add(&names, name);
    }
    return names;
}

// Copies the files to a new folder, with pages fitted to what is there, and writes course.ini. The
// folder's name is the same every week, so that a new handout lands on the old one.
static const char *new_tree(const char *build, const Book *book, Selection selection,
                            bool with_reading) {
    const char *top = text("%s/gpu-workbook", scratch_folder(text("%s/scratch", build)));
    const List files = files_of_edition(book, selection, with_reading);
    const List names = names_in_tree(book, files);
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i], *copy = text("%s/%s", top, names.items[i]);
        if (ends_with(path, ".md")) {
            const char *name = names.items[i], *whole = must_read_file(path).bytes;
            const char *page =
                page_for_students(name, manual_for_students(name, whole, names), names);
            write_text(copy, same_text(path, "README.md") ? with_notice(page) : page);
        } else if (same_text(path, "autograder/setup/help.txt")) {
            write_text(copy, help_for_students(must_read_file(path).bytes));
        } else {
            copy_file(path, copy);
        }
    }
    write_text(text("%s/.gitignore", top), IGNORED);
    write_text(text("%s/%s", top, DEFAULT_COURSE_FILE), course_for_students(book, selection));
    return top;
}

// Also those of earlier labs, whose exercises students still have.
static List add_released_solutions(const char *top, const Book *book) {
    List names = {0};
    FOR_VALUES(exercise, book->exercises) {
        if (exercise->is_released) {
            write_text(text("%s/" RELEASED_SOLUTIONS "/%s", top, exercise->file),
                       without_marks(code_in(exercise->solution)));
            list_add(&names, exercise->name);
        }
    }
    return names;
}

static void add_libraries(const char *top) {
    if (files_matching(".deps/*/lib/libglib-2.0.so").count == 0) { // older sets lack GLib
        // Not run_command, which would hide the proxy settings that apt may need.
        if (system("bash autograder/setup/deps.sh") != 0) { // NOLINT(cert-env33-c)
            die("The libraries could not be downloaded, so nothing was written.");
        }
    }
    const List files = files_under(".deps", "");
    for (size_t i = 0; i < files.count; i++) {
        if (starts_with(files.items[i], ".deps/extras/server/")) {
            continue;
        }
        const char *copy = text("%s/%s", top, files.items[i]);
        copy_file(files.items[i], copy);
        if (access(files.items[i], X_OK) == 0) {
            chmod(copy, 0755);
        }
    }
}

// The students' card gets the references of this very handout, an instructor's own among them.
static void add_forecasts(const char *top, Selection selection, const Machine *machine,
                          const char *choice) {
    const Card card = card_chosen(choice);
    const char *copy = text("%s/%s", top, choice ? HANDOUT_CARD : card.path);
    copy_file(card.path, copy);
    write_text(references_file_of(copy),
               references_as_text(forecast_references(machine, &card, selection, (Selection){0})));
}

// Adds the list of files that marks the tree as a handout.
static Contents packed_tree(const char *top) {
    const List files = files_under(top, "");
    FOR_EACH(path, files) {
        *path += strlen(top) + 1;
    }
    write_checksums(top, HANDOUT_LIST, files);
    return packed_folder(top);
}

void write_handout(const char *path, const Book *book, Selection selection, Machines machines,
                   const char *card, bool offline, Invitation invitation) {
    const char *top = new_tree(machines.items[0].tools.build, book, selection, true);
    stamp_handout(top, book, selection);
    write_invitation(top, invitation);
    if (offline) {
        add_libraries(top);
    }
    const List released = add_released_solutions(top, book);
    const char *speed = add_references(top, selection, machines);
    add_forecasts(top, selection, &machines.items[0], card);
    const Contents archive = packed_tree(top);
    write_file(path, archive.bytes, archive.length);

    List chapters = {0};
    for (size_t i = 0; i < book->chapter_count; i++) {
        list_add(&chapters,
                 selection_touches(selection, &book->chapters[i]) ? book->chapters[i].name : NULL);
    }
    printf("%s (%.1f MB%s): %s of %s.\n%s\n", path, (double)archive.length / 1e6,
           offline ? ", with the libraries" : "", counted(selection.count, "exercise"),
           list_join(chapters, ", "),
           book->course && !book->course->speed ? "The course gives no points for speed." : speed);
    if (chosen_lab(book)) {
        printf("It is for %s, and keeps any labs before it. The workbook's version is %s.\n",
               chosen_lab(book)->name, release_version());
    }
    if (released.count > 0) {
        printf("It holds the solutions of %s, which the course releases.\n",
               list_join(released, ", "));
    }
    printf("Students run: tar xf %s && cd %s && %smake grade\n", base_name(path), base_name(top),
           invitation.address ? "make join && " : "");
}

Contents edition_for_grading(const char *build, const Book *book, Selection selection) {
    const char *top = new_tree(build, book, selection, false);
    add_libraries(top);
    return packed_tree(top);
}
