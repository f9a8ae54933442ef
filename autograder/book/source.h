// Reading an answer's file, and telling whether it is still the starter.
#ifndef BOOK_SOURCE_H
#define BOOK_SOURCE_H

#include "book.h"

enum { MOST_SOURCE_BYTES = 1 << 20 };

typedef enum { SOURCE_READ, SOURCE_MISSING, SOURCE_UNUSABLE } SourceState;

// Read once, so that what is hashed is what is graded even if the file is saved meanwhile.
typedef struct {
    const char *path; // as messages name it
    SourceState state;
    const char *problem; // a sentence, unless it was read
    const char *code;    // plain text
    const char *sha256;  // of the file as saved
} Source;

Source read_source(const char *path);
const char *code_in(const char *path); // of one of the book's own files; dies if it is unread
Source source_from_code(const char *path, const char *code);

// Starters are known by fingerprints kept in the chapter's folder, not by comparing with starter/,
// so that someone who edits starter/ itself is still graded. White space does not count.
bool is_untouched_starter(const Exercise *exercise, const Source *source);
// Earlier starters stay known: a student may still hand one in.
void record_starter(const Exercise *exercise);

// A file of fingerprints, one a line. It may be missing, and a line is added only once.
List recorded_lines(const char *path);
void record_line(const char *path, const char *line);

#endif
