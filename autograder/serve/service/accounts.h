// Students and tokens. These die if they cannot do their job, and free nothing, so a running server
// leaves them to a process of their own. Those that are given OUT end by writing tokens.csv and
// staff-tokens.csv.
#ifndef SERVE_SERVICE_ACCOUNTS_H
#define SERVE_SERVICE_ACCOUNTS_H

#include "book/roster.h"
#include "serve/store.h"

// Gives a token to each student and role that lacks one. A student who has left the roster keeps
// theirs, but it works again only if they come back. Gives a sentence that says what changed.
const char *enrol(Store *store, const char *out, const Enrolment *enrolment);

// In a transaction. One who is not known is added, as if the roster had dropped them.
long id_of_student(Store *store, const char *student);

// Each gives the new token. `role` is "staff" or "projector".
const char *replace_students_token(Store *store, const char *out, const char *student);
const char *replace_roles_token(Store *store, const char *out, const char *role);

#endif
