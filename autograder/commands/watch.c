// make watch: grading each answer again whenever it is saved, with hints on request.
// It polls, because notifications do not arrive on WSL's Windows drives or on NFS.
#include "commands.h"
#include "venue.h"

#include "base/error.h"
#include "base/progress.h"
#include "book/hints.h"
#include "book/work.h"
#include "compile/editors.h"
#include "process/workers.h"
#include "report/terminal.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 200 };

typedef struct {
    Venue venue;
    Assignment assignment;
} Watch;

// What changes when a file is saved. It has no padding, so memcmp compares two.
typedef struct {
    struct timespec modified, changed;
    off_t size;
    ino_t inode;
} Stamp;

typedef struct {
    const char *path;
    Stamp graded, seen;
} Watched;

static Stamp stamp_of(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return (Stamp){status.st_mtim, status.st_ctim, status.st_size, status.st_ino};
}

// Editors save in several steps, so a file counts as saved once it has stood still for one poll.
static bool was_saved(Watched *file) {
    const Stamp now = stamp_of(file->path);
    const bool saved =
        memcmp(&now, &file->seen, sizeof now) == 0 && memcmp(&now, &file->graded, sizeof now) != 0;
    file->seen = now;
    file->graded = saved ? now : file->graded;
    return saved;
}

static void grade_assignment(size_t index, void *context, void *graded) {
    (void)index;
    Watch *watch = context;
    *(Graded *)graded = grade_at(&watch->venue, watch->assignment);
}

// In another process, so that a day of watching does not fill the memory. `files` are those of the
// selection.
static Graded grade(Watch *watch, Selection selection, Watched *files) {
    watch->assignment.selection = selection;
    watch->assignment.options.show_bug = selection.count == 1;
    const Graded *graded;
    do {
        open_venue(&watch->venue);
        for (size_t i = 0; i < selection.count; i++) {
            files[i].graded = files[i].seen = stamp_of(files[i].path);
        }
        graded = run_tasks(&(Tasks){1, 1, grade_assignment, watch, .answer = &GRADED});
    } while (graded->is_outdated);
    progress_clear();
    return *graded;
}

// Returns the exercise to work on next, or NULL.
static const Exercise *show(Watch *watch, Graded graded, const Result *saved) {
    const ResultFile file = result_file_at(&watch->venue, graded, watch->assignment.options);
    write_result_file("build/grade.json", &file);
    const Result *current = print_watch_screen(&file, saved);
    if (graded.notice && isatty(STDOUT_FILENO)) { // the screen has been cleared since
        puts(graded.notice);
    }
    return current ? exercise_named(watch->venue.book, current->name) : NULL;
}

// False when the student has had enough.
static bool answer_keyboard(struct pollfd *keyboard, const Exercise *current) {
    char line[256] = "";
    if (poll(keyboard, 1, POLL_MILLISECONDS) > 0 &&
        read(keyboard->fd, line, sizeof line - 1) <= 0) {
        keyboard->fd = -1;
    }
    if (*line == 'h' && current) {
        print_next_hint(current);
        fflush(stdout);
    }
    return *line != 'q' && !was_interrupted();
}

int command_watch(const Settings *settings) {
    const Book book = chosen_book(settings);
    const Selection selection = chosen_exercises(settings, &book);
    Watch watch = {chosen_venue(settings, &book),
                   {.options = chosen_options(settings, &book),
                    .seed_was_chosen = seed_is_chosen(settings, &book),
                    .folder = answers_folder(&book, setting(settings, "FROM"))}};
    watch.assignment.options.details = true;
    watch.venue.follows_saves = true;
    if (same_text(watch.assignment.folder, "work")) {
        set_up_editors(&book, toolkit_headers(settings));
    }

    Watched *files = allocate(selection.count, sizeof *files);
    for (size_t i = 0; i < selection.count; i++) {
        files[i].path = answer_path(watch.assignment.folder, selection.items[i]);
    }
    const Graded first = grade(&watch, selection, files);
    const Results results = first.results;
    const Exercise *current = show(&watch, first, NULL);
    struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
    while (answer_keyboard(&keyboard, current)) {
        for (size_t i = 0; i < selection.count; i++) {
            if (was_saved(&files[i])) {
                Graded latest = grade(&watch, (Selection){&selection.items[i], 1, 1}, &files[i]);
                results.items[i] = latest.results.items[0];
                latest.results = results;
                current = show(&watch, latest, &results.items[i]);
            }
        }
    }
    return 0;
}
