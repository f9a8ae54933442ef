#include "grounds.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/files.h"
#include "book/version.h"
#include "compile/product.h"

#include <stdlib.h>
#include <string.h>

enum { SHOWN_CHANGES = 3 };
static const char DIGEST_SIGN[] = "#"; // starts a value that would mean nothing to a reader

// The parts of the workbook that any verdict passes through. Reports, handouts and the like are not
// among them.
static const char GRADER[] =
    "autograder/base autograder/book autograder/compile autograder/grade autograder/kit "
    "autograder/machine autograder/process autograder/protocol autograder/racecheck "
    "autograder/result autograder/simulator chapters/common chapters/lib";

static const char *digest_line(const char *name, const char *digest) {
    return text("%s\t%s%.16s", name, DIGEST_SIGN, digest);
}

static const char *grader_digest(void) {
    static const char *digest;
    if (!digest) {
        const List folders = split(GRADER, " ");
        List code = {0};
        FOR_VALUES(folder, folders) {
            const List files = files_under(folder, ".c .h .cu .cuh .hpp .flags .map .mk");
            FOR_VALUES(file, files) {
                list_add(&code, strstr(file, "/tests/") ? NULL : file);
            }
        }
        digest = digest_of_files(code);
    }
    return digest;
}

// Of the contents alone, since an instructor's book may lie elsewhere for another marker.
static const char *digest_of_contents(List paths) {
    List digests = {0};
    FOR_VALUES(path, paths) {
        if (!ends_with(path, ".md")) {
            const char *digest = digest_of_file(path);
            list_add(&digests, digest ? digest : "absent");
        }
    }
    return digest_of_text(list_join(digests, " "));
}

static const char *manifest_entry(const Exercise *exercise) {
    List lines =
        list_of(text("%s %d %d %zu %d %d", language_name(exercise->language),
                     exercise->find_the_bug, exercise->single_precision, exercise->long_argument,
                     exercise->timed, exercise->baseline || exercise->baseline_file));
    FOR_EACH(line, exercise->cases) {
        list_add(&lines, text("%s = %s", line->key, line->text));
    }
    return list_join(lines, "\n");
}

static List named_by_the_manifest(const Exercise *exercise, bool is_timed) {
    List files = list_copy(exercise->tests);
    list_add(&files, exercise->chapter->header);
    // Partial credit is only for the cases that the starter fails.
    list_add(&files, exercise->credit.partly_right > 0 ? exercise->starter : NULL);
    if (is_timed) {
        list_add(&files, exercise->reference_file,
                 exercise->baseline ? exercise->baseline->solution : exercise->baseline_file);
        list_add(&files, exercise->serial ? exercise->serial->solution : NULL);
    }
    return files;
}

// Adds the chapter's files whose names end a quoted path in any of `files`, as in an #include, and
// so on. Returns the text of them all.
static const char *add_mentioned_files(List *files, const Chapter *chapter) {
    const List candidates = files_under(chapter->folder, "");
    List texts = {0};
    for (size_t i = 0; i < files->count; i++) {
        const char *code = read_file(files->items[i], SIZE_MAX).bytes;
        list_add(&texts, code);
        FOR_VALUES(path, candidates) {
            const char *name = base_name(path);
            if (code && !list_has(*files, path) &&
                (strstr(code, text("\"%s\"", name)) || strstr(code, text("/%s\"", name)))) {
                list_add(files, path);
            }
        }
    }
    return list_join(texts, "\n");
}

// Tests put the names of data files together as they run, so a whole folder counts once they name
// it.
static List data_lines(const Chapter *chapter, const char *code) {
    List sets = files_in("datasets"), lines = {0};
    if (*chapter->root) {
        list_extend(&sets, files_in(chapter->datasets));
    }
    const bool may_be_any = strstr(code, "datasets/%") || strstr(code, "datasets/\"");
    FOR_VALUES(path, sets) {
        const char *name = text("datasets/%s", base_name(path));
        if (may_be_any || strstr(code, name)) {
            const List files = is_folder(path) ? files_under(path, "") : list_of(path);
            list_add(&lines, digest_line(name, digest_of_contents(files)));
        }
    }
    return lines;
}

