#include "rules.h"

#include "base/error.h"
#include "kept_lab.h"

const LabRules *read_lab_rules(const LabSetup *setup) {
    static const Lab NO_LAB = {.title = "GPU Workbook"};
    LabRules *rules = allocate(1, sizeof *rules);
    *rules = (LabRules){.setup = *setup,
                        .lab = chosen_lab(setup->book) ? chosen_lab(setup->book) : &NO_LAB,
                        .items = items_of(setup),
                        .members = members_of(setup),
                        .inputs = digest_of_inputs(setup->out)};
    rules->questions =
        (Items){rules->items.items + setup->selection.count, .count = rules->lab->questions.count};
    FOR_EACH(item, rules->items) {
        rules->out_of = in_hundredths(rules->out_of + (item->bonus ? 0 : item->most));
    }
    rules->adjustments = read_adjustments(text("%s/%s", setup->out, ADJUSTMENTS_FILE),
                                          rules->members, rules->items, rules->out_of, rules->lab);
    rules->written_marks = read_written_marks(text("%s/%s", setup->out, WRITTEN_MARKS_FILE),
                                              rules->members, rules->questions);
    return rules;
}

People absentees(const LabRules *rules) {
    People people = {0};
    FOR_EACH(member, rules->members->all) {
        if (!member->handed_in) {
            array_add(&people, member->person);
        }
    }
    return people;
}

double lab_out_of(const LabRules *rules) {
    return rules->out_of;
}

const char *ending_for(const Adjustment *adjustment) {
    return *adjustment->reason ? text(" (%s).", adjustment->reason) : ".";
}
