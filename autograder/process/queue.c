#include "queue.h"

#include "base/error.h"
#include "base/files.h"
#include "base/progress.h"

#include <dirent.h>
#include <fcntl.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The owner gives up before the others stop counting its ticket.
static const double LAPSES_AFTER_SECONDS = 3, IGNORED_AFTER_SECONDS = 4;
// A grader that has not yet read the clock may have come first, so this name sorts before all.
static const char ARRIVING[] = "0-arriving-";

static void show_place(size_t ahead) {
    progress("Waiting for other graders on this machine: %zu ahead in the queue", ahead);
}

void (*on_waiting_in_queue)(size_t ahead) = show_place;

int gpu_in_queue = ANY_GPU;
static const char GPU_MARK[] = "-on-gpu-";

static bool is_for_another_gpu(const char *ticket) {
    const char *mark = strstr(ticket, GPU_MARK);
    return mark && gpu_in_queue != ANY_GPU &&
           strtol(mark + strlen(GPU_MARK), NULL, 10) != gpu_in_queue;
}

static double age_of(const struct stat *status) {
    return 1e-6 * (double)g_get_real_time() - (double)status->st_mtim.tv_sec -
           1e-9 * (double)status->st_mtim.tv_nsec;
}

static const char *const SUFFIXES[] = {"gpu-shared", "alone", "cpu-shared"};

typedef struct {
    size_t ahead, alone_ahead, on_gpu_ahead;
    bool others_on_gpu; // wherever they stand
} Queue;

static Queue look_at_queue(const char *ticket) {
    const char *own = base_name(ticket);
    g_autofree char *folder = folder_of(ticket);
    DIR *tickets = opendir(folder);
    Queue queue = {0};
    for (struct dirent *entry; tickets && (entry = readdir(tickets));) {
        const char *name = entry->d_name;
        const int order = *name == '.' || is_for_another_gpu(name) ? 0 : strcmp(name, own);
        const bool is_on_gpu = ends_with(name, SUFFIXES[CLAIM_PART_OF_GPU]);
        struct stat status;
        queue.others_on_gpu = queue.others_on_gpu || (order != 0 && is_on_gpu);
        if (order >= 0) {
            continue;
        }
        // One that has just been renamed or removed counts, so that we look again.
        if (fstatat(dirfd(tickets), name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            fabs(age_of(&status)) > IGNORED_AFTER_SECONDS) {
            unlinkat(dirfd(tickets), name, 0); // allowed only for this user's own
            continue;
        }
        queue.ahead++;
        queue.alone_ahead += ends_with(name, SUFFIXES[CLAIM_MACHINE]);
        queue.on_gpu_ahead += is_on_gpu;
    }
    if (tickets) {
        closedir(tickets);
    }
    return queue;
}

static bool must_wait(Queue queue, Claim claim) {
    return (claim == CLAIM_MACHINE ? queue.ahead : queue.alone_ahead) > 0 ||
           (claim == CLAIM_PART_OF_GPU && queue.on_gpu_ahead >= MOST_SHARING_THE_GPU);
}

static Ticket draw_ticket(const char *folder, Claim claim) {
    // In one step: a user who came between mkdir and chmod would get no ticket, and not wait.
    const mode_t mask = umask(0);
    mkdir(folder, 01777);
    umask(mask);
    const char *gpu = gpu_in_queue == ANY_GPU ? "" : text("%s%d", GPU_MARK, gpu_in_queue);
    const char *ending = text("%s-%s", gpu, SUFFIXES[claim]);
    char *arriving = text("%s/%sXXXXXX%s", folder, ARRIVING, ending);
    const int file = mkostemps(arriving, (int)strlen(ending), O_CLOEXEC);
    if (file < 0) {
        return (Ticket){0};
    }
    close(file);
    const double now = seconds_now();
    const char *name = base_name(arriving) + strlen(ARRIVING);
    const Ticket ticket = {text("%s/1-%020.6f-%s", folder, now, name), now};
    return rename(arriving, ticket.path) == 0 ? ticket : (Ticket){0};
}

Ticket wait_in_queue(const char *folder, Claim claim) {
    Ticket ticket = draw_ticket(folder, claim);
    const double arrived = seconds_now();
    size_t shown = 0;
    // Twice in a row, since a listing can miss a ticket that is renamed while it is read.
    for (int clear = 0; ticket.path && clear < 2;) {
        const Queue queue = look_at_queue(ticket.path);
        const size_t ahead = must_wait(queue, claim) ? queue.ahead : 0;
        clear = ahead ? 0 : clear + 1;
        if (ahead && ahead != shown && seconds_now() - arrived > 2) {
            on_waiting_in_queue(ahead);
            shown = ahead;
        }
        // Those far back look less often, or a long queue would itself disturb the timing.
        if (ahead) {
            usleep((useconds_t)fmin(15000 + 5000 * (double)ahead, 400000));
        }
        if (was_interrupted() || !renew_ticket(&ticket)) {
            leave_queue(&ticket);
            exit_if_interrupted();
            ticket = draw_ticket(folder, claim);
            clear = 0;
        }
    }
    return ticket;
}

bool renew_ticket(Ticket *ticket) {
    if (!ticket->path) {
        return true;
    }
    const double now = seconds_now();
    if (now - ticket->touched_at > LAPSES_AFTER_SECONDS ||
        utimensat(AT_FDCWD, ticket->path, NULL, 0) != 0) {
        return false;
    }
    ticket->touched_at = now;
    return true;
}

void leave_queue(Ticket *ticket) {
    if (ticket->path) {
        unlink(ticket->path);
    }
    ticket->path = NULL;
}

typedef struct {
    Ticket ticket;
    bool looks_for_company, had_company;
} Stay;

static bool keep_staying(void *argument) {
    Stay *stay = argument;
    if (stay->looks_for_company && !stay->had_company && stay->ticket.path) {
        stay->had_company = look_at_queue(stay->ticket.path).others_on_gpu;
    }
    return renew_ticket(&stay->ticket);
}

static void leave_queue_on_exit(int status, void *ticket) {
    (void)status;
    leave_queue(ticket);
}

Outcome try_queued(Command command, Claim claim, bool *had_company) {
    Stay *stay = allocate(1, sizeof *stay);
    *stay = (Stay){.ticket = wait_in_queue(QUEUE_FOLDER, claim), .looks_for_company = had_company};
    on_exit(leave_queue_on_exit, &stay->ticket); // try_command exits on Ctrl-C
    command.keep_going = keep_staying;
    command.context = stay;
    Outcome outcome = try_command(&command);
    if (!keep_staying(stay) && claim == CLAIM_MACHINE) {
        outcome.ending = ABANDONED;
    }
    leave_queue(&stay->ticket);
    if (had_company) {
        *had_company = stay->had_company;
    }
    return outcome;
}

Outcome run_queued(Command command, Claim claim) {
    Outcome outcome;
    do {
        outcome = try_queued(command, claim, NULL);
    } while (outcome.ending == ABANDONED);
    return outcome;
}

void give_way_to_timings(void) {
    Ticket ticket = wait_in_queue(QUEUE_FOLDER, CLAIM_PROCESSOR);
    leave_queue(&ticket);
}
