#include "diagnosis.h"
#include "kit/kit.h"
#include "pi.h"

// The most samples past the end that an unguarded last block can count.
enum { LONGEST_OVERRUN = 2048 };

bool sample_is_hit(uint64_t sample, uint64_t seed) {
    const Philox random = philox(sample / 2, seed);
    const uint32_t *point = &random.word[sample % 2 * 2];
    return is_hit(point[0], point[1]);
}

uint64_t true_count(uint64_t samples, uint64_t seed) {
    uint64_t hits = samples % 2 == 1 && sample_is_hit(samples - 1, seed);
    // Small counts stay on one thread, so that a race checker sees only the answer's threads.
#pragma omp parallel for reduction(+ : hits) if (samples > 1000000)
    for (uint64_t pair = 0; pair < samples / 2; pair++) {
        const Philox random = philox(pair, seed);
        hits += is_hit(random.word[0], random.word[1]) + is_hit(random.word[2], random.word[3]);
    }
    return hits;
}

static uint64_t misses(uint64_t samples, uint64_t seed) {
    return samples - true_count(samples, seed);
}

static uint64_t with_short_seed(uint64_t samples, uint64_t seed) {
    return true_count(samples, (uint32_t)seed);
}

static uint64_t in_32_bits(uint64_t samples, uint64_t seed) {
    return (uint32_t)true_count(samples, seed);
}

static uint64_t in_an_int(uint64_t samples, uint64_t seed) {
    return (uint64_t)(int32_t)true_count(samples, seed);
}

static uint64_t with_a_counter_each(uint64_t samples, uint64_t seed) {
    uint64_t hits = 0;
    for (uint64_t sample = 0; sample < samples; sample++) {
        hits += sample_is_hit(2 * sample, seed);
    }
    return hits;
}

static uint64_t with_even_counters(uint64_t samples, uint64_t seed) {
    uint64_t hits = 0;
    for (uint64_t sample = 0; sample < samples; sample++) {
        hits += sample_is_hit(2 * sample - sample % 2, seed);
    }
    return hits;
}

static uint64_t with_arguments_swapped(uint64_t samples, uint64_t seed) {
    uint64_t hits = 0;
    for (uint64_t sample = 0; sample < samples; sample++) {
        const Philox random = philox(seed, sample / 2);
        hits += is_hit(random.word[sample % 2 * 2], random.word[sample % 2 * 2 + 1]);
    }
    return hits;
}

static uint64_t first_points_only(uint64_t samples, uint64_t seed) {
    return with_a_counter_each(samples / 2, seed);
}

static uint64_t pairs_with_a_hit(uint64_t samples, uint64_t seed) {
    uint64_t pairs = 0;
    for (uint64_t sample = 0; sample + 1 < samples; sample += 2) {
        pairs += sample_is_hit(sample, seed) || sample_is_hit(sample + 1, seed);
    }
    return pairs;
}

static uint64_t estimate_of_pi(uint64_t samples, uint64_t seed) {
    return samples == 0 ? 0 : 4 * true_count(samples, seed) / samples;
}

typedef struct {
    uint64_t (*count)(uint64_t samples, uint64_t seed);
    bool needs_billions;
    const char *cause;
} Mistake;

static const Mistake MISTAKES[] = {
    {misses, false, "That is the number of misses."},
    {with_short_seed, false, "Only the low 32 bits of the seed were used: keep it in a uint64_t."},
    {with_a_counter_each, false,
     "Every sample was drawn from a counter of its own: samples 2 * pair and 2 * pair + 1 both "
     "come from philox(pair, seed)."},
    {with_even_counters, false,
     "The counter went 0, 2, 4: philox takes the number of the pair, not of the sample."},
    {with_arguments_swapped, false, "philox takes the counter first and the seed second."},
    {first_points_only, false,
     "Only the first point of each pair was counted: words 2 and 3 are a sample too."},
    {pairs_with_a_hit, false,
     "A pair with two hits counted once: test and count each point on its own."},
    {estimate_of_pi, false, "That is the estimate of pi, rounded down: return the number of hits."},
    {in_32_bits, true, "The count wrapped round at 32 bits: keep it in 64."},
    {in_an_int, true, "The count wrapped round at 32 bits: keep it in 64."},
};

static bool explains(const Mistake *mistake, uint64_t samples, const Trial *trials, size_t count) {
    if (mistake->needs_billions != (samples > INT32_MAX)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (trials[i].hits != mistake->count(samples, trials[i].seed)) {
            return false;
        }
    }
    return true;
}

