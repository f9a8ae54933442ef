#include "dispatcher.h"

#include "code.h"
#include "queue.h"
#include "worker.h"

#include "base/error.h"
#include "base/json.h"
#include "base/progress.h"
#include "base/times.h"
#include "serve/http.h"

// A station has room for so many requests at once.
typedef struct {
    const Station *station;
    long request, student; // 0 while it is free
    bool is_second_try;
    json_t *job;
    Worker worker;
    json_t *last_report; // the one that says how it ended, or NULL
} Slot;

struct Dispatcher {
    Server *server;
    Stations stations;
    ARRAY_OF(Slot) slots;
    double next_complaint; // the time before which a full disk is not logged again
};

Dispatcher *new_dispatcher(Server *server, Stations stations) {
    Dispatcher *dispatcher = allocate(1, sizeof *dispatcher);
    *dispatcher = (Dispatcher){server, .stations = stations};
    FOR_EACH(station, stations) {
        for (size_t i = 0; i < station->slots; i++) {
            array_add(&dispatcher->slots, (Slot){station, .worker.reports = -1});
        }
    }
    server->slots = dispatcher->slots.count;
    server->queue_has_changed = true;
    return dispatcher;
}

void list_workers_files(const Dispatcher *dispatcher, struct pollfd *files) {
    FOR_EACH(slot, dispatcher->slots) {
        *files++ = (struct pollfd){.fd = slot->worker.reports, .events = POLLIN};
    }
}

// What could not be written is tried again at the next look.
static bool commit(Dispatcher *dispatcher) {
    const char *problem = store_commit(dispatcher->server->store);
    if (problem && seconds_now() >= dispatcher->next_complaint) {
        dispatcher->next_complaint = seconds_now() + MINUTE;
        log_line("Grading stands still, since the server cannot write: %s", problem);
    }
    dispatcher->server->queue_has_changed |= problem != NULL;
    return !problem;
}

static void tell_board(Server *server, const Slot *slot) {
    const Exercise *exercise = served_exercise(server, get_text(slot->job, "exercise"));
    if (exercise) {
        g_autofree char *code = code_to_show(get_text(slot->job, "code"));
        board_note_result(server, slot->student, exercise, code,
                          json_object_get(slot->last_report, "result"), true);
    }
}

static void record_ending(Server *server, const Slot *slot) {
    const char *state = get_text(slot->last_report, "state");
    if (same_text(state, "finished")) {
        end_request(server->store, slot->request, state, slot->last_report);
        tell_board(server, slot);
    } else if (same_text(state, "waiting")) {
        defer_request(server->store, slot->request);
    } else if (!retry_request(server->store, slot->request)) {
        log_line("Request %ld has failed twice, on %s.", slot->request, slot->station->name);
        json_auto_t *outcome = json_pack("{ss}", "message",
                                         "Its grader stopped twice without a result. The staff "
                                         "can see why in the server's log.");
        end_request(server->store, slot->request, "failed", outcome);
    }
}

static void vacate(Dispatcher *dispatcher, Slot *slot) {
    Server *server = dispatcher->server;
    store_begin(server->store);
    if (is_still_wanted(server->store, slot->request)) {
        record_ending(server, slot);
    }
    if (commit(dispatcher)) {
        wake_held_calls(slot->student);
        json_decref(slot->job);
        json_decref(slot->last_report);
        *slot = (Slot){slot->station, .worker.reports = -1};
        server->queue_has_changed = true;
    }
}

static void pass_on_progress(Dispatcher *dispatcher, const Slot *slot, const json_t *event) {
    Server *server = dispatcher->server;
    store_begin(server->store);
    if (is_still_wanted(server->store, slot->request)) {
        note_progress(server->store, slot->request, event);
    }
    commit(dispatcher);
    server->queue_has_changed |= !event; // the first report, with which it leaves the line
    wake_held_calls(slot->student);
}

static void hear_worker(Dispatcher *dispatcher, Slot *slot) {
    for (json_t *report; (report = next_report(&slot->worker)); json_decref(report)) {
        if (same_text(get_text(report, "state"), "running")) {
            pass_on_progress(dispatcher, slot, json_object_get(report, "event"));
        } else if (!slot->last_report) {
            slot->last_report = json_incref(report);
        }
    }
    if (slot->worker.stopped_at > 0) {
        stop_worker(&slot->worker);
    }
    if (!slot->worker.id) {
        vacate(dispatcher, slot);
    }
}

