#include "driver.h"

#include "base/error.h"
#include "base/files.h"
#include "climb.h"
#include "grading.h"
#include "process/queue.h"
#include "process/workers.h"

// Every answer that is built starts at the first of these, and may skip the others.
typedef enum { CHECK, CHECK_ALONE, MEASURE, FINISHED } Phase;

typedef struct {
    const Grader *grader;
    Requests requests;
    Results results;
    Phase *phases; // of each request
    const char *scratch;
    double started;

    Phase phase;
    ARRAY_OF(size_t) due; // the requests that are at that phase
    long done;
    long round; // of timing: each has a seed of its own
} Batch;

// What a worker hands back.
typedef struct {
    Result result;
    bool deserves_another;
} Try;
static const Layout TRY =
    LAYOUT(Try, {STRUCT_FIELD(Try, result, RESULT)}, {FIELD(Try, deserves_another)});

static void emit(const Batch *batch, size_t request, Event event) {
    announce(&(Grading){.grader = batch->grader,
                        .request = request,
                        .exercise = batch->requests.items[request].exercise},
             event);
}

// In a worker, the answer that it grades: the queue's callback has no context of its own.
static const Grading *graded_here;

static void announce_queue(size_t ahead) {
    announce(graded_here, (Event){.kind = EVENT_QUEUED, .total = (long)ahead});
}

static const char *folder_for(const Batch *batch, size_t request) {
    return text("%s/%zu", batch->scratch, request);
}

static size_t at_once(const Batch *batch) {
    const size_t cores = batch->grader->machine->cores;
    return batch->phase != CHECK || batch->grader->one_at_a_time ? 1
           : batch->due.count < cores                            ? batch->due.count
                                                                 : cores;
}

static bool wants_profile(const Request *request, const Result *result) {
    return request->options.profile && (result->status == PASSED || result->status == SLOW);
}

static void check(Grading *grading, const Request *request, Result *result) {
    const long kills_before = kills_for_memory();
    // An earlier run may have got as far as the timing, which needs only the library again.
    if (request->checked && build_of(grading, grading->target->build).state == BUILT) {
        *result = *request->checked;
    } else {
        check_answer(grading, result);
    }
    // To the tests, a process that the kernel ended for a container's sake may look like a crash.
    if (result->status != PASSED && kills_for_memory() > kills_before) {
        result->doubt = KILLED;
    }
    if (awaits_timing(result)) {
        prepare_timing(grading);
    }
}

// The one rule for trying again, beside the death of the worker itself.
static bool deserves_second_try(const Result *result, const Remarks *remarks) {
    const bool doubt_may_lift =
        result->doubt == CHECK_SKIPPED ? remarks->skipped_a_check : result->doubt != NO_DOUBT;
    return result->status != TODO &&
           (result->status == NOT_RUN || doubt_may_lift || remarks->disturbed);
}

static void work(size_t index, void *context, void *try) {
    const Batch *batch = context;
    const Grader *grader = batch->grader;
    const size_t place = batch->due.items[index];
    const Request *request = &batch->requests.items[place];
    Grading grading = {.grader = grader,
                       .request = place,
                       .machine = grader->machine,
                       .target = target_for(grader->machine, request->exercise),
                       .exercise = request->exercise,
                       .answer = {request->exercise, request->source, folder_for(batch, place),
                                  .sandbox = grader->sandbox},
                       .options = request->options,
                       .cores = grader->machine->cores / at_once(batch),
                       .alone = batch->phase != CHECK,
                       .started = batch->started};
    graded_here = &grading;
    on_waiting_in_queue = announce_queue;
    Result result = batch->results.items[place];
    if (batch->phase != MEASURE) {
        check(&grading, request, &result);
    } else if (awaits_timing(&result)) {
        announce(&grading, (Event){.kind = EVENT_TIMING,
                                   .done = (long)index + 1,
                                   .total = (long)batch->due.count});
        grading.options.seed += (uint32_t)batch->round;
        time_answer(&grading, &result);
    }
    result.climb = climb_of(request->exercise, &result);
    if (batch->phase == MEASURE && wants_profile(request, &result)) {
        profile_answer(&grading, &result);
    }
    graded_here = NULL;
    *(Try *)try = (Try){result, deserves_second_try(&result, &grading.remarks)};
}

static void finish(Batch *batch, size_t request, Result result) {
    remove_tree(folder_for(batch, request));
    batch->phases[request] = FINISHED;
    batch->results.items[request] = result;
    emit(batch, request, (Event){.kind = EVENT_FINISHED, .result = &batch->results.items[request]});
}

static void checked(size_t index, const void *answer, void *context) {
    Batch *batch = context;
    const size_t request = batch->due.items[index];
    const Try *try = answer;
    const bool stands = batch->phase == CHECK_ALONE || (try && !try->deserves_another);
    Result *result = &batch->results.items[request];
    if (stands && try) {
        *result = try->result;
    }
    emit(batch, request,
         (Event){.kind = batch->phase == CHECK ? EVENT_CHECKED : EVENT_CHECKED_AGAIN,
                 .done = ++batch->done,
                 .total = (long)batch->due.count,
                 .result = stands ? result : NULL});
    batch->phases[request] = stands ? MEASURE : CHECK_ALONE;
    if (stands && !awaits_timing(result) &&
        !wants_profile(&batch->requests.items[request], result)) {
        finish(batch, request, *result);
    }
}

// If its process died, the answer keeps the result of its check, with its speed unmeasured.
static void measured(size_t index, const void *answer, void *context) {
    Batch *batch = context;
    const size_t request = batch->due.items[index];
    const Result *result = answer ? &((const Try *)answer)->result : &batch->results.items[request];
    if (batch->round < batch->grader->extra_timings) {
        emit(batch, request, (Event){.kind = EVENT_FINISHED, .result = result});
    } else {
        finish(batch, request, *result);
    }
}

static void run_phase(Batch *batch, Phase phase) {
    batch->phase = phase;
    batch->done = 0;
    batch->due.count = 0;
    for (size_t request = 0; request < batch->requests.count; request++) {
        if (batch->phases[request] == phase) {
            array_add(&batch->due, request);
        }
    }
    if (phase == CHECK && batch->due.count > 0) {
        emit(batch, batch->due.items[0],
             (Event){.kind = EVENT_STARTED, .total = (long)batch->due.count});
    }
    run_tasks(&(Tasks){batch->due.count, at_once(batch), work, batch, .answer = &TRY,
                       .ended = phase == MEASURE ? measured : checked});
}

Results grade_requests(const Grader *grader, Requests requests) {
    if (grader->executor) {
        return grade_elsewhere(grader, requests);
    }
    Batch batch = {.grader = grader,
                   .requests = requests,
                   .phases = allocate(requests.count, sizeof(Phase)),
                   .scratch = scratch_folder(text("%s/scratch", grader->machine->tools.build)),
                   .started = system_time()};
    FOR_EACH(request, requests) { // each stands unless a worker brings another
        array_add(&batch.results, ungraded_result(grader, request, NOT_RUN,
                                                  "The grader itself failed on this answer."));
    }
    for (size_t i = 0; i < batch.results.count; i++) {
        const Result *result = result_without_building(grader, &requests.items[i]);
        batch.phases[i] = grader->is_second_try ? CHECK_ALONE : CHECK;
        if (result) {
            finish(&batch, i, *result);
        }
    }
    run_phase(&batch, CHECK);
    run_phase(&batch, CHECK_ALONE);
    for (; batch.round <= grader->extra_timings; batch.round++) {
        run_phase(&batch, MEASURE);
    }
    return batch.results;
}
