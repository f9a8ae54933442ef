#include "team.h"

#include "observer.h"
#include "rehearsal.h"
#include "shadow.h"
#include "work.h"
#include "worksharing.h"

#include <stdlib.h>

static Member initial_member;
static Team initial_team = {.size = 1, .members = &initial_member};
static Member initial_member = {
    .team = &initial_team,
    .task = &initial_member.implicit_task,
    .implicit_task = {.references = 1,
                      .settings = {.threads = DEFAULT_TEAM_SIZE,
                                   .max_active_levels = 1,
                                   .schedule = SCHEDULE_DYNAMIC,
                                   .chunk = 1}},
};

static unsigned usual_size = DEFAULT_TEAM_SIZE, largest_size;

void team_set_sizes(unsigned usual, unsigned most) {
    usual_size = initial_member.implicit_task.settings.threads = usual ? usual : DEFAULT_TEAM_SIZE;
    largest_size = most;
}

unsigned team_usual_size(void) {
    return usual_size;
}

Member *current_member(void) {
    return running->member ? running->member : &initial_member;
}

typedef struct {
    const Team *team;
    unsigned barriers_passed;
} Arrival;

static bool barrier_is_over(const void *argument) {
    const Arrival *arrival = argument;
    const Team *team = arrival->team;
    return team->barriers_passed != arrival->barriers_passed ||
           (team->arrived == team->size && !team->tasks.first);
}

// The first to leave sets everyone's clock, before any can run on and learn more.
static void open_barrier(Team *team) {
    strand_acquire(&team->tasks.done);
    for (unsigned i = 0; i < team->size; i++) {
        strand_acquire(&team->members[i].thread->strand.clock);
    }
    work_meet();
    for (unsigned i = 0; i < team->size; i++) {
        clock_join(&team->members[i].thread->strand.clock, &running->strand.clock);
    }
    for (unsigned i = 0; i < team->size; i++) {
        strand_tick(&team->members[i].thread->strand);
    }
    team->arrived = 0;
    team->barriers_passed++;
}

static void note_meeting(void) {
    running->time_at_meeting = clock_time(&running->strand.clock, running->strand.id);
}

void team_barrier(const void *caller) {
    Team *team = current_member()->team;
    if (team->size == 1) {
        return;
    }
    Arrival arrival = {team, team->barriers_passed};
    iterations_end();
    observe_beginning(WAITS_AT_BARRIER, caller);
    team->arrived++;
    running->waiting_at = caller;
    tasks_run_until(barrier_is_over, &arrival, NULL);
    running->waiting_at = NULL;
    if (team->barriers_passed == arrival.barriers_passed) {
        open_barrier(team);
    }
    observe_end(WAITS_AT_BARRIER);
    note_meeting();
}

static void run_beside_others(const Member *member) {
    const Iterations outer = running->iterations;
    running->iterations = (Iterations){.stack_top = (uintptr_t)__builtin_frame_address(0)};
    if (member->team->active_level == 1 || member->number > 0) {
        running->strand.knows_thread = false;
    }
    note_meeting();
    observe_beginning(IN_REGION, NULL);
    member->team->body(member->team->data);
    team_barrier(NULL);
    observe_end(IN_REGION);
    running->iterations = outer;
    iterations_tell_apart();
}

static void take_part(void *argument) {
    Member *member = argument, *outer = running->member;
    running->member = member;
    if (member->team->size > 1) {
        run_beside_others(member);
    } else {
        member->team->body(member->team->data);
    }
    share_leave(member);
    task_forget_children(&member->implicit_task);
    member->team->departed++;
    running->member = outer;
}

static bool all_departed(const void *argument) {
    const Team *team = argument;
    return team->departed == team->size;
}

static void enrol(Team *team, unsigned number, const Settings *settings) {
    Member *member = &team->members[number];
    member->team = team;
    member->number = number;
    member->task = &member->implicit_task;
    member->implicit_task = (Task){.references = 1, .settings = *settings};
    member->thread = number == 0 ? running : thread_start(take_part, member);
    if (number > 0) {
        strand_release(&member->thread->strand.clock);
    }
}

static unsigned grant_threads(const Member *parent, unsigned threads) {
    const Settings *settings = &parent->task->settings;
    if (parent->team->active_level >= settings->max_active_levels) {
        return 1;
    }
    if (threads == 0) {
        threads = settings->threads;
    }
    if (largest_size && threads > largest_size) {
        threads = largest_size;
    }
    if (settings->thread_limit && threads > settings->thread_limit) {
        threads = settings->thread_limit;
    }
    if (threads > MAX_THREADS) {
        report_limit("the race check runs at most 256 threads");
    }
    return threads;
}

static void run_members(Team *team) {
    for (unsigned number = 0; number < team->size; number++) {
        enrol(team, number, &team->parent->task->settings);
    }
    // The others go first, so that `single` and `master` fall to different threads.
    if (team->size > 1) {
        thread_offer_turn();
    }
    take_part(&team->members[0]);
    thread_wait(all_departed, team);
}

static void run_several(Team *team) {
    const bool is_outermost = team->active_level == 1;
    shadow_begin_watching();
    if (is_outermost) {
        work_meet();
        threads_restart_offers();
        rehearse(team->body, team->size);
    }
    const bool is_observed = is_outermost && observer && !is_rehearsal();
    if (is_observed) {
        observer->region_begins((const char *)team->body + 1); // as if it were a return address
    }
    run_members(team);
    shadow_end_watching();
    if (is_observed) {
        observer->region_ends();
    }
    if (is_outermost && is_rehearsal()) {
        rehearsal_end();
    }
}

void team_run(void (*body)(void *), void *data, unsigned threads) {
    const Member *parent = current_member();
    threads = grant_threads(parent, threads);
    Team team = {.parent = parent,
                 .size = threads,
                 .level = parent->team->level + 1,
                 .active_level = parent->team->active_level + (threads > 1),
                 .members = allocate(threads * sizeof *team.members),
                 .body = body,
                 .data = data};
    const bool was_divisible = running->strand.is_divisible;
    running->strand.is_divisible |= running->next_region == REGION_DECLINED;
    running->next_region = REGION_PLAIN;
    if (threads > 1) {
        run_several(&team);
    } else {
        run_members(&team);
    }
    running->strand.is_divisible = was_divisible;
    clock_clear(&team.tasks.done);
    free(team.members);
}

void GOMP_parallel(void (*body)(void *), void *data, unsigned threads,
                   unsigned flags __attribute__((unused))) {
    if (running->next_region == REGION_SIMD) {
        running->next_region = REGION_PLAIN;
        lanes_run(body, data);
    } else {
        team_run(body, data, threads);
    }
}

void GOMP_barrier(void) {
    team_barrier(__builtin_return_address(0));
}

// Cancellation is off, as it is by default, so nothing is ever cancelled.
bool GOMP_barrier_cancel(void) {
    team_barrier(__builtin_return_address(0));
    return false;
}

bool GOMP_cancel(void) {
    return false;
}

bool GOMP_cancellation_point(void) {
    return false;
}

// The barrier that ends a loop or sections. Shares are left when the next is entered.
void GOMP_loop_end(void) __attribute__((alias("GOMP_barrier")));
void GOMP_sections_end(void) __attribute__((alias("GOMP_barrier")));
bool GOMP_loop_end_cancel(void) __attribute__((alias("GOMP_barrier_cancel")));
bool GOMP_sections_end_cancel(void) __attribute__((alias("GOMP_barrier_cancel")));

void GOMP_loop_end_nowait(void) {
    iterations_end();
}

void GOMP_sections_end_nowait(void) {}
