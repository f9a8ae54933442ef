#include "shadow.h"

#include "calls.h"
#include "map.h"
#include "observer.h"
#include "report.h"
#include "threads.h"

#include <string.h>

// Forgetting an access can hide a race but never invent one, so both limits are safe.
enum { WORD = 8, PAGE = 4096, SLOTS = 4, MAX_PAGES = 16384 };

// The hook for the source of a struct's copy comes this soon after the hook for its destination.
enum { BYTES_OF_COPY = 32 };

// When the running strand's own earlier accesses to an address may overlap with a new one.
typedef struct {
    Period iterations, lanes;
} Overlap;

typedef struct {
    Access slots[SLOTS];
    unsigned char last_read[WORD];
} History;

static Map pages;
static unsigned watchers;
static bool is_sampling;

// Counted by a hash of the place.
enum { PLACES = 2048, SAMPLED_VISITS = 255, SAMPLED_BYTES = 4096 };
static uint8_t visits[MAX_THREADS][PLACES];

// A racing store whose value is not known yet, because hooks run before the access.
static struct {
    const void *address;
    size_t size;
    uint64_t old_value;
    Access store, rival;
    Overlap overlap;
} doubtful;

static History *history_of(uintptr_t address) {
    if (pages.count >= MAX_PAGES) {
        map_clear(&pages, NULL);
    }
    History *page = map_obtain(&pages, address / PAGE, 0, PAGE / WORD * sizeof *page);
    return &page[address % PAGE / WORD];
}

static uint8_t byte_mask(uintptr_t address, size_t size) {
    return (uint8_t)(((1u << size) - 1) << address % WORD);
}

static size_t part_in_word(uintptr_t address, uintptr_t end) {
    size_t room = WORD - address % WORD;
    return end - address < room ? end - address : room;
}

static bool happened_before(const Access *earlier) {
    return earlier->time <= clock_time(&running->strand.clock, earlier->strand);
}

static bool is_in(Period period, const Access *old) {
    return old->strand == running->strand.id && period_holds(period, old->time);
}

static bool covers(const Access *a, const Access *b) {
    return (b->bytes & ~a->bytes) == 0;
}

static bool conflict(const Access *a, const Access *b) {
    return (a->bytes & b->bytes) && ((a->kind | b->kind) & ACCESS_WRITE) &&
           !(a->kind & b->kind & ACCESS_ATOMIC);
}

// A vector instruction does one operation for all its lanes before the next begins. So an earlier
// iteration's access comes too late only if it stands further down in the loop's body.
static bool lanes_reorder(const Access *old, const Access *access) {
    const ptrdiff_t distance = call_distance(access->place, old->place);
    return distance > (old->kind == ACCESS_READ ? BYTES_OF_COPY : 0);
}

static bool races(const Access *old, const Access *access, Overlap overlap) {
    return conflict(old, access) && (!happened_before(old) || is_in(overlap.iterations, old) ||
                                     (is_in(overlap.lanes, old) && lanes_reorder(old, access)));
}

// A store that changes nothing is forgiven, unless a read that it races with took the old value
// for granted: with other inputs, that value would change.
static bool is_harmed_by_rewrite(const Access *rival) {
    return !(rival->kind & (ACCESS_WRITE | ACCESS_REWRITE)) && !rival->is_read_back;
}

static const Access *find_rival(const History *history, const Access *access, Overlap overlap) {
    const Access *rival = NULL;
    for (const Access *old = history->slots; old < history->slots + SLOTS; old++) {
        // Having stored the same value itself, this thread reads it whichever store came last.
        if (access->is_read_back && old->kind == ACCESS_REWRITE && old->thread == access->thread &&
            covers(old, access)) {
            return NULL;
        }
        if (races(old, access, overlap) && !(rival && is_harmed_by_rewrite(rival))) {
            rival = old;
        }
    }
    return rival;
}

