#include "collectives.h"

#include "activity.h"
#include "observer.h"
#include "ordering.h"
#include "report.h"
#include "tiles.h"

#include <math.h>

// NaNs keep their payload through arithmetic. Sums of small integers stay near a multiple.
#define UNDEFINED_FLOAT 0x7fdead5bu
#define UNDEFINED_DOUBLE ((uint64_t)0x7ff << 52 | (uint64_t)(UNDEFINED_FLOAT & 0x7fffff) << 29)
enum { UNDEFINED_INTEGER = 0x03a5c96b, SMALL_INTEGER = 1 << 16 };

static struct {
    SiteId site;
    unsigned source, mask;
    uint32_t block_serial;
    bool is_integer;
} undefined;

static const char *name_of(enum simulator_warp_call what) {
    return what <= SIMULATOR_SHUFFLE_XOR ? "shuffle"
           : what == SIMULATOR_SYNC_WARP ? "__syncwarp"
           : what == SIMULATOR_REDUCE    ? "warp reduction"
                                         : "vote";
}

int simulator_barrier(int predicate) {
    Thread *thread = device_thread("__syncthreads", CALLER);
    thread->block->votes += predicate != 0;
    thread_suspend(&thread->warp->at_barrier, CALLER);
    return (int)thread->block->barrier_result;
}

static void report_deadlock(const Warp *warp) {
    const Thread *waiter = &warp->lanes[__builtin_ctz(warp->in_collective)];
    FOR_EACH_LANE(lane, waiter->call.mask & warp->live) {
        const Thread *other = &warp->lanes[lane];
        bool at_barrier = warp->at_barrier >> lane & 1;
        if (!at_barrier && other->call.mask == waiter->call.mask &&
            other->call.what == waiter->call.what) {
            continue;
        }
        SiteId site = site_of(waiter->caller);
        REPORT(
            "shuffle-mask", site,
            "%s waits for ever in a %s whose mask 0x%08x names lane %u, which is in a %s at %s",
            who(waiter).text, name_of(waiter->call.what), waiter->call.mask, lane,
            at_barrier
                ? "barrier"
                : phrase("%s with mask 0x%08x", name_of(other->call.what), other->call.mask).text,
            site_phrase(site_of(other->caller), site).text);
        break;
    }
    grid_fail(cudaErrorLaunchTimeout);
}

static void check_one_barrier(const Block *block) {
    const Thread *first = NULL;
    for (unsigned i = 0; i < grid.block_warps; i++) {
        FOR_EACH_LANE(lane, block->warps[i].live) {
            const Thread *thread = &block->warps[i].lanes[lane];
            first = first ? first : thread;
            if (thread->site == first->site) {
                continue;
            }
            if (report_is_new("barrier", first->site, thread->site)) {
                report_describe("%s waits at this barrier while %s waits at another, at %s: all "
                                "threads of a block must reach the same __syncthreads",
                                who(first).text, who(thread).text,
                                site_phrase(thread->site, first->site).text);
            }
            return;
        }
    }
}

void simulator_reach_end(void) {
    if (running) {
        running->warp->ended |= lane_bit(running);
    }
}

void simulator_return(void) {
    if (!running || !settings.checks) {
        return;
    }
    running->warp->returned |= lane_bit(running);
    running->state.return_site = site_of(CALLER);
}

// One of the lanes that has gone past the site without calling it and has left the kernel, or NULL.
// A GPU stops waiting for such a thread, but CUDA does not promise that. Spare threads that return
// earlier in the code are common practice.
static const Thread *skipper_of(const Warp *warp, unsigned lanes, SiteId site) {
    if (lanes & warp->ended) {
        return &warp->lanes[__builtin_ctz(lanes & warp->ended)];
    }
    SiteId compared = 0;
    FOR_EACH_LANE(lane, lanes & warp->returned & ~warp->live) {
        const Thread *thread = &warp->lanes[lane];
        if (thread->state.return_site != compared &&
            site_precedes(site, thread->state.return_site)) {
            return thread;
        }
        compared = thread->state.return_site;
    }
    return NULL;
}

