// The commands that look back at a student's results: report and compare.
#include "commands.h"

#include "base/error.h"
#include "base/files.h"
#include "book/marks.h"
#include "book/work.h"
#include "report/comparison.h"
#include "report/html.h"
#include "report/wording.h"

#include <stdio.h>
#include <string.h>

static const char LATEST_GRADING[] = "build/grade.json";

// It grades nothing, so it need not look for a GPU.
static Grader idle_grader(const Settings *settings) {
    Machine *machine = allocate(1, sizeof *machine);
    *machine = inspect_machine(settings->build, "simulator", "none");
    return (Grader){.machine = machine};
}

// `make watch` leaves no result file, so the newest kept result says where grading was done.
static const ResultFile *grading_behind_kept_results(const Settings *settings, const Book *book) {
    const KeptResult *newest = NULL;
    FOR_VALUES(exercise, book->exercises) {
        const KeptResult *kept =
            latest_result(settings->build, exercise, answer_path("work", exercise));
        newest =
            kept && (!newest || strcmp(kept->graded_at, newest->graded_at) > 0) ? kept : newest;
    }
    if (!newest) {
        die("Nothing has been graded yet: run `make grade` first.");
    }
    ResultFile *file = allocate(1, sizeof *file);
    *file = (ResultFile){.target = newest->machine.why_no_gpu ? "simulator" : "gpu",
                         .machine = newest->machine,
                         .seed = newest->result.seed,
                         .graded_at = newest->graded_at,
                         .remote = newest->result.remote};
    return file;
}

// The whole course, under the heading of the latest grading.
static ResultFile progress_so_far(const Settings *settings, const Book *book) {
    const ResultFile *latest = file_exists(LATEST_GRADING)
                                   ? read_result_file(LATEST_GRADING)
                                   : grading_behind_kept_results(settings, book);
    if (latest->exercises.count > 0 && !starts_with(latest->exercises.items[0].file, "work/")) {
        return *latest; // FROM= named other answers than the student's
    }
    const Grader grader = idle_grader(settings);
    const Selection course = select_exercises(book, NULL, NULL);
    ResultFile file = *latest;
    file.exercises = (Results){0};
    size_t ungraded = 0;
    FOR_VALUES(exercise, course) {
        const Result result = standing_result(&grader, exercise, latest);
        array_add(&file.exercises, result);
        ungraded += result.gap == NOT_GRADED_YET;
    }
    file.chapters = new_result_file(grader.machine, (Options){0}, book, file.exercises).chapters;
    add_up_points(&file);
    if (ungraded > 0) {
        fprintf(stderr, "No result is known for %s. `make grade%s` brings the report up to date.\n",
                counted(ungraded, "changed answer"), book_of(&file));
    }
    return file;
}

int command_report(const Settings *settings) {
    const Book book = chosen_book(settings);
    const char *given = setting(settings, "RESULT");
    if (!given) {
        update_work_folder(&book);
    }
    const ResultFile file = given ? *read_result_file(given) : progress_so_far(settings, &book);
    const char *page = text("%s/report.html", setting_or(settings, "OUT", "build"));
    write_text(page, html_report(&file, "GPU Workbook"));
    puts(page);
    return 0;
}

// Where steps lead on past full marks, the one that sets the bar is nearer to the student's answer.
static const char *solution_to_show(const Exercise *exercise) {
    const List places =
        list_of(exercise->stairs.count > 0 ? exercise->reference_file : exercise->solution,
                text(RELEASED_SOLUTIONS "/%s", exercise->file));
    FOR_VALUES(path, places) {
        if (file_exists(path)) {
            return without_marks(code_in(path));
        }
    }
    die("Your course has not released the solution of %s.", exercise->name);
}

int command_compare(const Settings *settings) {
    const Book book = chosen_book(settings);
    const Exercise *exercise = chosen_exercise(settings, &book, "compare");
    const char *solution = solution_to_show(exercise);
    update_work_folder(&book);
    const Grader grader = idle_grader(settings);
    const Result result = standing_result(&grader, exercise, peek_at_result_file(LATEST_GRADING));
    if (result.status != PASSED) {
        die("The solution is shown once your answer has passed. %s",
            result.gap == NOT_GRADED_YET
                ? result.message
                : text("So far it is `%s`: try `make hint EX=%s%s`.", status_word(&result),
                       exercise->name, book_setting(exercise->chapter->folder)));
    }
    const char *yours = text("%s/answer", scratch_folder(text("%s/scratch", settings->build)));
    const char *copy = text("build/compared/%s", base_name(exercise->file));
    write_text(yours, code_in(result.file));
    write_text(copy, solution);
    print_side_by_side(result.file, yours, "the solution", copy);
    printf("\n| differs, < only yours, > only the solution's. To open it in an editor: %s\n", copy);
    return 0;
}
