// Starting on a folder whose store is missing, or older than the files beside it, as after a move
// or a restore. The server rewrites those files from the store, so these come first.
#ifndef SERVE_SERVICE_RECOVERY_H
#define SERVE_SERVICE_RECOVERY_H

#include "serve/store.h"

// Before the store is opened. Dies if a new one would replace tokens that have been handed out.
void refuse_to_lose_tokens(const char *out);

// Takes into the store each row of hand-ins.csv that it lacks. Dies if the two disagree on one.
void recover_hand_ins(Store *store, const char *out);

#endif
