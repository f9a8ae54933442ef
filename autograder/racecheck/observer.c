#include "observer.h"

#include "threads.h"

const RacecheckObserver *observer;

void racecheck_observe(const RacecheckObserver *wanted) {
    observer = wanted;
    threads_follow_time();
}

unsigned racecheck_thread(void) {
    return running->id;
}

uint64_t racecheck_time(void) {
    return thread_time(running);
}

void observe_beginning(Activity activity, const void *place) {
    if (observer) {
        threads_catch_up();
        observer->activity_begins(activity, place);
    }
}

void observe_end(Activity activity) {
    if (observer) {
        threads_catch_up();
        observer->activity_ends(activity);
    }
}

void observe_piece(Piece piece) {
    if (observer) {
        observer->piece(piece);
    }
}
