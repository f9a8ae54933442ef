// Times the answer, the reference and the baseline in turns, and records every time.
// The grader, not this file, decides what they earn.
#include "call.h"
#include "failure.h"
#include "faults.h"
#include "forecast.h"
#include "job.h"
#include "quiet.h"
#include "workload_data.h"

#include <pthread.h>
#include <unistd.h>

typedef enum { REFERENCE, ANSWER, BASELINE, CONTENDERS } Contender;
static const char *const NAMES[] = {"reference", "answer", "baseline"};

enum { FEWEST_ROUNDS = 3, SERIAL_RUNS = 3 };
static const double SECONDS_PER_ROUND = 0.2; // slow workloads stop early, on this budget
// An answer this far behind the reference can earn nothing, so it is not waited for.
static const double HOPELESS_RATIO = 50, HOPELESS_SECONDS = 3;

typedef struct {
    Case *c;
    Workload workload;
    Function functions[CONTENDERS];
    json_t *record, *times[CONTENDERS];
    double patience;
    _Atomic double answer_started; // 0 while the answer is not running
    _Atomic bool finished;
} Timer;

static void *give_up_on_hopeless_answer(void *argument) {
    Timer *timer = argument;
    while (!timer->finished) {
        usleep(50000);
        const double started = timer->answer_started;
        if (started > 0 && seconds_now() - started > timer->patience) {
            json_object_set_new(timer->record, "gave_up_after",
                                json_real(timer->patience / timer->workload.calls));
            job_record("timing", timer->record);
            job_stop();
        }
    }
    return NULL;
}

static double time_one(Timer *timer, Contender who, uint64_t shift, int round) {
    Case *c = timer->c;
    workload_data_reset(c, shift, round);
    if (job.instruments) {
        require_cuda(job.instruments->flush_cache(), "flushing the cache");
    }
    // So that the grader knows whose fault a crash is.
    job_record("calling", json_pack("{ss}", "who", NAMES[who]));
    call_begin(c);
    const double start = seconds_now();
    timer->answer_started = who == ANSWER ? start : 0;
    for (int i = 0; i < timer->workload.calls; i++) {
        c->call(timer->functions[who], c->data);
    }
    if (job.runtime) {
        job.runtime->synchronize(); // an error stays, for fail_on_cuda_error
    }
    const double seconds = seconds_now() - start;
    timer->answer_started = 0;
    call_end(c);
    fail_on_cuda_error(c);
    if (who == ANSWER) {
        fail_on_overrun(c);
    }
    job_record("calling", json_pack("{ss}", "who", "nobody"));
    return seconds / timer->workload.calls;
}

// The order turns with the round, so that nobody always follows the same contender.
static void time_round(Timer *timer, int round) {
    Case *c = timer->c;
    const uint64_t shift = case_random(c);
    if (timer->workload.vary) {
        timer->workload.vary(timer->workload.data, case_random(c));
    }
    bool kept = false;
    for (int turn = 0; turn < CONTENDERS; turn++) {
        const Contender who = (Contender)((turn + round) % CONTENDERS);
        if (!timer->functions[who]) {
            continue;
        }
        const double seconds = time_one(timer, who, shift, round);
        json_array_append_new(timer->times[who], json_real(seconds));
        if (who != BASELINE && !kept) {
            workload_data_keep_outputs(c);
            kept = true;
        } else if (who != BASELINE) {
            job_record("calling", json_pack("{ss}", "who", NAMES[ANSWER]));
            workload_data_compare(c, who == REFERENCE);
        }
    }
}

// Loads code, wakes the clocks and lets each contender allocate what it keeps.
static void warm_up(Timer *timer) {
    for (Contender who = REFERENCE; who < CONTENDERS; who++) {
        if (who != ANSWER && timer->functions[who]) {
            time_one(timer, who, 0, 0);
        }
    }
    const double reference = time_one(timer, REFERENCE, 0, 0) * timer->workload.calls;
    timer->patience = fmax(HOPELESS_SECONDS, HOPELESS_RATIO * reference);
    time_round(timer,
               BASELINE); // the answer's turn comes last, so giving up leaves the others' times
    for (Contender who = REFERENCE; who < CONTENDERS; who++) {
        json_array_clear(timer->times[who]);
    }
}