static void check_none_skipped(Block *block) {
    if (block->live_threads == grid.block_threads) {
        return;
    }
    block->barrier_lacked_threads = true;
    const Warp *waiting = block->warps;
    while (!waiting->live) {
        waiting++;
    }
    const Thread *waiter = &waiting->lanes[__builtin_ctz(waiting->live)], *skipper = NULL;
    for (unsigned i = 0; i < grid.block_warps && !skipper; i++) {
        skipper = skipper_of(&block->warps[i], ~0u, waiter->site);
    }
    if (skipper) {
        WARN("barrier", waiter->site,
             "%s waits at this barrier, but %s skips it, which CUDA does not allow: put "
             "__syncthreads where every thread of the block reaches it",
             who(waiter).text, who(skipper).text);
    }
}

void collectives_pass_barrier(Block *block) {
    if (block->tile_waiters) {
        tiles_pass_barriers(block);
        return;
    }
    for (unsigned i = 0; i < grid.block_warps; i++) {
        if (block->warps[i].in_collective) {
            report_deadlock(&block->warps[i]);
            return;
        }
    }
    if (settings.checks) {
        check_one_barrier(block);
        check_none_skipped(block);
    }
    if (settings.checks || settings.shared_races) {
        ordering_barrier(block);
    }
    activity.barriers++;
    observe_barrier();
    grid_refund_accesses();
    block->barrier_result = block->votes;
    block->votes = 0;
    for (unsigned i = 0; i < grid.block_warps; i++) {
        block->warps[i].ready = block->warps[i].at_barrier;
        block->warps[i].at_barrier = 0;
    }
}

static unsigned source_lane(const CollectiveCall *call, unsigned lane) {
    unsigned within = call->width - 1, first = lane & ~within, last = lane | within;
    unsigned argument = call->argument & (WARP_SIZE - 1);
    switch (call->what) {
    case SIMULATOR_SHUFFLE_UP:
        return lane >= first + argument ? lane - argument : lane;
    case SIMULATOR_SHUFFLE_DOWN:
        return lane + argument <= last ? lane + argument : lane;
    case SIMULATOR_SHUFFLE_XOR:
        return (lane ^ argument) <= last ? lane ^ argument : lane;
    default:
        return first | (argument & within);
    }
}

static bool holds_undefined_integer(int64_t value) {
    int64_t multiple = (value + SMALL_INTEGER) / UNDEFINED_INTEGER;
    return multiple >= 1 && multiple < WARP_SIZE &&
           llabs(value - multiple * UNDEFINED_INTEGER) <= SMALL_INTEGER;
}

static uint64_t undefined_value(Thread *thread, unsigned source) {
    if (!settings.checks) {
        return 0;
    }
    const CollectiveCall *call = &thread->call;
    bool is_integer = call->type != SIMULATOR_FLOATING;
    int64_t own = call->size == 4 ? (int32_t)call->value : (int64_t)call->value;
    // Among large integers the mark could arise by chance.
    if (is_integer && (own < -SMALL_INTEGER || own > SMALL_INTEGER) &&
        !holds_undefined_integer(own)) {
        return UNDEFINED_INTEGER;
    }
    if (undefined.block_serial != thread->block->serial) {
        undefined.block_serial = thread->block->serial;
        undefined.site = site_of(thread->caller);
        undefined.source = source;
        undefined.mask = call->mask;
        undefined.is_integer = false;
    }
    undefined.is_integer |= is_integer;
    thread->block->has_undefined_shuffle = true;
    return is_integer ? UNDEFINED_INTEGER : call->size == 4 ? UNDEFINED_FLOAT : UNDEFINED_DOUBLE;
}

static bool is_undefined_real(const void *value, size_t bytes) {
    uint64_t bits = 0;
    memcpy(&bits, value, bytes);
    return bytes == 4 ? (bits & INT32_MAX) == UNDEFINED_FLOAT
                      : (bits & INT64_MAX) == UNDEFINED_DOUBLE;
}

