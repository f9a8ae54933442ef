// Records a subject, again if need be: once more to follow the blocks in which something went
// wrong, and with tighter limits for as long as the recording is too large for a page.
#ifndef REPLAY_TAKES_H
#define REPLAY_TAKES_H

#include "replay.h"

#include <jansson.h>

typedef struct {
    json_t *records; // of one call of an answer, or of a whole program
    const char *printed;
} Take;

Take record_subject(const Subject *subject);

// The first record of this kind whose `key` has this text; any of the kind if `key` is NULL.
json_t *find_record(const json_t *records, const char *kind, const char *key, const char *value);

#endif
