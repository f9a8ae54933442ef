// make timings: times a folder of answers on this GPU, for `make forecasts FROM=` to be held
// against.
#include "commands.h"

#include "base/error.h"
#include "base/files.h"
#include "base/progress.h"
#include "forecast/score.h"

#include <stdio.h>

typedef struct {
    const char *folder;
    Requests requests;
    size_t timed;
} Timer;

// Each is written as it comes, so that a run which is cut short keeps what it has measured.
static void keep_times(const Event *event, void *context) {
    if (event->kind != EVENT_FINISHED) {
        return;
    }
    Timer *timer = context;
    const Request *request = &timer->requests.items[event->request];
    const Speed *speed = event->result->speed;
    const bool is_timed = speed && !speed->gave_up;
    if (is_timed) {
        add_times(timer->folder, request->exercise, request->source.path, speed->workloads);
        timer->timed++;
    }
    progress_clear();
    printf("%s: %s%s\n", base_name(request->source.path),
           is_timed ? "" : "not timed: ", first_line(event->result->message));
    fflush(stdout);
}

int command_timings(const Settings *settings) {
    const Book book = read_book(setting(settings, "BOOK"));
    const Selection selection = chosen_exercises(settings, &book);
    Timer timer = {.folder = setting(settings, "FROM")};
    if (!timer.folder) {
        die("Name the folder of answers: make timings FROM=folder.");
    }
    const Options options = {.seed = chosen_options(settings, &book).seed, .speed = true};
    const Grader grader = {chosen_machine(settings), .on_event = keep_times, .context = &timer};
    FOR_VALUES(exercise, selection) {
        const List paths = untimed_answers(timer.folder, exercise);
        if (paths.count > 0 && !target_for(grader.machine, exercise)->is_real) {
            die("make timings needs a GPU; see `make doctor`.");
        }
        FOR_VALUES(path, paths) {
            array_add(&timer.requests, (Request){exercise, read_source(path), options, NULL});
        }
    }
    if (timer.requests.count == 0) {
        die("%s holds no answer that is named EXERCISE--label.cu and is still to be timed.",
            timer.folder);
    }
    grade_requests(&grader, timer.requests);
    printf("%zu of %zu answers were added to %s/times.jsonl.\n", timer.timed, timer.requests.count,
           timer.folder);
    return 0;
}