static void time_serial(Timer *timer) {
    const Function solution = job_load("serial");
    json_t *times = json_array();
    double share = 1;
    for (int run = 0; timer->workload.serial && run <= SERIAL_RUNS; run++) {
        const double start = seconds_now();
        share = timer->workload.serial(solution, timer->workload.data);
        if (run > 0) {
            json_array_append_new(times, json_real((seconds_now() - start) / share));
        }
    }
    json_object_set_new(timer->record, "serial", times);
    json_object_set_new(timer->record, "serial_share", json_real(share));
}

static void record_ceilings_once(void) {
    static bool recorded;
    if (job.instruments && !recorded && json_is_true(job_setting("ceilings"))) {
        recorded = true;
        const Ceilings most = job.instruments->ceilings();
        job.observer->take_error(); // without the memory for them, we go without
        job_record("ceilings",
                   json_pack("{sfsfsfsf}", "memory_bytes_per_s", most.memory_bytes_per_s,
                             "flops_per_s", most.flops_per_s, "bus_bytes_per_s",
                             most.bus_bytes_per_s, "launch_seconds", most.launch_seconds));
    }
}

static void stop_as_busy(void) {
    job_record("busy", json_object());
    job_stop();
}

static json_t *describe(const Case *c, Workload workload) {
    static const char *const limits[] = {"memory", "arithmetic", "bus"};
    return json_pack("{sosssfsfsfsssi}", "label", job_text(c->label), "limit",
                     limits[workload.limit], "bytes", workload.bytes, "flops", workload.flops,
                     "items", workload.items, "item_name",
                     workload.item_name ? workload.item_name : "", "calls", workload.calls);
}

static void make_one_call(Case *c) {
    workload_data_open(c);
    workload_data_reset(c, 0, 0);
    if (job.instruments) {
        require_cuda(job.instruments->flush_cache(), "flushing the cache");
    }
    call_begin(c);
    c->call(job.answer, c->data);
    call_end(c);
    fail_on_cuda_error(c);
}

static void time_contenders(Case *c, Workload workload) {
    Timer timer = {
        .c = c,
        .workload = workload,
        .functions = {job_load("reference"), job.answer, job_load("baseline")},
        .record = describe(c, workload),
    };
    for (Contender who = REFERENCE; who < CONTENDERS; who++) {
        json_object_set_new(timer.record, NAMES[who], timer.times[who] = json_array());
    }
    job_record("calling", json_pack("{ss}", "who", "nobody"));
    if (!wait_for_quiet()) {
        stop_as_busy();
    }
    record_ceilings_once();
    workload_data_open(c);
    pthread_t watchdog;
    if (pthread_create(&watchdog, NULL, give_up_on_hopeless_answer, &timer) != 0) {
        kit_cannot_run("the tests could not start a thread");
    }

    const LoadSample start = sample_load();
    time_serial(&timer);
    warm_up(&timer);
    const int rounds = (int)json_integer_value(job_setting("rounds"));
    const double deadline = seconds_now() + rounds * SECONDS_PER_ROUND;
    for (int round = 0; round < rounds && (round < FEWEST_ROUNDS || seconds_now() < deadline);
         round++) {
        time_round(&timer, round);
    }
    if (is_disturbed_since(start)) {
        stop_as_busy();
    }
    timer.finished = true;
    pthread_join(watchdog, NULL);
    job_record("timing", timer.record);
}

void workload_time(Case *c, Workload workload) {
    workload.calls = workload.calls > 0 ? workload.calls : 1;
    for (size_t i = 0; workload.calls > 1 && i < c->buffer_count; i++) {
        if (c->buffers[i].is_in_place) {
            job_blame_workbook(phrase("The workload %s changes an array in place, so a second call "
                                      "in its batch would get other work. Make it larger instead.",
                                      c->label));
        }
    }
    c->call = workload.call;
    c->data = workload.data;
    switch (job.workload_use) {
    case TIME_WORKLOADS:
        time_contenders(c, workload);
        break;
    case DESCRIBE_WORKLOADS:
        job_record("workload", describe(c, workload));
        break;
    case CALL_WORKLOADS_ONCE:
        job_record("workload", describe(c, workload));
        make_one_call(c);
        break;
    case FORECAST_WORKLOADS:
        forecast_workload(c);
        break;
    }
    case_close(c);
}
