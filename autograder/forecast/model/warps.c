// A warp issues in order, but nvcc moves loads up as far as it can: to the latest branch or
// barrier. So time goes by stretches of code between those. In a stretch, each operation starts
// when its inputs are ready, and the stretch ends when all have been issued.
#include "warps.h"

#include "vectors.h"

#include <math.h>
#include <string.h>

// Cycles. They differ little between generations of GPUs.
enum {
    ARITHMETIC_LATENCY = 4,
    DOUBLE_LATENCY = 8,
    SPECIAL_LATENCY = 18,
    EXCHANGE_LATENCY = 24,
    BRANCH_CYCLES = 10,
    BARRIER_CYCLES = 12,
    BARRIER_CYCLES_PER_WARP = 2,
};
// The memory's latency varies, and whoever waits for many loads waits for the slowest. It grows by
// these shares for each doubling of a warp's loads, and of the warps that wait for each other.
static const double SLOWEST_LOAD = 0.11, SLOWEST_WARP = 0.07;
// The estimate of a kernel's registers already leaves these for loads.
enum { LOAD_REGISTERS = 4, MOST_LOADS = 32 };
static const double COLD_START = 0.25; // of a record that was cut
enum { SCHEDULERS = 4, MOST_WARPS = MOST_THREADS / WARP_SIZE };
// A thousand records are read in turns, which is more than the processor can foresee by itself.
enum { EVENTS_AHEAD = 12 };

typedef struct {
    float issue_cycles, latency;
} OpTime;

typedef struct {
    const Event *next[WARP_SIZE], *end[WARP_SIZE];
    unsigned orders[WARP_SIZE]; // how far each lane has come in the code
    unsigned live, cut, active;
    int step, op; // the start of the basic block that it is in, and what it runs next
    bool is_at_barrier, has_ended;
    double stretch, weight; // how many such runs its warm part stands for, and this basic block
    double warm_since;      // or -1

    double start;             // of the stretch
    double issued;            // when what has been met of it will have been issued
    double path_free;         // when its requests so far will have left, at the earliest
    double stored;            // when its latest store to global memory was issued
    double last_wait;         // for a load, in this stretch or an earlier one
    double loads[MOST_LOADS]; // when its latest loads from global memory arrive
    unsigned load_count;
    unsigned far_loads;   // from memory, in this stretch
    double *ready;        // by value
    unsigned *iterations; // by loop
} Warp;

typedef struct {
    Tally *tally;
    Code *kernel;
    const OpTime *times;
    Warp warps[MOST_WARPS];
    int warp_count;
    double room;     // the events of a thread that was cut
    bool is_warm;    // all warps are, since they meet at barriers
    bool has_loaded; // from memory, since the latest barrier
    bool is_cut;     // the record of some warp has run out
    double instructions;
} Player;

static OpTime time_of(const Op *op, const CardFigures *card) {
    const float *on = op->cost.on;
    const double lanes[UNIT_COUNT] = {SCHEDULERS * WARP_SIZE,
                                      card->float_lanes,
                                      card->integer_lanes,
                                      card->integer_lanes,
                                      card->double_lanes,
                                      card->special_lanes,
                                      WARP_SIZE};
    double cycles = 0;
    for (Unit unit = 0; unit < UNIT_EXCHANGE; unit++) {
        cycles = fmax(cycles, on[unit] * SCHEDULERS * WARP_SIZE / lanes[unit]);
    }
    // About half of a long function's instructions wait for the one before.
    const double chain = on[UNIT_ISSUE] > 0 ? (1 + (double)on[UNIT_ISSUE]) / 2 : 0;
    const double latency = chain * (on[UNIT_DOUBLE] > 0 ? DOUBLE_LATENCY : ARITHMETIC_LATENCY) +
                           on[UNIT_SPECIAL] * SPECIAL_LATENCY +
                           (on[UNIT_EXCHANGE] > 0 ? EXCHANGE_LATENCY : 0);
    return (OpTime){(float)cycles, (float)fmax(latency, cycles)};
}

static void end_stretch(Warp *warp, double pause) {
    warp->start = warp->path_free = warp->issued = MAX(warp->issued, warp->path_free) + pause;
    warp->far_loads = 0;
}

// A lane that goes round a loop again comes after those that are still in this iteration.
static unsigned order_of(const Code *kernel, int from, int to) {
    const int loop = to <= from ? BLOCK(kernel, OP(kernel, to)->block)->loop : -1;
    return loop < 0 ? 2 * (unsigned)to + 1
                    : 2 * (unsigned)BLOCK(kernel, LOOP(kernel, loop)->end_block - 1)->end_op;
}

