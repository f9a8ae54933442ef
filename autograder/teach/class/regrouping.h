// Groups belong to the course, and a marked lab is a record. When students are put in new groups
// for the next lab, a fresh worksheet or roster must not give them another group's mark for this
// one.
#ifndef CLASS_REGROUPING_H
#define CLASS_REGROUPING_H

#include "student.h"

typedef struct {
    Students students;
    List moved; // the keys of those who are now in another group
} MarkedGroups;

// `before` are those whom OUT keeps, `folders` are the download's, and `members` are those folders
// as split by today's groups. Gives `members`, but with everyone who has been marked in a group
// back in that group. Prints whom that concerns.
MarkedGroups in_marked_groups(Students before, Students folders, Students members);

#endif
