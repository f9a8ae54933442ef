// What REMOTE= and the settings that go with it mean, on top of what `make join` remembered.
#ifndef COMMANDS_JOINED_H
#define COMMANDS_JOINED_H

#include "settings.h"

#include "remote/membership.h"

// NULL for this machine. Dies if REMOTE= names a server that this folder has not joined, since a
// token only ever goes to the address that it was given for.
const Membership *chosen_membership(const Settings *settings);

// Says so if a handout has brought another address or certificate since the student joined.
void remind_of_new_invitation(const Membership *membership);

// What is remembered for this very address, or else a new membership.
Membership *membership_for(const char *address);

// Takes in SRUN, SETUP, WAIT, LOCAL, CA and INSECURE. Dies on one that is for another kind of
// remote.
void apply_remote_settings(const Settings *settings, Membership *membership);

#endif
