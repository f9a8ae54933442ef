// A test that is run for the sake of one case, as make run, make debug and make trace do.
//
// The cases before it still run, unheard, because an answer may fail only after an earlier call.
// job.watching is true during the case, and the test ends with it. Under a grader these do nothing.
#ifndef KIT_WATCHING_H
#define KIT_WATCHING_H

#include "case.h"

void watching_begin_test(void);
void watching_begin_case(const Case *c);
// Ends the test, as passed, if this is the case that the job asks for.
void watching_end_case(const Case *c);

#endif
