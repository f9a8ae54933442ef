// One student of a class, and the record of them that OUT keeps from run to run.
#ifndef CLASS_STUDENT_H
#define CLASS_STUDENT_H

#include "book/roster.h"
#include "class.h"
#include "entries.h"
#include "report/standings.h"
#include "teach/term/lab_rules.h"

// What the LMS or our server says of one handing-in. A file's own dates are never used.
typedef struct {
    long time;               // as in base/times.h; 0 if it is not known
    const char *moodle_time; // the same as the worksheet spells it, or NULL
    long attachment; // Canvas's number for the newest file, or our receipt's. Both grow. Or 0
    bool late, draft;
} Receipt;

typedef struct {
    Entries entries; // folders on disk among them have yet to be listed
    Receipt receipt;
} Upload;

// What a submission has for one exercise: an answer, or else the result that it gets for none.
typedef struct {
    const char *from, *sha256; // of the answer; NULL if there is none
    Status status;
    const char *message; // NULL if there is an answer, or the class then lacked this exercise
} TakenFile;

// Under a student's folder: what they handed in besides answers.
#define WRITTEN_FOLDER "written"
#define OTHER_FOLDER "other"

typedef struct {
    const Class *class;
    const char *key; // safe as a folder's name, and the same whoever else hands in
    const char *name;
    Lms system;
    const char *id;            // that system's number for the student, or NULL
    const char *email, *group; // or NULL
    const char *return_as;     // the name under which the LMS takes feedback, or NULL
    bool shares_folder;        // with the rest of their group
    const char *group_key;     // that folder's key, under which their work may have been kept
    bool absent;               // enrolled, and handed in nothing
    bool shares_name, shares_id;
    bool is_identified; // a worksheet has shown that this is one person's work, and whose

    // Only while the submissions are being received.
    ARRAY_OF(Upload) uploads; // oldest first
    bool has_left_group;      // so that their row of the worksheet is about another group's work

    // From Moodle's worksheet (worksheet.h).
    size_t row;             // 0 if none is theirs alone
    const char *identifier; // as in "Participant 12"
    Receipt on_worksheet;   // of their latest upload
    long extended_to;       // the end of an extension that was granted there, or 0

    // From the intake, of the version that counts.
    long version, handed_in_at; // each may be 0
    long newest_version;        // the last to reach us, which may be another
    bool late;                  // says the LMS
    bool precedes_late_work;    // as in Earned
    const char *notes;          // for the instructor
    TakenFile *files;           // one for each of the class's exercises
} Student;
typedef ARRAY_OF(Student) Students;

void write_intake(const Student *student);
const Student *read_intake(const Class *class, const char *key);

// Everyone in KEPT_KEYS, without their `files`.
Students kept_students(const Class *class);

// The name, or the key if another student has the same.
const char *name_in_tables(const Student *student);

List keys_of(Students students);

Person person_of(const Student *student);

// Their row of the roster. NULL if there is none, or `enrolment` is.
const Enrolled *enrolled_as(const Student *student, const Enrolment *enrolment);

// Absentees among `students` do not count. `listed` are those whom only the worksheet has.
const LabRules *rules_for(const Class *class, const char *roster, Students students,
                          Students listed);

// Canvas's anonymous grading gives ids that are no user's number, though some look like one. A
// later download may tell who it is. The key then stays, since written.csv has it.
bool is_anonymous(const Student *student);

// OUT/students/KEY/NAME and OUT/state/students/KEY/NAME.
const char *student_path(const Student *student, const char *name);
const char *student_state_path(const Student *student, const char *name);
const char *taken_file(const Student *student, const Exercise *exercise);

#endif
