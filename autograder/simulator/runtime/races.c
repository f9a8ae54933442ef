#include "races.h"

#include "flags.h"
#include "history.h"
#include "ordering.h"
#include "rehearsal.h"
#include "report.h"

enum { WORD = 4, LARGEST_COMPARED = 16, MAX_SUSPECTS = 64, LONGEST_RUN = 15 };

typedef struct {
    Access access;
    Record earlier;
} Conflict;

bool races_unsettled;
static struct {
    Conflict conflict;
    const char *address;
    size_t size;
    char old_value[LARGEST_COMPARED];
} unsettled;

// Plain reads that met an atomic. They are forgiven if the same line of code goes on to an atomic
// on what it read, as a compare-and-swap loop does.
static Conflict suspects[MAX_SUSPECTS];
static size_t suspect_count;
static SiteId *forgiven;
static size_t forgiven_count;

static Record record_at(const Allocation *allocation, int slot, size_t word) {
    return allocation->records[slot] ? allocation->records[slot][word] : (Record){0};
}

// Whether the agent is known to have read the word on the line of the access.
static bool has_read_on_line(uint32_t agent, const Access *access) {
    size_t word = (access->address - access->allocation->base) / WORD;
    for (int slot = 1; slot < RECORDS_PER_WORD; slot++) {
        Record use = record_at(access->allocation, slot, word);
        if (use.agent == agent && is_read(use.kind) && sites_share_line(use.site, access->site)) {
            return true;
        }
    }
    return false;
}

// Whether the site is the load or the store of an update such as `x += 1`, as far as has been seen.
static bool is_update(SiteId site) {
    return site_partner(site) && sites_share_line(site, site_partner(site));
}

// Whether both threads read the word and write it back. In `partial[t] += partial[t + half]` only
// one does: the other meets the word through the second load, which no store follows.
static bool is_lost_update(const Conflict *conflict) {
    const SiteId earlier = conflict->earlier.site, later = conflict->access.site;
    return is_update(earlier) &&
           (is_update(later) || sites_share_instruction(later, site_partner(earlier)));
}

// Whether the thread has taken a lock or waited for a flag, so that only a fence can be missing.
static bool is_inside_lock(const Conflict *conflict) {
    return conflict->access.thread->state.acquired > conflict->earlier.when;
}

static const char *remedy(const Conflict *conflict) {
    const Access *access = &conflict->access;
    if (is_atomic(access->kind) && is_atomic(conflict->earlier.kind)) {
        return "an atomic whose name ends in _block is atomic only within one block";
    }
    if (is_lost_update(conflict) && !is_inside_lock(conflict)) {
        return sites_share_line(access->site, conflict->earlier.site)
                   ? "one update can overwrite the other, unless it is an atomic such as atomicAdd"
                   : "one update can overwrite the other, unless each is an atomic such as "
                     "atomicAdd, or a barrier separates them";
    }
    if (is_inside_lock(conflict)) {
        return "a lock or flag orders them only if __threadfence comes before it is released";
    }
    uint32_t other = conflict->earlier.agent - grid.first_agent;
    if ((access->agent - grid.first_agent) / grid.block_threads != other / grid.block_threads) {
        return "blocks run in any order, unless one waits for an atomic flag that the other sets "
               "after __threadfence";
    }
    if ((access->agent - grid.first_agent) % grid.block_threads / WARP_SIZE ==
        other % grid.block_threads / WARP_SIZE) {
        return "no __syncwarp or __syncthreads comes between, and a warp need not move in step";
    }
    return "no __syncthreads comes between";
}

static SimulatorRival rival(uint32_t agent, SiteId site, AccessKind kind) {
    const uint32_t number = agent - grid.first_agent;
    return (SimulatorRival){number / grid.block_threads, number % grid.block_threads,
                            site_location(site).line, !is_read(kind)};
}

