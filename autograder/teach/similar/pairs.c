#include "pairs.h"

#include "base/error.h"

#include <stdlib.h>

// A run is the class's, and nobody's own, if it is in more than a tenth of the answers. In a small
// class it takes more than FEW_HOLDERS, and in a large one MANY_HOLDERS are enough.
enum { FEW_HOLDERS = 5, MANY_HOLDERS = 50 };

// What it takes to be listed. A small class does not show which code is usual, so there honest
// answers score higher. docs/similarity.md says how these were tried.
enum {
    LEAST_SHARED = 70, // tokens, which make about five lines
    LEAST_SCORE = 70,
    LEAST_SCORE_IN_SMALL_CLASS = 85,
    SMALL_CLASS = 10,
    MOST_PARTNERS = 5, // for each answer, so that a ring of 100 does not make 4,950 pairs
};

typedef struct {
    uint64_t run;
    size_t answer;
} Holding;
typedef ARRAY_OF(Holding) Holdings; // sorted by run, then by answer

static int by_run(const void *left, const void *right) {
    const Holding *a = left, *b = right;
    return a->run != b->run ? (a->run > b->run) - (a->run < b->run)
                            : (a->answer > b->answer) - (a->answer < b->answer);
}

static Holdings holdings_in(Answers answers) {
    size_t most = 1, count = 0;
    FOR_EACH(answer, answers) {
        most += answer->shape.tokens.count;
    }
    Holdings holdings = {allocate(most, sizeof(Holding)), 0, most};
    FOR_EACH(answer, answers) {
        FOR_EACH(token, answer->shape.tokens) {
            if (token->run) {
                holdings.items[count++] = (Holding){token->run, answer - answers.items};
            }
        }
    }
    qsort(holdings.items, count, sizeof(Holding), by_run);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || by_run(last_of(holdings), &holdings.items[i]) != 0) {
            holdings.items[holdings.count++] = holdings.items[i];
        }
    }
    return holdings;
}

// For each answer, whether an earlier one differs from it only in names and layout.
static const bool *find_repeats(Answers answers) {
    bool *is_repeat = allocate(answers.count + 1, sizeof(bool));
    GHashTable *seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t i = 0; i < answers.count; i++) {
        is_repeat[i] = !g_hash_table_add(seen, &answers.items[i].shape.whole);
    }
    return is_repeat;
}

// Repeats count once, so that a file that went round does not pass for the usual way. But what
// most of the class wrote is the usual way, however they came by it.
static bool is_usual(Holdings holders, const bool *is_repeat, size_t class_size) {
    size_t different = 0;
    FOR_EACH(holder, holders) {
        different += !is_repeat[holder->answer];
    }
    return different > CLAMP(class_size / 10, FEW_HOLDERS, MANY_HOLDERS) ||
           holders.count > MAX(class_size / 2, FEW_HOLDERS);
}

// From each run to the Holdings of it. The class's runs are left out, and struck from the answers.
static GHashTable *index_runs(Answers answers) {
    const Holdings all = holdings_in(answers);
    const bool *is_repeat = find_repeats(answers);
    GHashTable *index = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && all.items[end].run == all.items[first].run) {
            end++;
        }
        const Holdings holders = {all.items + first, end - first, 0};
        if (!is_usual(holders, is_repeat, answers.count)) {
            Holdings *kept = allocate(1, sizeof *kept);
            *kept = (Holdings){holders.items, MIN(holders.count, 2 * (size_t)MANY_HOLDERS), 0};
            g_hash_table_insert(index, &holders.items->run, kept);
        }
    }
    FOR_EACH(answer, answers) {
        FOR_EACH(token, answer->shape.tokens) {
            token->run = g_hash_table_contains(index, &token->run) ? token->run : 0;
        }
    }
    return index;
}

// A count of the tokens that some runs cover. The runs must come in order, and may overlap.
typedef struct {
    size_t until;
    long tokens;
} Cover;

static void cover_run(Cover *cover, const Shape *shape, size_t start) {
    for (size_t i = MAX(start, cover->until); i < start + RUN_LENGTH; i++) {
        cover->tokens += !shape->tokens.items[i].is_given;
    }
    cover->until = start + RUN_LENGTH;
}

