// The commands that give a student's answers to the driver: grade, profile, and the halves of
// grading elsewhere, request, grade-request and grade-requests (docs/requests.md).
#include "commands.h"
#include "venue.h"

#include "base/error.h"
#include "base/files.h"
#include "base/progress.h"
#include "book/work.h"
#include "compile/editors.h"
#include "forecast/history.h"
#include "report/terminal.h"
#include "report/wording.h"

#include <stdio.h>

int command_grade(const Settings *settings) {
    const Book book = chosen_book(settings);
    const Selection selection = chosen_exercises(settings, &book);
    const bool strict = setting_is_on(settings, "STRICT", false);
    const char *folder = answers_folder(&book, setting(settings, "FROM"));
    const char *out = setting_or(settings, "OUT", "build");
    make_folders(out);
    if (same_text(folder, "work")) {
        set_up_editors(&book, toolkit_headers(settings));
    }
    Options options = chosen_options(settings, &book);
    options.details = true;
    options.show_bug = selection.count == 1;
    Venue venue = chosen_venue(settings, &book);
    open_venue(&venue);

    const Assignment assignment = {selection, folder, options,
                                   .seed_was_chosen = seed_is_chosen(settings, &book)};
    const ResultFile file = result_file_at(&venue, grade_at(&venue, assignment), options);
    progress_clear();
    exit_if_interrupted();
    write_result_file(text("%s/grade.json", out), &file);
    print_report(&file);
    FOR_EACH(result, file.exercises) {
        if (strict && result->status != PASSED) {
            return EXIT_NOT_PASSED;
        }
    }
    return 0;
}

// For the one answer that EX= names.
static Request chosen_request(const Settings *settings, const Book *book, const char *command) {
    const Exercise *exercise = chosen_exercise(settings, book, command);
    const char *folder = answers_folder(book, setting(settings, "FROM"));
    return (Request){exercise, read_source(answer_path(folder, exercise)),
                     .options = chosen_options(settings, book)};
}

int command_profile(const Settings *settings) {
    const Book book = chosen_book(settings);
    Request request = chosen_request(settings, &book, "profile");
    request.options.details = request.options.profile = true;
    Venue venue = chosen_venue(settings, &book);
    open_venue(&venue);

    const Graded graded = grade_at(&venue, (Assignment){{&request.exercise, 1, 1},
                                                        .options = request.options,
                                                        .source = &request.source});
    const Results results = graded.results;
    progress_clear();
    if (results.items[0].status != PASSED && results.items[0].status != SLOW) {
        const ResultFile file = result_file_at(&venue, graded, request.options);
        print_report(&file);
        die("Only a correct and safe answer can be profiled.");
    }
    if (graded.remote) {
        const ResultFile file = result_file_at(&venue, graded, request.options);
        printf("%s\n\n", where_graded(&file));
    }
    print_profile(&results.items[0], request.source.code,
                  note_forecast(settings->build, &results.items[0]));
    return 0;
}

int command_request(const Settings *settings) {
    const Book book = chosen_book(settings);
    Request request = chosen_request(settings, &book, "request");
    request.options.details = request.options.show_bug = true;
    fputs(request_as_text(&book, &request), stdout);
    return 0;
}

static void print_event(const Event *event, void *context) {
    (void)context;
    printf("%s\n", event_as_text(event));
    fflush(stdout);
}

int command_grade_request(const Settings *settings) {
    const char *path = setting(settings, "REQUEST");
    if (!path) {
        die("Name the request's file: workbook grade-request REQUEST=file");
    }
    const Book book = read_book(setting(settings, "BOOK"));
    Request request = read_request_file(path, &book);
    Grader grader = {.machine = chosen_machine(settings), .on_event = print_event};
    grader.sandbox = chosen_sandbox(settings, grader.machine, true, (List){0});
    grade_requests(&grader, (Requests){&request, 1, 1});
    return 0;
}

int command_grade_requests(const Settings *settings) {
    const Book book = read_book(setting(settings, "BOOK"));
    Grader grader = {.machine = chosen_machine(settings)};
    grader.sandbox = chosen_sandbox(settings, grader.machine, false, (List){0});
    grade_for_caller(grader, &book);
    return 0;
}
