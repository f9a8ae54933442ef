// The [lab NAME] and [question NAME] sections of a course file, for course.c. Each function dies
// with the file and line of a mistake.
#ifndef BOOK_LABS_H
#define BOOK_LABS_H

#include "base/ini.h"
#include "course.h"

// [course] may give these too, for the labs that do not.
#define KEYS_FOR_EVERY_LAB "late grace late_limit cap"
#define LAB_KEYS "title chapters exercises without weight deadline corrected " KEYS_FOR_EVERY_LAB
#define QUESTION_KEYS "lab points text"

// `general` is [course].
void add_lab(Course *course, const Book *book, const char *name, IniSection section,
             IniSection general);

// Once all the labs are there.
void add_question(Course *course, const Book *book, const char *name, IniSection section);

// `place` starts the message if there is none, as in "course.ini:3: ".
Lab *lab_named(const Course *course, const char *name, const char *place);

#endif