static void stop_unwanted_work(Dispatcher *dispatcher) {
    Store *store = dispatcher->server->store;
    FOR_EACH(slot, dispatcher->slots) {
        if (slot->request) {
            store_begin(store);
            const bool is_wanted = is_still_wanted(store, slot->request);
            if (!store_commit(store) && !is_wanted) {
                stop_worker(&slot->worker);
                wake_held_calls(slot->student);
            }
        }
    }
}

// How many requests a station has. One that has a second try counts as full.
static size_t load_of(const Dispatcher *dispatcher, const Station *station) {
    size_t load = 0;
    FOR_EACH(slot, dispatcher->slots) {
        if (slot->station == station && slot->request) {
            load += slot->is_second_try ? station->slots : 1;
        }
    }
    return load;
}

static bool is_being_served(const Dispatcher *dispatcher, long student) {
    FOR_EACH(slot, dispatcher->slots) {
        if (slot->student == student) {
            return true;
        }
    }
    return false;
}

typedef struct {
    Slot *slot; // a free one of the station with the least load, or NULL
    size_t load, free_slots;
} Room;

static Room find_room(const Dispatcher *dispatcher, const Station *left_out) {
    Room room = {0};
    FOR_EACH(slot, dispatcher->slots) {
        const size_t slots = slot->station->slots, load = load_of(dispatcher, slot->station);
        if (!slot->request && slot->station != left_out && load < slots) {
            room.free_slots++;
            if (!room.slot || load < room.load) {
                room.slot = slot;
                room.load = load;
            }
        }
    }
    return room;
}

// The last free slot is kept for a student who has none. A second try waits for a station to empty,
// so that no request is held up both by it and by its first try.
static const json_t *next_in_line(const Dispatcher *dispatcher, const json_t *line, Slot **slot) {
    Room room = find_room(dispatcher, NULL);
    const Station *emptying = NULL;
    for (size_t i = 0; room.slot && i < json_array_size(line); i++) {
        const json_t *row = json_array_get(line, i);
        if (room.free_slots == 1 && is_being_served(dispatcher, (long)get_number(row, "student"))) {
            continue;
        }
        if (get_number(row, "is_second_try") == 0 || room.load == 0) {
            *slot = room.slot;
            return row;
        }
        emptying = emptying ? emptying : room.slot->station;
        room = find_room(dispatcher, emptying);
    }
    return NULL;
}

static bool start_next(Dispatcher *dispatcher) {
    Store *store = dispatcher->server->store;
    store_begin(store);
    json_auto_t *line = line_up(store);
    Slot *slot = NULL;
    const json_t *row = next_in_line(dispatcher, line, &slot);
    const long request = (long)get_number(row, "id");
    json_auto_t *job = row ? send_request(store, request, slot->station->name) : NULL;
    if (!commit(dispatcher) || !row) {
        return false;
    }
    const bool is_second_try = get_number(row, "is_second_try") != 0;
    json_object_set_new(job, "is_second_try", json_boolean(is_second_try));
    *slot = (Slot){slot->station, request,          (long)get_number(row, "student"),
                   is_second_try, json_incref(job), .worker = start_worker(slot->station, job)};
    return true;
}

void dispatch(Dispatcher *dispatcher) {
    FOR_EACH(slot, dispatcher->slots) {
        if (slot->request) {
            hear_worker(dispatcher, slot);
        }
    }
    if (dispatcher->server->queue_has_changed) {
        dispatcher->server->queue_has_changed = false;
        stop_unwanted_work(dispatcher);
        while (start_next(dispatcher)) {
        }
    }
}

void end_workers(Dispatcher *dispatcher) {
    enum { PAUSE_MILLISECONDS = 20 };
    for (bool some_run = true; some_run; poll(NULL, 0, PAUSE_MILLISECONDS)) {
        some_run = false;
        FOR_EACH(slot, dispatcher->slots) {
            stop_worker(&slot->worker);
            json_decref(next_report(&slot->worker));
            some_run |= slot->worker.id != 0;
        }
    }
}
