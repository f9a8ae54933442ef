// The written work that students hand in (written.c), the marks that a person gives it in
// OUT/written.csv (written_marks.c), and the page that lays it side by side (written_page.c).
#ifndef TERM_WRITTEN_H
#define TERM_WRITTEN_H

#include "items.h"
#include "members.h"

#define WRITTEN_MARKS_FILE "written.csv"
#define WRITTEN_PAGE "written.html"

// Whether a handed-in file is prose or a figure for the marker, going by its name.
bool is_written_work(const char *path);

typedef struct {
    const char *path;
    const char *words; // what it holds apart from `answers`; NULL if it is not text, as a PDF is
} Document;

typedef struct {
    List answers;                 // one for each of the lab's questions; "" if there is none
    ARRAY_OF(Document) documents; // whatever else there is, in which any answer might be
} WrittenWork;

// `folder` may be NULL or missing, and `lab` NULL.
WrittenWork read_written_work(const char *folder, const Lab *lab);

// A short digest of all that a marker would read for the question, or NULL if there is nothing.
const char *version_of_answer(const WrittenWork *work, size_t question);

typedef struct {
    Reach reach; // REACHES_NOBODY if there is no mark yet
    double points;
    const char *comment, *version; // "" if the cell is empty
} WrittenMark;

// For each member in turn, a mark for each question. The file may be missing. Dies, naming the row,
// on a mistake.
const WrittenMark *read_written_marks(const char *path, const Members *members, Items questions);

// One student's or one group's.
typedef struct {
    const Member *member;
    const char *label; // what written.csv calls them
    WrittenWork work;
} Script;
typedef ARRAY_OF(Script) Scripts;

// Adds a row for each answer that lacks one. Nothing that the marker typed is changed.
void add_rows_to_mark(const char *path, const Members *members, Items questions, Scripts scripts);

// The page will lie in `out`, and link to the documents below it.
const char *written_page(const char *out, const Lab *lab, Scripts scripts);

#endif
