#include "example_size.h"

#include <glib.h>

enum { WARP = 32, USUAL_BLOCK = 256, MOST_ITEMS = 25000 };

typedef struct {
    const char *size;
    double items;   // the product of the first two sizes; a third is a pitch or a limit
    int wide_sizes; // how many of those two could fill a warp
    bool has_special_data;
} Candidate;

static Candidate candidate_of(const char *size, const char *data) {
    Candidate candidate = {data ? text("%s %s", size, data) : size, 1, 0, data != NULL};
    const List parts = split(size, "x");
    for (size_t i = 0; i < parts.count && i < 2; i++) {
        const double number = g_ascii_strtod(parts.items[i], NULL);
        candidate.items *= number;
        candidate.wide_sizes += number >= WARP;
    }
    return candidate;
}

static bool is_better(Candidate a, Candidate b) {
    if (a.items <= USUAL_BLOCK || b.items <= USUAL_BLOCK) {
        return a.items > b.items;
    }
    if (a.wide_sizes != b.wide_sizes) {
        return a.wide_sizes > b.wide_sizes;
    }
    return a.has_special_data != b.has_special_data ? b.has_special_data : a.items < b.items;
}

// A group with any other setting is there for a corner of the contract, and is passed over.
static Candidate best_with_group(Candidate best, const char *group) {
    const List words = split(group, " ");
    List sizes = {0};
    const char *data = NULL;
    FOR_VALUES(word, words) {
        if (matches_pattern("^[1-9]\\d*(x[1-9]\\d*)*$", word)) {
            list_add(&sizes, word);
        } else if (matches_pattern("^data=\\w+$", word)) {
            data = word;
        } else if (!matches_pattern("^([\\dx]+|once|teams|on=simulator)$", word)) {
            return best;
        }
    }
    FOR_VALUES(size, sizes) {
        const Candidate candidate = candidate_of(size, data);
        best = candidate.items <= MOST_ITEMS && is_better(candidate, best) ? candidate : best;
    }
    return best;
}

const char *example_size(const Exercise *exercise) {
    Candidate best = {0};
    FOR_EACH(line, exercise->cases) {
        const List groups = starts_with(line->key, "correct") ? split(line->text, ",") : (List){0};
        FOR_VALUES(group, groups) {
            best = best_with_group(best, group);
        }
    }
    return best.size;
}
