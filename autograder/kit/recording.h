// Tells the recorder of `make trace` about the calls of the watched case. Under a grader no case is
// watched, and these do nothing.
#ifndef KIT_RECORDING_H
#define KIT_RECORDING_H

#include "diagnose.h"

void recording_begin_call(const Case *c);
void recording_end_call(void);
void recording_note_wrong(const Evidence *evidence);

#endif
