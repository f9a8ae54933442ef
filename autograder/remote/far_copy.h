// The copy of the workbook on a machine that we reach over ssh. It is compared with ours by content
// at each connection, so it mends itself after an update, an interruption or a cleaned disk.
#ifndef REMOTE_FAR_COPY_H
#define REMOTE_FAR_COPY_H

#include "far_shell.h"

// What an instructor's own book is called there.
#define FAR_BOOK "own-book"
#define FAR_WORKBOOK "autograder/remote/far_workbook.sh"
enum { LACKS_LIBRARIES = 97 }; // an exit status of that script

// Sends the files that differ, and builds the grader. `book_root` is as in a Book.
void update_far_copy(FarShell *shell, const char *build, const char *book_root);

// For a machine that lacks them and cannot download them. If we have no set, one is downloaded.
void send_libraries(FarShell *shell, const char *build);

// Sends those of the files that exist into one folder there, and returns the first one's path.
const char *send_files(FarShell *shell, const char *build, List paths);

#endif
