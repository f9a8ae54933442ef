// Taking students' code. Of a request only the code and the options are believed: the exercise's
// points and share are the server's own.
#include "api.h"
#include "code.h"
#include "queue.h"

#include "base/json.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

enum {
    LARGEST_BODY = 2 << 20,
    LONGEST_FILE_NAME = 1000,
    MOST_ARGUMENTS = 100,
    LONGEST_ARGUMENT = 1000,
    MOST_WAITING = 10000,
};

// Each of these is false, or NULL, once it has refused the call.

static bool require(Call *call, bool holds, const char *complaint) {
    if (!holds) {
        refuse(call, HTTP_BAD_REQUEST, "malformed", "%s", complaint);
    }
    return holds;
}

static bool has_code(Call *call) {
    if (!require(call, call->json, "The body must be a JSON object.")) {
        return false;
    }
    const char *problem = problem_with_code(get_text(call->json, "code"));
    if (problem) {
        refuse(call, HTTP_BAD_REQUEST, "malformed", "The file's `code` %s.", problem);
    }
    return !problem;
}

static bool may_be_queued(Call *call) {
    const size_t name_length = strlen(get_text(call->json, "file"));
    if (call->server->slots == 0) {
        refuse(call, HTTP_NOT_FOUND, "route", "This server grades nothing: use your own machine.");
        return false;
    }
    if (count_waiting(call->server->store) >= MOST_WAITING) {
        refuse(call, HTTP_UNAVAILABLE, "busy", "The queue is full. Try again later.");
        return false;
    }
    return has_code(call) && require(call, name_length > 0 && name_length <= LONGEST_FILE_NAME,
                                     "`file` must be a name of at most 1000 bytes.");
}

static const Exercise *named_exercise(Call *call, const char *name) {
    const Exercise *exercise = served_exercise(call->server, name);
    if (!exercise) {
        refuse(call, HTTP_NOT_FOUND, "exercise", "`%.80s` is not in this course.", name);
    }
    return exercise;
}

static bool is_of_this_version(Call *call, const Exercise *exercise) {
    const bool agrees = get_number(call->json, "request_format") == 1 &&
                        same_text(get_text(call->json, "chapter_version"),
                                  get_text(call->server->versions, exercise->chapter->name));
    if (!agrees) {
        refuse(call, HTTP_CONFLICT, "version",
               "Your copy of chapter %d differs from the server's. Get the latest handout.",
               exercise->chapter->number);
    }
    return agrees;
}

// The card is a path, so only one of the server's own gets through.
static json_t *checked_options(Call *call) {
    json_int_t seed = -1;
    int speed, large, details, show_bug, profile;
    const char *card = NULL;
    const bool is_whole =
        json_unpack(json_object_get(call->json, "options"), "{sI sb sb sb sb sb s?s}", "seed",
                    &seed, "speed", &speed, "large", &large, "details", &details, "show_bug",
                    &show_bug, "profile", &profile, "card", &card) == 0;
    if (!require(call, is_whole && seed >= 0 && seed <= UINT32_MAX,
                 "The request's `options` are missing or malformed.") ||
        !require(call, !card || json_object_get(call->server->cards, card),
                 "The server does not have the card that you chose for the forecast.")) {
        return NULL;
    }
    return json_pack("{sI sb sb sb sb sb ss*}", "seed", seed, "speed", speed, "large", large,
                     "details", details, "show_bug", show_bug, "profile", profile, "card",
                     card ? get_text(call->server->cards, card) : NULL);
}

// Takes over the job, which lacks only the file.
static void enqueue(Call *call, json_t *job) {
    json_object_set(job, "file", json_object_get(call->json, "file"));
    json_object_set(job, "code", json_object_get(call->json, "code"));
    const long request = add_request(call->server, call->student, job);
    json_decref(job);
    reply_json(call, HTTP_ACCEPTED, json_pack("{sI}", "id", request));
}

static void take_request(Call *call) {
    const Exercise *exercise =
        may_be_queued(call) ? named_exercise(call, get_text(call->json, "exercise")) : NULL;
    json_t *options = exercise && is_of_this_version(call, exercise) ? checked_options(call) : NULL;
    if (options) {
        const char *kind = json_is_true(json_object_get(options, "profile")) ? "profile" : "grade";
        enqueue(call, json_pack("{ssssso}", "kind", kind, "exercise", exercise->name, "options",
                                options));
    }
}

static bool are_arguments(const json_t *list) {
    bool are = json_is_array(list) && json_array_size(list) <= MOST_ARGUMENTS;
    for (size_t i = 0; are && i < json_array_size(list); i++) {
        const json_t *argument = json_array_get(list, i);
        are = json_is_string(argument) && json_string_length(argument) <= LONGEST_ARGUMENT;
    }
    return are;
}

static void take_run(Call *call) {
    json_t *arguments = json_object_get(call->json, "arguments");
    if (may_be_queued(call) &&
        require(call, !strpbrk(get_text(call->json, "file"), "\"\\\n"),
                "The name of the file may not hold a double quote, a backslash or a line end.") &&
        require(call, are_arguments(arguments),
                "`arguments` must be a list of at most 100 words, each of at most 1000 bytes.")) {
        enqueue(call, json_pack("{sssOsbsb}", "kind", "run", "arguments", arguments, "counters",
                                json_is_true(json_object_get(call->json, "counters")), "simulator",
                                json_is_true(json_object_get(call->json, "simulator"))));
    }
}

static void take_result(Call *call) {
    const json_t *result = json_object_get(call->json, "result");
    const bool is_whole = has_code(call) && require(call, *get_text(result, "status"),
                                                    "`result` must be an exercise's result.");
    const Exercise *exercise = is_whole ? named_exercise(call, get_text(result, "name")) : NULL;
    if (exercise) {
        g_autofree char *code = code_to_show(get_text(call->json, "code"));
        board_note_result(call->server, call->student, exercise, code, result, false);
        reply_json(call, HTTP_OK, json_object());
    }
}

const Route INTAKE_ROUTES[] = {
    {"POST", "/api/requests", FOR_STUDENT, LARGEST_BODY, take_request},
    {"POST", "/api/runs", FOR_STUDENT, LARGEST_BODY, take_run},
    {"POST", "/api/results", FOR_STUDENT, LARGEST_BODY, take_result},
    {0},
};
