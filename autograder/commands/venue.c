#include "venue.h"

#include "joined.h"

#include "base/error.h"
#include "base/progress.h"
#include "remote/course_server.h"
#include "remote/invitation.h"
#include "report/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Layout GRADED =
    LAYOUT(Graded, {ARRAY_FIELD(Graded, results, RESULT)},
           {FIELD(Graded, remote), .optional = true}, {STRUCT_FIELD(Graded, site, SITE)},
           {FIELD(Graded, notice), .optional = true}, {FIELD(Graded, is_outdated)});

Venue chosen_venue(const Settings *settings, const Book *book) {
    const char *invited_to = invitation_in_this_folder().address;
    if (invited_to && !setting(settings, "REMOTE") && !file_exists(membership_path())) {
        fprintf(stderr,
                "Your course grades at %s: `make join` uses it, and `make join REMOTE=none` "
                "ends this reminder.\n",
                invited_to);
    }
    target_named(setting(settings, "TARGET")); // refuses a misspelt one before anything is sent
    const Membership *membership = chosen_membership(settings);
    remind_of_new_invitation(membership);
    return (Venue){settings, book, .membership = membership};
}

// Those of the named settings that were given, for a command on the far machine.
static List settings_among(const Settings *settings, const char *names) {
    const List wanted = split(names, " ");
    List words = {0};
    FOR_VALUES(name, wanted) {
        const char *value = setting(settings, name);
        list_add(&words, value ? text("%s=%s", name, value) : NULL);
    }
    return words;
}

static const Grader *grader_here(Venue *venue) {
    if (!venue->here.machine) {
        const Settings *settings = venue->settings;
        venue->here = chosen_grader(settings);
        venue->here.sandbox = chosen_sandbox(settings, venue->here.machine, false,
                                             list_of(setting_or(settings, "FROM", "work")));
    }
    return &venue->here;
}

void open_venue(Venue *venue) {
    // While make watch runs, the student may join, leave or take a new token in another terminal.
    if (venue->follows_saves && !venue->login) {
        venue->membership = chosen_membership(venue->settings);
    }
    if (!venue->membership) {
        grader_here(venue);
    } else if (!is_of_server(venue->membership) && !is_logged_in(venue->login)) {
        venue->login = log_in(venue->membership, venue->settings->build, venue->book,
                              settings_among(venue->settings, "TARGET NVCC SANDBOX"));
    }
}

static Results grade_with(const Grader *grader, Assignment assignment) {
    forecast_without_gpu(&assignment.options, grader->machine);
    if (!assignment.source) {
        return grade_folder(grader, assignment.options, assignment.selection, assignment.folder,
                            assignment.seed_was_chosen);
    }
    Request request = {assignment.selection.items[0], *assignment.source,
                       .options = assignment.options};
    return grade_requests(grader, (Requests){&request, 1, 1});
}

static Graded grade_through(const Executor *executor, const Venue *venue, Assignment assignment) {
    Grader grader = grader_elsewhere(executor, venue->settings->build);
    grader.on_event = show_event;
    const Results results = grade_with(&grader, assignment); // which may bring news of the site
    return (Graded){results, executor->name, .site = executor->site};
}

static const char *announce(const Visit *visit, const char *consequence) {
    const char *notice =
        text("The server at %s %s, so %s.", visit->membership->address,
             visit->trouble ? visit->trouble : "sent no result for your file", consequence);
    progress_clear();
    fprintf(stderr, "%s\n", notice);
    return notice;
}

static void note_other_target(Visit *visit, const char *asked_for) {
    const char *target = visit->executor.site.target;
    if (!visit->trouble && !visit->is_for_board_only && asked_for &&
        !same_text(asked_for, target)) {
        visit->trouble = text("has TARGET=%s", target);
    }
}

static bool was_left_undone(const Result *result) {
    return result->status == NOT_RUN && !result->remote;
}