static void report_conflict(const Conflict *conflict) {
    if (rehearsal) {
        rehearsal_note_race();
        return;
    }
    const Access *access = &conflict->access;
    const Record *earlier = &conflict->earlier;
    bool same_launch = access->thread && earlier->agent >= grid.first_agent;
    bool with_host = !same_launch && history_is_host(earlier->agent);
    SiteId site = with_host || !access->site ? earlier->site : access->site;
    SiteId other = site == access->site ? earlier->site : access->site;
    if (!report_is_new(with_host ? "missing-sync" : "race", site, other)) {
        return;
    }
    if (same_launch) {
        report_rivals(access->address, rival(earlier->agent, earlier->site, earlier->kind),
                      rival(access->agent, access->site, access->kind));
    }
    Phrase element = element_phrase(access->allocation, access->address, access->size, site);
    Phrase agent = agent_phrase(access->agent, !same_launch);
    if (with_host) {
        report_describe("the host %s %s without waiting for %s, which %s it at %s",
                        verb_of(earlier->kind), element.text, agent.text, verb_of(access->kind),
                        site_phrase(access->site, site).text);
    } else {
        report_describe("a race: %s %s %s while %s %s it at %s: %s", agent.text,
                        verb_of(access->kind), element.text,
                        agent_phrase(earlier->agent, !same_launch).text, verb_of(earlier->kind),
                        site_phrase(earlier->site, site).text,
                        same_launch ? remedy(conflict)
                        : history_is_default_against_non_blocking(earlier->agent, access->work)
                            ? "a non-blocking stream and the default stream do not wait for each "
                              "other, and even cudaMemcpy and cudaMemset may return before the "
                              "device has the data"
                            : "their streams do not wait for each other");
    }
    if (!settings.checks) {
        report_stop(); // the rest of a large run would take long, and prove no more
    }
}

static bool is_forgiven(SiteId site) {
    for (size_t i = 0; i < forgiven_count; i++) {
        if (forgiven[i] == site) {
            return true;
        }
    }
    return false;
}

static void forgive_reads_before(const Access *atomic) {
    const Thread *thread = atomic->thread;
    for (unsigned i = 0; i < MIN(thread->state.read_count, RECENT_READS); i++) {
        SiteId site = thread->recent_reads[i].site;
        if (thread->recent_reads[i].address == atomic->address && !is_forgiven(site)) {
            forgiven = with_room(forgiven, forgiven_count, sizeof *forgiven);
            forgiven[forgiven_count++] = site;
        }
    }
}

static SiteId reading_site(const Conflict *conflict) {
    return is_read(conflict->access.kind) ? conflict->access.site : conflict->earlier.site;
}

static void suspect(const Conflict *conflict) {
    for (size_t i = 0; i < suspect_count; i++) {
        if (reading_site(&suspects[i]) == reading_site(conflict)) {
            return;
        }
    }
    if (suspect_count < MAX_SUSPECTS) {
        suspects[suspect_count++] = *conflict;
    }
}

void races_end_launch(void) {
    for (size_t i = 0; i < suspect_count; i++) {
        if (!is_forgiven(reading_site(&suspects[i]))) {
            report_conflict(&suspects[i]);
        }
    }
    suspect_count = 0;
    races_unsettled = false;
}

// Threads that store the same value cannot disagree about the outcome.
void races_settle(void) {
    races_unsettled = false;
    if (memcmp(unsettled.address, unsettled.old_value, unsettled.size) != 0) {
        report_conflict(&unsettled.conflict);
        return;
    }
    const Access *access = &unsettled.conflict.access;
    if (is_coherent(access->kind) && is_coherent(unsettled.conflict.earlier.kind)) {
        return;
    }
    size_t offset = access->address - access->allocation->base;
    for (size_t word = offset / WORD; word * WORD < offset + access->size; word++) {
        access->allocation->records[0][word].kind = ACCESS_REPEATED_WRITE;
    }
}

static bool is_block_scoped(const Access *access) {
    return access->thread && access->thread->state.in_block_atomic;
}

// Whether one of two atomics is atomic only within its block, and the other comes from outside.
static bool leaves_scope(const Record *earlier, const Access *access) {
    return (earlier->block_scoped || is_block_scoped(access)) &&
           earlier->agent - access->thread->block->first_agent >= grid.block_threads;
}

// A thread that has seen a signal comes after the signal itself, though no fence follows that.
static bool may_be_signal(const Record *earlier, const Access *access) {
    if (is_coherent_store(earlier->kind)) {
        return is_flag(access->address);
    }
    return is_coherent(earlier->kind) && !leaves_scope(earlier, access);
}

static inline bool precedes(const Record *earlier, const Access *access) {
    const Thread *thread = access->thread;
    if (earlier->agent == access->agent || !earlier->agent || !access->work) {
        return true;
    }
    if (thread && access->allocation->space == SPACE_SHARED &&
        earlier->agent - thread->block->first_agent >= grid.block_threads) {
        return true; // another block's copy
    }
    if (!thread || earlier->agent < grid.first_agent) {
        return !access->work->concurrent || history_precedes(earlier->agent, access->work);
    }
    Tick seen = is_atomic(access->kind) ? ordering_latest_signal(access->address) : 0;
    if (earlier->when < MAX(seen, thread->state.acquired) && may_be_signal(earlier, access)) {
        return true;
    }
    return ordering_precedes(earlier->agent, earlier->when, earlier->kind == ACCESS_WRITE, thread);
}

