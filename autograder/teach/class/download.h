// What SUBMISSIONS= holds, sorted by student. Nothing is written.
#ifndef CLASS_DOWNLOAD_H
#define CLASS_DOWNLOAD_H

#include "file_names.h"
#include "student.h"

typedef struct {
    Students students; // each with one upload, or from our server with several
    List skipped;      // names that are no student's
} Download;

// `names` is NAMES=. Dies if the submissions cannot be read, hold no student, or need NAMES= to
// tell whose some are.
Download read_download(const Class *class, const char *submissions, const char *names);

// The folder of our server's hand-ins (docs/server.md), if the path is that or the server's own
// folder; or NULL.
const char *folder_of_hand_ins(const char *path);

// Only those for the class's lab. Dies if one is missing or is not the zip that the server took.
Download read_hand_ins(const Class *class, const char *folder);

#endif
