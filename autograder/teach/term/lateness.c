// Deadlines, extensions and the late penalty.
#include "rules.h"

#include "base/times.h"

#include <math.h>
#include <time.h>

static const Adjustments *adjustments_of(const LabRules *rules, const Member *member) {
    return &rules->adjustments[member->place];
}

// The seconds after the lab's deadline that are still on time.
static int64_t allowance_of(const LabRules *rules, const Member *member) {
    return (int64_t)adjustments_of(rules, member)->extension.value + rules->lab->late.grace;
}

Deadline deadline_for(const LabRules *rules, Person person) {
    const Member *member = member_with_key(rules->members, person.key);
    const Adjustments *adjustments = adjustments_of(rules, member);
    const int64_t allowance = allowance_of(rules, member);
    if (adjustments->lateness.reach && adjustments->lateness.value <= (double)allowance) {
        return (Deadline){.forgives_label = true};
    }
    return (Deadline){rules->lab->deadline ? rules->lab->deadline + allowance : 0,
                      adjustments->extension.reach && !adjustments->lateness.reach};
}

static bool is_open_for(const LabRules *rules, const Member *member) {
    return rules->lab->deadline && rules->lab->deadline + allowance_of(rules, member) >= time(NULL);
}

bool extensions_are_open(const LabRules *rules) {
    FOR_EACH(member, rules->members->all) {
        if (is_open_for(rules, member)) {
            return true;
        }
    }
    return false;
}

static const char *moment(const Lab *lab, double after_deadline) {
    return time_text(lab->deadline + (int64_t)after_deadline, lab->time_zone);
}

static void take_penalty(const LabRules *rules, const char *how_late, double periods,
                         LabTotal *total) {
    const double part = fmin(1, rules->lab->late.part * periods);
    const double penalty = in_hundredths(part * rules->out_of);
    total->late = true;
    if (rules->lab->late.by_lms) {
        list_add(&total->steps,
                 text("%s Any penalty is taken by the course's site, and not here.", how_late));
    } else if (penalty > 0) {
        list_add(&total->steps, text("%s That costs %g%% of %g points, which is %g.", how_late,
                                     100 * part, rules->out_of, penalty));
        total->total = total->total < penalty ? 0 : total->total - penalty; // NAN stays NAN
        total->is_penalised = true;
    } else {
        list_add(&total->steps, text("%s That costs nothing.", how_late));
    }
}

// `delay` counts from the student's own deadline.
static void judge_delay(const LabRules *rules, int64_t delay, const char *source, LabTotal *total) {
    const LateRule rule = rules->lab->late;
    if (delay <= rule.grace) {
        return;
    }
    const char *how_late = text("Late by %s%s", duration_text(delay), source);
    if (rule.limit && delay > rule.limit) {
        list_add(&total->steps, text("%s Work that is more than %s late earns nothing.", how_late,
                                     duration_text(rule.limit)));
        total->total = 0;
        total->late = total->is_penalised = true;
        return;
    }
    take_penalty(rules, how_late, rule.period ? ceil((double)delay / (double)rule.period) : 1,
                 total);
}

// Canvas says only that work was late, and by its own deadline.
static void judge_label(const LabRules *rules, const Adjustments *adjustments, LabTotal *total) {
    const LateRule rule = rules->lab->late;
    if (adjustments->extension.reach > REACHES_EVERYONE) {
        list_add(&total->notes, "The LMS calls it late and gives no time, so it is taken to be "
                                "within the extension.");
    } else if (rule.limit ||
               (rule.part > 0 && (rule.period || rule.grace || adjustments->extension.reach))) {
        list_add(&total->steps, "Late. The total waits until the marker has entered how late.");
        list_add(&total->notes, "The LMS calls it late, but not by how much. Say so in a `late` "
                                "row of adjustments.csv.");
        total->total = NAN;
        total->late = true;
    } else if (rule.part > 0 || rule.by_lms) {
        take_penalty(rules, "Late.", 1, total);
    } else {
        total->late = true;
    }
}

void apply_late_rule(const LabRules *rules, const Member *member, Earned earned, LabTotal *total) {
    const Lab *lab = rules->lab;
    const Adjustments *adjustments = adjustments_of(rules, member);
    const Adjustment *extension = &adjustments->extension, *lateness = &adjustments->lateness;
    if (extension->reach) {
        list_add(&total->steps,
                 text("The deadline was extended %s%s",
                      lab->deadline ? text("to %s", moment(lab, extension->value))
                                    : text("by %s", duration_text((int64_t)extension->value)),
                      ending_for(extension)));
    }
    if (extension->reach > REACHES_EVERYONE && !earned.handed_in && is_open_for(rules, member)) {
        list_add(&total->notes,
                 text("Their extension runs until %s.", moment(lab, extension->value)));
    }
    if (lateness->reach && earned.precedes_late_work) {
        list_add(&total->notes, "The `late` row is taken to be about the later version, and costs "
                                "nothing. To mark that version, name it in chosen/version.");
    } else if (lateness->reach && (earned.handed_in || lateness->reach > REACHES_EVERYONE)) {
        judge_delay(rules, (int64_t)(lateness->value - extension->value),
                    text(", as the marker entered%s", ending_for(lateness)), total);
        list_add(&total->steps,
                 total->late ? NULL : text("Counted as on time%s", ending_for(lateness)));
    } else if (earned.handed_in && earned.handed_in_at && lab->deadline) {
        judge_delay(rules, earned.handed_in_at - lab->deadline - (int64_t)extension->value,
                    text(": it was due %s and handed in %s.", moment(lab, extension->value),
                         time_text(earned.handed_in_at, lab->time_zone)),
                    total);
    } else if (earned.handed_in && earned.lms_says_late) {
        judge_label(rules, adjustments, total);
    } else if (earned.time_is_awaited && lab->deadline && (lab->late.part > 0 || lab->late.limit)) {
        list_add(&total->steps, "The total waits until it is known when this was handed in.");
        list_add(&total->notes, "The worksheet has no time for this work. Download it again, and "
                                "give it as MOODLE=, or add a `late` row to adjustments.csv.");
        total->total = NAN;
    }
}
