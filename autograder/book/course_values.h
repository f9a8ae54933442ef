// The kinds of value that several sections of a course file share. Each dies with the file and
// line of a mistake.
#ifndef BOOK_COURSE_VALUES_H
#define BOOK_COURSE_VALUES_H

#include "base/ini.h"
#include "selection.h"

// "course.ini:3: ", to start a message.
const char *place_of(const IniEntry *entry);

// The full names of the chapters (if the key is `chapters`) or exercises that the key lists.
List names_in(const Book *book, IniSection section, const char *key);

// Written as 0.7 or 70%, and given as 0.7.
double part_in(IniSection section, const char *key, double lowest, double highest,
               double otherwise);

double points_in(IniSection section, double otherwise);

// NULL if the section lacks the key, or its value is empty.
const char *words_in(IniSection section, const char *key);

#endif
