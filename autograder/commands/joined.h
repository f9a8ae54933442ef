// What REMOTE= and the settings that go with it mean, on top of what `make join` remembered.
#ifndef COMMANDS_JOINED_H
#define COMMANDS_JOINED_H

#include "settings.h"

#include "remote/membership.h"

// NULL for this machine. Dies if REMOTE= names a server that this folder has not joined, since a
// token only ever goes to the address that it was given for.
const Membership *chosen_membership(const Settings *settings);

// What is remembered for this very address, or else a new membership.
Membership *membership_for(const char *address);

// Takes in SRUN, SETUP, WAIT, LOCAL, CA and INSECURE. Dies on one that is for another kind of
// remote.
void apply_remote_settings(const Settings *settings, Membership *membership);

// The end of make submit: hands the zip in, or says that nothing was sent.
void hand_in_if_joined(const Settings *settings, const char *zip, List labs);

#endif
