#include "marks.h"

#include "iterations.h"
#include "observer.h"
#include "team.h"

static unsigned all_uses;

bool program_uses(unsigned uses) {
    return all_uses & uses;
}

void __racecheck_file_uses(unsigned uses) {
    all_uses |= uses;
}

// A loop with a chunk size keeps the iterations of a chunk together, whatever the team.
void __racecheck_iteration(int may_move) {
    observe_piece(
        (Piece){may_move ? ITERATION : CHUNKED_ITERATION, .place = __builtin_return_address(0)});
    iterations_next(may_move);
}

// The same for `for simd` without a chunk size.
void __racecheck_iteration_in_lanes(long safe_length) {
    observe_piece((Piece){ITERATION, .place = __builtin_return_address(0)});
    iterations_next_lane(safe_length);
    iterations_next(true);
}

void __racecheck_loop_end(void) {
    observe_piece((Piece){.kind = NO_PIECE});
    iterations_end();
}

void __racecheck_master(void) {
    iterations_tell_apart();
}

int __racecheck_if(int condition) {
    running->next_region = condition ? REGION_PLAIN : REGION_DECLINED;
    return condition;
}

// The marker puts a simd loop in a region of one thread, so that gcc makes it a function of its
// own. Its private variables are then in that function's frame, and all others are instrumented.
int __racecheck_simd_loop(void) {
    running->next_region = REGION_SIMD;
    return 1;
}

void __racecheck_simd_iteration(long safe_length) {
    lanes_next(safe_length);
}

// compile.flags gives these names to the program's own calls, since gcc's code for a loop makes the
// same two.
int __racecheck_thread_num(void) {
    iterations_tell_apart();
    strand_learn_thread();
    return (int)current_member()->number;
}

int __racecheck_num_threads(void) {
    iterations_tell_apart();
    return (int)current_member()->team->size;
}
