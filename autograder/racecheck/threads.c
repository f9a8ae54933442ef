#include "threads.h"

#include "rehearsal.h"
#include "shadow.h"

#include <errno.h>
#include <pthread.h>

enum {
    STEPS_IN_TURN = 20000,
    STEPS_IN_COPY = 300000,
    EAGER_OFFERS = 256,
    LATER_OFFER_INTERVAL = 101
};

static Thread threads[MAX_THREADS];
static unsigned thread_count = 1, steps_spent, offers, early_offers;
static Order order;
static bool follows_time;
Thread *running = &threads[0];

static void sleep_until_turn(Thread *thread) {
    while (sem_wait(&thread->turn) != 0) {
    }
}

static _Noreturn void stop_at_deadlock(void) {
    const void *place = NULL;
    for (unsigned id = 0; id < thread_count && !place; id++) {
        place = threads[id].waiting_at;
    }
    report_deadlock(place);
}

static Thread *next_ready(void) {
    for (unsigned step = 1; step <= thread_count; step++) {
        Thread *thread = &threads[order == ORDER_IN_TURN ? (running->id + step) % thread_count
                                  : order == ORDER_LOWEST_FIRST ? step - 1
                                                                : thread_count - step];
        if (!thread->is_ready || thread->is_ready(thread->awaited)) {
            return thread;
        }
    }
    stop_at_deadlock();
}

static void wait_until_now(Thread *thread) {
    if (thread_time(thread) < thread_time(running)) {
        thread->waited = thread_time(running) - thread->steps;
    }
}

// A thread that has just become ready has waited until the running thread's time.
static Thread *earliest_ready(void) {
    Thread *earliest = NULL;
    for (unsigned step = 1; step <= thread_count; step++) {
        Thread *thread = &threads[(running->id + step) % thread_count];
        const bool was_blocked = thread->is_blocked;
        thread->is_blocked = thread->is_ready && !thread->is_ready(thread->awaited);
        if (was_blocked && !thread->is_blocked) {
            wait_until_now(thread);
        }
        if (!thread->is_blocked && (!earliest || thread_time(thread) < thread_time(earliest))) {
            earliest = thread;
        }
    }
    if (!earliest) {
        stop_at_deadlock();
    }
    return earliest;
}

static void pass_turn(void) {
    int saved_errno = errno;
    shadow_settle();
    Thread *self = running, *next = follows_time ? earliest_ready() : next_ready();
    if (order == ORDER_IN_TURN) {
        steps_spent = 0;
    }
    if (next != self) {
        running = next;
        sem_post(&next->turn);
        sleep_until_turn(self);
    }
    errno = saved_errno;
}

void thread_wait(bool (*is_ready)(const void *), const void *awaited) {
    if (order == ORDER_IN_TURN && !follows_time && is_ready(awaited)) {
        return;
    }
    running->is_ready = is_ready;
    running->awaited = awaited;
    pass_turn();
    running->is_ready = NULL;
}

void thread_offer_turn(void) {
    if (++offers <= EAGER_OFFERS || offers % LATER_OFFER_INTERVAL == 0 || follows_time) {
        pass_turn();
    }
}

void threads_follow_time(void) {
    follows_time = true;
}

void threads_catch_up(void) {
    if (follows_time) {
        pass_turn();
    }
}

void threads_restart_offers(void) {
    offers = early_offers = 0;
}

void thread_offer_early_turn(void) {
    if (early_offers < EAGER_OFFERS) {
        early_offers++;
        pass_turn();
    }
}

void thread_spend(unsigned steps) {
    steps_spent += steps;
    if (steps_spent < STEPS_IN_TURN) {
        return;
    }
    if (order == ORDER_IN_TURN) {
        pass_turn();
    } else if (steps_spent >= STEPS_IN_COPY) {
        rehearsal_end();
    }
}

void threads_set_order(Order new_order) {
    order = new_order;
    follows_time = false;
    steps_spent = 0;
    thread_count = 1;
}

static void find_own_stack(Thread *thread) {
    pthread_attr_t attributes;
    void *start;
    size_t size;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) {
        return;
    }
    if (pthread_attr_getstack(&attributes, &start, &size) == 0) {
        thread->stack_start = (uintptr_t)start;
        thread->stack_size = size;
    }
    pthread_attr_destroy(&attributes);
}

bool threads_have_on_stack(uintptr_t address) {
    for (unsigned id = 0; id < thread_count; id++) {
        if (address - threads[id].stack_start < threads[id].stack_size) {
            return true;
        }
    }
    return false;
}

static bool has_job(const void *thread) {
    return ((const Thread *)thread)->job != NULL;
}

static _Noreturn void *serve(void *argument) {
    Thread *self = argument;
    sleep_until_turn(self);
    find_own_stack(self);
    for (;;) {
        while (!self->job) {
            thread_wait(has_job, self);
        }
        self->job(self->job_argument);
        self->job = NULL;
    }
}

static void prepare(Thread *thread, unsigned id) {
    thread->id = id;
    thread->is_ready = NULL;
    thread->job = NULL;
    sem_init(&thread->turn, 0, 0);
    strand_prepare(&thread->strand);
    thread->deepest_frame = UINTPTR_MAX;
}

__attribute__((constructor)) static void prepare_first_thread(void) {
    prepare(&threads[0], 0);
    find_own_stack(&threads[0]);
}

static void add_thread(void) {
    if (thread_count == MAX_THREADS) {
        report_limit("the race check runs at most 256 threads");
    }
    Thread *thread = &threads[thread_count];
    prepare(thread, thread_count++);
    pthread_t handle;
    if (pthread_create(&handle, NULL, serve, thread) != 0) {
        report_limit("the race check could not start a thread");
    }
    pthread_detach(handle);
}

Thread *thread_start(void (*job)(void *), void *argument) {
    unsigned id = 1;
    while (id < thread_count && threads[id].job) {
        id++;
    }
    if (id == thread_count) {
        add_thread();
    }
    wait_until_now(&threads[id]);
    threads[id].job = job;
    threads[id].job_argument = argument;
    return &threads[id];
}
