// make gradescope: OUT/gradescope.zip, and the two commands that its scripts run
// (docs/gradescope.md).
#include "commands.h"

#include "base/error.h"
#include "base/progress.h"
#include "book/course.h"
#include "report/wording.h"
#include "teach/gradescope/gradescope.h"
#include "teach/handout/handout.h"

#include <stdio.h>

int command_gradescope(const Settings *settings) {
    const Book book = chosen_book(settings);
    require_lab(&book, "gradescope");
    const Selection selection = chosen_exercises(settings, &book);
    const char *path = text("%s/gradescope.zip", setting_or(settings, "OUT", "build"));
    const ZipMember members[] = {
        {"setup.sh", must_read_file("autograder/teach/gradescope/setup.sh"), true},
        {"run_autograder", must_read_file("autograder/teach/gradescope/run_autograder.sh"), true},
        {"workbook.tar.gz", edition_for_grading(settings->build, &book, selection), false},
    };
    write_zip(path, members, sizeof members / sizeof *members);
    printf("%s (%.1f MB) grades %s for correct and safe, not for speed.\n"
           "Set the assignment's autograder points to %g, and upload the zip.\n",
           path, (double)must_read_file(path).length / 1e6, counted(selection.count, "exercise"),
           total_on_offer(selection, false));
    if (chosen_lab(&book)) {
        puts("Set the deadline, the late rule and any written questions in Gradescope itself.");
    }
    return 0;
}

static Class class_in_container(const Settings *settings) {
    Machine *machine = allocate(1, sizeof *machine);
    *machine = inspect_machine(settings->build, "simulator", "none");
    machine->cores = 1; // the container has half a processor and little memory
    Class class = {.out = scratch_folder(text("%s/scratch", settings->build)),
                   .book = chosen_book(settings),
                   .grader.machine = machine};
    if (class.book.course && class.book.course->labs.count == 1) { // the one that LAB= chose
        choose_lab(&class.book, class.book.course->labs.items[0].name);
    }
    class.selection = chosen_exercises(settings, &class.book);
    class.options.seed = chosen_options(settings, &(Book){0}).seed;   // never the course's
    class.grounds = allocate(class.selection.count, sizeof(Grounds)); // no mark is kept
    return class;
}

int command_gradescope_setup(const Settings *settings) {
    const Class class = class_in_container(settings);
    prepare_to_mark(&class);
    printf("Ready to grade.\n");
    return 0;
}

int command_gradescope_run(const Settings *settings) {
    const double started = seconds_now();
    const char *submission = setting(settings, "SUBMISSION"), *path = setting(settings, "RESULTS");
    if (!submission || !path) {
        die("Give SUBMISSION=folder and RESULTS=file.");
    }
    Class class = class_in_container(settings);
    // The container holds nobody else's work, so grading goes on where no sandbox starts.
    class.grader.sandbox = find_sandbox(class.grader.machine, NULL, list_of(submission)).sandbox;
    progress("Seed %u, sandbox %s", class.options.seed, sandbox_name(class.grader.sandbox));
    const char *mismatch;
    const Results results = mark_submission(&class, submission, &mismatch);
    exit_if_interrupted();
    write_gradescope_results(path, results, mismatch, class.options.seed, seconds_now() - started);
    return 0;
}
