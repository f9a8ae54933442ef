// gdb on one case of an answer (docs/debugging.md). debugger/session.py is what runs inside gdb.
#ifndef DEBUGGER_DEBUGGER_H
#define DEBUGGER_DEBUGGER_H

#include "grade/one_case.h"

// Dies, saying how to get one, unless gdb is installed and can run Python.
void require_debugger(void);

// Returns when the student leaves gdb, which has our terminal until then.
void debug_case(OneCase *one);

#endif
