#include "gradescope.h"

#include "base/json.h"
#include "report/wording.h"

#include <math.h>

static json_t *test_for(const Result *result) {
    json_t *test = json_object();
    set_text(test, "name",
             text("%s%s%s", result->name, result->bonus ? " (bonus)" : "",
                  result->status == NOT_RUN ? ": not graded" : ""));
    if (result->status != NOT_RUN) {
        set_number(test, "score", result->points);
        set_number(test, "max_score", result->bonus ? 0 : result->correctness_points);
    }
    set_text(test, "status", result->status == PASSED ? "passed" : "failed");
    set_text(test, "output", plain_feedback(result));
    set_text(test, "output_format", "text");
    set_text(test, "visibility", "visible");
    json_object_set_new(test, "extra_data",
                        json_pack("{ssss}", "status", status_name(result->status), "source_sha256",
                                  result->source_sha256 ? result->source_sha256 : ""));
    return test;
}

void write_gradescope_results(const char *path, Results results, const char *mismatch,
                              uint32_t seed, double seconds) {
    json_t *file = json_object(), *tests = json_array();
    List ungraded = {0}, lines = {0};
    const double score = total_points(results, false).points;
    double most = 0;
    FOR_EACH(result, results) {
        json_array_append_new(tests, test_for(result));
        list_add(&ungraded, result->status == NOT_RUN ? result->name : NULL);
        most += result->bonus ? 0 : result->correctness_points;
    }
    if (ungraded.count) {
        list_add(&lines, text("INCOMPLETE: %s could not be graded, for the reason given below. The "
                              "score is not final: mend that and hand in again, or tell your "
                              "instructor.",
                              list_join(ungraded, ", ")));
    }
    list_add(&lines, mismatch ? text("Check what you handed in. %s", mismatch) : NULL);
    list_add(&lines,
             text("%g of %g points for correct and safe, with no GPU. Speed is not part of "
                  "this score.",
                  score, most),
             text("To repeat this run: make grade TARGET=simulator SPEED=off SEED=%u", seed));
    set_number(file, "score", score);
    set_text(file, "output", list_join(lines, "\n"));
    set_text(file, "output_format", "text");
    json_object_set_new(file, "tests", tests);
    set_number(file, "execution_time", ceil(seconds));
    write_json(path, file);
}
