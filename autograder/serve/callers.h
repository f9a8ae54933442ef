// Whose token a call carries, and how much of the server each of them may use.
#ifndef SERVE_CALLERS_H
#define SERVE_CALLERS_H

#include "server.h"

// There is one for each student, one for all the staff and one for the projector.
typedef struct {
    Access role;
    long student;
    double allowance, counted_at; // the calls that may come at once, and when that was so
    size_t calls, bytes;          // open now, and the lengths of their bodies
} Caller;

// In a transaction. NULL if the token is nobody's, or that of a student whom the roster has
// dropped.
Caller *caller_with(Store *store, const char *token);

bool caller_may(const Caller *caller, Access access);

// Counts a call as open. If it is past a limit, refuses it instead, and gives false.
bool open_call(Caller *caller, Call *call, size_t body_length);
void close_call(Caller *caller, size_t body_length);

#endif