static const char *tests_of(const Exercise *exercise, bool is_timed) {
    const Chapter *chapter = exercise->chapter;
    const char *entry = manifest_entry(exercise);
    List lines = list_of(text("the release\t%s", release_version()),
                         digest_line("the grader's code", grader_digest()),
                         digest_line("its entry in the manifest", digest_of_text(entry)));
    if (is_timed) {
        list_add(&lines, text("its share\t%g", exercise->share),
                 text("its half_at\t%g", exercise->half_at));
    }
    List files = named_by_the_manifest(exercise, is_timed);
    const char *code = add_mentioned_files(&files, chapter);
    FOR_VALUES(file, files) {
        list_add(&lines, digest_line(printable_text(without_root(chapter->root, file)),
                                     digest_of_contents(list_of(file))));
    }
    list_extend(&lines, data_lines(chapter, text("%s\n%s", code, entry)));
    return list_join(lines, "\n");
}

const Grounds *grounds_of(Selection selection, Options options, const Target *target) {
    Grounds *grounds = allocate(selection.count, sizeof *grounds);
    for (size_t i = 0; i < selection.count; i++) {
        const Exercise *exercise = selection.items[i];
        const List settings = list_of(
            text("SEED\t%u", options.seed), text("TARGET\t%s", target->name),
            text("SPEED\t%s", options.speed ? "on" : "off"),
            text("LARGE\t%s", options.large ? "on" : "off"),
            text("what it is worth\t%g%s", exercise->points, exercise->bonus ? " (bonus)" : ""),
            text("the credit for an unsafe answer\t%g", exercise->credit.unsafe),
            text("the credit for a partly right answer\t%g", exercise->credit.partly_right));
        grounds[i] = (Grounds){list_join(settings, "\n"),
                               tests_of(exercise, options.speed && exercise->timed)};
    }
    return grounds;
}

// An origin also lists every data set, and files that only one machine has.
static List headers_of(const Origin *origin) {
    List headers = {0};
    FOR_VALUES(input, origin->inputs) {
        const bool counts =
            !strstr(input, "datasets/") && !strstr(input, " build/") && !strstr(input, " /usr/");
        list_add(&headers, counts ? input : NULL);
    }
    return headers;
}

const char *header_grounds(const Result *result) {
    const Origin *origin = result->origin;
    return origin ? digest_line("a header that it includes",
                                digest_of_text(list_join(headers_of(origin), "\n")))
                  : "";
}

bool headers_are_unchanged(const Result *result) {
    const Origin *origin = result->origin;
    return origin && same_text(origin->settings, digest_of_text(compiler_settings())) &&
           inputs_are_unchanged(headers_of(origin), true);
}

static const char *name_in(const char *line) {
    return text("%.*s", (int)strcspn(line, "\t"), line);
}

static const char *value_named(List lines, const char *name) {
    FOR_VALUES(line, lines) {
        if (starts_with(line, text("%s\t", name))) {
            return line + strlen(name) + 1;
        }
    }
    return NULL;
}

const char *what_changed(const char *before, const char *now) {
    if (!*before) {
        return text("the workbook was updated to %s", release_version());
    }
    const List old = split(before, "\n"), new = split(now, "\n");
    List all = list_copy(new), names = {0}, changes = {0};
    list_extend(&all, old);
    FOR_VALUES(line, all) {
        const char *name = name_in(line);
        if ((list_has(old, line) && list_has(new, line)) || list_has(names, name)) {
            continue;
        }
        const char *from = value_named(old, name), *to = value_named(new, name);
        list_add(&names, name);
        list_add(&changes, changes.count == SHOWN_CHANGES ? NULL
                           : from && to && !starts_with(to, DIGEST_SIGN)
                               ? text("%s changed from %s to %s", name, from, to)
                               : text("%s changed", name));
    }
    if (names.count > changes.count) {
        list_add(&changes, text("%zu more", names.count - changes.count));
    }
    return changes.count ? list_join(changes, ", and ") : NULL;
}
