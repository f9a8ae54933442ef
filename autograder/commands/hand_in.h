// The end of make submit: handing the zip in to the course's server, or saying that nothing was
// sent.
#ifndef COMMANDS_HAND_IN_H
#define COMMANDS_HAND_IN_H

#include "settings.h"

// `chosen` are the exercises that the student meant to hand in, and `answered` those in the zip.
void hand_in_if_joined(const Settings *settings, const char *zip, const Book *book,
                       Selection chosen, Selection answered);

#endif
