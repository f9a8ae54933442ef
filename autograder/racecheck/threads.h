// Real threads, so that thread-local storage works, which take turns in a fixed order, so that
// every run is the same. Only one runs at a time, which is why nothing in this library locks.
#ifndef RACECHECK_THREADS_H
#define RACECHECK_THREADS_H

#include "iterations.h"
#include "strands.h"

#include <semaphore.h>
#include <stdbool.h>

enum { MAX_THREADS = 256 };

// What the marker's calls have said about the region that is about to start.
typedef enum { REGION_PLAIN, REGION_DECLINED, REGION_SIMD } Region;

typedef struct Call Call;
typedef struct Member Member;

typedef struct {
    unsigned id;
    unsigned untracked_calls; // calls below `call`, once there are too many to remember
    Strand strand;            // the one that it is running
    Clock earlier_strands;
    uintptr_t deepest_frame; // since it last changed strands
    Iterations iterations;
    Lanes *lanes; // NULL outside simd loops
    uint64_t steps;
    Region next_region;
    uint32_t time_at_meeting; // when its team last started or passed a barrier
    Member *member;           // its place in its innermost team
    const Call *call;         // the innermost call that it is in
    const void *waiting_at;   // the barrier or lock that it waits at, if any

    // Private to threads.c.
    uint64_t waited; // with `steps`, its time (observer.h)
    bool is_blocked;
    sem_t turn;
    bool (*is_ready)(const void *);
    const void *awaited;
    void (*job)(void *);
    void *job_argument;
    uintptr_t stack_start, stack_size;
} Thread;

// The thread whose turn it is. Outside parallel regions that is the program's own.
extern Thread *running;

// Gives the job to the first idle thread of the pool, which runs it in its turn.
Thread *thread_start(void (*job)(void *), void *argument);

// Lets the others run until the condition holds. It must have no side effects, and any thread may
// test it. A deadlock is reported, and ends the process.
void thread_wait(bool (*is_ready)(const void *), const void *awaited);

// Marks a point where work changes hands. The others get a turn at every such point early in a
// region, and later only now and then, since a switch costs as much as hundreds of accesses.
void thread_offer_turn(void);
void threads_restart_offers(void);

// The same for points that are too common to pass the turn at, once the early offers are used up.
void thread_offer_early_turn(void);

// For a copy of the process, which has lost the pool. From now on the ready thread with the lowest
// or the highest id always runs, and the copy ends after a fixed number of steps.
typedef enum { ORDER_IN_TURN, ORDER_LOWEST_FIRST, ORDER_HIGHEST_FIRST } Order;
void threads_set_order(Order order);

// For an observer. From now on the ready thread that is earliest in time gets each turn.
void threads_follow_time(void);
// Lets the threads run that are earlier than this one. It does nothing without that call.
void threads_catch_up(void);

static inline uint64_t thread_time(const Thread *thread) {
    return thread->steps + thread->waited;
}

// Counts work against the turn, so that a thread that spins on a flag lets the others run.
void thread_spend(unsigned steps);

bool threads_have_on_stack(uintptr_t address);

#endif
