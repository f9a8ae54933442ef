// The results that need no grading, and the file that holds all of a run's.
#include "grading.h"

#include "base/error.h"
#include "book/course.h"
#include "book/version.h"

#include <math.h>

Result ungraded_result(const Grader *grader, const Request *request, Status status,
                       const char *message) {
    const Exercise *exercise = request->exercise;
    Result result = {.name = exercise->name,
                     .chapter = exercise->chapter->number,
                     .max_points = exercise->points,
                     .correctness_points = correctness_points(exercise),
                     .bonus = exercise->bonus,
                     .timed = exercise->timed,
                     .summary = exercise->summary,
                     .file = request->source.path,
                     .sandbox = sandbox_name(grader->sandbox),
                     .source_sha256 = request->source.sha256,
                     .seed = request->options.seed,
                     .flags =
                         list_join(optimisation_flags(&grader->machine->tools, exercise), " ")};
    record_verdict(&result, (Verdict){.status = status, .gap = MACHINE_FAULT, .message = message});
    return *(Result *)from_json(&RESULT,
                                to_json(&RESULT, &result)); // which makes its text printable
}

Result *result_without_building(const Grader *grader, const Request *request) {
    const Source *source = &request->source;
    Result *result = allocate(1, sizeof *result);
    if (source->state != SOURCE_READ) {
        *result = ungraded_result(grader, request,
                                  source->state == SOURCE_MISSING ? MISSING : BUILD_ERROR,
                                  source->problem);
        return result;
    }
    *result = ungraded_result(grader, request, TODO, "Not started.");
    const bool shows_bug = request->exercise->find_the_bug && request->options.show_bug;
    return is_untouched_starter(request->exercise, source) && !shows_bug ? result : NULL;
}

// Where a course gives no points for speed, they are not on offer, and so are not missing either.
static Results without_speed_points(Results results) {
    Results marked = {0};
    FOR_VALUES(result, results) {
        result.max_points = result.correctness_points;
        result.points = fmin(result.points, result.max_points);
        result.unmeasured_points = result.status == NOT_RUN ? result.max_points : 0;
        if (result.speed_not_measured) {
            result.message = "Correct and safe.";
            result.speed_not_measured = NULL;
            result.gap = ALL_MEASURED;
        }
        array_add(&marked, result);
    }
    return marked;
}

ResultFile new_result_file(const Machine *machine, Options options, const Book *book,
                           Results results) {
    results = book->course && !book->course->speed ? without_speed_points(results) : results;
    ResultFile file = {.format = RESULT_FORMAT,
                       .target = machine->target->name,
                       .machine = machine_facts(machine),
                       .seed = options.seed,
                       .release = release_version(),
                       .workbook_version = workbook_version(book),
                       .graded_at = time_now(),
                       .options = {options.speed, options.large},
                       .exercises = results};
    for (size_t i = 0; i < book->chapter_count; i++) {
        const Chapter *chapter = &book->chapters[i];
        array_add(&file.chapters,
                  (ChapterTitle){chapter->number, chapter->name, chapter->title, chapter->folder});
    }
    add_up_points(&file);
    return file;
}
