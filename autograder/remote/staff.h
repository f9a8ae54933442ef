// What a student sends to the course's staff. Each prints what came of it, or dies saying why not.
#ifndef REMOTE_STAFF_H
#define REMOTE_STAFF_H

#include "membership.h"

#include "base/text.h"

#include <stdint.h>

typedef struct {
    int64_t received;     // by the server's clock, as in base/times.h
    List earlier_answers; // the exercises that the student's earlier hand-ins answered
} HandedIn;

// `answers` names the exercises that the zip answers. The receipt is also added to a file in work/.
HandedIn hand_in(const Membership *membership, const char *zip, List labs, List answers);

// `exercise` and `note` may be NULL.
void raise_hand(const Membership *membership, const char *exercise, const char *note);
void lower_hand(const Membership *membership);

// "" takes the student off the projector.
void choose_nickname(const Membership *membership, const char *nickname);

#endif
