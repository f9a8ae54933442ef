// One lab's grading (docs/class.md): lock_out, receive, mark_students and write_outputs.
//
// OUT is the lab's whole record: its own copy of the course, every version that was handed in, each
// mark with the tests that gave it, and a log of the totals that changed. It needs no other file.
//
// Every step leaves its work in files under OUT, each written whole or not at all, and is done in
// a process of its own. So a run can be killed anywhere, and memory does not grow with the class.
#ifndef CLASS_CLASS_H
#define CLASS_CLASS_H

#include "grounds.h"

typedef struct {
    const char *out;
    Book book;
    Selection selection;
    const Grounds *grounds; // for each of the selection
    Grader grader;
    Options options;
    const Target *target; // that the marks are for. A login node's own may be another
    const char *assignment;
    const char *moodle_columns, *time_zone; // of the worksheet; each may be NULL
    bool is_appeal;                         // only the marks of KEPT_APPELLANTS may change
    bool is_preview; // `out` is a copy that will be thrown away, and only changes are printed
} Class;

// The lists that OUT/state/ keeps. Each is empty if OUT holds no class.
#define KEPT_SETTINGS "settings" // the NAME=value words that the class was last graded with
#define KEPT_KEYS "roster"       // the students' keys, in order. A key names a student's folders
#define KEPT_APPELLANTS "appellants" // the keys in the latest appeal: one, or a group's
List read_state(const char *out, const char *name);
void write_state(const char *out, const char *name, List lines);
const char *state_path(const char *out, const char *name);

// The copies that OUT/state/ keeps.
#define KEPT_COURSE "course.ini"
#define KEPT_ROSTER "roster.csv"
#define KEPT_WORKSHEET "worksheet.csv"
const char *kept_roster(const char *out); // its path, or NULL

// Makes OUT, or dies if it holds someone else's files of the names that we write.
void prepare_out(const char *out);

// Parts of a job array share OUT; anything else needs it alone, and dies if it is in use. Closing
// the descriptor that it returns unlocks OUT.
int lock_out(const char *out, bool shared);

// Everyone's submissions, or one student's for an appeal.
typedef struct {
    const Class *class;
    const char *submissions;        // NULL to go on with the versions that OUT keeps
    bool submissions_were_given;    // and not just remembered
    const char *names;              // NAMES=
    const char *worksheet, *roster; // paths; or NULL for OUT's own copy, or "none" to forget that
    const char *former_columns;     // the MOODLE_COLUMNS= that go with OUT's own worksheet
    List settings;                  // for OUT to keep, once all of this has proved readable
    const char *appellant;          // STUDENT=, or NULL for all
    Selection appealed;             // the appellant's marks that are to be given again
} Delivery;

// Takes the submissions into OUT, and returns the keys of those who are to be marked.
List receive(Delivery delivery);

// Marks the answers that have no mark, keeping each at once. Returns how many there were.
size_t mark_students(const Class *class, List keys);

// Writes all that the instructor takes from OUT, from the kept marks, and prints a summary.
void write_outputs(const Class *class);

// Leaves the last two steps to a job array. `options` are the site's, for sbatch.
void submit_to_slurm(const Class *class, size_t parts, List options);

#endif