// Whether every trial counted exactly the first `length` samples, for some one length.
static bool find_counted_length(uint64_t samples, const Trial *trials, size_t count,
                                uint64_t *length) {
    uint64_t shortest = 0, longest = samples + LONGEST_OVERRUN;
    for (size_t i = 0; i < count && shortest <= longest; i++) {
        uint64_t next = 0, hits = 0;
        while (hits < trials[i].hits && next <= longest) {
            hits += sample_is_hit(next++, trials[i].seed);
        }
        shortest = next > shortest ? next : shortest;
        while (next < longest && !sample_is_hit(next, trials[i].seed)) {
            next++;
        }
        longest = next < longest ? next : longest;
    }
    *length = shortest;
    return shortest <= longest;
}

static const char *too_few_samples(uint64_t samples, uint64_t length) {
    if (samples % 2 == 1 && length == samples - 1) {
        return "The last sample is missing: an odd number of samples ends with half a pair.";
    }
    if (length == 0) {
        return "The count is always 0. Is there work for any thread or loop, and does what is "
               "counted reach the total?";
    }
    if (!answer_is_cuda() && !kit_answer_is_openmp()) {
        return "The last samples are missing: check where the loop ends.";
    }
    return "The last samples are missing. When the work is divided among threads or blocks, who "
           "takes the remainder? And does every thread's count reach the total before it is read?";
}

static const char *too_many_samples(uint64_t samples, uint64_t length) {
    if (samples % 2 == 1 && length == samples + 1) {
        return "One sample too many: of an odd number, the last pair gives only its first point.";
    }
    if (length == 2 * samples && samples > 2) {
        return "Twice as many samples were counted: each call of philox gives two, so there are "
               "samples / 2 pairs.";
    }
    return "Samples past the end were counted: check the guard, or where the loop ends.";
}

// A float stops growing by ones at 2^24, and only takes even values from there on.
static bool looks_like_float(uint64_t samples, const Trial *trials, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t hits = trials[i].hits;
        if (hits < 1 << 24 || hits > samples || (uint64_t)(float)hits != hits) {
            return false;
        }
    }
    return true;
}

static bool ignores_seed(const Trial *trials, size_t count) {
    bool same = count >= MOST_TRIALS;
    for (size_t i = 1; i < count; i++) {
        same = same && trials[i].hits == trials[0].hits;
    }
    return same;
}

static bool is_a_multiple(uint64_t samples, const Trial *trials, size_t count) {
    const uint64_t first = true_count(samples, trials[0].seed);
    const uint64_t factor = first == 0 ? 0 : trials[0].hits / first;
    for (size_t i = 0; i < count; i++) {
        if (trials[i].hits != factor * true_count(samples, trials[i].seed)) {
            return false;
        }
    }
    return factor > 1;
}

const char *mistake_behind(uint64_t samples, const Trial *trials, size_t trial_count) {
    for (size_t i = 0; i < sizeof MISTAKES / sizeof *MISTAKES; i++) {
        if (explains(&MISTAKES[i], samples, trials, trial_count)) {
            return MISTAKES[i].cause;
        }
    }
    if (samples > INT32_MAX) {
        return "Smaller counts were right: is an index, a count or `samples` held in 32 bits?";
    }
    if (looks_like_float(samples, trials, trial_count)) {
        return "A float cannot count by ones past 2^24 = 16777216: count in an integer.";
    }
    uint64_t length;
    if (find_counted_length(samples, trials, trial_count, &length) && length != samples) {
        return length < samples ? too_few_samples(samples, length)
                                : too_many_samples(samples, length);
    }
    if (ignores_seed(trials, trial_count)) {
        return "The count ignores the seed: does every point come from philox(pair, seed)?";
    }
    if (is_a_multiple(samples, trials, trial_count)) {
        return "The count is an exact multiple of the right one, so every sample is counted more "
               "than once. Do several threads or blocks do the same work, or add the same total?";
    }
    return NULL;
}

const char *symptom_of(uint64_t samples, const Trial *trials, size_t trial_count) {
    size_t high = 0, low = 0, far = 0;
    for (size_t i = 0; i < trial_count; i++) {
        const uint64_t right = true_count(samples, trials[i].seed);
        high += trials[i].hits > right;
        low += trials[i].hits < right;
        far += trials[i].hits > right + 1 || trials[i].hits + 1 < right;
    }
    if (trial_count < MOST_TRIALS || high + low < MOST_TRIALS / 8) {
        return NULL;
    }
    if (low == 0) {
        return "The count is often too high, and never too low: is some sample counted more than "
               "once, or one past the end?";
    }
    if (high == 0) {
        return "The count is often too low, and never too high: some samples are never tested, or "
               "their hits never reach the total.";
    }
    if (samples % 2 == 1 && far == 0) {
        return "Even numbers of samples pass, and this count is never off by more than 1. The last "
               "sample of an odd number is words 0 and 1 of philox(samples / 2, seed).";
    }
    return "The count is too high with some seeds and too low with others, so the wrong points are "
           "tested. Does philox get each pair's number once, and the seed unchanged? Is a point "
           "words 0 and 1, or 2 and 3?";
}
