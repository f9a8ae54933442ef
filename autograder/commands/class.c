// make class: from its settings to a Class, and through the steps of teach/class/class.h.
#include "commands.h"

#include "base/error.h"
#include "base/files.h"
#include "base/times.h"
#include "book/course.h"
#include "class_settings.h"
#include "process/process.h"
#include "report/wording.h"
#include "teach/class/file_names.h"
#include "teach/class/gradebook.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { USUAL_JOBS = 8, MOST_JOBS = 1000 };
static const char USAGE[] = "make class SUBMISSIONS=folder-or-zip OUT=folder";

static const Target *target_of(const Settings *settings, const Machine *machine, bool grades) {
    const Target *asked = target_named(setting(settings, "TARGET"));
    if (!grades) {
        return asked ? asked : &GPU_TARGET; // a login node cannot tell what the others have
    }
    if (!asked && machine->target != &GPU_TARGET &&
        same_text(setting(settings, "FORMER_TARGET"), GPU_TARGET.name)) {
        die("This class was graded on a GPU, but now %s. TARGET=simulator would regrade it all.",
            machine->why_no_gpu);
    }
    return machine->target;
}

static const char *assignment_of(const Settings *settings, const Book *book) {
    const Lab *lab = chosen_lab(book);
    const char *title = lab ? lab->title : book->course ? book->course->title : NULL;
    const char *name =
        shown_name(setting_or(settings, "ASSIGNMENT", title ? title : "GPU Workbook"));
    check_assignment_name(name);
    return name;
}

// Unless this process `grades`, it needs neither a GPU nor a sandbox.
static Class plan_class(const Settings *settings, const char *out, bool grades) {
    Class class = {.out = out, .book = chosen_book(settings)};
    const Course *course = class.book.course;
    if (course && course->labs.count && !course->lab && read_state(out, KEPT_KEYS).count) {
        die("%s was marked without labs, and %s now has some. To keep its marks, give the course "
            "file of that time as COURSE=, or COURSE=none if there was none. LAB= would apply a "
            "lab's rules to it, and PREVIEW=1 shows what they would change.",
            setting(settings, "OUT"), course->path);
    }
    require_lab(&class.book, "class");
    class.selection = chosen_exercises(settings, &class.book);
    class.assignment = assignment_of(settings, &class.book);
    class.moodle_columns = setting(settings, "MOODLE_COLUMNS");
    class.time_zone = setting(settings, "MOODLE_TIME_ZONE");
    if (class.time_zone && problem_with_zone(class.time_zone)) {
        die("MOODLE_TIME_ZONE: %s", shown_name(problem_with_zone(class.time_zone)));
    }

    class.options = chosen_options(settings, &class.book);
    class.options.details = true;
    const Settings bare = {settings->build, split("TARGET=simulator NVCC=none", " ")};
    class.grader = chosen_grader(grades ? settings : &bare);
    class.target = target_of(settings, class.grader.machine, grades);
    class.grounds = grounds_of(class.selection, class.options, class.target);
    workbook_version(&class.book); // worked out once here, and not in every forked process
    if (grades) {
        List secrets = list_of(realpath(out, NULL));
        list_add(&secrets, realpath(setting_or(settings, "OUT", out), NULL)); // a preview has two
        list_add(&secrets, realpath(setting_or(settings, "SUBMISSIONS", out), NULL));
        class.grader.sandbox = chosen_sandbox(settings, class.grader.machine, true, secrets);
    }
    return class;
}

static void run_part(const Settings *given, const char *out, const char *part) {
    const bool is_merge = same_text(part, "merge");
    const List numbers = split(part, "/");
    long long index = 0, count = 1;
    if (!is_merge &&
        (numbers.count != 2 || !parse_whole_number(numbers.items[1], 1, MOST_JOBS, &count) ||
         !parse_whole_number(numbers.items[0], 0, count - 1, &index))) {
        die("PART must be like 0/8, or merge, not `%s`.", shown_name(part));
    }
    const Settings settings = class_settings(given, out);
    lock_out(out, !is_merge);
    Class class = plan_class(&settings, out, !is_merge);
    const List appellants = read_state(out, KEPT_APPELLANTS);
    class.is_appeal = appellants.count > 0;
    if (is_merge) {
        write_outputs(&class);
        return;
    }
    const List keys = class.is_appeal ? appellants : read_state(out, KEPT_KEYS);
    List ours = {0};
    for (size_t i = (size_t)index; i < keys.count; i += (size_t)count) {
        list_add(&ours, keys.items[i]);
    }
    printf("Graded %zu answers of %zu students.\n", mark_students(&class, ours), ours.count);
}

