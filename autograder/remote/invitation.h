// What a handout says of its course's server, so that students only type `make join`.
#ifndef REMOTE_INVITATION_H
#define REMOTE_INVITATION_H

// Either may be NULL.
typedef struct {
    const char *address;
    const char *certificate; // in PEM, for a server whose certificate the course made itself
} Invitation;

// From REMOTE= and CA= of `make handout`, which may be NULL. Dies if students could not use them.
Invitation new_invitation(const char *address, const char *certificate_file);

// Adds its files, if it has an address, to the top folder of a handout.
void write_invitation(const char *top, Invitation invitation);

Invitation invitation_in_this_folder(void);

// The certificates in a PEM file, and nothing else of it, such as a key. Dies if it has none.
const char *certificates_in(const char *path);

#endif