// `threads = omp_get_num_threads()` in every thread does no harm. A temporary that each iteration
// stores and reads does, as soon as the values differ.
static bool is_read_back(const History *history, const Access *read) {
    bool stored = false;
    for (const Access *old = history->slots; old < history->slots + SLOTS; old++) {
        if (!(old->kind & (ACCESS_WRITE | ACCESS_REWRITE)) || !covers(old, read)) {
            continue;
        }
        if (old->strand == read->strand && old->time == read->time &&
            old->time == running->iterations.earlier.end) {
            return false;
        }
        stored |= old->kind == ACCESS_REWRITE ||
                  (old->strand == read->strand && old->time >= running->time_at_meeting);
    }
    return stored;
}

// gcc does not instrument `*p = f()` on structs, nor is libc instrumented. But if a value changes
// between two unordered reads, then the write, whoever made it, races with one of them.
static const Access *find_overtaken_read(History *history, uintptr_t address, size_t size) {
    const unsigned char *now = (const unsigned char *)address;
    unsigned char *before = &history->last_read[address % WORD];
    uint8_t changed = 0;
    for (size_t i = 0; i < size; i++) {
        changed |= now[i] != before[i] ? byte_mask(address + i, 1) : 0;
        before[i] = now[i];
    }
    for (const Access *old = history->slots; changed && old < history->slots + SLOTS; old++) {
        if (old->kind == ACCESS_READ && old->bytes & changed && !happened_before(old)) {
            return old;
        }
    }
    return NULL;
}

// Whether whatever races with the old access also races with the new one.
static bool supersedes(const Access *access, const Access *old, Overlap overlap) {
    return (access->kind == old->kind || access->kind == ACCESS_WRITE) && covers(access, old) &&
           happened_before(old) && !is_in(overlap.iterations, old) && !is_in(overlap.lanes, old);
}

static int worth_keeping(const Access *old) {
    if (!old->place) {
        return 0;
    }
    if (old->kind == ACCESS_REWRITE) {
        return 5;
    }
    return 1 + !happened_before(old) + 2 * (old->kind & ACCESS_WRITE);
}

static void record(History *history, const Access *access, Overlap overlap) {
    Access *victim = history->slots;
    for (Access *old = history->slots; old < history->slots + SLOTS; old++) {
        if (supersedes(access, old, overlap)) {
            *old = (Access){0};
        }
        if (worth_keeping(old) < worth_keeping(victim)) {
            victim = old;
        }
    }
    *victim = *access;
}

static Access describe(unsigned kind, const void *return_address) {
    return (Access){.place = call_here(return_address),
                    .time = clock_time(&running->strand.clock, running->strand.id),
                    .strand = running->strand.id,
                    .thread = running->id,
                    .kind = kind};
}

static Overlap overlap_at(uintptr_t address) {
    return (Overlap){iterations_overlapping(address), lanes_overlapping(address)};
}

static void report(uintptr_t address, const Access *access, const Access *rival, Overlap overlap) {
    const Rivals rivals = access->thread != rival->thread    ? RIVAL_THREADS
                          : access->strand != rival->strand  ? RIVAL_TASKS
                          : is_in(overlap.iterations, rival) ? RIVAL_ITERATIONS
                                                             : RIVAL_LANES;
    report_race(&(Race){address, rivals, *access, *rival});
}

void shadow_settle(void) {
    if (!doubtful.address) {
        return;
    }
    uintptr_t address = (uintptr_t)doubtful.address;
    if (memcmp(doubtful.address, &doubtful.old_value, doubtful.size) == 0) {
        doubtful.store.kind = ACCESS_REWRITE;
        if (doubtful.store.thread != doubtful.rival.thread) {
            report_rewrite(address, &doubtful.store);
        }
    } else {
        report(address, &doubtful.store, &doubtful.rival, doubtful.overlap);
    }
    record(history_of(address), &doubtful.store, doubtful.overlap);
    doubtful.address = NULL;
}

