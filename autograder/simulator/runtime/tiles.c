#include "tiles.h"

#include "activity.h"
#include "observer.h"
#include "report.h"

enum { SMALLEST_TILE = 2 * WARP_SIZE };

unsigned simulator_tile_exchange(unsigned threads, unsigned value, unsigned rank) {
    Thread *thread = device_thread("a tile's barrier", CALLER);
    if (threads > MAX_BLOCK_THREADS || (threads & (threads - 1))) {
        REPORT("barrier", site_of(CALLER),
               "%s uses a tile of %u threads, which is not a power of two up to 1024",
               who(thread).text, threads);
        grid_fail(cudaErrorLaunchFailure);
    }
    thread->call = (CollectiveCall){.argument = (int)rank, .value = value};
    activity.warp_collectives += rank < threads && thread->number % WARP_SIZE == 0;
    thread->state.awaited_tile = threads;
    thread->block->tile_waiters++;
    thread_suspend(&thread->warp->at_barrier, CALLER);
    return thread->call.result;
}

static bool is_live(const Thread *thread) {
    return thread->warp->live & lane_bit(thread);
}

// A live thread that the waiter's tile still waits for, or NULL.
static const Thread *absent_member(const Thread *waiter) {
    unsigned size = waiter->state.awaited_tile, first = waiter->number / size * size;
    for (unsigned i = first; i < MIN(first + size, grid.block_threads); i++) {
        const Thread *member = &waiter->block->threads[i];
        if (is_live(member) && member->state.awaited_tile != size) {
            return member;
        }
    }
    return NULL;
}

static void release(Block *block, unsigned first, unsigned size) {
    unsigned end = MIN(first + size, grid.block_threads);
    Tick now = ++grid.now, acquired = 0;
    for (unsigned i = first; i < end; i++) {
        acquired = MAX(acquired, block->threads[i].state.acquired);
    }
    for (unsigned i = first; i < end; i++) {
        Thread *thread = &block->threads[i];
        thread->warp->tile_syncs[__builtin_ctz(size / SMALLEST_TILE)] = now;
        if (!is_live(thread)) {
            continue;
        }
        unsigned source = first + thread->call.argument;
        thread->call.result = source < end && is_live(&block->threads[source])
                                  ? block->threads[source].call.value
                                  : 0;
        thread->state.acquired = acquired;
        thread->state.awaited_tile = 0;
        thread->warp->at_barrier &= ~lane_bit(thread);
        thread->warp->ready |= lane_bit(thread);
        block->tile_waiters--;
    }
    activity.barriers++;
    observe_barrier();
    grid_refund_accesses();
}

void tiles_pass_barriers(Block *block) {
    const Thread *stuck = NULL;
    unsigned waiters = block->tile_waiters;
    for (unsigned i = 0; i < grid.block_threads; i++) {
        const Thread *thread = &block->threads[i];
        unsigned size = is_live(thread) ? thread->state.awaited_tile : 0;
        if (size && absent_member(thread)) {
            stuck = thread;
        } else if (size) {
            release(block, i / size * size, size);
        }
    }
    if (!stuck || block->tile_waiters < waiters) {
        return;
    }
    const Thread *absent = absent_member(stuck);
    SiteId site = site_of(stuck->caller);
    REPORT("barrier", site, "%s waits here for its tile of %u threads, while %s waits at %s",
           who(stuck).text, stuck->state.awaited_tile, who(absent).text,
           site_phrase(site_of(absent->caller), site).text);
    grid_fail(cudaErrorLaunchTimeout);
}

// Tiles nest, so a chain of barriers from one warp to another always holds one that both passed.
bool tiles_have_met(const Block *block, const Warp *a, const Warp *b, Tick then) {
    size_t differing_bits = (a - block->warps) ^ (b - block->warps);
    for (unsigned level = 0; level < TILE_SIZES; level++) {
        if (differing_bits < 2u << level && then < a->tile_syncs[level]) {
            return true;
        }
    }
    return false;
}