// simcc links the program's calls here. The C library's would drop the mark, as they do any NaN.
#define KEEPING_MARK(real, name)                                                                   \
    EXPORTED real __wrap_##name(real a, real b) {                                                  \
        return is_undefined_real(&a, sizeof a)   ? a                                               \
               : is_undefined_real(&b, sizeof b) ? b                                               \
                                                 : name(a, b);                                     \
    }
KEEPING_MARK(float, fminf)
KEEPING_MARK(float, fmaxf)
KEEPING_MARK(double, fmin)
KEEPING_MARK(double, fmax)

void collectives_check_stored(const Thread *thread, const void *value, size_t bytes, SiteId site) {
    uint64_t bits = 0;
    if (bytes != 4 && bytes != 8) {
        return;
    }
    memcpy(&bits, value, bytes);
    if (is_undefined_real(value, bytes) ||
        (undefined.is_integer && bits <= UINT32_MAX && holds_undefined_integer((int64_t)bits))) {
        REPORT("shuffle-mask", undefined.site,
               "this shuffle reads lane %u, which %s, and %s stores the undefined result at %s",
               undefined.source,
               undefined.mask >> undefined.source & 1 ? "has returned or was never launched"
                                                      : "its mask leaves out",
               who(thread).text, site_phrase(site, undefined.site).text);
    }
}

static uint64_t reduce(const Warp *warp, unsigned lanes) {
    const CollectiveCall *call = &warp->lanes[__builtin_ctz(lanes)].call;
    uint32_t bias = call->type == SIMULATOR_SIGNED ? 1u << 31 : 0, result = call->value;
    FOR_EACH_LANE(lane, lanes & (lanes - 1)) {
        uint32_t value = warp->lanes[lane].call.value;
        switch (call->argument) {
        case SIMULATOR_MIN:
            result = MIN(result ^ bias, value ^ bias) ^ bias;
            break;
        case SIMULATOR_MAX:
            result = MAX(result ^ bias, value ^ bias) ^ bias;
            break;
        case SIMULATOR_AND:
            result &= value;
            break;
        case SIMULATOR_OR:
            result |= value;
            break;
        case SIMULATOR_XOR:
            result ^= value;
            break;
        default:
            result += value;
        }
    }
    return result;
}

static unsigned lanes_holding(const Warp *warp, unsigned lanes, uint64_t value) {
    unsigned found = 0;
    FOR_EACH_LANE(lane, lanes) {
        found |= (unsigned)(warp->lanes[lane].call.value == value) << lane;
    }
    return found;
}

// The result of a call that gives every lane the same.
static uint64_t common_result(const Warp *warp, unsigned lanes) {
    const CollectiveCall *call = &warp->lanes[__builtin_ctz(lanes)].call;
    switch (call->what) {
    case SIMULATOR_BALLOT:
        return lanes & ~lanes_holding(warp, lanes, 0);
    case SIMULATOR_ALL:
        return lanes_holding(warp, lanes, 0) == 0;
    case SIMULATOR_MATCH_ALL:
        return lanes_holding(warp, lanes, call->value) == lanes;
    case SIMULATOR_REDUCE:
        return reduce(warp, lanes);
    default:
        return 0;
    }
}

static bool all_have_arrived(const Warp *warp, const CollectiveCall *call) {
    if (call->mask & warp->live & ~warp->in_collective) {
        return false;
    }
    FOR_EACH_LANE(lane, call->mask & warp->live) {
        if (warp->lanes[lane].call.mask != call->mask ||
            warp->lanes[lane].call.what != call->what) {
            return false;
        }
    }
    return true;
}

static void check_no_lane_skipped(const Thread *caller) {
    const CollectiveCall *call = &caller->call;
    SiteId site = site_of(caller->caller);
    const Thread *skipper = skipper_of(caller->warp, call->mask, site);
    if (skipper) {
        WARN("shuffle-mask", site,
             "the mask 0x%08x of this %s names %s, which skips it: every lane in a mask must make "
             "the call",
             call->mask, name_of(call->what), who(skipper).text);
    }
}

