#include "course_server.h"

#include "waiting.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/progress.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    long protocol;
    const char *student, *name, *title;
    List exercises;
} Greeting;
static const Layout GREETING =
    LAYOUT(Greeting, {FIELD(Greeting, protocol)}, {FIELD(Greeting, student)},
           {FIELD(Greeting, name)}, {FIELD(Greeting, title)}, {FIELD(Greeting, exercises)});

// Requests that are at the server, and who hears of them.
typedef struct {
    Visit *visit;
    Requests requests;
    Listener *listener;
    void *context;
    long ended;
} Errand;

static bool names_a_target(const Site *site) {
    return same_text(site->target, GPU_TARGET.name) ||
           same_text(site->target, SIMULATOR_TARGET.name);
}

static const char *in_base64(const char *code) {
    return g_base64_encode((const guchar *)code, strlen(code));
}

// The server gets the file as plain text, and calls it by its usual name.
static Result *as_of_our_file(Result *result, const Source *source) {
    if (same_text(result->source_sha256, digest_of_text(source->code))) {
        result->source_sha256 = source->sha256;
    }
    const char *ours = printable_text(source->path);
    if (*result->file) {
        result->message = replace_all(result->message, result->file, ours);
    }
    const Findings lists[] = {result->findings, result->warnings};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        FOR_EACH(finding, lists[i]) {
            finding->file = same_text(finding->file, result->file) ? ours : finding->file;
        }
    }
    return result;
}

static const char *site_path(const Visit *visit) {
    return text("%s/results/site-%.12s.json", visit->build,
                digest_of_text(visit->membership->address));
}

// With several GPUs or under Slurm, only a result says which machine it was.
static void note_machine(Visit *visit, const json_t *news) {
    const Site *site = from_json(&SITE, news);
    if (names_a_target(site) && json_is_object(json_object_get(news, "machine"))) {
        visit->executor.site.target = site->target;
        visit->executor.site.machine = site->machine;
        write_json(site_path(visit), to_json(&SITE, &visit->executor.site));
    }
}

// A server that runs Slurm jobs greets us without a machine. We take it to be the latest that we
// heard of, or no kept result would ever match, and every answer would be sent every time.
static Site site_in_greeting(const Visit *visit, const json_t *greeting) {
    Site site = *(Site *)from_json(&SITE, greeting);
    if (!json_is_object(json_object_get(greeting, "machine"))) {
        const Site *latest = from_json(&SITE, json_load_file(site_path(visit), 0, NULL));
        site.machine.gpu = "GPU";
        site.machine.why_no_gpu = "the server has no GPU";
        site.machine = same_text(latest->target, site.target) ? latest->machine : site.machine;
    }
    return site;
}

static const Result *result_in(const Errand *errand, const Request *request, const json_t *news) {
    Visit *visit = errand->visit;
    const char *state = get_text(news, "state");
    if (same_text(state, "finished")) {
        note_machine(visit, news);
        return as_of_our_file(from_json(&RESULT, json_object_get(news, "result")),
                              &request->source);
    }
    const Grader grader = grader_elsewhere(&visit->executor, visit->build);
    Result *result = allocate(1, sizeof *result);
    *result = ungraded_result(&grader, request, NOT_RUN,
                              same_text(state, "replaced")
                                  ? "A newer save of this answer replaced it in the server's queue."
                                  : "This request was cancelled at the server.");
    result->gap = MACHINE_BUSY;
    return result;
}

static void pass_on_news(size_t index, const json_t *news, void *context) {
    Errand *errand = context;
    Event event = {.kind = EVENT_FINISHED};
    if (same_text(get_text(news, "state"), "running")) {
        const json_t *latest = json_object_get(news, "event");
        event = json_is_object(latest) ? *(Event *)from_json(&EVENT, latest)
                                       : (Event){.kind = EVENT_STARTED, .total = 1};
        event.result = NULL;
        if (event.kind == EVENT_CHECKED || event.kind == EVENT_TIMING) {
            event.done = errand->ended + 1; // the server counts each request as one of one
            event.total = (long)errand->requests.count;
        }
    } else {
        event.result = result_in(errand, &errand->requests.items[index], news);
        errand->ended++;
    }
    event.request = (long)index;
    errand->listener(&event, errand->context);
}

