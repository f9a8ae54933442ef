// A course file: an instructor's choice of exercises, points, thresholds and labs
// (docs/course-file.md). Commands get it through chosen_book, in commands/settings.h.
#ifndef BOOK_COURSE_H
#define BOOK_COURSE_H

#include "selection.h"

#include <stdint.h>

// In the top folder, it applies unless COURSE= names another.
#define DEFAULT_COURSE_FILE "course.ini"

// What late work loses. A zeroed rule takes nothing.
typedef struct {
    double part;    // of the lab's points
    int64_t period; // the part is taken for each of these that has begun, or once if this is 0
    int64_t grace;  // work that is no later than this is on time
    int64_t limit;  // work that is later than this earns nothing; 0 for no limit
    bool by_lms;    // the LMS takes its own penalty, so we must take none
} LateRule;

// One that is answered in writing, and marked by a person.
typedef struct {
    const char *name, *text;
    double points;
} Question;

typedef struct {
    const char *name, *title; // the title is the name, unless the file gives one
    Selection exercises;
    ARRAY_OF(Question) questions;
    double weight;
    int64_t deadline;      // the last second that is on time (base/times.h), or 0
    const char *time_zone; // the deadline's, or the course's, or NULL
    LateRule late;
    double cap;            // the most that a total may be, as a part of the lab's points; 0 for any
    const char *corrected; // what students should know of a handout that was issued again, or NULL
} Lab;

struct Course {
    const char *path;
    const char *title, *time_zone; // or NULL
    bool has_seed, large;
    uint32_t seed;
    bool speed; // whether it earns points
    PartialCredit credit;
    ARRAY_OF(Lab) labs;
    size_t drop;    // how many of each student's lowest labs do not count
    const Lab *lab; // the one that LAB= chose, or NULL
};

// Sets book->course, and each exercise's points, share, bonus, credit and left_out, so that
// select_exercises picks only the course's. Dies with the file and line of a mistake.
void apply_course(Book *book, const char *path);

// Sets book->course->lab, and leaves out the other labs' exercises. Dies if there is no such lab.
void choose_lab(Book *book, const char *name);

// book->course->lab, or NULL if there is none or no course.
const Lab *chosen_lab(const Book *book);

// For a command that works on one lab at a time: dies if the course has labs and none is chosen.
void require_lab(const Book *book, const char *command);

// A course file that gives just these exercises the marks they have now, and names no others. It
// has the labs that they belong to. It is for students, so it has no seed. The book need not have a
// course.
const char *course_for_students(const Book *book, Selection selection);

#endif
