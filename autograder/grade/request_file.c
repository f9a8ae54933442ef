// Writing a Request down, and reading it back.
#include "grading.h"

#include "base/encoding.h"
#include "base/error.h"

#include <glib.h>
#include <string.h>

enum { REQUEST_FORMAT = 1, LARGEST_REQUEST = 8 << 20, MOST_POINTS = 1000 };

typedef struct {
    long request_format;
    const char *workbook_version, *chapter_version, *exercise;
    double points, share; // these four are the course's
    bool bonus;
    const PartialCredit *credit; // NULL if it gives none
    Options options;
    const char *file, *source_sha256, *problem;
    SourceState state;
    const char *code; // in base64, since C source need not be UTF-8
} RequestFile;

static const char *const STATE_NAMES[] = {"read", "missing", "unusable", NULL};
const Layout OPTIONS_LAYOUT =
    LAYOUT(Options, {FIELD(Options, seed)}, {FIELD(Options, speed)}, {FIELD(Options, large)},
           {FIELD(Options, details)}, {FIELD(Options, show_bug)}, {FIELD(Options, profile)},
           {FIELD(Options, card), .optional = true});
static const Layout CREDIT =
    LAYOUT(PartialCredit, {FIELD(PartialCredit, unsafe)}, {FIELD(PartialCredit, partly_right)});
static const Layout REQUEST_FILE = LAYOUT(
    RequestFile, {FIELD(RequestFile, request_format)}, {FIELD(RequestFile, workbook_version)},
    {FIELD(RequestFile, chapter_version)}, {FIELD(RequestFile, exercise)},
    {FIELD(RequestFile, points)}, {FIELD(RequestFile, share)}, {FIELD(RequestFile, bonus)},
    {POINTER_FIELD(RequestFile, credit, CREDIT), .optional = true},
    {STRUCT_FIELD(RequestFile, options, OPTIONS_LAYOUT)}, {FIELD(RequestFile, file)},
    {FIELD(RequestFile, source_sha256), .nullable = true},
    {ENUM_FIELD(RequestFile, state, STATE_NAMES)}, {FIELD(RequestFile, problem), .nullable = true},
    {FIELD(RequestFile, code)});

const char *request_as_text(const Book *book, const Request *request) {
    const Exercise *exercise = request->exercise;
    const Source *source = &request->source;
    const char *code = source->code ? source->code : "";
    const bool has_credit = exercise->credit.unsafe > 0 || exercise->credit.partly_right > 0;
    const RequestFile file = {.request_format = REQUEST_FORMAT,
                              .workbook_version = workbook_version(book),
                              .chapter_version = chapter_version(exercise->chapter),
                              .exercise = exercise->name,
                              .points = exercise->points,
                              .share = exercise->share,
                              .bonus = exercise->bonus,
                              .credit = has_credit ? &exercise->credit : NULL,
                              .options = request->options,
                              .file = source->path,
                              .source_sha256 = source->sha256,
                              .problem = source->problem,
                              .state = source->state,
                              .code = g_base64_encode((const guchar *)code, strlen(code))};
    return text("%s\n", json_dumps(to_json(&REQUEST_FILE, &file),
                                   JSON_INDENT(1) | JSON_REAL_PRECISION(15)));
}

// Reading forgives what is missing or misspelt, so a file is whole if it would be written as it is.
static void refuse_unless_whole(const char *path, json_t *json, const RequestFile *file) {
    json_t *as_read = to_json(&REQUEST_FILE, file), *value;
    const char *key;
    json_object_foreach(as_read, key, value) {
        if (!json_equal(value, json_object_get(json, key))) {
            die("%s is a damaged request: `%s` is missing or malformed.", path, key);
        }
    }
    if (!(file->points >= 0 && file->points <= MOST_POINTS && file->share >= LEAST_SHARE &&
          file->share <= 1)) {
        die("%s is a damaged request: `points` must be from 0 to %d, and `share` from %g to 1.",
            path, MOST_POINTS, LEAST_SHARE);
    }
    const PartialCredit credit = file->credit ? *file->credit : (PartialCredit){0};
    if (MIN(credit.unsafe, credit.partly_right) < 0 ||
        MAX(credit.unsafe, credit.partly_right) > 1) {
        die("%s is a damaged request: each part of `credit` must be from 0 to 1.", path);
    }
}

static Source source_in(const char *path, const RequestFile *file) {
    gsize length = 0;
    const guchar *bytes = g_base64_decode(file->code, &length);
    const char *code = text("%.*s", (int)length, (const char *)bytes);
    const bool is_read = file->state == SOURCE_READ;
    if (!same_text(g_base64_encode((const guchar *)code, strlen(code)), file->code) ||
        (is_read ? !*code || !file->source_sha256 : !file->problem)) {
        die("%s is a damaged request: it does not hold the answer's `code` in base64.", path);
    }
    return (Source){file->file, file->state, file->problem, is_read ? code : NULL,
                    file->source_sha256};
}

// The chapter's version decides. An exercise that is not here has none, and is either misspelt or
// from another book.
static bool is_for_this_version(const RequestFile *file, const Book *book) {
    if (file->request_format > REQUEST_FORMAT) {
        return false;
    }
    FOR_VALUES(exercise, book->exercises) {
        if (same_text(exercise->name, file->exercise)) {
            return same_text(file->chapter_version, chapter_version(exercise->chapter));
        }
    }
    return same_text(file->workbook_version, workbook_version(book));
}

Request read_request_file(const char *path, const Book *book) {
    const Contents raw = read_file(path, LARGEST_REQUEST);
    if (!raw.bytes) {
        die("Cannot read the request %s: %m.", path);
    }
    const char *contents = as_plain_text(raw).bytes;
    json_t *json = contents ? json_loads(contents, 0, NULL) : NULL;
    const RequestFile *file = from_json(&REQUEST_FILE, json);
    if (file->request_format < 1) {
        die("%s is not a request. `workbook request EX=name` writes one.", path);
    }
    if (!is_for_this_version(file, book)) {
        die("%s is for version %.16s of the workbook, and this is %s. Make it again with this "
            "version, and the same BOOK= if any.",
            path, file->workbook_version, workbook_version(book));
    }
    refuse_unless_whole(path, json, file);
    Exercise *exercise = allocate(1, sizeof *exercise);
    *exercise = *exercise_named_at(book, file->exercise, text("%s: ", path));
    exercise->points = file->points;
    exercise->share = file->share;
    exercise->bonus = file->bonus;
    exercise->credit = file->credit ? *file->credit : (PartialCredit){0};
    return (Request){exercise, source_in(path, file), .options = file->options};
}