static long own_tokens(const Shape *shape) {
    Cover own = {0};
    for (size_t i = 0; i < shape->tokens.count; i++) {
        if (shape->tokens.items[i].run) {
            cover_run(&own, shape, i);
        }
    }
    return own.tokens;
}

static int most_alike_first(const void *left, const void *right) {
    const Pair *a = left, *b = right;
    return a->score != b->score     ? (int)(b->score - a->score)
           : a->shared != b->shared ? (int)(b->shared - a->shared)
           : a->first != b->first   ? (int)a->first - (int)b->first
                                    : (int)a->second - (int)b->second;
}

// Adds the pairs in which another answer has much of this one. `covers` has a zeroed place for each
// answer, and is left so.
static void find_partners(Answers answers, size_t place, GHashTable *index, Cover *covers,
                          Pairs *pairs) {
    const Answer *answer = &answers.items[place];
    const Shape *shape = &answer->shape;
    GArray *met = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; i < shape->tokens.count; i++) {
        const Holdings *holders = g_hash_table_lookup(index, &shape->tokens.items[i].run);
        for (size_t h = 0; holders && h < holders->count; h++) {
            const size_t other = holders->items[h].answer;
            if (covers[other].until == 0) {
                g_array_append_val(met, other);
            }
            cover_run(&covers[other], shape, i);
        }
    }
    const size_t before = pairs->count;
    const long own = own_tokens(shape);
    const long least_score = answers.count < SMALL_CLASS ? LEAST_SCORE_IN_SMALL_CLASS : LEAST_SCORE;
    for (size_t i = 0; i < met->len; i++) {
        const size_t other = g_array_index(met, size_t, i);
        const long shared = covers[other].tokens;
        if (other != place &&
            !same_text(answer->author->group, answers.items[other].author->group) &&
            shared >= LEAST_SHARED && 100 * shared >= least_score * own) {
            array_add(pairs,
                      (Pair){MIN(place, other), MAX(place, other), 100 * shared / own, shared});
        }
        covers[other] = (Cover){0};
    }
    g_array_unref(met);
    if (pairs->count > before + MOST_PARTNERS) {
        qsort(pairs->items + before, pairs->count - before, sizeof(Pair), most_alike_first);
        pairs->count = before + MOST_PARTNERS;
    }
}

// A pair may have been found from both sides. The higher score stays.
static Pairs each_once(Pairs found) {
    Pairs pairs = {0};
    GHashTable *seen = g_hash_table_new(g_str_hash, g_str_equal);
    if (found.count) {
        qsort(found.items, found.count, sizeof(Pair), most_alike_first);
    }
    FOR_EACH(pair, found) {
        if (g_hash_table_add(seen, text("%zu %zu", pair->first, pair->second))) {
            array_add(&pairs, *pair);
        }
    }
    return pairs;
}

Comparison compare_answers(Answers answers) {
    GHashTable *index = index_runs(answers);
    size_t telling = 0;
    FOR_EACH(answer, answers) {
        telling += own_tokens(&answer->shape) >= LEAST_SHARED;
    }
    if (4 * telling < answers.count) {
        return (Comparison){.is_left_out = true};
    }
    Cover *covers = allocate(answers.count + 1, sizeof(Cover));
    Pairs found = {0};
    for (size_t i = 0; i < answers.count; i++) {
        find_partners(answers, i, index, covers, &found);
    }
    return (Comparison){.pairs = each_once(found)};
}

bool *tokens_shared(const Answer *answer, const Answer *other) {
    GHashTable *runs = g_hash_table_new(g_int64_hash, g_int64_equal);
    FOR_EACH(token, other->shape.tokens) {
        g_hash_table_add(runs, &token->run);
    }
    bool *is_shared = g_new0(bool, answer->shape.tokens.count + 1);
    for (size_t i = 0, until = 0; i < answer->shape.tokens.count; i++) {
        const ShapeToken *token = &answer->shape.tokens.items[i];
        until = token->run && g_hash_table_contains(runs, &token->run) ? i + RUN_LENGTH : until;
        is_shared[i] = i < until && !token->is_given;
    }
    g_hash_table_unref(runs);
    return is_shared;
}