// Moves each lane that has just run on to its next step. False if a lane's record has run out.
static bool find_next_steps(const Code *kernel, Warp *warp) {
    int known = -1;
    unsigned order = 0;
    FOR_EACH_LANE(lane, warp->active) {
        const Event **next = &warp->next[lane];
        __builtin_prefetch(*next + EVENTS_AHEAD);
        while (*next < warp->end[lane] && event_address(**next)) {
            ++*next;
        }
        if (*next == warp->end[lane]) {
            warp->live &= ~(1u << lane);
            continue;
        }
        if (event_op(**next) != known) {
            known = event_op(**next);
            order = order_of(kernel, warp->step, known);
        }
        warp->orders[lane] = order;
    }
    return !(warp->cut & ~warp->live);
}

// Makes active the lanes that are furthest behind, and returns their step.
static int choose_lanes(Warp *warp) {
    unsigned least = UINT_MAX;
    int step = 0;
    FOR_EACH_LANE(lane, warp->live) {
        if (warp->orders[lane] < least) {
            least = warp->orders[lane];
            step = event_op(*warp->next[lane]);
        }
    }
    warp->active = 0;
    FOR_EACH_LANE(lane, warp->live) {
        if (warp->orders[lane] == least && event_op(*warp->next[lane]) == step) {
            warp->active |= 1u << lane;
            warp->next[lane]++;
        }
    }
    return step;
}

// What is left over from an unrolled loop runs in pieces of 8 and 4, and then one at a time. Here
// it has run as one piece, as nvcc manages too if the addresses lie at fixed distances.
static void leave_loop(Warp *warp, const Loop *loop, unsigned iterations) {
    const unsigned left = iterations % (unsigned)loop->unrolling;
    const unsigned pieces =
        (unsigned)__builtin_popcount(left / 4) + (loop->has_long_strides ? left % 4 : left % 4 > 0);
    warp->issued += pieces > 1 ? (pieces - 1) * (warp->last_wait + BRANCH_CYCLES) : 0;
}

// Whether a branch comes between the warp's basic block and this one.
static bool takes_branch(Player *player, Warp *warp, int step) {
    const Code *kernel = player->kernel;
    const int from = OP(kernel, warp->step)->block, to = OP(kernel, step)->block;
    const int left = BLOCK(kernel, from)->loop, loop = BLOCK(kernel, to)->loop;
    if (left >= 0 && !loop_holds(LOOP(kernel, left), to)) {
        leave_loop(warp, LOOP(kernel, left), warp->iterations[left] + 1);
    }
    if (loop < 0 || LOOP(kernel, loop)->first_block != to) {
        return !BLOCK(kernel, to)->runs_on;
    }
    warp->iterations[loop] = loop_holds(LOOP(kernel, loop), from) ? warp->iterations[loop] + 1 : 0;
    if (warp->iterations[loop] == 0) {
        warp->last_wait = 0;
        warp->issued += 2 * LOOP(kernel, loop)->entry_instructions;
        player->tally->ops[step].extra_issues +=
            warp->weight * LOOP(kernel, loop)->entry_instructions;
    }
    return warp->iterations[loop] % (unsigned)LOOP(kernel, loop)->unrolling == 0;
}

static void learn_vectors(Code *kernel, Warp *warp) {
    size_t most = SIZE_MAX;
    FOR_EACH_LANE(lane, warp->active) {
        most = MIN(most, (size_t)(warp->end[lane] - warp->next[lane]));
    }
    vectors_join(kernel, warp->active, warp->next, most);
    OP(kernel, warp->step)->has_run = true;
}

// Returns the cycles until the result can be used.
static double make_request(Player *player, Warp *warp, const Op *op, double start) {
    Request request;
    request.op = warp->op;
    request.lanes = 0;
    request.bytes = op->joined_bytes ? op->joined_bytes : op->bytes;
    request.weight = warp->weight;
    request.time = start;
    const bool is_carried = op->joined_bytes && op->joined_to != warp->op;
    FOR_EACH_LANE(lane, warp->active) {
        if (warp->next[lane] < warp->end[lane] && event_op(*warp->next[lane]) == warp->op) {
            request.addresses[lane] = event_address(*warp->next[lane]++) - op->joined_offset;
            request.lanes |= 1u << lane;
        }
    }
    if (!request.lanes) { // it was to the thread's own stack
        return 0;
    }
    if (is_carried || !vectors_join_iterations(player->kernel, &request)) {
        player->tally->ops[warp->op].extra_issues -= warp->weight;
        warp->issued--;
        const bool waits_for_leader = is_carried && op->code == OP_LOAD;
        return waits_for_leader ? warp->ready[OP(player->kernel, op->joined_to)->result] - start
                                : 0;
    }
    Service service = request_serve(player->tally, &request);
    if (op->code == OP_LOAD && service.latency >= player->tally->card->memory_latency_cycles) {
        service.latency *= 1 + SLOWEST_LOAD * log2(++warp->far_loads);
        player->has_loaded = true;
    }
    warp->path_free += service.cycles;
    return MAX(warp->path_free - start, service.cycles) + service.latency;
}

