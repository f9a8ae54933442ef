// Everything but the answer's own file that went into a result, to tell whether it still holds.
#include "grading.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/files.h"
#include "base/json.h"

#include <string.h>

// Lessons and their figures decide no mark.
static List files_that_count(const char *folders) {
    const List tops = split(folders, "\n");
    List counted = {0};
    for (size_t i = 0; i < tops.count; i++) {
        const List files = files_under(tops.items[i], "");
        FOR_VALUES(file, files) {
            const bool is_reading =
                ends_with(file, ".md") || ends_with(folder_of(file), "/figures");
            list_add(&counted, is_reading ? NULL : file);
        }
    }
    return counted;
}

const char *workbook_version(const Book *book) {
    static const char *version;
    if (!version) {
        const char *root = book->root,
                   *digest = digest_of_files(
                       files_that_count("autograder\nchapters\nsolutions\nreferences\ndatasets"));
        // Where an instructor's book lies does not count, so that another copy has this version.
        const List own = files_that_count(
            *root ? text("%schapters\n%ssolutions\n%sdatasets", root, root, root) : "");
        FOR_EACH(path, own) {
            const Contents file = read_file(*path, SIZE_MAX);
            digest = digest_of_text(text("%s %s %s", digest, without_root(root, *path),
                                         digest_of_bytes(file.bytes, file.length)));
        }
        version = text("%.16s", digest);
    }
    return version;
}

// Only what every handout has, so neither solutions nor the project's own tests.
static const char *grading_code_version(void) {
    static const char *version;
    if (!version) {
        const List parts = split("base book compile forecast grade kit machine process protocol "
                                 "racecheck report result simulator",
                                 " ");
        List folders = list_of("chapters/common", "chapters/lib"), code = {0};
        FOR_VALUES(part, parts) {
            list_add(&folders, text("autograder/%s", part));
        }
        FOR_VALUES(folder, folders) {
            const List files = files_under(folder, ".c .h .cu .cuh .hpp .flags .map");
            FOR_VALUES(file, files) {
                list_add(&code, strstr(file, "/tests/") ? NULL : file);
            }
        }
        version = digest_of_files(code);
    }
    return version;
}

// The paths do not count, since an instructor's chapters lie elsewhere in a handout.
const char *chapter_version(const Chapter *chapter) {
    List files = list_of(text("%s/manifest.ini", chapter->folder), chapter->header);
    for (size_t i = 0; i < chapter->exercise_count; i++) {
        FOR_VALUES(test, chapter->exercises[i].tests) {
            list_add(&files, list_has(files, test) ? NULL : test);
        }
    }
    List digests = list_of(grading_code_version());
    FOR_VALUES(path, files) {
        const Contents file = read_file(path, SIZE_MAX);
        list_add(&digests, digest_of_bytes(file.bytes, file.length));
    }
    return text("%.16s", digest_of_text(list_join(digests, " ")));
}

// Other chapters are left out, so that next week's handout keeps this week's marks.
static const char *tests_version(const Chapter *chapter) {
    static json_t *versions;
    versions = versions ? versions : json_object();
    if (!json_object_get(versions, chapter->name)) {
        const List inputs =
            as_inputs(files_that_count(text("autograder\nchapters/common\nchapters/lib\n%s\n%s\n"
                                            "references/%s",
                                            chapter->folder, chapter->solutions, chapter->name)));
        set_text(versions, chapter->name, digest_of_text(list_join(inputs, "\n")));
    }
    return get_text(versions, chapter->name);
}

Origin origin_now(const Exercise *exercise) {
    return (Origin){tests_version(exercise->chapter), digest_of_text(compiler_settings()),
                    as_inputs(files_that_count(text("datasets\n%s", exercise->chapter->datasets)))};
}

const Origin *with_headers(Origin origin, List headers, double since) {
    if (headers.count == 0 || any_input_saved_since(headers, since)) {
        return NULL;
    }
    Origin *whole = allocate(1, sizeof *whole);
    *whole = origin;
    list_extend(&whole->inputs, headers);
    return whole;
}

bool origin_holds_in_this_folder(const Result *result, const Exercise *exercise) {
    const Origin *origin = result->origin;
    return origin && same_text(origin->tests, tests_version(exercise->chapter)) &&
           inputs_are_unchanged(origin->inputs, true);
}

bool origin_holds(const Result *result, const Exercise *exercise) {
    return origin_holds_in_this_folder(result, exercise) &&
           same_text(result->origin->settings, digest_of_text(compiler_settings())) &&
           inputs_are_unchanged(result->origin->inputs, false);
}