// NULL if they are gone and OUT can do without them, as a copy on another machine must.
static const char *submissions_to_read(const Settings *given, const Settings *settings) {
    const char *submissions = setting(settings, "SUBMISSIONS"), *out = setting(given, "OUT");
    if (!submissions) {
        die("Say where the submissions are: %s", USAGE);
    }
    if (!setting(given, "SUBMISSIONS") && !realpath(submissions, NULL) &&
        read_state(out, KEPT_KEYS).count) {
        printf("%s is not here, so this run uses the versions that are kept.\n",
               shown_name(submissions));
        return NULL;
    }
    const char *inside = realpath(submissions, NULL), *existing = out;
    if (!inside) {
        const char *cause = strerror(errno);
        die("Cannot read SUBMISSIONS=%s: %s.", shown_name(submissions), cause);
    }
    while (!realpath(existing, NULL)) {
        existing = folder_of(existing);
    }
    if (starts_with(text("%s/", realpath(existing, NULL)), text("%s/", inside))) {
        die("OUT may not lie inside SUBMISSIONS, where it would be taken for a student.");
    }
    return submissions;
}

// A preview is a real run on a copy, which goes when this process ends.
static const char *copy_for_preview(const Settings *given, const char *out) {
    const char *copy = text("%s/out", scratch_folder(text("%s/scratch", given->build)));
    const Outcome outcome = run_program(
        list_of("cp", "-a", "--reflink=auto", text("%s/.", realpath(out, NULL)), copy), HOUR);
    if (!succeeded(outcome)) {
        die("Cannot copy %s for the preview:\n%s", out, outcome.output);
    }
    return copy;
}

// OUT remembers EX=, so a trial on one exercise could otherwise go on to become the lab's marks.
static void tell_of_partial_lab(const Class *class) {
    const Lab *lab = chosen_lab(&class->book);
    if (lab && class->selection.count < lab->exercises.count) {
        printf("These totals are for only a part of %s. To mark it all, add EX=\"%s\".\n",
               lab->name, list_join(names_of(lab->exercises), " "));
    }
}

int command_class(const Settings *given) {
    const char *out = setting(given, "OUT");
    if (!out) {
        die("Say where the results should go: %s", USAGE);
    }
    if (setting(given, "PART")) {
        run_part(given, out, setting(given, "PART"));
        return 0;
    }
    const bool with_slurm = setting_is_on(given, "SLURM", false);
    if (!with_slurm && (setting(given, "JOBS") || setting(given, "SBATCH"))) {
        die("JOBS= and SBATCH= go with SLURM=1.");
    }
    const size_t jobs = (size_t)setting_number(given, "JOBS", 1, MOST_JOBS, USUAL_JOBS);
    if (with_slurm && !find_program("sbatch")) {
        die("SLURM=1 needs sbatch, which is not on PATH. Run this on the cluster's login node.");
    }
    const bool is_preview = setting_is_on(given, "PREVIEW", false);
    if (is_preview && (with_slurm || !read_state(out, KEPT_KEYS).count)) {
        die("PREVIEW=1 compares with the marks in an OUT that has some, and runs without Slurm.");
    }
    const Settings settings = class_settings(given, out);
    const char *submissions = submissions_to_read(given, &settings);
    if (!is_preview) {
        prepare_out(out);
    }
    const int lock = lock_out(out, false);
    Class class =
        plan_class(&settings, is_preview ? copy_for_preview(given, out) : out, !with_slurm);
    class.is_appeal = setting(given, "STUDENT");
    class.is_preview = is_preview;
    refuse_another_lab(&class, given, out);
    tell_of_partial_lab(&class);

    const Settings kept = kept_class_settings(given, out);
    const List keys = receive((Delivery){.class = &class,
                                         .submissions = submissions,
                                         .submissions_were_given = setting(given, "SUBMISSIONS"),
                                         .names = setting(&settings, "NAMES"),
                                         .worksheet = setting(given, "MOODLE"),
                                         .roster = setting(given, "ROSTER"),
                                         .former_columns = setting(&kept, "MOODLE_COLUMNS"),
                                         .settings = settings_to_keep(&class, &settings),
                                         .appellant = setting(given, "STUDENT"),
                                         .appealed = chosen_exercises(given, &class.book)});
    if (with_slurm) {
        close(lock);
        submit_to_slurm(&class, keys.count < jobs ? keys.count : jobs,
                        split(setting_or(given, "SBATCH", ""), " \t"));
        return 0;
    }
    printf("Graded %s in this run.\n", counted(mark_students(&class, keys), "answer"));
    write_outputs(&class);
    return 0;
}
