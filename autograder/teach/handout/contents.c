// Files are chosen by folder and by kind, never "all but", so that an instructor's notes, editor
// backups and marks stay behind.
#include "handout.h"

#include "base/encoding.h"
#include "base/error.h"
#include "book/marks.h"
#include "book/source.h"

#include <glib.h>
#include <string.h>

static const char CODE[] = ".c .h .cu .cuh .hpp .mk .sh .flags .gcc .map .txt .css .js .html .py";
static const char READING[] = ".md .svg .png .jpg .pdf";

// The project's own tests are full of finished kernels, and make new's template has one. Lab plans
// discuss the answers, and the pages for maintainers quote them.
static const char SHOWS_ANSWERS[] = "/tests/|/template/|\\.test\\.sh$|^docs/labs/|"
                                    "^docs/(adding-an-exercise|writing-tests)\\.md$";

static const char FOR_STAFF[] =
    "^docs/(architecture|board|class|gradescope|handouts|server|similarity|term)\\b";

static void add_all_but_answers(List *files, const char *folder, const char *suffixes) {
    const List all = files_under(folder, suffixes);
    FOR_EACH(path, all) {
        const bool stays_behind = g_regex_match_simple(SHOWS_ANSWERS, *path, G_REGEX_RAW, 0) ||
                                  g_regex_match_simple(FOR_STAFF, *path, G_REGEX_RAW, 0);
        list_add(files, stays_behind ? NULL : *path);
    }
}

static const char *untouched_starter(const Exercise *exercise) {
    const Source starter = read_source(exercise->starter);
    if (!is_untouched_starter(exercise, &starter)) {
        die("%s", starter.problem
                      ? starter.problem
                      : text("%s has been edited, and may hold an answer. If students should get "
                             "it as it is, run `make fingerprints` first.",
                             starter.path));
    }
    if (has_marks(starter.code)) {
        die("%s has a solution's marks, and so may hold an answer. Delete it, and run `make "
            "starters`.",
            starter.path);
    }
    return starter.path;
}

static void add_chapter(List *files, const Chapter *chapter, bool with_reading) {
    const char *folder = chapter->folder;
    list_extend(files, files_under(chapter->datasets, ""));
    list_add(files, text("%s/manifest.ini", folder), text("%s/starters.sha256", folder));
    list_extend(files, files_under(folder, ".h .cuh"));
    list_extend(files, chapter->program.sources);
    for (size_t e = 0; e < chapter->exercise_count; e++) {
        list_extend(files, chapter->exercises[e].tests);
        list_add(files, untouched_starter(&chapter->exercises[e]));
    }
    if (with_reading) {
        list_add(files, text("%s/README.md", folder));
        list_extend(files, files_under(text("%s/figures", folder), READING));
        list_extend(files, files_under(text("%s/examples", folder), CODE));
    }
}

// NULL if the file is not text.
static const char *bare_code_in(const char *path) {
    const Contents raw = read_file(path, 1 << 24);
    const char *plain = raw.bytes ? as_plain_text(raw).bytes : NULL;
    return plain ? bare_code(plain) : NULL;
}

static void refuse_leaks(const Book *book, List files) {
    List names = {0}, solutions = {0};
    for (size_t e = 0; e < book->exercises.count; e++) {
        const char *path = book->exercises.items[e]->solution;
        const char *code = bare_code_in(path);
        if (code && *code) {
            list_add(&names, path);
            list_add(&solutions, code);
        }
    }
    for (size_t i = 0; i < files.count; i++) {
        const char *content = bare_code_in(files.items[i]);
        for (size_t s = 0; content && s < solutions.count; s++) {
            if (strstr(content, solutions.items[s])) {
                die("%s holds a copy of %s, so nothing was written. Remove the copy.",
                    files.items[i], names.items[s]);
            }
        }
    }
}

List files_of_edition(const Book *book, Selection selection, bool with_reading) {
    List wanted = split("Makefile LICENSE", " "), files = {0};
    add_all_but_answers(&wanted, "autograder", CODE);
    list_extend(&wanted, files_under("autograder/forecast/cards", ""));
    add_all_but_answers(&wanted, "chapters/common", CODE);
    add_all_but_answers(&wanted, "chapters/lib", CODE);
    list_extend(&wanted, files_under("datasets", ""));
    for (size_t c = 0; c < book->chapter_count; c++) {
        if (selection_touches(selection, &book->chapters[c])) {
            add_chapter(&wanted, &book->chapters[c], with_reading);
        }
    }
    if (with_reading) {
        list_add(&wanted, "README.md", "GUIDE.md", "chapters/README.md", ".clang-format",
                 ".gitattributes");
        list_extend(&wanted, files_under(".devcontainer", ""));
        add_all_but_answers(&wanted, "docs", READING);
    }
    FOR_EACH(path, wanted) {
        list_add(&files, file_exists(*path) && !list_has(files, *path) ? *path : NULL);
    }
    refuse_leaks(book, files);
    return files;
}
