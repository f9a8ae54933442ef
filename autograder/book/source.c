#include "source.h"

#include "base/digest.h"
#include "base/encoding.h"
#include "base/error.h"

#include <errno.h>
#include <string.h>

static Source unread(const char *path, SourceState state, const char *problem) {
    return (Source){.path = path, .state = state, .problem = text("%s %s.", path, problem)};
}

Source read_source(const char *path) {
    const Contents raw = read_file(path, MOST_SOURCE_BYTES);
    if (!raw.bytes) {
        return errno == ENOENT || errno == ENOTDIR ? unread(path, SOURCE_MISSING, "does not exist")
               : errno == EFBIG
                   ? unread(path, SOURCE_UNUSABLE, "is larger than 1 MB, the limit for an answer")
                   : unread(path, SOURCE_MISSING, text("cannot be read: %s", strerror(errno)));
    }
    const Contents plain = as_plain_text(raw);
    Source source = {.path = path, .code = plain.bytes};
    if (!plain.bytes) {
        source = unread(path, SOURCE_UNUSABLE, "is not a text file");
    } else if (split(plain.bytes, " \t\n").count == 0) {
        source = unread(path, SOURCE_MISSING, "is empty");
    }
    source.sha256 = digest_of_bytes(raw.bytes, raw.length);
    return source;
}

const char *code_in(const char *path) {
    const Source source = read_source(path);
    if (source.problem) {
        die("%s", source.problem);
    }
    return source.code;
}

Source source_from_code(const char *path, const char *code) {
    return (Source){.path = path, .code = code, .sha256 = digest_of_text(code)};
}

static const char *fingerprints_path(const Chapter *chapter) {
    return text("%s/starters.sha256", chapter->folder);
}

static const char *fingerprint_line(const Exercise *exercise, const Source *source) {
    return text("%s  %s", digest_of_text(list_join(split(source->code, " \t\n"), "")),
                exercise->name);
}

List recorded_lines(const char *path) {
    const char *known = read_file(path, MOST_SOURCE_BYTES).bytes;
    return split(known ? known : "", "\r\n");
}

void record_line(const char *path, const char *line) {
    List lines = recorded_lines(path);
    if (!list_has(lines, line)) {
        list_add(&lines, line);
        write_text(path, text("%s\n", list_join(lines, "\n")));
    }
}

bool is_untouched_starter(const Exercise *exercise, const Source *source) {
    return source->state == SOURCE_READ &&
           list_has(recorded_lines(fingerprints_path(exercise->chapter)),
                    fingerprint_line(exercise, source));
}

void record_starter(const Exercise *exercise) {
    const Source starter = {.code = code_in(exercise->starter)};
    record_line(fingerprints_path(exercise->chapter), fingerprint_line(exercise, &starter));
}
