// A marker writes a row of adjustments.csv about the work that they have seen, and another version
// may come in after that. So each run keeps, with the total, which version was there for each row.
#include "rules.h"

#include "base/names.h"

#include <math.h>

static const char LATE[] = "late";

// An absentee's row may have had another key than their work has now. The work's own come last.
static Rulings kept_rulings(const LabRules *rules, const Member *member) {
    List keys = list_of(member->enrolled ? key_for(member->enrolled->student, NULL) : NULL);
    list_add(&keys, member->person.key);
    Rulings rulings = {0};
    FOR_VALUES(key, keys) {
        const KeptTotal *kept = read_kept_total(rules->setup.out, key);
        if (kept) {
            array_extend(&rulings, kept->rulings);
        }
    }
    return rulings;
}

static void add_ruling(Rulings *rulings, const char *subject, const Adjustment *row, long version) {
    if (row->reach > REACHES_EVERYONE && !row->is_excused) {
        array_add(rulings, (Ruling){subject, text("%.2f %s", row->value, row->reason), version});
    }
}

Rulings rulings_on(const LabRules *rules, const Member *member, Earned earned) {
    const Adjustments *rows = &rules->adjustments[member->place];
    Rulings rulings = {0};
    for (size_t i = 0; i < rules->items.count; i++) {
        add_ruling(&rulings, rules->items.items[i].name, &rows->items[i], earned.newest_version);
    }
    add_ruling(&rulings, "total", &rows->total, earned.newest_version);
    if (earned.handed_in) { // until then, the row is about the work that is to come
        add_ruling(&rulings, LATE, &rows->lateness, earned.newest_version);
    }
    const Rulings kept = rulings.count ? kept_rulings(rules, member) : (Rulings){0};
    FOR_EACH(ruling, rulings) {
        FOR_EACH(known, kept) {
            if (same_text(known->subject, ruling->subject) &&
                same_text(known->verdict, ruling->verdict)) {
                ruling->version = known->version;
            }
        }
    }
    return rulings;
}

void check_rulings(const LabRules *rules, const Member *member, Earned earned, LabTotal *total) {
    const Rulings rulings = rulings_on(rules, member, earned);
    FOR_EACH(ruling, rulings) {
        if (ruling->version >= earned.version) {
            continue;
        }
        list_add(&total->notes,
                 text("The `%s` row of " ADJUSTMENTS_FILE " was written before version %ld came "
                      "in. Correct it, or change its reason if it still holds.",
                      ruling->subject, earned.version));
        if (same_text(ruling->subject, LATE)) {
            list_add(&total->steps, "The total waits until the marker has entered when the latest "
                                    "version came.");
            total->total = NAN;
        }
    }
}
