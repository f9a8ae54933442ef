// Where this folder's answers are graded, as `make join` remembers it. The file lies in the user's
// own configuration folder, so that no commit, zip or copy of the workbook can hold the token.
#ifndef REMOTE_MEMBERSHIP_H
#define REMOTE_MEMBERSHIP_H

#include <stdbool.h>

#define NO_REMOTE "none"
enum { USUAL_WAIT = -1 };

// Any text but the address may be NULL.
typedef struct {
    const char *address; // or NO_REMOTE

    // For a server.
    const char *token;
    const char *certificate; // in PEM, to trust in place of the system's authorities
    const char *invitation;  // the digest of the handout's, when this was remembered
    bool insecure;           // the token may go unencrypted to another machine
    long wait;               // most seconds in the queue, or USUAL_WAIT
    bool local;              // grade on this machine, and only tell the board

    // For ssh.
    const char *srun;  // its options, or NULL to grade on the machine that we log in to
    const char *setup; // a shell command to run there first
} Membership;

bool is_of_server(const Membership *membership); // false for NULL

const char *membership_path(void);

// NULL if `make join` has never been run in this folder.
Membership *remembered_membership(void);
void remember_membership(const Membership *membership);

#endif
