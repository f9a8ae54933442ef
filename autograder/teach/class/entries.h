// The files of a folder or a zip, listed alike and read into memory. No path from a zip is opened.
#ifndef CLASS_ENTRIES_H
#define CLASS_ENTRIES_H

#include "base/array.h"
#include "base/files.h"

#include <stdint.h>

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_LINK } EntryKind;

typedef struct {
    const char *path; // inside the folder or zip, with forward slashes
    EntryKind kind;
    uint64_t size, packed_size;
    const char *on_disk; // NULL inside a zip
    struct zip *zip;
    uint64_t index;
    const char *problem; // why a kept version lacks the file, completing "the file ..."; or NULL
} Entry;

// An array, as in base/array.h.
typedef struct {
    Entry *items;
    size_t count, capacity;
    const char *problem; // completes "the file ...", if it could not be listed
} Entries;

enum { MOST_ENTRIES = 100000 }; // in one student's submission

// What is directly in the folder. Links are followed, since the instructor made them.
Entries list_top_of_folder(const char *folder);

// Everything below a student's folder but the insides of litter. Links are not followed.
Entries list_folder(const char *folder);

// Forked processes may read the entries at the same time.
Entries list_zip(const Entry *file);

// At most `most` bytes. On failure `bytes` is NULL and *problem completes "the file ...".
Contents read_entry(const Entry *entry, size_t most, const char **problem);

#endif