static void grade_the_rest_here(Venue *venue, const Visit *visit, Assignment assignment,
                                Graded *graded) {
    Selection rest = {0};
    for (size_t i = 0; i < graded->results.count; i++) {
        if (was_left_undone(&graded->results.items[i])) {
            array_add(&rest, assignment.selection.items[i]);
        }
    }
    if (rest.count == 0) {
        return;
    }
    graded->remote = NULL;
    graded->notice = announce(
        visit, rest.count == 1 ? text("%s is graded on this machine", rest.items[0]->name)
                               : text("%zu answers are graded on this machine", rest.count));
    assignment.selection = rest;
    const Result *local = grade_with(grader_here(venue), assignment).items;
    FOR_EACH(result, graded->results) {
        *result = was_left_undone(result) ? *local++ : *result;
    }
}

static Graded grade_at_server(Venue *venue, Assignment assignment) {
    Visit *visit = greet_server(venue->membership, venue->settings->build, venue->book);
    visit->follows_saves = venue->follows_saves;
    note_other_target(visit, setting(venue->settings, "TARGET"));
    Graded graded = {0};
    if (visit->trouble || visit->is_for_board_only) {
        if (visit->trouble) {
            graded.notice = announce(visit, visit->is_for_board_only
                                                ? "the staff will not see this grading"
                                                : "your answers are graded on this machine");
        }
        graded.results = grade_with(grader_here(venue), assignment);
    } else {
        graded = grade_through(&visit->executor, venue, assignment);
        if (visit->is_outdated) {
            return (Graded){.is_outdated = true};
        }
        grade_the_rest_here(venue, visit, assignment, &graded);
    }
    keep_board_informed(visit, graded.results);
    return graded;
}

Graded grade_at(Venue *venue, Assignment assignment) {
    if (venue->login) {
        return grade_through(start_far_grader(venue->login, assignment.options.card), venue,
                             assignment);
    }
    return venue->membership ? grade_at_server(venue, assignment)
                             : (Graded){.results = grade_with(grader_here(venue), assignment)};
}

ResultFile result_file_at(Venue *venue, Graded graded, Options options) {
    const Executor executor = {graded.remote, .site = graded.site};
    const Grader grader =
        graded.remote ? grader_elsewhere(&executor, venue->settings->build) : *grader_here(venue);
    return result_file_from(&grader, options, venue->book, graded.results);
}

// A header beside the program that it includes, or NULL.
static const char *own_header_of(const Source *source) {
    const List headers = headers_beside(source->path);
    FOR_VALUES(path, headers) {
        if (strstr(source->code, text("\"%s\"", base_name(path)))) {
            return printable_text(base_name(path));
        }
    }
    return NULL;
}

void run_if_remote(const Settings *settings, const Source *source, List arguments) {
    const Membership *membership = chosen_membership(settings);
    if (!membership) {
        return;
    }
    remind_of_new_invitation(membership);
    const Book book = read_book(setting(settings, "BOOK"));
    const char *target = setting(settings, "TARGET");
    const bool in_simulator = target_named(target) == &SIMULATOR_TARGET;
    if (!is_of_server(membership)) {
        const List far_settings = settings_among(settings, "ARGS COUNTERS TARGET NVCC");
        exit(run_over_ssh(log_in(membership, settings->build, &book, far_settings), source->path));
    }
    Visit *visit = greet_server(membership, settings->build, &book);
    if (visit->is_for_board_only) {
        return;
    }
    note_other_target(visit, in_simulator ? NULL : target);
    if (!visit->trouble && own_header_of(source)) {
        visit->trouble = text("takes one file, and this one includes %s", own_header_of(source));
    }
    if (!visit->trouble) {
        const int exit_status = run_on_server(
            visit, source, arguments, setting_is_on(settings, "COUNTERS", false), in_simulator);
        if (!visit->trouble) {
            exit(exit_status);
        }
    }
    announce(visit, "the program runs on this machine");
}
