#include "diagnose.h"
#include "failure.h"
#include "job.h"
#include "problem.h"
#include "recording.h"
#include "show.h"

static const char *describe_first(const Evidence *e) {
    const Array *array = &e->output->array;
    const char *name = element_name(array, e->first);
    if (buffer_is_junk_at(e->output, e->first)) {
        return phrase("%s was never written.", name);
    }
    const double got = array_get(array, e->first);
    const Expected wanted = e->oracle(e->c->data, e->first);
    const char *comparison = phrase("%s is %s, not %s", name, number_text(array, got, wanted.value),
                                    number_text(array, wanted.value, got));
    if (wanted.tolerance == 0 || !isfinite(got)) {
        return phrase("%s.", comparison);
    }
    return phrase("%s: off by %.3g, where the limit is %.3g.", comparison, fabs(got - wanted.value),
                  wanted.tolerance);
}

static const char *describe_rest(const Evidence *e) {
    const size_t count = e->output->array.count;
    if (count == 1) {
        return "";
    }
    if (e->wrong == count) {
        return phrase(" All %zu numbers are wrong.", count);
    }
    if (e->wrong == 1) {
        return " All the others are right.";
    }
    return phrase(" %zu of %zu numbers are wrong, the last being %s.", e->wrong, count,
                  element_name(&e->output->array, e->last));
}

static void expect_length_in_room(Case *c, const Buffer *output) {
    const Array *length = &output->length->array;
    const double cells = array_get(length, 0);
    if (!(cells >= 0 && cells <= (double)output->room)) {
        const char *name = element_name(length, 0);
        fail(c, (Failure){.message = buffer_is_junk_at(output->length, 0)
                                         ? phrase("%s was never written.", name)
                                         : phrase("%s is %.0f, but %s has room for %zu.", name,
                                                  cells, output->array.layout.name, output->room)});
    }
}

bool case_fits_at(const Case *c, const Array *output, Oracle *oracle, size_t index) {
    const Expected wanted = oracle(c->data, index);
    return is_within(array_get(output, index), wanted.value, wanted.tolerance);
}

bool case_fits(const Case *c, const Array *output, Oracle *oracle) {
    size_t i = 0;
    while (i < output->count && case_fits_at(c, output, oracle, i)) {
        i++;
    }
    return i == output->count;
}

void expect_each(Case *c, const Array *output, Oracle *oracle) {
    if (((const Buffer *)output)->length) {
        expect_length_in_room(c, (const Buffer *)output);
    }
    const Evidence evidence = gather_evidence(c, (Buffer *)output, oracle);
    if (evidence.wrong == 0) {
        return;
    }
    if (job.is_off_the_record) {
        job_stop();
    }
    recording_note_wrong(&evidence);
    if (c->explain) {
        c->wrong_output = output;
        c->explain(c, c->problem);
    }
    Failure failure = {
        .message = phrase("%s%s%s", describe_first(&evidence), describe_rest(&evidence),
                          c->round == 2 ? " The first call, on other data, was right." : ""),
        .numbers = show_numbers(c, evidence.output, oracle, evidence.first),
    };
    diagnose(&evidence, &failure);
    fail(c, failure);
}

void case_expect_untouched(Case *c, const Array *output, const char *cause) {
    const Buffer *buffer = (const Buffer *)output;
    for (size_t i = 0; buffer->guard_bytes && i < output->count; i++) {
        if (buffer->is_in_place ? array_get(output, i) != array_before(output, i)
                                : !buffer_is_junk_at(buffer, i)) {
            fail(c, (Failure){.message = phrase("%s was written, where nothing should be.",
                                                element_name(output, i)),
                              .cause = cause});
        }
    }
}

bool case_ran_on_one_thread(const Case *c) {
    const struct simulator_activity *ran = case_activity(c);
    return ran && ran->loading_threads == 1;
}

void case_expect_several_threads(Case *c) {
    if (case_ran_on_one_thread(c)) {
        case_fail_demand(c,
                         "The contract asks that many threads share the work: give each thread its "
                         "own part, by its index in the grid.",
                         "The results are right, but one thread computed all of them.");
    }
}
