#include "serve.h"

#include "accounts.h"
#include "api.h"
#include "dispatcher.h"
#include "hand_ins.h"
#include "queue.h"
#include "recovery.h"
#include "roster_watch.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/progress.h"
#include "book/course.h"
#include "forecast/card.h"
#include "serve/connections.h"
#include "serve/http.h"

#include <fcntl.h>
#include <glib.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { USUAL_PORT = 8750, TICK_MILLISECONDS = 1000, TICKS_BETWEEN_TIDYING = 60 };

static const Route *const ROUTES[] = {NEWS_ROUTES, INTAKE_ROUTES, HAND_IN_ROUTES, BOARD_ROUTES,
                                      NULL};

static Listening chosen_listening(const Settings *settings) {
    const char *certificate = setting(settings, "CERT"), *key = setting(settings, "KEY");
    if (!certificate != !key) {
        die("TLS needs both CERT= and KEY=. They may name the same file.");
    }
    return (Listening){setting_or(settings, "LISTEN", "127.0.0.1"),
                       (int)setting_number(settings, "PORT", 0, UINT16_MAX, USUAL_PORT),
                       certificate ? must_read_file(expand_home(certificate)).bytes : NULL,
                       key ? must_read_file(expand_home(key)).bytes : NULL,
                       setting_is_on(settings, "INSECURE", false)};
}

// Workers do not inherit this kind of lock, so it goes the moment that the server does.
static void take_folder(const char *out) {
    if (file_exists(text("%s/Makefile", out))) { // OUT=. would hide the whole workbook from git
        die("OUT must be a folder of the server's own, and %s is not.", out);
    }
    if (g_mkdir_with_parents(text("%s/hand-ins", out), 0700) != 0) {
        die("Cannot make the folder %s: %m.", out);
    }
    const int lock = open(text("%s/server.lock", out), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0) {
        die("Cannot write in %s: %m.", out);
    }
    if (lockf(lock, F_TLOCK, 0) != 0) {
        die("Another server is using %s (%m). Stop it, or choose another OUT=.", out);
    }
    if (!file_exists(text("%s/.gitignore", out))) {
        write_text(text("%s/.gitignore", out), "*\n");
    }
}

static json_t *greeting_of(const Server *server, const Station *station) {
    json_t *names = json_array();
    FOR_VALUES(exercise, server->exercises) {
        json_array_append_new(names, json_string(exercise->name));
    }
    json_t *greeting = json_pack("{si so ss sb ss sn so}", "protocol", PROTOCOL_VERSION, "title",
                                 printable_json(server->title), "workbook_version",
                                 workbook_version(server->book), "grades", station != NULL,
                                 "target", (station ? station->target : &SIMULATOR_TARGET)->name,
                                 "machine", "exercises", names);
    if (station && station->workplace.machine) {
        const MachineFacts facts = machine_facts(station->workplace.machine);
        json_object_set_new(greeting, "machine", to_json(&MACHINE_FACTS, &facts));
        set_text(greeting, "sandbox", sandbox_name(station->workplace.sandbox));
    }
    return greeting;
}

static json_t *versions_of(const Book *book) {
    json_t *versions = json_object();
    for (size_t i = 0; i < book->chapter_count; i++) {
        set_text(versions, book->chapters[i].name, chapter_version(&book->chapters[i]));
    }
    return versions;
}

static json_t *cards_for(const Settings *settings) {
    json_t *cards = json_object();
    const List files = card_files();
    FOR_VALUES(file, files) {
        set_text(cards, file, file);
    }
    if (setting(settings, "CARD")) {
        set_text(cards, HANDOUT_CARD, card_chosen(setting(settings, "CARD")).path);
    }
    return cards;
}

static void resume(Server *server) {
    store_begin(server->store);
    resume_requests(server->store);
    list_hand_ins(server);
    prepare_board(server);
    const char *problem = store_commit(server->store);
    if (problem) {
        die("Cannot write in %s: %s.", server->out, problem);
    }
}

static void tick(Server *server, RosterWatch *roster, unsigned long ticks) {
    cut_overdue_connections();
    wake_held_calls(EVERYONE);
    look_at_roster(roster);
    if (ticks % TICKS_BETWEEN_TIDYING == 0) {
        store_begin(server->store);
        forget_old_requests(server->store);
        store_commit(server->store);
        malloc_trim(0);
    }
}

static void run_until_interrupted(Server *server, Dispatcher *dispatcher, RosterWatch *roster) {
    struct pollfd *files = allocate(server->slots + 1, sizeof *files);
    double next_tick = seconds_now();
    for (unsigned long ticks = 0; !was_interrupted();) {
        dispatch(dispatcher);
        if (seconds_now() >= next_tick) {
            tick(server, roster, ticks++);
            next_tick = seconds_now() + 1e-3 * TICK_MILLISECONDS;
        }
        files[0] = (struct pollfd){.fd = http_events(), .events = POLLIN};
        list_workers_files(dispatcher, files + 1);
        const int until_tick = (int)(1e3 * (next_tick - seconds_now())) + 1;
        poll(files, server->slots + 1, http_patience(MAX(0, until_tick)));
        run_http();
    }
}

int command_serve(const Settings *settings) {
    if (!setting(settings, "OUT") || !setting(settings, "ROSTER")) {
        die("Name the server's folder and the roster: make serve OUT=folder ROSTER=class.csv");
    }
    const char *out = expand_home(setting(settings, "OUT"));
    const Listening listening = chosen_listening(settings);
    RosterWatch roster = watch_roster(expand_home(setting(settings, "ROSTER")), out);
    const Enrolment *enrolment = read_enrolment(roster.path);
    const Book book = chosen_book(settings);
    const Selection exercises = chosen_exercises(settings, &book);
    take_folder(out);
    refuse_to_lose_tokens(out);
    const Stations stations = setting_is_on(settings, "GRADE", true)
                                  ? find_stations(settings, &book, out)
                                  : (Stations){0};
    Server server = {open_store(out),
                     out,
                     &book,
                     exercises,
                     book.course && book.course->title ? book.course->title : "GPU Workbook",
                     .versions = versions_of(&book),
                     .cards = cards_for(settings)};
    recover_hand_ins(server.store, out);
    server.greeting = greeting_of(&server, first_of(stations));
    Dispatcher *dispatcher = new_dispatcher(&server, stations);
    signal(SIGPIPE, SIG_IGN);
    const char *url = start_http(&server, listening, ROUTES);
    puts(enrol(server.store, out, enrolment));
    resume(&server);

    FOR_EACH(station, stations) {
        printf("%s; %zu at once.\n", station->description, station->slots);
    }
    printf("%sServing at %s\n"
           "Students run `make join REMOTE=address`. The board is at that address, and its tokens "
           "are in %s/staff-tokens.csv. Ctrl-C stops the server, and loses nothing.\n",
           stations.count ? "" : "Students grade on their own machines.\n", url, out);
    fflush(stdout);
    run_until_interrupted(&server, dispatcher, &roster);
    end_workers(dispatcher);
    close_store(server.store);
    log_line("Stopped.");
    return 0;
}
