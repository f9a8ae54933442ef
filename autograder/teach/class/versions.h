// Every version that a student has handed in, under OUT/students/KEY/versions/, and which of them
// counts. A later download adds to them, and never replaces one.
#ifndef CLASS_VERSIONS_H
#define CLASS_VERSIONS_H

#include "student.h"
#include "submission.h"

typedef struct {
    const char *path;    // as it was handed in
    const char *kept_as; // inside the version's folder; NULL unless it is a file that could be read
    const char *problem; // then why not, completing "the file ..."
    EntryKind kind;
    long size;
} KeptFile;

typedef struct {
    long number;        // from 1, in the order in which they reached us. It names the folder
    const char *digest; // of all the files
    const char *first_seen;
    Receipt receipt;
    const char *refusal, *problem; // as in a Keepable and its entries; usually NULL
    ARRAY_OF(KeptFile) files;
} Version;
typedef ARRAY_OF(Version) Versions;

Versions read_versions(const Student *student);

// Adds those of the student's uploads that are new, and returns all that are kept.
Versions keep_versions(const Student *student);

Keepable files_of(const Student *student, const Version *version);

typedef struct {
    long number;
    Submission submission;
} EarlierVersion;

typedef struct {
    long number, newest; // of the version that counts, and of the last to reach us; 0 if none has
    Receipt receipt;
    Submission submission;
    bool is_chosen;                   // by the instructor, in chosen/version
    bool precedes_late_work;          // as in Earned
    List notes;                       // for the instructor
    ARRAY_OF(EarlierVersion) earlier; // those for this lab that were handed in before it
} Counted;

// The latest that is on time, or if none is, the latest. But work for this lab goes before any
// other, and a submitted version before a draft.
Counted choose_version(const Student *student, Versions versions, Deadline deadline);

#endif
