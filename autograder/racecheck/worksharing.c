#include "worksharing.h"

#include "doacross.h"
#include "observer.h"
#include "reductions.h"
#include "report.h"
#include "team.h"
#include "work.h"

#include <stdlib.h>

// A team's constructs form a list, since `nowait` lets a thread run ahead by any number.
struct Share {
    Share *next;
    Loop loop;
    unsigned members_gone;
    uint64_t next_iteration;
    uint64_t ordered_iteration; // where the chunk that may run its ordered parts begins
    Clock ordered_clock;
    Visits ordered_visits;
    Doacross *doacross;
    void *scratch, *copied, *reduction_blocks;
    size_t scratch_size;
};

static Range make_range(bool runs, bool upward, uint64_t start, uint64_t end, uint64_t step) {
    uint64_t distance = upward ? end - start : start - end, stride = upward ? step : -step;
    return (Range){start, end, step, runs && stride ? (distance - 1) / stride + 1 : 0};
}

Range signed_range(long start, long end, long step) {
    return make_range(step > 0 ? start < end : start > end, step > 0, start, end, step);
}

Range unsigned_range(bool upward, uint64_t start, uint64_t end, uint64_t step) {
    return make_range(upward ? start < end : start > end, upward, start, end, step);
}

uint64_t range_value(const Range *range, uint64_t iteration) {
    return iteration == range->count ? range->end : range->start + iteration * range->step;
}

void share_leave(Member *member) {
    Share *share = member->share;
    if (!share || ++share->members_gone < member->team->size) {
        return;
    }
    shadow_forget(share->scratch, share->scratch_size);
    free(share->scratch);
    doacross_free(share->doacross);
    clock_clear(&share->ordered_clock);
    free(share);
}

static Share *new_share(Loop loop, const Settings *settings, size_t scratch_size) {
    const unsigned monotonic_flag = 1u << 31;
    if ((loop.schedule & ~monotonic_flag) == SCHEDULE_RUNTIME) {
        loop.schedule = settings->schedule;
        loop.chunk = settings->chunk;
    }
    loop.schedule &= ~monotonic_flag;
    Share *share = allocate(sizeof *share);
    share->loop = loop;
    share->scratch = scratch_size ? allocate(scratch_size) : NULL;
    share->scratch_size = scratch_size;
    shadow_forget(share->scratch, scratch_size);
    return share;
}

void share_enter(Loop loop, void **scratch) {
    Member *member = current_member();
    Share **link = member->share ? &member->share->next : &member->team->first_share;
    if (!*link) {
        *link = new_share(loop, &member->task->settings, scratch ? (uintptr_t)*scratch : 0);
    }
    Share *share = *link;
    share_leave(member);
    member->share = share;
    member->chunks_taken = member->chunk_start = member->chunk_end = 0;
    if (scratch) {
        *scratch = share->scratch;
    }
}

void share_join_reductions(uintptr_t *reductions) {
    if (reductions) {
        reductions_join(reductions, &current_member()->share->reduction_blocks);
    }
}

void share_set_doacross(unsigned depth, const uint64_t *counts) {
    Share *share = current_member()->share;
    if (!share->doacross) {
        share->doacross = doacross_create(depth, counts);
    }
}

Doacross *share_doacross(void) {
    return current_member()->share->doacross;
}

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

// The same split as gcc's inline code, since two static loops may rely on matching.
static void take_static_chunk(Member *member) {
    uint64_t count = member->share->loop.range.count, size = member->share->loop.chunk;
    uint64_t threads = member->team->size, number = member->number, start = count;
    if (size > 0) {
        uint64_t chunk = member->chunks_taken * threads + number;
        start = chunk <= count / size ? chunk * size : count;
    } else if (member->chunks_taken == 0) {
        size = count / threads + (number < count % threads);
        start = number * (count / threads) + least(number, count % threads);
    }
    member->chunk_start = start;
    member->chunk_end = start + least(size, count - start);
}

static void take_dynamic_chunk(Member *member) {
    Share *share = member->share;
    uint64_t left = share->loop.range.count - share->next_iteration;
    uint64_t size = share->loop.chunk ? share->loop.chunk : 1;
    if (share->loop.schedule == SCHEDULE_GUIDED && left / member->team->size > size) {
        size = left / member->team->size;
    }
    member->chunk_start = share->next_iteration;
    member->chunk_end = share->next_iteration += least(size, left);
}

static bool chunk_is_next_in_order(const void *argument) {
    const Member *member = argument;
    return member->share->ordered_iteration == member->chunk_start;
}

static bool share_take(uint64_t *start, uint64_t *end) {
    Member *member = current_member();
    const Loop *loop = &member->share->loop;
    threads_catch_up();
    if (loop->ordered && member->chunk_start < member->chunk_end) {
        thread_wait(chunk_is_next_in_order, member);
        member->share->ordered_iteration = member->chunk_end;
    }
    if (loop->schedule == SCHEDULE_STATIC) {
        take_static_chunk(member);
    } else {
        take_dynamic_chunk(member);
    }
    if (member->chunk_start == member->chunk_end) {
        observe_piece((Piece){.kind = NO_PIECE});
        return false;
    }
    member->chunks_taken++;
    *start = range_value(&loop->range, member->chunk_start);
    *end = range_value(&loop->range, member->chunk_end);
    // The next chunk should go to another thread.
    thread_offer_turn();
    return true;
}

bool share_next(uint64_t *start, uint64_t *end) {
    if (!share_take(start, end)) {
        iterations_end();
        return false;
    }
    const Member *member = current_member();
    observe_piece(
        (Piece){CHUNK, member->chunk_start, member->chunk_end - member->chunk_start, NULL});
    // Static chunks go to the same threads in every run, which a program may rely on.
    iterations_next(member->share->loop.schedule != SCHEDULE_STATIC);
    return true;
}

unsigned share_next_block(void) {
    uint64_t block, end;
    if (!share_take(&block, &end)) {
        return 0;
    }
    observe_piece((Piece){.kind = BLOCK});
    iterations_tell_apart();
    return block;
}

Loop share_blocks(unsigned count) {
    return (Loop){signed_range(1, count + 1L, 1), SCHEDULE_DYNAMIC, 1, false};
}

void GOMP_ordered_start(void) {
    Member *member = current_member();
    if (!member->share || !member->share->loop.ordered) {
        return;
    }
    thread_wait(chunk_is_next_in_order, member);
    strand_observe(&member->share->ordered_clock);
    iterations_tell_apart();
    work_enter(&member->share->ordered_visits);
}

void GOMP_ordered_end(void) {
    Share *share = current_member()->share;
    if (!share || !share->loop.ordered) {
        return;
    }
    work_leave(&share->ordered_visits);
    strand_release(&share->ordered_clock);
}

bool GOMP_single_start(void) {
    share_enter(share_blocks(1), NULL);
    return share_next_block();
}

// For copyprivate: the one that runs the block gets NULL, and the others wait for its data.
void *GOMP_single_copy_start(void) {
    if (GOMP_single_start()) {
        return NULL;
    }
    team_barrier(__builtin_return_address(0));
    return current_member()->share->copied;
}

void GOMP_single_copy_end(void *data) {
    current_member()->share->copied = data;
    team_barrier(__builtin_return_address(0));
}