// Whether two coherent accesses pass data, which needs the order that a flag can do without.
static bool passes_data(const Record *earlier, const Access *access) {
    if (is_coherent_store(earlier->kind) && takes_old_value(access->kind) &&
        flags_write_was_first(access)) {
        return true; // in the other order, it would have read junk
    }
    if (is_flag(access->address)) {
        return false;
    }
    if (is_read(access->kind)) {
        return (is_atomic(earlier->kind) || flags_write_changed_value(access)) &&
               flags_reads_data(access);
    }
    if (is_read(earlier->kind)) { // the writer may have waited to hear that the read was over
        return !access->thread->block->has_read_flag;
    }
    return earlier->kind == ACCESS_FENCED_WRITE && access->kind == ACCESS_FENCED_WRITE;
}

// Volatile flags are a way to wait. Other uses of volatile are still races: passing data, `x += 1`,
// and lanes that hand values round as if their warp moved in step.
static bool misuses_volatile(const Record *earlier, const Access *access, size_t word) {
    const Thread *thread = access->thread;
    if (passes_data(earlier, access)) {
        return true;
    }
    if (is_atomic(earlier->kind) || is_atomic(access->kind)) {
        return false;
    }
    if (is_read(earlier->kind) && sites_share_line(earlier->site, access->site) &&
        has_read_on_line(access->agent, access) && !thread->state.block_fence) {
        return true;
    }
    uint32_t number = earlier->agent - thread->block->first_agent;
    if (access->allocation->space != SPACE_SHARED ||
        number / WARP_SIZE != thread->number / WARP_SIZE || thread->warp->has_spun ||
        is_read(earlier->kind) == is_read(access->kind)) {
        return false;
    }
    Record last_write = record_at(access->allocation, 0, word);
    if (!is_read(access->kind) && !precedes(&last_write, access)) {
        return false; // a word that lanes take turns to write is a flag
    }
    Tick synced = MAX(thread->block->barrier, thread->state.warp_sync);
    return thread->state.volatile_store >= MAX(synced, 1) &&
           thread->block->threads[number].state.volatile_store >= MAX(synced, 1);
}

// Atomics on one word come in one order, so whoever follows the last may reset it.
static bool follows_an_atomic(const Access *access, size_t word) {
    for (int slot = 1; slot < RECORDS_PER_WORD; slot++) {
        Record record = record_at(access->allocation, slot, word);
        if (is_atomic(record.kind) && record.agent >= grid.first_agent &&
            precedes(&record, access) &&
            record.agent - access->thread->block->first_agent < grid.block_threads) {
            return true;
        }
    }
    return false;
}

// For two unordered accesses to the same bytes, of which one at least is no read.
static __attribute__((noinline)) void judge(const Record *earlier, const Access *access,
                                            size_t word) {
    Conflict conflict = {*access, *earlier};
    bool both_in_kernels = access->thread && !history_is_host(earlier->agent);
    bool same_launch = both_in_kernels && earlier->agent >= grid.first_agent;
    bool writes = access->kind == ACCESS_WRITE || is_coherent_store(access->kind);
    if (is_atomic(earlier->kind) && is_atomic(access->kind)) {
        report_conflict(&conflict);
        return;
    }
    if (is_coherent(earlier->kind) && is_coherent(access->kind) &&
        !(same_launch && misuses_volatile(earlier, access, word))) {
        return;
    }
    if (earlier->kind == ACCESS_REPEATED_WRITE && is_read(access->kind) && same_launch) {
        return;
    }
    if (same_launch && writes && is_atomic(earlier->kind) && follows_an_atomic(access, word)) {
        return;
    }
    if (same_launch && ((earlier->kind == ACCESS_READ && access->kind == ACCESS_ATOMIC_TEST) ||
                        (earlier->kind == ACCESS_ATOMIC_TEST && access->kind == ACCESS_READ))) {
        suspect(&conflict);
    } else if (!both_in_kernels || !writes || is_atomic(earlier->kind) ||
               (rehearsal && is_read(earlier->kind))) { // its zeros make all values alike
        report_conflict(&conflict);
    } else if (!races_unsettled) {
        races_unsettled = true;
        unsettled.conflict = conflict;
        unsettled.address = MAX(access->address, access->allocation->base + word * WORD);
        unsettled.size = MIN(access->address + access->size - unsettled.address, LARGEST_COMPARED);
        memcpy(unsettled.old_value, unsettled.address, unsettled.size);
        debugger_sees_suspect();
    }
}

