// Graders on one machine queue for it, across users and in order of arrival. Most callers
// need only run_queued or try_queued.
//
// Each holds a ticket: a file in a folder that everyone may write to, named by its time of
// arrival. A ticket counts only while its owner keeps touching it, so a killed or suspended
// grader, unlike one that holds a lock, cannot keep the others waiting.
#ifndef PROCESS_QUEUE_H
#define PROCESS_QUEUE_H

#include "process.h"

#define QUEUE_FOLDER "/tmp/gpu-workbook-turns"

// What a command needs while it runs.
typedef enum {
    CLAIM_PART_OF_GPU, // on the GPU, with a limited number of others, since each takes some of its
                       // memory
    CLAIM_MACHINE,     // with no other grader at work
    CLAIM_PROCESSOR,   // waits only for those who claim the machine, and they for it
} Claim;

enum { MOST_SHARING_THE_GPU = 16 };

typedef struct {
    const char *path; // NULL if the folder cannot be used, in which case nobody waits
    double touched_at;
} Ticket;

// Where several GPUs are in use, the number of the one that this process keeps to. It then takes
// turns only with those on that GPU, and with those that name none. ANY_GPU unless it is set.
enum { ANY_GPU = -1 };
extern int gpu_in_queue;

// Called when the place in a long wait changes. It shows that as progress, unless it is replaced.
extern void (*on_waiting_in_queue)(size_t ahead);

// Exits if we are interrupted.
Ticket wait_in_queue(const char *folder, Claim claim);

// Call at least once a second. False if the ticket has lapsed.
bool renew_ticket(Ticket *ticket);
void leave_queue(Ticket *ticket);

// try_command, when its place comes up. ABANDONED also if a claim on the machine lapsed. Tells,
// unless that is NULL, whether another grader used the GPU meanwhile.
Outcome try_queued(Command command, Claim claim, bool *had_company);

// run_command, likewise. Compilers claim a processor: they are brief, and would disturb a timing.
Outcome run_queued(Command command, Claim claim);

// For work that may be too long to keep a timing waiting: lets those in the queue go first.
void give_way_to_timings(void);

#endif
