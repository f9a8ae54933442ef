// From a student's automatic marks to the total of one lab (docs/term-reference.md): written
// marks, then adjustments, then the late penalty, then the cap.
//
//     const LabRules *rules = read_lab_rules(&(LabSetup){...});      once, before any fork
//     for each person who handed in, and each of absentees(rules):
//         const LabTotal total = lab_total(rules, person, earned);   writes nothing
//         keep_total(rules, person, earned, &total);                 for make term
//     finish_lab(rules);
#ifndef TERM_LAB_RULES_H
#define TERM_LAB_RULES_H

#include "book/course.h"
#include "result/result.h"

// One student, as the download shows them. Each member of a group is a Person.
typedef struct {
    const char *key; // the name of their folder under OUT/students/
    const char *name;
    const char *id;            // the LMS's number for them, or NULL
    const char *canvas_id;     // the same if it is Canvas's number for a user, or else NULL
    const char *email, *group; // from Moodle's worksheet, or NULL
    int64_t extended_to;       // the end of an extension that the LMS has granted, or 0
    List aliases;              // what the LMS calls them while it hides names
    bool may_be_anyones;       // the LMS has not shown whose work it is
} Person;
typedef ARRAY_OF(Person) People;

typedef struct {
    const char *out;
    const Book *book; // with the course, and its chosen lab if it has any
    Selection selection;
    bool speed;
    const char *roster; // the path of ROSTER=, or NULL
    People handed_in;   // everyone who did, also during an appeal
    // On Moodle's worksheet without having handed in. They are absentees if there is no roster.
    People listed;
} LabSetup;

typedef struct LabRules LabRules;

// Reads the roster, OUT/adjustments.csv and OUT/written.csv. Dies, naming the row, on a mistake.
const LabRules *read_lab_rules(const LabSetup *setup);

// Those who are enrolled and handed in nothing. Each has a key that is safe as a folder's name and
// is nobody else's, and keeps the key and numbers that it has in `listed`.
People absentees(const LabRules *rules);

// What totals are out of: the exercises and the written questions.
double lab_out_of(const LabRules *rules);

// By when one person's work is on time.
typedef struct {
    int64_t last_second; // with any extension and grace; 0 if any time is
    bool forgives_label; // the marker has allowed more time than the LMS's `late` knows of
} Deadline;

Deadline deadline_for(const LabRules *rules, Person person);

// Whether the deadline, or anyone's extension, has yet to pass.
bool extensions_are_open(const LabRules *rules);

typedef struct {
    bool handed_in;
    long version, newest_version; // the one that counts, and the last to reach us; 0 if none has
    Numbers points;       // for each selected exercise; NAN where some of its points are unmeasured
    int64_t handed_in_at; // by the LMS's or the server's clock; 0 if it is not known
    bool lms_says_late;   // without saying by how much
    bool lms_would_say_late; // so that work without the label was on time
    bool time_is_awaited;    // the LMS has the time, and the marker has yet to fetch it
    bool precedes_late_work; // it was on time, and counts in place of a later version that was not
    const char *documents;   // the folder of the written work that was handed in (written.h)
    bool has_lms_grade;      // someone gave a grade by hand in the LMS, which is then the total:
    double lms_grade;        // in points out of lab_out_of
} Earned;

typedef struct {
    double total; // NAN if it is left blank, or the student is excused
    bool late, excused;
    bool is_penalised;     // for lateness
    const char *identity;  // the roster's name for the student, or NULL
    const char *canvas_id; // from the download or the roster, or NULL
    Numbers points;        // for each selected exercise, after adjustments
    double written;        // the sum for the questions; NAN while one is unmarked
    List steps; // for the student: a sentence for each step from the automatic marks to the total
    List notes; // for the marker: sentences on what needs a look
} LabTotal;

LabTotal lab_total(const LabRules *rules, Person person, Earned earned);

void keep_total(const LabRules *rules, Person person, Earned earned, const LabTotal *total);

// Writes what make term reads, written.html and written.csv if there is written work, and an
// empty adjustments.csv if there is none. Prints what the marker should know.
void finish_lab(const LabRules *rules);

#endif
