// Weights and dropped labs.
#include "term.h"

#include <math.h>

static const double ROUNDING = 1e-9;

static bool has_weight(const Term *term, const TermStudent *student, size_t lab) {
    return !student->scores[lab].excused && term->labs.items[lab].weight > 0;
}

// NAN if a lab that counts is blank, or none counts.
static double weighted_mean(const Term *term, const TermStudent *student) {
    double sum = 0, weights = 0;
    for (size_t i = 0; i < term->labs.count; i++) {
        if (has_weight(term, student, i) && !student->scores[i].dropped) {
            sum += term->labs.items[i].weight * student->scores[i].percent;
            weights += term->labs.items[i].weight;
        }
    }
    return weights > 0 ? sum / weights : NAN;
}

// Drops the labs that pull hardest down from `mean`. Of two that pull alike, the earlier goes.
static void drop_below(const Term *term, TermStudent *student, double mean, size_t count) {
    for (size_t i = 0; i < term->labs.count; i++) {
        student->scores[i].dropped = false;
    }
    for (size_t dropped = 0; dropped < count; dropped++) {
        size_t worst = 0;
        double worst_pull = INFINITY;
        for (size_t i = 0; i < term->labs.count; i++) {
            const double pull = term->labs.items[i].weight * (student->scores[i].percent - mean);
            if (has_weight(term, student, i) && !student->scores[i].dropped &&
                pull < worst_pull - ROUNDING) {
                worst = i;
                worst_pull = pull;
            }
        }
        student->scores[worst].dropped = true;
    }
}

// With unequal weights the lowest lab need not be the one to drop. Of 40%, 50% and 100% with the
// weights 1, 4 and 1, dropping the 40 gives 60, and dropping the 50 gives 70. The right labs are
// those that pull hardest down from the best mean, so we choose again from each new mean until it
// stops rising (Dinkelbach's method).
void add_up_term(const Term *term, TermStudent *student) {
    size_t weighed = 0;
    for (size_t i = 0; i < term->labs.count; i++) {
        weighed += has_weight(term, student, i);
    }
    double mean = weighted_mean(term, student);
    if (weighed == 0) {
        list_add(&student->notes, "No lab counts for this student.");
    } else if (!isnan(mean)) {
        double before;
        do {
            before = mean;
            drop_below(term, student, before, term->drop < weighed ? term->drop : weighed - 1);
            mean = weighted_mean(term, student);
        } while (mean > before + ROUNDING);
    }
    student->total = mean;
}
