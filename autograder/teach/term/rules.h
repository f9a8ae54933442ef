// The inside of LabRules, for the files that carry out lab_rules.h.
#ifndef TERM_RULES_H
#define TERM_RULES_H

#include "adjustments.h"
#include "kept_lab.h"
#include "written.h"

struct LabRules {
    LabSetup setup;
    const Lab *lab;         // one with no deadline, questions or cap, if the course names none
    Items items, questions; // the questions are also the last of the items
    double out_of;
    const Members *members;
    const Adjustments *adjustments;   // for each member
    const WrittenMark *written_marks; // for each member, and within that each question
    const char *inputs;               // the digest of the files that those two came from
};

// " (the reason)." or ".", to end a step that an adjustment caused.
const char *ending_for(const Adjustment *adjustment);

// The student's own rows and their group's that set a mark or the lateness.
Rulings rulings_on(const LabRules *rules, const Member *member, Earned earned);

// Notes the rows that are older than the version that counts. A mark stands, but the total is
// left blank by a `late` row, since that version came at another time.
void check_rulings(const LabRules *rules, const Member *member, Earned earned, LabTotal *total);

// Sets total->late, and takes the penalty from total->total or leaves that blank.
void apply_late_rule(const LabRules *rules, const Member *member, Earned earned, LabTotal *total);

#endif
