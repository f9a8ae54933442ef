#include "unset.h"

#include "flags.h"
#include "junk.h"
#include "observer.h"
#include "output.h"
#include "report.h"
#include "twins.h"

enum { TWINS = JUNK_KINDS - 1, PIECE_BYTES = 4096 };
// A read that left no trace in this many launches is trusted, because twins are slow to start.
enum { ENOUGH_LAUNCHES = 100 };

static const char KIND[] = "uninitialized";

typedef struct {
    SiteId site;
    enum { HARMLESS, IN_THIS_LAUNCH, CARRIED, MATTERS } state;
    unsigned harmless_launches;
} UnsetRead;
static UnsetRead *reads;
static size_t read_count;

static Twin twins[TWINS];
static bool twins_are_running, host_has_results;
static int own_number = -1; // in a twin
bool unset_is_carried;

// What each twin's memory differs by, as an exclusive or.
static uint8_t *differences_of(const Allocation *allocation, int twin) {
    return allocation->differences + twin * allocation->size;
}

static bool is_all_zero(const uint8_t *bytes, size_t count) {
    return count == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, count - 1) == 0);
}

static void drop_differences(Allocation *allocation) {
    free(allocation->differences);
    allocation->differences = NULL;
}

void unset_start_twins(void) {
    if (twins_are_running || followed_thread) {
        return;
    }
    twins_are_running = true;
    for (int twin = 0; twin < TWINS && own_number < 0; twin++) {
        twins[twin] = twin_start();
        own_number = twins[twin].id == 0 ? twin : -1;
    }
    for (Allocation *each = arena.newest; each && own_number >= 0; each = each->next) {
        for (size_t i = 0; each->differences && i < each->size; i++) {
            ((uint8_t *)each->base)[i] ^= differences_of(each, own_number)[i];
        }
    }
}

static UnsetRead *read_at(SiteId site) {
    for (size_t i = 0; i < read_count; i++) {
        if (reads[i].site == site) {
            return &reads[i];
        }
    }
    reads = with_room(reads, read_count, sizeof *reads);
    reads[read_count] = (UnsetRead){site, HARMLESS, 0};
    return &reads[read_count++];
}

static const char *why_unset(const Access *read) {
    if (read->allocation->space != SPACE_SHARED) {
        return "nothing has written since it was allocated";
    }
    return read->thread->block->barrier_lacked_threads
               ? "no thread of the block has written (some returned before the barrier)"
               : "no thread of the block has written yet";
}

void unset_note_read(const Access *read) {
    REPORT(KIND, read->site, "%s %s %s, which %s", who(read->thread).text, verb_of(read->kind),
           element_phrase(read->allocation, read->address, read->size, read->site).text,
           why_unset(read));
    Junk kind = junk_kind();
    UnsetRead *known = read_at(read->site);
    if (known->state != MATTERS && known->harmless_launches < ENOUGH_LAUNCHES &&
        (!settings.report_path || own_number >= 0 || observer.read_was_harmless)) {
        known->state = known->state == CARRIED ? CARRIED : IN_THIS_LAUNCH;
        unset_start_twins();
        kind = (kind + 1 + own_number) % JUNK_KINDS;
    }
    // A large allocation is not filled when it is made.
    junk_fill_with(kind, (char *)read->address, read->size);
}

// Nothing tells which of the open reads a difference came from, so all are blamed.
static void blame_open_reads(void) {
    for (size_t i = 0; i < read_count; i++) {
        if (reads[i].state != HARMLESS) {
            reads[i].state = MATTERS;
            report_rule_on(KIND, reads[i].site, PROVED);
        }
    }
    for (Allocation *each = arena.newest; each; each = each->next) {
        drop_differences(each);
    }
    unset_is_carried = false;
}

static bool was_written(const Allocation *allocation) {
    return allocation->written_in_launch == grid.first_agent && allocation->space != SPACE_SHARED;
}

// All that a launch leaves behind, but for the contents of memory.
typedef struct {
    uint64_t failed, other_findings, printed, written_allocations;
} Outcome;

