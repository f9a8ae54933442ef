#include "gradescope.h"

#include "base/error.h"
#include "base/progress.h"
#include "compile/recipes.h"
#include "teach/class/intake.h"
#include "teach/class/marks.h"

static Result grade_one(const Class *class, Request request) {
    return grade_requests(&class->grader, (Requests){&request, 1, 1}).items[0];
}

void prepare_to_mark(const Class *class) {
    bool tried[LANGUAGE_CUDA + 1] = {false};
    FOR_VALUES(exercise, class->selection) {
        const Product tests = test_program(&class->grader.machine->tools, exercise);
        if (!tests.path) {
            die("The tests of %s do not build here:\n%s", exercise->name, tests.problem);
        }
        if (tried[exercise->language]) {
            continue;
        }
        tried[exercise->language] = true;
        const char *code = text("%s\n// Changed.\n", read_source(exercise->starter).code);
        const Result result =
            grade_one(class, (Request){exercise, source_from_code(exercise->starter, code),
                                       class->options, NULL});
        if (result.status == NOT_RUN || result.status == BUILD_ERROR) {
            die("%s cannot be graded here:\n%s", exercise->name, result.message);
        }
    }
}

// NULL if the result can be a score. The driver has tried a doubtful one twice, so one that merely
// could be the machine's fault can.
static const char *why_no_score(const Result *result) {
    if (result->status != PASSED && result->doubt == KILLED) {
        return "It was killed, most likely for passing the container's memory limit.";
    }
    return result->status == NOT_RUN && result->gap != NEEDS_GPU ? result->message : NULL;
}

Results mark_submission(const Class *class, const char *folder, const char **mismatch) {
    if (!is_folder(folder)) {
        die("No score is given, because there is no folder %s.", folder);
    }
    Student student = {class, .key = "student", .name = "student"};
    Upload upload = {0};
    array_add(&upload.entries, (Entry){.path = "", .kind = ENTRY_FOLDER, .on_disk = folder});
    array_add(&student.uploads, upload);
    *mismatch = take_in(student, (Deadline){0});
    const Student *taken = read_intake(class, student.key);

    Results results = {0};
    for (size_t i = 0; i < class->selection.count; i++) {
        const Work work = work_of(taken, i);
        const Result result =
            work.file.sha256 ? grade_one(class, work.request) : result_of_intake(&work);
        if (work.file.sha256 && why_no_score(&result)) {
            die("No score is given, because %s could not be graded on this machine:\n%s",
                result.name, why_no_score(&result));
        }
        progress("%s: %s", result.name, status_name(result.status));
        array_add(&results, result);
    }
    progress_clear();
    return results;
}
