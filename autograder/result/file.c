#include "file.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/json.h"

#include <glib.h>

static const Layout POINTS = LAYOUT(Points, {FIELD(Points, points)}, {FIELD(Points, max_points)},
                                    {FIELD(Points, unmeasured_points)});

const Layout MACHINE_FACTS = LAYOUT(
    MachineFacts, {FIELD(MachineFacts, system)}, {FIELD(MachineFacts, cpu)},
    {FIELD(MachineFacts, cores)}, {FIELD(MachineFacts, timing_threads)}, {FIELD(MachineFacts, gcc)},
    {FIELD(MachineFacts, nvcc), .nullable = true}, {FIELD(MachineFacts, gpu), .nullable = true},
    {FIELD(MachineFacts, gpu_architecture), .nullable = true},
    {FIELD(MachineFacts, why_no_gpu), .nullable = true}, {FIELD(MachineFacts, compute_sanitizer)});

const Layout SITE =
    LAYOUT(Site, {FIELD(Site, target)}, {FIELD(Site, sandbox)}, {FIELD(Site, workbook_version)},
           {STRUCT_FIELD(Site, machine, MACHINE_FACTS)});

static const Layout CHAPTER_TITLE =
    LAYOUT(ChapterTitle, {FIELD(ChapterTitle, number)}, {FIELD(ChapterTitle, name)},
           {FIELD(ChapterTitle, title)}, {FIELD(ChapterTitle, folder), .optional = true});

const Layout STUDENT_TOTAL = LAYOUT(
    StudentTotal, {FIELD(StudentTotal, name)}, {FIELD(StudentTotal, id), .nullable = true},
    {FIELD(StudentTotal, late)}, {FIELD(StudentTotal, total), .nullable = true},
    {FIELD(StudentTotal, unmeasured)}, {FIELD(StudentTotal, notes)}, {FIELD(StudentTotal, out_of)});

static const Layout STAGES_RUN =
    LAYOUT(StagesRun, {FIELD(StagesRun, speed)}, {FIELD(StagesRun, large)});

static const Layout RESULT_FILE = LAYOUT(
    ResultFile, {FIELD(ResultFile, format)}, {FIELD(ResultFile, target)},
    {STRUCT_FIELD(ResultFile, machine, MACHINE_FACTS)}, {FIELD(ResultFile, seed)},
    {FIELD(ResultFile, points)}, {FIELD(ResultFile, max_points)},
    {FIELD(ResultFile, unmeasured_points)}, {STRUCT_FIELD(ResultFile, bonus, POINTS)},
    {FIELD(ResultFile, release), .optional = true}, {FIELD(ResultFile, workbook_version)},
    {FIELD(ResultFile, graded_at)}, {STRUCT_FIELD(ResultFile, options, STAGES_RUN)},
    {ARRAY_FIELD(ResultFile, chapters, CHAPTER_TITLE)},
    {ARRAY_FIELD(ResultFile, exercises, RESULT)}, {FIELD(ResultFile, remote), .optional = true},
    {FIELD(ResultFile, sandbox), .optional = true},
    {POINTER_FIELD(ResultFile, student, STUDENT_TOTAL), .optional = true});

static const Layout KEPT_RESULT = LAYOUT(
    KeptResult, {FIELD(KeptResult, terms)}, {FIELD(KeptResult, conditions)},
    {STRUCT_FIELD(KeptResult, result, RESULT)}, {STRUCT_FIELD(KeptResult, machine, MACHINE_FACTS)},
    {FIELD(KeptResult, workbook_version)}, {FIELD(KeptResult, sandbox)},
    {FIELD(KeptResult, graded_at)}, {FIELD(KeptResult, release), .optional = true});

Points total_points(Results results, bool only_bonus) {
    Points sum = {0};
    FOR_EACH(result, results) {
        if (!only_bonus || result->bonus) {
            sum = (Points){in_hundredths(sum.points + result->points),
                           in_hundredths(sum.max_points + result->max_points),
                           in_hundredths(sum.unmeasured_points + result->unmeasured_points)};
        }
    }
    return sum;
}

void add_up_points(ResultFile *file) {
    const Points all = total_points(file->exercises, false);
    file->points = all.points;
    file->max_points = all.max_points;
    file->unmeasured_points = all.unmeasured_points;
    file->bonus = total_points(file->exercises, true);
}

Results results_in_chapter(Results results, long chapter) {
    Results found = {0};
    FOR_EACH(result, results) {
        if (result->chapter == chapter) {
            array_add(&found, *result);
        }
    }
    return found;
}

void write_result_file(const char *path, const ResultFile *file) {
    json_t *json = to_json(&RESULT_FILE, file), *result;
    size_t index;
    json_array_foreach(json_object_get(json, "exercises"), index, result) {
        json_object_del(result, "origin");
    }
    write_json(path, json);
    json_decref(json);
}

// NULL unless it is a result file. `problem` then completes a sentence that starts with its name.
static ResultFile *parse_result_file(Contents raw, const char **problem) {
    const Contents contents = as_plain_text(raw);
    json_error_t error = {.text = "it is not text"};
    const json_t *json = contents.bytes ? json_loads(contents.bytes, 0, &error) : NULL;
    const json_t *exercises = json_object_get(json, "exercises");
    const double format = get_number(json, "format");
    if (!json) {
        *problem = text("is not a result file: %s", printable_text(error.text));
    } else if (format > RESULT_FORMAT) {
        *problem = text("has format %g, from a later release; this one reads format %d", format,
                        RESULT_FORMAT);
    } else if (format < 1 || !json_is_array(exercises)) {
        *problem = "is not a result file: it has no format or no exercises";
    } else {
        ResultFile *file = from_json(&RESULT_FILE, json);
        for (size_t i = 0; i < file->exercises.count; i++) {
            file->exercises.items[i] = *result_from_json(json_array_get(exercises, i));
        }
        return file;
    }
    return NULL;
}

ResultFile *read_result_file(const char *path) {
    const char *problem = "";
    ResultFile *file = parse_result_file(must_read_file(path), &problem);
    if (!file) {
        die("%s %s.", path, problem);
    }
    return file;
}

ResultFile *peek_at_result_file(const char *path) {
    return parse_result_file(read_file(path, INT32_MAX), &(const char *){NULL});
}

void write_kept_result(const char *path, const KeptResult *kept) {
    write_json(path, to_json(&KEPT_RESULT, kept));
}

KeptResult *read_kept_result(const char *path) {
    const json_t *json = json_load_file(path, 0, NULL), *result = json_object_get(json, "result");
    if (!json_is_object(result)) {
        return NULL;
    }
    KeptResult *kept = from_json(&KEPT_RESULT, json);
    kept->result = *result_from_json(result);
    return kept;
}

const char *time_now(void) {
    return g_date_time_format(g_date_time_new_now_utc(), "%Y-%m-%dT%H:%M:%SZ");
}