static void grade_on_server(const Executor *executor, Requests requests, Listener *listener,
                            void *context) {
    Visit *visit = executor->context;
    Tickets tickets = {0};
    FOR_EACH(request, requests) {
        Ticket ticket = {.id = NO_TICKET, .source = &request->source};
        if (!list_has(visit->exercises, request->exercise->name)) {
            visit->trouble = text("does not have %s in its course", request->exercise->name);
        } else if (!visit->is_lost && !was_interrupted()) {
            char *body = text("%s", request_as_text(visit->book, request));
            ticket.id = join_queue(visit, "/api/requests", (Contents){body, strlen(body)});
        }
        array_add(&tickets, ticket);
    }
    follow_tickets(visit, tickets, pass_on_news,
                   &(Errand){visit, requests, listener, .context = context});
}

Visit *greet_server(const Membership *membership, const char *build, const Book *book) {
    const Reply reply = call_server(membership, (HttpCall){"GET", .path = "/api/hello"});
    exit_if_interrupted();
    const Greeting *greeting = from_json(&GREETING, reply.json);
    Visit *visit = allocate(1, sizeof *visit);
    *visit = (Visit){.membership = membership,
                     .build = build,
                     .book = book,
                     .trouble = reply.trouble,
                     .greeting_status = reply.status,
                     .student = as_clause(*greeting->name ? greeting->name : greeting->student),
                     .title = as_clause(greeting->title),
                     .exercises = greeting->exercises,
                     .is_for_board_only =
                         membership->local || json_is_false(json_object_get(reply.json, "grades"))};
    visit->executor = (Executor){membership->address, site_in_greeting(visit, reply.json),
                                 digest_of_text(membership->token), grade_on_server, visit};
    if (!visit->trouble && (greeting->protocol != PROTOCOL_VERSION ||
                            !(visit->is_for_board_only || names_a_target(&visit->executor.site)))) {
        visit->trouble = OTHER_VERSION;
    }
    visit->is_lost = visit->trouble;
    return visit;
}

static void show_run(size_t index, const json_t *news, void *exit_status) {
    (void)index;
    const char *state = get_text(news, "state");
    if (same_text(state, "running")) {
        progress("Building and running it on the server");
        return;
    }
    if (!same_text(state, "finished")) {
        die("The run was %s.", same_text(state, "replaced") ? "replaced by a newer one of yours"
                                                            : "cancelled at the server");
    }
    progress_clear();
    fputs(printable_text(get_text(news, "output")), stdout);
    const json_int_t status = json_integer_value(json_object_get(news, "exit_status"));
    *(int *)exit_status = status >= 0 && status <= UINT8_MAX ? (int)status : EXIT_NOT_PASSED;
}

int run_on_server(Visit *visit, const Source *source, List arguments, bool counters,
                  bool in_simulator) {
    json_t *words = json_array();
    FOR_VALUES(argument, arguments) {
        if (json_array_append_new(words, json_string(argument)) != 0) {
            die("ARGS must be in UTF-8 to go to the server.");
        }
    }
    const json_t *run = json_pack("{sssssosbsb}", "file", printable_text(base_name(source->path)),
                                  "code", in_base64(source->code), "arguments", words, "counters",
                                  counters, "simulator", in_simulator);
    Ticket ticket = {join_queue(visit, "/api/runs", json_body(run)), .source = source};
    int exit_status = EXIT_ERROR;
    follow_tickets(visit, (Tickets){&ticket, 1, 1}, show_run, &exit_status);
    return exit_status;
}

// Without its pictures, which are large and which the board does not show.
static bool report_result(Visit *visit, Result result) {
    const Source source = read_source(result.file);
    if (source.state != SOURCE_READ || !same_text(source.sha256, result.source_sha256)) {
        return false;
    }
    result.pictures = (Pictures){0};
    result.origin = NULL;
    const json_t *report =
        json_pack("{ssso}", "code", in_base64(source.code), "result", to_json(&RESULT, &result));
    const Reply reply = call_server(visit->membership,
                                    (HttpCall){"POST", "/api/results", .body = json_body(report)});
    visit->is_lost = reply.may_pass;
    return !reply.trouble;
}

// A kept result may be news too: it may be from before joining, or of an answer that was put back.
void keep_board_informed(Visit *visit, Results results) {
    FOR_EACH(result, results) {
        if (visit->is_lost || was_interrupted() || result->status == TODO ||
            result->status == NOT_RUN || !list_has(visit->exercises, result->name)) {
            continue;
        }
        const char *path = text("%s/results/%s.told", visit->build, result->name);
        const char *stamp = digest_of_text(
            text("%s %s %d", visit->membership->token, result->source_sha256, result->status));
        const bool is_from_server = same_text(result->remote, visit->membership->address) &&
                                    (!result->kept || result->measured_on);
        if (!same_text(read_file(path, 1 << 10).bytes, stamp) &&
            (is_from_server || report_result(visit, *result))) {
            write_text(path, stamp);
        }
    }
}
