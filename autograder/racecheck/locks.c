// Critical sections and OpenMP's locks. A lock's state is kept here, by its address.
#include "map.h"
#include "observer.h"
#include "team.h"
#include "work.h"

#define CALLER __builtin_return_address(0)

typedef struct {
    Clock clock;
    const Task *owner;
    int depth;
    Visits visits;
} Lock;

static Map locks;
static Lock unnamed_critical, atomic_fallback;

static Lock *lock_at(const void *address) {
    return map_obtain(&locks, (uintptr_t)address, 0, sizeof(Lock));
}

static bool is_free(const void *lock) {
    return ((const Lock *)lock)->depth == 0;
}

static int enter(Lock *lock) {
    lock->owner = current_member()->task;
    strand_observe(&lock->clock);
    iterations_tell_apart();
    if (lock->depth == 0) {
        work_enter(&lock->visits);
    }
    return ++lock->depth;
}

static void take(Lock *lock, const void *caller) {
    running->waiting_at = caller;
    observe_beginning(WAITS_FOR_LOCK, caller);
    thread_wait(is_free, lock);
    running->waiting_at = NULL;
    enter(lock);
    observe_end(WAITS_FOR_LOCK);
    observe_beginning(HOLDS_LOCK, caller);
}

// If one thread made all its visits before the next began, the lock would order everything
// between them too, and hide races there.
static void leave(Lock *lock) {
    if (lock->depth == 1) {
        observe_end(HOLDS_LOCK);
    }
    if (lock->depth > 0 && --lock->depth == 0) {
        lock->owner = NULL;
        work_leave(&lock->visits);
        strand_release(&lock->clock);
        thread_offer_turn();
    }
}

void GOMP_critical_start(void) {
    take(&unnamed_critical, CALLER);
}

void GOMP_critical_end(void) {
    leave(&unnamed_critical);
}

void GOMP_critical_name_start(void **name) {
    take(lock_at(name), CALLER);
}

void GOMP_critical_name_end(void **name) {
    leave(lock_at(name));
}

// Used to merge reductions, and for types that the processor cannot update atomically.
void GOMP_atomic_start(void) {
    take(&atomic_fallback, CALLER);
}

void GOMP_atomic_end(void) {
    leave(&atomic_fallback);
}

void omp_init_lock(void *address) {
    Lock *lock = lock_at(address);
    clock_clear(&lock->clock);
    *lock = (Lock){0};
}

void omp_set_lock(void *address) {
    take(lock_at(address), CALLER);
}

void omp_unset_lock(void *address) {
    leave(lock_at(address));
}

int omp_test_lock(void *address) {
    Lock *lock = lock_at(address);
    if (is_free(lock)) {
        return enter(lock);
    }
    thread_spend(100);
    return 0;
}

static bool is_mine(const Lock *lock) {
    return lock->owner == current_member()->task;
}

void omp_set_nest_lock(void *address) {
    Lock *lock = lock_at(address);
    if (is_mine(lock)) {
        enter(lock);
    } else {
        take(lock, CALLER);
    }
}

int omp_test_nest_lock(void *address) {
    Lock *lock = lock_at(address);
    return is_mine(lock) ? enter(lock) : omp_test_lock(address);
}

void omp_destroy_lock(void *address) __attribute__((alias("omp_init_lock")));
void omp_init_nest_lock(void *address) __attribute__((alias("omp_init_lock")));
void omp_destroy_nest_lock(void *address) __attribute__((alias("omp_init_lock")));
void omp_unset_nest_lock(void *address) __attribute__((alias("omp_unset_lock")));
