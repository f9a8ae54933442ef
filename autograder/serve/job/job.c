#include "job.h"

#include "run.h"

#include "base/error.h"
#include "base/json.h"
#include "base/progress.h"
#include "process/queue.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONG_TRY_SECONDS = 20, // as a test that runs out of time takes
    MOST_BYTES_FROM_TIMING = 600,
};

typedef struct {
    const Workplace *workplace;
    double started;
    bool meets_reference;
} Progress;

const char *required_sandbox(const Settings *settings) {
    const char *kind = setting_or(settings, "SANDBOX", "on");
    if (!list_has(split("on bubblewrap landlock", " "), kind)) {
        die("The server runs other people's code, so SANDBOX must be on, bubblewrap or landlock.");
    }
    return same_text(kind, "on") ? NULL : kind;
}

Workplace find_workplace(const Settings *settings, const Book *book, List secrets) {
    const Machine *machine = chosen_machine(settings);
    List hidden = list_copy(secrets);
    list_add(&hidden, realpath(book->root, NULL));
    const SandboxState state = find_sandbox(machine, required_sandbox(settings), hidden);
    if (!state.sandbox) {
        die("No sandbox starts on %s, and the server runs no answer without one.\n%s\n%s",
            g_get_host_name(), state.problems, state.fix ? state.fix : "");
    }
    return (Workplace){book, machine, .sandbox = state.sandbox};
}

static void report(const char *state, json_t *more) {
    set_text(more, "state", state);
    printf("%s\n", json_dumps(more, JSON_COMPACT));
    fflush(stdout);
}

static void report_event(Event event) {
    event.result = NULL;
    report("running", json_pack("{so}", "event", to_json(&EVENT, &event)));
}

static void report_wait(size_t ahead) {
    report_event((Event){EVENT_QUEUED, .exercise = "", .total = (long)ahead});
}

static void hear(const Event *event, void *context) {
    Progress *progress = context;
    const bool will_be_tried_again = event->kind == EVENT_CHECKED && !event->result;
    if (will_be_tried_again && progress->workplace->is_shared &&
        seconds_now() - progress->started > LONG_TRY_SECONDS) {
        report("waiting", json_object());
        exit(EXIT_SUCCESS);
    }
    if (event->kind != EVENT_FINISHED) {
        progress->meets_reference |= event->result && awaits_timing(event->result);
        report_event(*event);
    }
}

static const char *shortened(const char *string) {
    return string && strlen(string) > MOST_BYTES_FROM_TIMING
               ? text("%.*s...", MOST_BYTES_FROM_TIMING, string)
               : string;
}

// While it is timed, an answer shares its process with the compiled reference. So what it prints or
// reports then stays here, and the student gets only the beginning of the tests' own words.
static void withhold_what_timing_saw(Result *result) {
    result->output = NULL;
    result->findings = (Findings){0};
    result->message = result->speed ? result->message : shortened(result->message);
    result->cause = shortened(result->cause);
    result->numbers = shortened(result->numbers);
    result->speed_not_measured = shortened(result->speed_not_measured);
}

static json_t *grade(const Workplace *workplace, const json_t *job, Source source) {
    const Request request = {
        exercise_named(workplace->book, get_text(job, "exercise")), source,
        .options = *(Options *)from_json(&OPTIONS_LAYOUT, json_object_get(job, "options"))};
    Progress progress = {workplace, .started = seconds_now()};
    const Grader grader = {.machine = workplace->machine,
                           .sandbox = workplace->sandbox,
                           .is_second_try = json_is_true(json_object_get(job, "is_second_try")),
                           .on_event = hear,
                           .context = &progress};
    Result result = grade_requests(&grader, (Requests){(Request *)&request, 1, 1}).items[0];
    result.origin = NULL;
    if (progress.meets_reference) {
        withhold_what_timing_saw(&result);
    }
    return json_pack("{so}", "result", to_json(&RESULT, &result));
}

void do_job(const Workplace *workplace, const json_t *job) {
    on_waiting_in_queue = report_wait;
    report("running", json_object());
    gsize length;
    const guchar *code = g_base64_decode(get_text(job, "code"), &length);
    const Source source = source_from_code(printable_text(get_text(job, "file")),
                                           text("%.*s", (int)length, (const char *)code));
    json_t *outcome =
        same_text(get_text(job, "kind"), "run")
            ? run_students_program(workplace->machine, workplace->sandbox, job, source)
            : grade(workplace, job, source);
    exit_if_interrupted();
    const MachineFacts facts = machine_facts(workplace->machine);
    set_text(outcome, "target", workplace->machine->target->name);
    json_object_set_new(outcome, "machine", to_json(&MACHINE_FACTS, &facts));
    report("finished", outcome);
}
