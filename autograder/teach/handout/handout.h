// The workbook without its solutions (docs/handouts.md), and the archives that carry it. Each
// archive appears whole or not at all, and a failure dies with its path and cause.
#ifndef HANDOUT_HANDOUT_H
#define HANDOUT_HANDOUT_H

#include "base/files.h"
#include "book/selection.h"
#include "machine/machine.h"
#include "remote/invitation.h"

typedef ARRAY_OF(Machine) Machines; // one for each CUDA toolkit that references are compiled with

// A .tar.gz for students, which if `offline` holds the libraries too. Prints what was written.
// `card` is what CARD= has chosen for students' forecasts, or NULL.
void write_handout(const char *path, const Book *book, Selection selection, Machines machines,
                   const char *card, bool offline, Invitation invitation);

// With the libraries, but neither lessons nor references: enough to grade correct and safe.
Contents edition_for_grading(const char *build, const Book *book, Selection selection);

typedef struct {
    const char *name;
    Contents contents;
    bool executable;
} ZipMember;

void write_zip(const char *path, const ZipMember *members, size_t count);
void write_zip_of_files(const char *path, List names, List files); // one in memory at a time

// The rest are the parts that editions.c puts together.

// All that grading the selection's chapters needs, and perhaps their lessons, examples and the
// look-up pages. Dies if a starter has been edited, or a file holds a copy of a solution.
List files_of_edition(const Book *book, Selection selection, bool with_reading);

// The Markdown page at `path` without its folded solutions, and with each link to a file that is
// not among `files` turned into plain text.
const char *page_for_students(const char *path, const char *page, List files);

bool leads_somewhere(const char *page, const char *link, List files);

// A page of the manual without what it says of commands and files that students lack. Any other
// page is given back as it is.
const char *manual_for_students(const char *path, const char *page, List files);

bool is_for_students(const char *command);

// `make help`, without the commands of instructors and maintainers.
const char *help_for_students(const char *help);

// Writes TOP/references/: each reference, baseline and serial solution that the selection needs,
// for every CPU level and CUDA toolkit. Returns a line that says for what. Dies if one fails.
const char *add_references(const char *top, Selection selection, Machines machines);

// Writes TOP/NAME as sha256sum would. The paths are from TOP.
void write_checksums(const char *top, const char *name, List paths);

// A .tar.gz that unpacks into a folder of the same name. Works in the folder's parent.
Contents packed_folder(const char *folder);

#endif