static bool is_passed_over(uintptr_t address, const void *return_address) {
    if (!watchers) {
        return true;
    }
    // Even if this access is passed over, other threads' accesses to the frame may be remembered.
    const uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    if (frame < running->deepest_frame) {
        running->deepest_frame = frame;
    }
    if (!is_sampling && !iterations_count_own_access(address)) {
        return false;
    }
    uint8_t *count = &visits[running->id][(uintptr_t)return_address / 8 % PLACES];
    if (*count == SAMPLED_VISITS) {
        return true;
    }
    ++*count;
    return false;
}

void shadow_access(const volatile void *address, size_t size, unsigned kind,
                   const void *return_address) {
    if (observer) {
        observer->access((const void *)address, size, kind & ACCESS_WRITE, return_address);
    }
    if (is_passed_over((uintptr_t)address, return_address)) {
        return;
    }
    if (is_sampling && size > SAMPLED_BYTES) {
        size = SAMPLED_BYTES;
    }
    // A read elsewhere may be the source of the doubtful store, which is then still to come.
    if (kind != ACCESS_READ || (uintptr_t)address / WORD == (uintptr_t)doubtful.address / WORD) {
        shadow_settle();
    }
    Access access = describe(kind, return_address);
    for (uintptr_t at = (uintptr_t)address, end = at + size, part; at < end; at += part) {
        part = part_in_word(at, end);
        access.bytes = byte_mask(at, part);
        History *history = history_of(at);
        const Overlap overlap = overlap_at(at);
        access.is_read_back = kind == ACCESS_READ && is_read_back(history, &access);
        const Access *rival = find_rival(history, &access, overlap);
        const Access *overtaken =
            kind == ACCESS_READ ? find_overtaken_read(history, at, part) : NULL;
        if (rival || overtaken) {
            report(at, &access, rival ? rival : overtaken, overlap);
        }
        record(history, &access, overlap);
    }
}

void shadow_store(const void *address, size_t size, const void *return_address) {
    if (observer) {
        observer->access(address, size, true, return_address);
    }
    if (is_passed_over((uintptr_t)address, return_address)) {
        return;
    }
    if ((uintptr_t)address % WORD + size > WORD) {
        shadow_access(address, size, ACCESS_WRITE, return_address);
        return;
    }
    shadow_settle();
    Access store = describe(ACCESS_WRITE, return_address);
    store.bytes = byte_mask((uintptr_t)address, size);
    History *history = history_of((uintptr_t)address);
    const Overlap overlap = overlap_at((uintptr_t)address);
    const Access *rival = find_rival(history, &store, overlap);
    if (rival && is_harmed_by_rewrite(rival)) {
        report((uintptr_t)address, &store, rival, overlap);
    }
    if (!rival || is_harmed_by_rewrite(rival)) {
        record(history, &store, overlap);
        return;
    }
    doubtful.overlap = overlap;
    doubtful.address = address;
    doubtful.size = size;
    doubtful.store = store;
    doubtful.rival = *rival;
    memcpy(&doubtful.old_value, address, size);
}

void shadow_forget(const void *address, size_t size) {
    if (!watchers) {
        return;
    }
    shadow_settle();
    for (uintptr_t at = (uintptr_t)address, end = at + size; at < end;) {
        uintptr_t page_end = (at / PAGE + 1) * PAGE, stop = end < page_end ? end : page_end;
        History *page = map_find(&pages, at / PAGE, 0);
        if (page) {
            memset(&page[at % PAGE / WORD], 0, ((stop - 1) / WORD - at / WORD + 1) * sizeof *page);
        }
        at = stop;
    }
}

void shadow_begin_watching(void) {
    watchers++;
}

void shadow_end_watching(void) {
    shadow_settle();
    watchers--;
}

void shadow_set_sampling(bool sampling) {
    is_sampling = sampling;
    memset(visits, 0, sizeof visits);
}
