// The steps of one launch. In a step, some lanes of one warp run one statement. The simulator runs
// those lanes one after another, and this gathers what they do into events of the whole warp.
//
//     steps_begin();
//     step_open(thread, lanes);  step_access(...) for each lane  step_settle();  ...
//     json_t *steps = steps_end();
#ifndef REPLAY_RECORDER_STEPS_H
#define REPLAY_RECORDER_STEPS_H

#include "arrays.h"

#include <simulator_observer.h>

enum { WARP_SIZE = 32 };

typedef enum { READS, WRITES, UPDATES } Direction;

void steps_begin(void);
json_t *steps_end(void);

// Starts the step in which these lanes begin the thread's statement.
void step_open(SimulatorThread thread, unsigned lanes);
// For lanes that go on with a statement after a call, a barrier or a shuffle.
void step_resume(SimulatorThread thread, unsigned lanes);
// What has become of the warp's lanes.
void step_note_warp(uint32_t block, unsigned warp, unsigned at_barrier, unsigned live);
void step_barrier(uint32_t block);

// Before the access is made. `place` tells the accesses of one statement apart.
void step_access(unsigned lane, uintptr_t place, Direction direction, RecordedArray *array,
                 ptrdiff_t offset, size_t bytes);
void step_variable(unsigned lane, const char *name, const void *address, char type, unsigned bytes);
void step_exchange(unsigned lane, const SimulatorExchange *exchange);
// Reads the values of the accesses so far, which must all have been made by now.
void step_settle(void);

// Keeps the open step whatever the limits say, and gives its number; -1 if it is another block's.
long step_keep(uint32_t block);
bool steps_were_left_out(void);

char type_letter(enum simulator_type type);

#endif
