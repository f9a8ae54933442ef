// The runtime's side of include/simulator_observer.h. Each part of the runtime tells its own
// events.
#ifndef SIMULATOR_RUNTIME_OBSERVER_H
#define SIMULATOR_RUNTIME_OBSERVER_H

#include "grid.h"

#include <simulator_observer.h>

// All NULL while nobody watches.
extern SimulatorObserver observer;

static inline int observed_thread(void) {
    return running ? (int)running->number : SIMULATOR_HOST;
}

static inline void observe_barrier(void) {
    if (grid.in_lock_step && observer.barrier_opens) {
        observer.barrier_opens();
    }
}

// `bytes` is for memory that the arena does not hold.
void observe_host_call(SimulatorHostCall call, const void *start, size_t bytes);
void observe_issue(const Work *work);
// With NULL, the host waits for everything.
void observe_wait(const Frontier *frontier);
// False if the work is to be left out.
bool observe_beginning(const Work *work);

#endif
