// Where a student's command does its work: on this machine, over ssh or at the course's server
// (docs/remote.md). REMOTE= chooses, or else what `make join` remembered.
//
//     Venue venue = chosen_venue(settings, &book);
//     open_venue(&venue);
//     const Graded graded = grade_at(&venue, (Assignment){selection, folder, options});
//     const ResultFile file = result_file_at(&venue, graded, options);
#ifndef COMMANDS_VENUE_H
#define COMMANDS_VENUE_H

#include "settings.h"

#include "remote/ssh.h"

typedef struct {
    const Settings *settings;
    const Book *book;
    const Membership *membership; // NULL for this machine
    Login *login;                 // over ssh, once it is open
    Grader here;                  // its machine is NULL until this machine is needed
    bool follows_saves;           // as in a Visit
} Venue;

typedef struct {
    Selection selection;
    const char *folder; // of answers
    Options options;
    bool seed_was_chosen;
    // NULL, or the text of the one exercise's answer, which is then graded whatever is kept.
    const Source *source;
} Assignment;

typedef struct {
    Results results;
    const char *remote; // NULL if any of them had to be graded on this machine
    Site site;          // of the remote
    const char *notice; // NULL, or why the server was not used, which has been printed
    bool is_outdated;   // an answer was saved again while it waited, so grade once more
} Graded;
extern const Layout GRADED;

Venue chosen_venue(const Settings *settings, const Book *book);

// Does what a forked worker cannot do for later ones. Call it again before each grading.
void open_venue(Venue *venue);

// Whatever the server leaves undone is graded on this machine, after a line that says why.
Graded grade_at(Venue *venue, Assignment assignment);

ResultFile result_file_at(Venue *venue, Graded graded, Options options);

// For make run FILE=: exits as the program did, or returns if it is to be run on this machine.
void run_if_remote(const Settings *settings, const Source *source, List arguments);

#endif