static void complete(Warp *warp, unsigned lanes) {
    uint64_t common = common_result(warp, lanes);
    FOR_EACH_LANE(lane, lanes) {
        CollectiveCall *call = &warp->lanes[lane].call;
        if (call->what <= SIMULATOR_SHUFFLE_XOR) {
            unsigned source = source_lane(call, lane);
            call->result = lanes >> source & 1 ? warp->lanes[source].call.value
                                               : undefined_value(&warp->lanes[lane], source);
        } else {
            call->result = call->what == SIMULATOR_MATCH_ANY
                               ? lanes_holding(warp, lanes, call->value)
                               : common;
        }
        if (UNLIKELY(grid.in_lock_step) && observer.lane_exchanges) {
            observer.lane_exchanges(lane, &(SimulatorExchange){call->what, call->type, call->size,
                                                               source_lane(call, lane), call->value,
                                                               call->result});
        }
    }
    const Thread *first = &warp->lanes[__builtin_ctz(lanes)];
    bool only_syncs = first->call.what == SIMULATOR_SYNC_WARP;
    activity.warp_collectives += !only_syncs;
    activity.warp_syncs += only_syncs;
    if (settings.checks && UNLIKELY(first->call.mask & ~warp->live)) {
        check_no_lane_skipped(first);
    }
    if (settings.checks || settings.shared_races) {
        ordering_warp_sync(warp, lanes, only_syncs);
    }
    grid_refund_accesses();
    warp->in_collective &= ~lanes;
    warp->ready |= lanes;
}

void collectives_retry(Warp *warp) {
    FOR_EACH_LANE(lane, warp->in_collective) {
        const CollectiveCall *call = &warp->lanes[lane].call;
        if (warp->in_collective >> lane & 1 && all_have_arrived(warp, call)) {
            complete(warp, call->mask & warp->live);
        }
    }
}

unsigned long long simulator_collective(enum simulator_warp_call what, unsigned mask,
                                        unsigned long long value, enum simulator_type type,
                                        unsigned size, int argument, int width) {
    Thread *thread = device_thread("a warp function", CALLER);
    Warp *warp = thread->warp;
    if (UNLIKELY(!(mask & lane_bit(thread)))) {
        REPORT("shuffle-mask", site_of(CALLER),
               "%s is lane %u, which the mask 0x%08x of its own %s leaves out", who(thread).text,
               thread->number % WARP_SIZE, mask, name_of(what));
        grid_fail(cudaErrorIllegalInstruction);
    }
    if (UNLIKELY(width < 1 || width > WARP_SIZE || (width & (width - 1)))) {
        REPORT("shuffle-mask", site_of(CALLER),
               "%s shuffles with width %d, which is not a power of two up to 32", who(thread).text,
               width);
        width = WARP_SIZE;
    }
    thread->call = (CollectiveCall){what, type, mask, size, argument, width, value, 0};
    warp->in_collective |= lane_bit(thread);
    bool is_last = all_have_arrived(warp, &thread->call);
    thread->caller = CALLER;
    if (is_last) {
        complete(warp, mask & warp->live);
    }
    // Even the last lane steps back, so that the lanes go on in order.
    thread_suspend(is_last ? &warp->ready : &warp->in_collective, CALLER);
    return thread->call.result;
}

unsigned collectives_earliest_lanes(const Warp *warp, unsigned lanes) {
    SiteId earliest = warp->lanes[__builtin_ctz(lanes)].site;
    unsigned group = 0;
    FOR_EACH_LANE(lane, lanes) {
        SiteId site = warp->lanes[lane].site;
        if (site != earliest && site_precedes(site, earliest)) {
            earliest = site;
            group = 0;
        }
        group |= (unsigned)(site == earliest) << lane;
    }
    return group;
}

void collectives_answer_active(Warp *warp) {
    unsigned group = collectives_earliest_lanes(warp, warp->asking_active);
    FOR_EACH_LANE(lane, group) {
        warp->lanes[lane].call.result = group;
    }
    warp->asking_active &= ~group;
    warp->ready |= group;
}

// The lane waits until the rest of its warp can go no further, and so finds every lane that a
// converged warp would have here.
unsigned simulator_active_mask(void) {
    Thread *thread = device_thread("__activemask", CALLER);
    thread_suspend(&thread->warp->asking_active, CALLER);
    return thread->call.result;
}
