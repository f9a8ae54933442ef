// The chapters and exercises, as the manifests declare them (docs/adding-an-exercise.md).
// Some may lie outside the checkout, in the folder that BOOK= names. So take every path from the
// Exercise or the Chapter, and never build one from "solutions/" or "chapters/".
#ifndef BOOK_BOOK_H
#define BOOK_BOOK_H

#include "base/text.h"
#include "protocol/case_line.h"

typedef enum { LANGUAGE_C, LANGUAGE_OPENMP, LANGUAGE_CUDA } Language;
const char *language_name(Language language); // as in a manifest

typedef struct Chapter Chapter;
typedef struct Course Course;
typedef struct Exercise Exercise;

// Parts of an exercise's points for correct and safe. Both are 0 unless the course says otherwise.
typedef struct {
    double unsafe;       // for an answer that is correct but unsafe
    double partly_right; // for a wrong one, times the part of the cases that it passed
} PartialCredit;

// One idea on the way up to a challenge's solution.
typedef struct {
    const char *title, *hint;
    const char *file; // a whole answer that has this idea and the earlier ones; not in a handout
    // Each is a part of the reference's speed. The forecast's errors are alike for like code, so an
    // answer's forecast is held against the step's forecast, and not against its measured speed.
    double speed, forecast;
} Stair;

struct Exercise {
    const Chapter *chapter;
    const char *name, *summary;
    const char *heading; // what the starter's first line says
    const char *file;    // inside a tree shaped like starter/, as in "01-name/exercise.cu"
    const char *solution, *starter, *corpus; // paths
    Language language;
    List tests, hints;
    CaseLines cases;
    double points;
    PartialCredit credit;
    bool bonus, find_the_bug, single_precision;
    size_t long_argument; // of a C answer, from 1: a count that may pass 32 bits. 0 for none
    bool left_out;        // by the course file
    bool is_released;     // the course lets students have its solution

    // A timed exercise's baseline is an exercise, a file, or else its workloads' serial C.
    bool timed;
    const Exercise *baseline;
    const char *baseline_file;
    const char *reference_file; // whose speed sets the bar: the solution, unless another is named
    const Exercise *serial;
    double share;
    double half_at;         // the part of the required speedup that earns half the speed points
    ARRAY_OF(Stair) stairs; // the steps of its lesson, if it has any. The last is the solution
};

typedef struct {
    const char *name; // NULL if the chapter has no program
    List sources;
    const char *variant;
    List variant_flags;
} Program;

struct Chapter {
    int number;
    const char *name;   // "01-name"
    const char *root;   // what its paths start with: "", or the instructor's folder and a slash
    const char *folder; // "chapters/01-name"
    const char *solutions, *datasets; // folders: "solutions/01-name" and "datasets"
    const char *title, *header;
    Exercise *exercises;
    size_t exercise_count;
    Program program;
};

typedef struct {
    Chapter *chapters;
    size_t chapter_count;
    ARRAY_OF(Exercise *) exercises; // of all the chapters, in order
    const char *root;               // of the instructor's chapters, or "" if there are none
    const Course *course;           // NULL without a course file
} Book;

static const double DEFAULT_SHARE = 0.8, DEFAULT_HALF_AT = 0.5, LEAST_SHARE = 0.01;

// Reads the checkout's chapters, and those in `own_folder`, which is BOOK= or NULL. Dies with the
// file and line of a mistake.
Book read_book(const char *own_folder);

// What the paths of the chapters in `own_folder` start with. Dies if it is not a folder.
const char *book_root(const char *own_folder);

// " BOOK=folder", to end a command that advice gives, or "" for a chapter in the checkout.
const char *book_setting(const char *chapter_folder);

// Only bash replaces the ~ of BOOK=~/book, and then only outside quotes.
const char *expand_home(const char *path);
List manifests_in(const char *root);

// The path that a file has in a handout, where an instructor's chapters lie among ours.
const char *without_root(const char *root, const char *path);

// A handout is the workbook without its solutions (docs/handouts.md), and lists its files here.
// The Makefile and setup/build_tools.sh know this name too.
#define HANDOUT_LIST "handout.sha256"
bool is_handout(void);
// Where a handout has the solutions that its course has released, shaped like starter/.
#define RELEASED_SOLUTIONS "released"

// The keys of one stage's cases, in order. Each is a test, with a process of its own.
List tests_in_manifest(CaseLines lines, const char *stage);

// What the baseline is called in a report.
const char *baseline_name(const Exercise *exercise);

#endif