static Record *slot_at(Allocation *allocation, int slot, size_t word) {
    if (UNLIKELY(!allocation->records[slot])) {
        allocation->records[slot] = zeroed(howmany(allocation->capacity, WORD), sizeof(Record));
    }
    return &allocation->records[slot][word];
}

// Keeps the oldest record that is still unordered, and the newest.
static inline __attribute__((always_inline)) void remember_use(const Access *access, size_t word,
                                                               Record record) {
    Record *slot = slot_at(access->allocation, 1, word);
    bool replaceable = slot->kind == record.kind || slot->agent != record.agent;
    if (!replaceable || !precedes(slot, access)) {
        slot = slot_at(access->allocation, 2, word);
    }
    if (slot->agent == record.agent && slot->when == record.when && slot->kind == record.kind) {
        record.bytes |= slot->bytes;
    }
    *slot = record;
}

static void remember_write(const Access *access, size_t word, Record record) {
    Record *slot = slot_at(access->allocation, 0, word);
    if (slot->bytes & ~record.bytes) { // a write to other bytes of the word
        if (slot->agent == record.agent && slot->when == record.when) {
            record.bytes |= slot->bytes;
        } else if (!precedes(slot, access)) {
            Record neighbour = *slot;
            neighbour.bytes &= ~record.bytes;
            remember_use(access, word, neighbour);
        }
    }
    *slot = record;
}

// Returns whether no earlier access had to be judged.
static inline bool check_word(const Access *access, size_t word, Record record) {
    bool reads = is_read(access->kind), is_atomic_access = is_atomic(access->kind), is_clear = true;
    for (int slot = 0; slot < RECORDS_PER_WORD; slot++) {
        const Record *earlier = access->allocation->records[slot];
        if (!earlier) {
            continue;
        }
        earlier += word;
        if (!reads && !is_atomic_access && earlier->agent == access->agent &&
            is_read(earlier->kind)) {
            sites_pair(earlier->site, access->site);
        }
        if (earlier->bytes & record.bytes && !(reads && is_read(earlier->kind)) &&
            !(is_atomic_access && is_atomic(earlier->kind) && !leaves_scope(earlier, access)) &&
            !precedes(earlier, access)) {
            judge(earlier, access, word);
            is_clear = false;
        }
    }
    if (reads || is_atomic_access) {
        remember_use(access, word, record);
    } else {
        remember_write(access, word, record);
    }
    return is_clear;
}

// How many of the whole words that follow have the same records as this one.
static inline size_t count_alike(const Allocation *allocation, size_t word, size_t most) {
    for (int slot = 0; slot < RECORDS_PER_WORD; slot++) {
        const Record *records = allocation->records[slot];
        size_t alike = records ? 0 : most;
        while (alike < most &&
               memcmp(&records[word + alike + 1], &records[word], sizeof *records) == 0) {
            alike++;
        }
        most = alike;
    }
    return most;
}

// An unchanged record is not stored, since that could make an untouched page resident.
static inline void repeat_records(Allocation *allocation, size_t word, size_t count) {
    for (int slot = 0; slot < RECORDS_PER_WORD; slot++) {
        Record *records = allocation->records[slot];
        if (records && memcmp(&records[word + 1], &records[word], sizeof *records) != 0) {
            for (size_t i = 1; i <= count; i++) {
                records[word + i] = records[word];
            }
        }
    }
}

void races_check(const Access *access) {
    Allocation *allocation = access->allocation;
    Thread *thread = access->thread;
    size_t start = access->address - allocation->base, end = start + access->size;
    for (size_t word = start / WORD; word * WORD < end; word++) {
        unsigned first = MAX(start, word * WORD) % WORD, count = MIN(end - word * WORD, WORD);
        Record record = {access->agent,
                         grid.now,
                         access->site,
                         is_block_scoped(access),
                         (1u << count) - (1u << first),
                         access->kind};
        // The words of a double, a vector or a copy mostly share one past, and so one verdict.
        size_t following =
            first == 0 && count == WORD ? MIN(end / WORD - word - 1, LONGEST_RUN) : 0;
        size_t alike = following ? count_alike(allocation, word, following) : 0;
        if (check_word(access, word, record) && alike) {
            repeat_records(allocation, word, alike);
            word += alike;
        }
    }
    if (thread && access->kind == ACCESS_READ) {
        unsigned i = thread->state.read_count++ % RECENT_READS;
        thread->recent_reads[i].address = access->address;
        thread->recent_reads[i].site = access->site;
    } else if (thread && access->kind == ACCESS_ATOMIC_TEST) {
        forgive_reads_before(access);
    }
}
