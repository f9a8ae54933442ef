// The totals that change from one run to the next. Each is printed, and added to OUT/changes.csv
// with when and why.
//
//     in each student's worker:  change = change_since_last_run(student, name, &account);
//     then once:                 log_changes(class, changes);  accept_account(student) for each
//
// So a run that is killed may log a change twice, but cannot lose one.
#ifndef CLASS_CHANGES_H
#define CLASS_CHANGES_H

#include "student.h"

typedef struct {
    const char *exercise;
    double points;       // NAN while some are unmeasured
    const char *file;    // its digest, or "" if there is none
    const char *grounds; // as in grounds.h
} AccountItem;

// All that a student's total was made of.
typedef struct {
    double total, out_of;
    bool excused;
    long version;
    List steps; // from the automatic marks to the total
    ARRAY_OF(AccountItem) items;
} Account;

typedef struct {
    const char *student, *key;
    const char *before, *after; // a number, "blank" or "excused"; "" where there is no row
    const char *out_of, *why;
} Change;
typedef ARRAY_OF(Change) Changes;
extern const Layout CHANGE;

// NULL if the total is as it was. Call it before the student's grade.json is written again.
const Change *change_since_last_run(const Student *student, const char *name, const Account *now);

// For a student who no longer has a row. NULL if they never had a total.
const Change *departure_of(const Student *student, const char *why);

// For one who had a row under another key, as an absentee does until their work arrives.
void carry_account_over(const Student *from, const Student *to);

void log_changes(const Class *class, Changes changes);
void accept_account(const Student *student);

#endif