static Outcome outcome_of_launch(void) {
    Outcome outcome = {grid.failed, report_count_other_than(KIND), output_hash(), 0};
    for (const Allocation *each = arena.newest; each; each = each->next) {
        if (was_written(each)) {
            outcome.written_allocations = outcome.written_allocations * 1000003 + each->serial;
        }
    }
    return outcome;
}

static bool receive_contents(Allocation *allocation, int twin) {
    for (size_t start = 0; start < allocation->size; start += PIECE_BYTES) {
        uint8_t piece[PIECE_BYTES];
        size_t count = MIN(allocation->size - start, PIECE_BYTES);
        if (fread(piece, 1, count, twins[twin].channel) != count) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            bool is_set = allocation->all_defined || allocation->defined[start + i];
            piece[i] = is_set ? piece[i] ^ (uint8_t)allocation->base[start + i] : 0;
        }
        if (!allocation->differences && !is_all_zero(piece, count)) {
            allocation->differences = zeroed(TWINS, allocation->size);
        }
        if (allocation->differences) {
            memcpy(differences_of(allocation, twin) + start, piece, count);
        }
    }
    return true;
}

// False if the twin's launch ended in another way.
static bool receive_from(int twin, const Outcome *own) {
    Outcome other;
    bool agrees = fread(&other, sizeof other, 1, twins[twin].channel) == 1 &&
                  memcmp(&other, own, sizeof other) == 0;
    for (Allocation *each = arena.newest; each && agrees; each = each->next) {
        agrees = !was_written(each) || receive_contents(each, twin);
    }
    return agrees;
}

static bool launch_left_differences(void) {
    bool found = false;
    for (Allocation *each = arena.newest; each; each = each->next) {
        if (!each->differences || !was_written(each)) {
            continue;
        }
        if (is_all_zero(each->differences, TWINS * each->size)) {
            drop_differences(each);
        } else {
            found = true;
        }
    }
    return found;
}

static void send_and_end(const Outcome *outcome) {
    FILE *channel = twins[own_number].channel;
    fwrite(outcome, sizeof *outcome, 1, channel);
    for (const Allocation *each = arena.newest; each; each = each->next) {
        if (was_written(each)) {
            fwrite(each->base, 1, each->size, channel);
        }
    }
    twin_end(twins[own_number]);
}

void unset_end_launch(void) {
    if (!twins_are_running) {
        return;
    }
    twins_are_running = false;
    const Outcome own = outcome_of_launch();
    if (own_number >= 0) {
        send_and_end(&own);
    }
    bool all_agree = !grid.failed;
    // The youngest goes first, since it holds the channels of the others open.
    for (int twin = TWINS - 1; twin >= 0; twin--) {
        all_agree = all_agree && receive_from(twin, &own);
        twin_end(twins[twin]);
    }
    if (!all_agree) {
        blame_open_reads();
        return;
    }
    bool differs = launch_left_differences();
    unset_is_carried |= differs;
    host_has_results |= own.printed != 0;
    for (size_t i = 0; i < read_count; i++) {
        if (reads[i].state == IN_THIS_LAUNCH) {
            reads[i].state = differs ? CARRIED : HARMLESS;
            reads[i].harmless_launches += !differs;
            report_rule_on(KIND, reads[i].site, HARMLESS_SO_FAR);
        }
    }
}

void unset_note_move(const char *to, const char *from, size_t bytes) {
    Allocation *target = arena_find(to);
    const Allocation *source = arena_find(from);
    host_has_results |= source && !target;
    for (int twin = 0; twin < TWINS; twin++) {
        const uint8_t *moved = source && source->differences
                                   ? differences_of(source, twin) + (from - source->base)
                                   : NULL;
        bool differs = moved && !is_all_zero(moved, bytes);
        if (differs && !target) {
            blame_open_reads();
        } else if (differs) {
            if (!target->differences) {
                target->differences = zeroed(TWINS, target->size);
            }
            memmove(differences_of(target, twin) + (to - target->base), moved, bytes);
        } else if (target && target->differences) {
            memset(differences_of(target, twin) + (to - target->base), 0, bytes);
        }
    }
}

// If the host never fetches anything, what the kernels stored is the only result there is.
void unset_end_program(void) {
    if (unset_is_carried && !host_has_results) {
        blame_open_reads();
    }
}