// nvcc sends loads ahead only as far as it has registers to spare for their results and addresses.
static double wait_for_registers(const Player *player, const Warp *warp, const Op *load) {
    const int words =
        (int)MAX(MAX(load->joined_bytes, load->bytes) / 4, 1) + 2 * load->steps_by_value;
    const int spare = USUAL_REGISTERS - player->kernel->registers;
    const unsigned ahead =
        spare < 0 ? MOST_LOADS : (unsigned)CLAMP((spare + LOAD_REGISTERS) / words, 2, MOST_LOADS);
    const bool is_limited = load->steps_by_value || load->steps_by_constant;
    return is_limited && warp->load_count >= ahead
               ? warp->loads[(warp->load_count - ahead) % MOST_LOADS]
               : 0;
}

static void run_op(Player *player, Warp *warp) {
    const Code *kernel = player->kernel;
    const Op *op = OP(kernel, warp->op);
    const OpTime time = player->times[warp->op];
    double start = warp->start;
    int awaited = 0;
    for (int k = 0; k < op->input_count; k++) {
        if (warp->ready[op->inputs[k]] > start) {
            start = warp->ready[op->inputs[k]];
            awaited = op->inputs[k];
        }
    }
    double latency = time.latency;
    if (is_access(op)) {
        // A load may not pass a store that could have written what it reads.
        const bool is_global = !VALUE(kernel, op->inputs[0])->is_shared;
        start = is_global && !kernel->has_restrict ? MAX(start, warp->stored) : start;
        const bool takes_registers =
            is_global && op->code == OP_LOAD && (!op->joined_bytes || op->joined_to == warp->op);
        start = takes_registers ? MAX(start, wait_for_registers(player, warp, op)) : start;
        latency = make_request(player, warp, op, start);
        if (takes_registers) {
            warp->loads[warp->load_count++ % MOST_LOADS] = start + latency;
        }
        warp->stored = is_global && op->code != OP_LOAD ? start : warp->stored;
    }
    warp->ready[op->result] = start + latency;
    warp->ready[0] = 0;
    if (time.issue_cycles == 0 && op->code <= OP_CONVERT) { // nothing is issued that could wait
        return;
    }
    const int source = VALUE(kernel, awaited)->source;
    if (start > warp->issued && source >= 0 && VALUE(kernel, awaited)->is_data) {
        player->tally->ops[source].waited_cycles += (start - warp->issued) * warp->weight;
        warp->last_wait = MAX(warp->last_wait, start - warp->start);
    }
    warp->issued = MAX(warp->issued, start) + time.issue_cycles;
    player->instructions += op->cost.on[UNIT_ISSUE] * warp->weight;
}

// The start of a long thread happens once, with empty caches. Only the rest of its record stands
// for all that was not recorded.
static double weight_of(Player *player, Warp *warp) {
    const int lane = __builtin_ctz(warp->active);
    const bool is_past_start =
        warp->cut >> lane & 1 &&
        (double)(warp->end[lane] - warp->next[lane]) < (1 - COLD_START) * player->room;
    player->is_warm |= is_past_start && player->kernel->has_barrier;
    if (warp->warm_since < 0 && (is_past_start || player->is_warm)) {
        warp->warm_since = warp->issued;
    }
    return warp->warm_since < 0 ? 1 : warp->stretch;
}

// Runs the warp to its next branch or barrier, or to its end.
static void run_stretch(Player *player, Warp *warp) {
    Code *kernel = player->kernel;
    for (bool has_branched = false; !has_branched;) {
        for (; warp->op < (int)kernel->ops->len && OP(kernel, warp->op)->code != OP_STEP;
             warp->op++) {
            run_op(player, warp);
            if (OP(kernel, warp->op)->code == OP_BARRIER) {
                warp->op++;
                warp->is_at_barrier = true;
                end_stretch(warp, 0);
                return;
            }
        }
        const bool has_record = find_next_steps(kernel, warp);
        player->is_cut |= !has_record;
        if (!has_record || !warp->live) {
            warp->has_ended = true;
            end_stretch(warp, 0);
            return;
        }
        const int step = choose_lanes(warp);
        has_branched = takes_branch(player, warp, step);
        warp->step = step;
        warp->op = step + 1;
        warp->weight = weight_of(player, warp);
        player->tally->ops[step].runs += warp->weight;
        player->tally->ops[step].lanes += warp->weight * __builtin_popcount(warp->active);
        if (!OP(kernel, step)->has_run) {
            learn_vectors(kernel, warp);
        }
        if (!has_branched && warp->stored > warp->start) { // others run while its next load waits
            return;
        }
    }
    end_stretch(warp, BRANCH_CYCLES);
}

