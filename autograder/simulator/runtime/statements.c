// What the marks of simcc -traced call (compiler/statements.c). A __host__ __device__ function
// makes these calls on the host too, where they do nothing.
#include "observer.h"

// Lets the lanes that are behind catch up.
static void wait_for_other_lanes(Caller caller) {
    if (grid.in_lock_step) {
        thread_suspend(&running->warp->ready, caller);
    }
}

void simulator_statement(int number, enum simulator_statement_kind kind, int line, int last_line) {
    if (!running) {
        return;
    }
    wait_for_other_lanes(CALLER);
    running->statement = number;
    if (observer.statement) {
        observer.statement(kind, line, last_line);
    }
}

int simulator_enter_function(void) {
    if (!running) {
        return 0;
    }
    running->call_depth++;
    return running->statement;
}

// Lanes that return early wait here, so that all finish the caller's statement together.
void simulator_leave_function(int statement) {
    if (running && --running->call_depth > 0) {
        wait_for_other_lanes(CALLER);
        running->statement = statement;
    }
}

void simulator_show_number(const char *name, const void *address, enum simulator_type type,
                           unsigned bytes) {
    if (running && observer.number) {
        observer.number(name, address, type, bytes);
    }
}

void simulator_show_memory(const char *name, const void *start, enum simulator_type type,
                           unsigned bytes, unsigned columns) {
    if (running && observer.memory) {
        observer.memory(name, start, type, bytes, columns);
    }
}
