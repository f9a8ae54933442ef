// Grading through an executor. What comes back is from another machine, so a result counts only if
// it is of the very file that was sent, and says nothing about paths here.
#include "grading.h"

#include "base/error.h"

typedef struct {
    const Grader *grader;
    Requests requests;
    Results results;         // of all the requests
    ARRAY_OF(size_t) places; // among those, of each that is sent
    Origin *origins;         // of each that is sent
} Consignment;

Grader grader_elsewhere(const Executor *executor, const char *build) {
    Machine *stand_in = allocate(1, sizeof *stand_in);
    *stand_in = (Machine){.tools = {.build = build}, .target = target_named(executor->site.target)};
    return (Grader){.machine = stand_in, .executor = executor};
}

Site describe_site(const Grader *grader, const Book *book) {
    return (Site){grader->machine->target->name, sandbox_name(grader->sandbox),
                  workbook_version(book), machine_facts(grader->machine)};
}

ResultFile result_file_from(const Grader *grader, Options options, const Book *book,
                            Results results) {
    ResultFile file = new_result_file(grader->machine, options, book, results);
    if (grader->executor) {
        file.remote = grader->executor->name;
        file.machine = grader->executor->site.machine;
    }
    return file;
}

static void pass_on(const Consignment *consignment, size_t place, Event event) {
    const Grader *grader = consignment->grader;
    event.request = (long)place;
    event.exercise = consignment->requests.items[place].exercise->name;
    if (grader->on_event && !was_interrupted()) {
        grader->on_event(&event, grader->context);
    }
}

static void finish(Consignment *consignment, size_t place, Result result) {
    consignment->results.items[place] = result;
    pass_on(consignment, place,
            (Event){.kind = EVENT_FINISHED, .result = &consignment->results.items[place]});
}

static void receive(const Event *event, void *context) {
    Consignment *consignment = context;
    if (event->request < 0 || (size_t)event->request >= consignment->places.count) {
        return;
    }
    const size_t place = consignment->places.items[event->request];
    const Request *request = &consignment->requests.items[place];
    if (event->kind != EVENT_FINISHED) {
        pass_on(consignment, place,
                (Event){.kind = event->kind, .done = event->done, .total = event->total});
    } else if (event->result && same_text(event->result->name, request->exercise->name) &&
               same_text(event->result->source_sha256, request->source.sha256)) {
        Result result = *event->result;
        result.file = printable_text(request->source.path);
        result.chapter = request->exercise->chapter->number;
        result.origin = &consignment->origins[event->request];
        result.remote = consignment->grader->executor->name;
        finish(consignment, place, result);
    }
}

Results grade_elsewhere(const Grader *grader, Requests requests) {
    const Executor *executor = grader->executor;
    Consignment consignment = {grader, requests,
                               .origins = allocate(requests.count, sizeof(Origin))};
    Requests sent = {0};
    for (size_t place = 0; place < requests.count; place++) {
        const Request *request = &requests.items[place];
        // It stands unless another comes back.
        array_add(&consignment.results,
                  ungraded_result(grader, request, NOT_RUN,
                                  text("%s sent no result for this file.", executor->name)));
        const Result *result = result_without_building(grader, request);
        if (result) {
            finish(&consignment, place, *result);
        } else {
            consignment.origins[sent.count] = origin_now(request->exercise);
            array_add(&consignment.places, place);
            array_add(&sent, *request);
        }
    }
    executor->grade(executor, sent, receive, &consignment);
    exit_if_interrupted();
    return consignment.results;
}
