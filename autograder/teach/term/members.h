// Everyone who gets a row in one lab, and the names that a marker may call them by.
//
//     const Members *members = members_of(setup);
//     const Named named = members_named(members, &sheet, row);
#ifndef TERM_MEMBERS_H
#define TERM_MEMBERS_H

#include "base/sheet.h"
#include "book/roster.h"
#include "lab_rules.h"

typedef struct Member {
    Person person;
    size_t place; // among the members
    bool handed_in;
    const Enrolled *enrolled;       // NULL without a roster, or if it lacks them
    const char *twin;               // the key of another submission by the same student, or NULL
    const struct Member *unclaimed; // for an absentee, work that may be theirs; or NULL
} Member;

typedef struct {
    ARRAY_OF(Member) all;       // those who handed in come first
    const Enrolment *enrolment; // or NULL
    struct MemberIndex *index;
} Members;

const Members *members_of(const LabSetup *setup);

// Canvas names a group's files after the group, with one member's number.
bool may_be_a_groups_work(const Member *member);

// Dies if there is none.
const Member *member_with_key(const Members *members, const char *key);

// Where rows overlap, the one with the narrowest reach counts.
typedef enum { REACHES_NOBODY, REACHES_EVERYONE, REACHES_GROUP, REACHES_ONE } Reach;

typedef struct {
    Reach reach;
    ARRAY_OF(const Member *) members;
} Named;

// A student, a group, or with `*` everyone. It may also be nobody, or several namesakes.
Named members_called(const Members *members, const char *label);

// The same for the row's `student` cell. Dies, naming the row, on nobody and on namesakes.
Named members_named(const Members *members, const Sheet *sheet, List row);

#endif
