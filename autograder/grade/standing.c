// What is known of a student's answers from earlier gradings, without grading anything.
#include "grading.h"

#include "book/work.h"

#include <string.h>

// The result in the latest grading's file, which also holds what is never kept, such as a timeout.
static const Result *listed_in(const ResultFile *latest, const Request *request) {
    for (size_t i = 0; latest && i < latest->exercises.count; i++) {
        const Result *result = &latest->exercises.items[i];
        if (same_text(result->name, request->exercise->name) &&
            same_text(result->file, request->source.path) &&
            same_text(result->source_sha256, request->source.sha256) &&
            result->max_points == request->exercise->points) {
            return result;
        }
    }
    return NULL;
}

Result standing_result(const Grader *grader, const Exercise *exercise, const ResultFile *latest) {
    const Request request = {.exercise = exercise,
                             .source = read_source(answer_path("work", exercise))};
    const Result *listed = listed_in(latest, &request);
    const KeptResult *kept = result_that_holds(grader->machine->tools.build, &request);
    if (listed && (!kept || strcmp(latest->graded_at, kept->graded_at) >= 0)) {
        return *listed;
    }
    const Result *known = kept ? &kept->result : result_without_building(grader, &request);
    if (known) {
        return *known;
    }
    Result result = ungraded_result(
        grader, &request, NOT_RUN,
        text("There is no result for this file as it is now. Run `make grade EX=%s%s`.",
             exercise->name, book_setting(exercise->chapter->folder)));
    result.gap = NOT_GRADED_YET;
    return result;
}
