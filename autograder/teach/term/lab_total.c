// One student's total, step by step. NAN stands for points that nobody knows yet, and any sum that
// holds one is blank too.
#include "rules.h"

#include "base/files.h"

#include <math.h>

static double sum_of(const double *points, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += points[i];
    }
    return in_hundredths(sum);
}

static double written_mark(const LabRules *rules, const Member *member, const WrittenWork *work,
                           size_t place, LabTotal *total) {
    const Item *question = &rules->questions.items[place];
    const WrittenMark *mark = &rules->written_marks[member->place * rules->questions.count + place];
    const char *version = version_of_answer(work, place);
    const char *start = text("Written question \"%s\"", question->name);
    if (!version && (!mark->reach || *mark->version)) {
        list_add(&total->steps,
                 member->handed_in ? text("%s: none, so 0 of %g.", start, question->most) : NULL);
        list_add(&total->notes,
                 mark->reach ? text("The answer to %s that was marked is not in the submission "
                                    "that counts. To keep its points, empty its `version` cell.",
                                    question->name)
                             : NULL);
        return 0;
    }
    if (mark->reach && (!*mark->version || same_text(mark->version, version))) {
        list_add(&total->steps, text("%s: %g of %g.%s%s", start, mark->points, question->most,
                                     *mark->comment ? " " : "", mark->comment));
        return mark->points;
    }
    list_add(&total->steps, text("%s: not marked yet.", start));
    list_add(&total->notes, mark->reach ? text("The answer to %s has changed since it was marked. "
                                               "Check its points, and empty its `version` cell.",
                                               question->name)
                                        : text("The answer to %s is not marked.", question->name));
    return NAN;
}

// The points for each item, before anything is set by hand.
static Numbers earned_points(const LabRules *rules, const Member *member, Earned earned,
                             LabTotal *total) {
    const Adjustments *adjustments = &rules->adjustments[member->place];
    const WrittenWork work = read_written_work(earned.documents, rules->lab);
    Numbers points = {0};
    array_extend(&points, earned.points);
    for (size_t i = 0; i < rules->questions.count; i++) {
        const bool is_settled = adjustments->items[points.count].reach || adjustments->total.reach;
        array_add(&points,
                  written_mark(rules, member, &work, i, is_settled ? &(LabTotal){0} : total));
    }
    List names = {0};
    FOR_EACH(document, work.documents) {
        list_add(&names, printable_text(base_name(document->path)));
    }
    if (names.count && rules->questions.count == 0) {
        list_add(&total->notes, text("Also handed in, and shown in " WRITTEN_PAGE ": %s.",
                                     list_join(names, ", ")));
    }
    return points;
}

static const char *in_place_of(double points) {
    return isnan(points) ? "" : text(", in place of %g", points);
}

static void set_by_hand(const LabRules *rules, const Adjustments *adjustments, Numbers points,
                        LabTotal *total) {
    for (size_t i = 0; i < rules->items.count; i++) {
        const Adjustment *adjustment = &adjustments->items[i];
        const Item *item = &rules->items.items[i];
        if (adjustment->reach && !adjustment->is_excused) {
            list_add(&total->steps,
                     text("%s was set to %g of %g%s%s", item->name, adjustment->value, item->most,
                          in_place_of(points.items[i]), ending_for(adjustment)));
            points.items[i] = adjustment->value;
        }
    }
}

// An excused item gets the same part of its points as the student earned on the rest. False if
// there is no rest.
static bool fill_in_excused(const LabRules *rules, const Adjustments *adjustments, Numbers points,
                            LabTotal *total) {
    double earned = 0, most = 0;
    for (size_t i = 0; i < rules->items.count; i++) {
        if (!adjustments->items[i].is_excused && !rules->items.items[i].bonus) {
            earned += points.items[i];
            most += rules->items.items[i].most;
        }
    }
    for (size_t i = 0; i < rules->items.count; i++) {
        const Item *item = &rules->items.items[i];
        if (adjustments->items[i].is_excused) {
            points.items[i] =
                item->bonus || most == 0 ? 0 : in_hundredths(item->most * earned / most);
            const bool is_known = most > 0 && !isnan(earned) && !item->bonus;
            list_add(&total->steps,
                     text("Excused from %s%s%s", item->name, ending_for(&adjustments->items[i]),
                          is_known ? text(" It counts %g of %g, in proportion to the rest.",
                                          points.items[i], item->most)
                                   : ""));
        }
    }
    return most > 0 || rules->out_of == 0;
}