static double wait_for_slowest_warp(Player *player) {
    const double doublings = player->has_loaded ? log2(player->warp_count) : 0;
    player->has_loaded = false;
    return doublings * SLOWEST_WARP * player->tally->card->memory_latency_cycles;
}

// False if no warp waits at a barrier, or some warp's record does not reach it.
static bool pass_barrier(Player *player) {
    double latest = -1;
    for (int i = 0; i < player->warp_count; i++) {
        latest = player->warps[i].is_at_barrier ? MAX(latest, player->warps[i].issued) : latest;
    }
    latest += latest >= 0 ? wait_for_slowest_warp(player) : 0;
    for (int i = 0; i < player->warp_count; i++) {
        Warp *warp = &player->warps[i];
        if (warp->is_at_barrier) {
            warp->is_at_barrier = false;
            warp->issued = latest;
            end_stretch(warp, BARRIER_CYCLES + BARRIER_CYCLES_PER_WARP * player->warp_count);
        }
    }
    return latest >= 0 && !player->is_cut;
}

static Warp *earliest_warp(Player *player) {
    Warp *earliest = NULL;
    for (Warp *warp = player->warps; warp < player->warps + player->warp_count; warp++) {
        if (!warp->has_ended && !warp->is_at_barrier &&
            (!earliest || warp->issued < earliest->issued)) {
            earliest = warp;
        }
    }
    return earliest;
}

static void start_warp(Player *player, int number, const Trace *trace) {
    Warp *warp = &player->warps[number];
    *warp = (Warp){.op = (int)player->kernel->ops->len, .warm_since = -1};
    for (int lane = 0; lane < MIN(WARP_SIZE, trace->thread_count - number * WARP_SIZE); lane++) {
        const ThreadTrace *thread = &trace->threads[number * WARP_SIZE + lane];
        warp->next[lane] = thread->first;
        warp->end[lane] = thread->end;
        warp->live |= 1u << lane;
        player->room = thread->is_cut ? (double)(thread->end - thread->first) : player->room;
        warp->cut |= (unsigned)thread->is_cut << lane;
    }
    warp->active = warp->live;
    // Warps that meet at barriers would all have gone on, even those whose record had room left.
    warp->stretch = warp->cut || player->kernel->has_barrier
                        ? (trace->stretch - COLD_START) / (1 - COLD_START)
                        : 1;
}

BlockWork warps_play(Tally *tally, const Trace *trace) {
    Code *kernel = tally->kernel;
    const size_t count = (size_t)(trace->thread_count + WARP_SIZE - 1) / WARP_SIZE;
    g_autofree OpTime *times = g_new(OpTime, kernel->ops->len);
    g_autofree double *ready = g_new0(double, count * kernel->values->len);
    g_autofree unsigned *iterations = g_new0(unsigned, count * kernel->loops->len + 1);
    for (size_t i = 0; i < kernel->ops->len; i++) {
        times[i] = time_of(OP(kernel, i), tally->card);
    }
    Player player = {.tally = tally, .kernel = kernel, .times = times, .warp_count = (int)count};
    for (size_t i = 0; i < count; i++) {
        start_warp(&player, (int)i, trace);
        player.warps[i].ready = ready + i * kernel->values->len;
        player.warps[i].iterations = iterations + i * kernel->loops->len;
    }
    tally->blocks++;
    requests_begin_block();
    do {
        for (Warp *warp; (warp = earliest_warp(&player));) {
            run_stretch(&player, warp);
        }
    } while (pass_barrier(&player));

    BlockWork work = {.instructions = player.instructions};
    for (size_t i = 0; i < count; i++) {
        const Warp *warp = &player.warps[i];
        const double warm = warp->warm_since < 0 ? 0 : warp->issued - warp->warm_since;
        work.cycles = MAX(work.cycles, warp->issued + warm * (warp->stretch - 1));
    }
    work.cycles += wait_for_slowest_warp(&player);
    return work;
}
