// Who is in the class: those whom OUT already keeps, and those in a new download.
#ifndef CLASS_CLASS_LIST_H
#define CLASS_CLASS_LIST_H

#include "student.h"

#include <glib.h>

// Everyone in either list, once. One who is in both keeps their key, and gets the newer uploads.
Students merged(Students kept, Students newer);

// Work that is named after one of the roster's groups becomes that of each member, unless they have
// their own. Moodle's groups are left to its worksheet.
Students with_roster_groups_split(const Enrolment *enrolment, Students students);

// Sorts them by key, and marks those who share a name or a number.
void put_in_order(Students students);

// The student that STUDENT= means, with the rest of their group. Dies if that is nobody, several
// people, or someone who handed in nothing. `roster` is a path or NULL.
Students appellants_among(Students students, const char *name, const char *roster);

// The keys of a list, for lookups. Each leads to its Student.
GHashTable *by_key(Students students);

#endif
