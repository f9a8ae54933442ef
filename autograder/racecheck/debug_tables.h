// What the debugging information says of an address. Only the tables of the one library that holds
// it are read, when they are first needed.
#ifndef RACECHECK_DEBUG_TABLES_H
#define RACECHECK_DEBUG_TABLES_H

#include <backtrace.h>
#include <stdbool.h>

// Calls the visitor for the code's line, and then for each call that it was inlined into. True if
// the visitor stopped that by returning other than 0.
bool visit_source_lines(uintptr_t address, backtrace_full_callback visitor, void *data);

// The name of the static or global variable, or NULL.
const char *variable_at(uintptr_t address);

// For when a library has been loaded, perhaps in the place of another.
void forget_debug_tables(void);

#endif
