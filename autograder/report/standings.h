// A class's marks in brief: what its tables and its overview are made of. A student's Standing is
// small, so that a whole class fits in memory where its Results would not.
#ifndef REPORT_STANDINGS_H
#define REPORT_STANDINGS_H

#include "book/selection.h"
#include "result/file.h"

// The learning management system that a submission was downloaded from.
typedef enum { NO_LMS, CANVAS, MOODLE } Lms;
extern const char *const LMS_NAMES[];

typedef struct {
    Status status;
    double points;                // NAN if it was not run
    const char *diagnosis, *rate; // a line each, or NULL
    double speedup;               // 0 unless it was timed to the end
} Mark;

Mark mark_of(const Result *result);

typedef struct {
    const char *key; // the name of the student's folder
    StudentTotal student;
    Lms system;
    const char *canvas_id, *group; // each may be NULL
    bool lacks_number; // it is anonymous or someone else's too, so that no gradebook may have it
    bool excused, by_hand; // by_hand: a person gave the total, in the LMS
    double written;        // the points for the lab's questions; NAN while one is unmarked
    bool untimed;          // the speed of some answer is unmeasured
    ARRAY_OF(Mark) marks;  // in the selection's order
} Standing;
extern const Layout STANDING;

typedef struct {
    const char *title;
    Selection selection;
    double out_of;
    bool on_gpu, with_speed, has_questions;
    uint32_t seed;
    ARRAY_OF(Standing) students;
} Standings;

// "26 of 30", or why there is no total.
const char *describe_total(const StudentTotal *student);

// The first few notes, the mean, and what to do about blank totals.
void print_standings(const Standings *class);

#endif