static void adjust_total(const Adjustments *adjustments, LabTotal *total) {
    const Adjustment *set = &adjustments->total;
    if (set->reach) {
        list_add(&total->steps, text("The total was set to %g%s%s", set->value,
                                     in_place_of(total->total), ending_for(set)));
        total->total = set->value;
    }
    FOR_EACH(extra, adjustments->extras) {
        list_add(&total->steps, text("%s: %g%s", extra->value < 0 ? "Taken away" : "Added",
                                     fabs(extra->value), ending_for(extra)));
        total->total += extra->value;
    }
    total->total = total->total < 0 ? 0 : total->total;
}

static void apply_cap(const LabRules *rules, LabTotal *total) {
    const double cap = in_hundredths(rules->lab->cap * rules->out_of);
    if (cap > 0 && in_hundredths(total->total) > cap) {
        list_add(&total->steps, text("A total stops at %g.", cap));
        total->total = cap;
    }
}

static LabTotal start_for(const LabRules *rules, const Member *member) {
    const Enrolled *enrolled = member->enrolled;
    LabTotal total = {.identity = enrolled ? enrolled->student : NULL,
                      .canvas_id = member->person.canvas_id || !enrolled ? member->person.canvas_id
                                                                         : enrolled->canvas_id};
    if (rules->members->enrolment && !enrolled) {
        list_add(&total.notes, "No one row of the roster fits this student.");
    }
    if (may_be_a_groups_work(member)) {
        list_add(&total.notes, text("Canvas calls this work `%s`. If that is a group, the others "
                                    "get the mark only from a roster with a `group` column.",
                                    member->person.name));
    }
    list_extend(&total.notes, rules->adjustments[member->place].notes);
    if (member->twin) {
        list_add(&total.notes, text("The same student also handed in as %s. Excuse the one that "
                                    "should not count, in adjustments.csv.",
                                    member->twin));
    }
    return total;
}

// 0 would be the wrong mark for a student whose work came under a name that we could not place.
static void doubt_absence(const Member *member, const Adjustments *adjustments, LabTotal *total) {
    if (member->unclaimed && !adjustments->total.reach) {
        list_add(&total->steps, "The total waits until the marker has looked for your work.");
        const Person *author = &member->unclaimed->person;
        list_add(&total->notes,
                 text("The work in %s may be theirs. %s", author->key,
                      author->may_be_anyones
                          ? "Once the LMS shows names, give its download again, and Moodle's "
                            "worksheet. Until then, no row of adjustments.csv under their name "
                            "reaches that work. If they surely handed in nothing, give them a "
                            "`total` of 0."
                          : "If it is not, give them a `total` of 0 in adjustments.csv."));
        total->total = NAN;
    }
}

static bool has_marks_of_their_own(const LabRules *rules, const Adjustments *adjustments) {
    bool has = adjustments->total.reach > REACHES_EVERYONE;
    for (size_t i = 0; i < rules->items.count; i++) {
        has |= adjustments->items[i].reach > REACHES_EVERYONE;
    }
    FOR_EACH(extra, adjustments->extras) {
        has |= extra->reach > REACHES_EVERYONE;
    }
    return has;
}

LabTotal lab_total(const LabRules *rules, Person person, Earned earned) {
    const Member *member = member_with_key(rules->members, person.key);
    const Adjustments *adjustments = &rules->adjustments[member->place];
    const size_t exercises = rules->setup.selection.count;
    LabTotal total = start_for(rules, member);

    const Numbers points = earned_points(rules, member, earned, &total);
    set_by_hand(rules, adjustments, points, &total);
    const bool has_work_that_counts = fill_in_excused(rules, adjustments, points, &total);
    total.points = (Numbers){points.items, .count = exercises};
    total.written = sum_of(points.items + exercises, rules->questions.count);
    total.total = sum_of(points.items, points.count);

    total.excused =
        adjustments->total.reach ? adjustments->total.is_excused : !has_work_that_counts;
    if (total.excused) {
        total.total = NAN;
        total.steps =
            list_of(text("Excused from this lab%s",
                         adjustments->total.reach ? ending_for(&adjustments->total) : "."));
        total.notes = list_of("Excused.");
        return total;
    }
    doubt_absence(member, adjustments, &total);
    adjust_total(adjustments, &total);
    apply_late_rule(rules, member, earned, &total);
    check_rulings(rules, member, earned, &total);
    apply_cap(rules, &total);
    if (earned.has_lms_grade) {
        list_add(&total.steps,
                 text("The total is the %g that was given by hand on the course's site%s.",
                      in_hundredths(earned.lms_grade), in_place_of(total.total)));
        total.total = earned.lms_grade;
        if (has_marks_of_their_own(rules, adjustments)) {
            list_add(&total.notes, "Their rows in adjustments.csv change nothing until the grade "
                                   "is cleared on the course's site.");
        }
    }
    total.total = in_hundredths(total.total);
    return total;
}
