// What a handout says of its course's server, so that students only type `make join`.
#ifndef REMOTE_INVITATION_H
#define REMOTE_INVITATION_H

#define HANDOUT_ADDRESS "server.txt" // at the top of a handout

// Either may be NULL.
typedef struct {
    const char *address;
    const char *certificate; // in PEM, for a server whose certificate the course made itself
} Invitation;

// From REMOTE= and CA=, which may be NULL. Dies, saying why, if either is of no use.
Invitation new_invitation(const char *address, const char *certificate_file);

// Adds its files, if it has an address, to the top folder of a handout.
void write_invitation(const char *top, Invitation invitation);

Invitation invitation_in_this_folder(void);

// To tell whether a later handout has brought another.
const char *digest_of_invitation(Invitation invitation);

#endif
