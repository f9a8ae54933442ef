// Results on disk: the result file of docs/result-file.md, and single results that are kept.
//
//     ResultFile file = new_result_file(...);      grade/driver.h
//     write_result_file("build/grade.json", &file);
//     const ResultFile *again = read_result_file("build/grade.json");
#ifndef RESULT_FILE_H
#define RESULT_FILE_H

#include "result.h"

typedef struct {
    double points, max_points, unmeasured_points;
} Points;

// The sums over all the results, or over the bonus ones.
Points total_points(Results results, bool only_bonus);

typedef struct {
    const char *system, *cpu, *gcc;
    long cores, timing_threads;
    const char *nvcc, *gpu, *gpu_architecture, *why_no_gpu; // each may be NULL
    bool compute_sanitizer;
} MachineFacts;

// What a grader tells another about itself: all that its results depend on, beside the request.
typedef struct {
    const char *target, *sandbox, *workbook_version;
    MachineFacts machine;
} Site;

typedef struct {
    long number;
    const char *name, *title;
    const char *folder; // NULL in an older file, where it is chapters/NAME
} ChapterTitle;

// Whose file it is, in a class.
typedef struct {
    const char *name, *notes;
    const char *id; // or NULL
    bool late;
    double total; // NAN while some points are unmeasured
    double unmeasured, out_of;
} StudentTotal;

typedef struct {
    bool speed, large;
} StagesRun;

typedef struct {
    long format;
    const char *target;
    MachineFacts machine;
    uint32_t seed;
    double points, max_points, unmeasured_points; // these and `bonus` are set by add_up_points
    Points bonus;
    const char *release; // NULL in a file from release 1.0
    const char *workbook_version, *graded_at;
    StagesRun options;
    ARRAY_OF(ChapterTitle) chapters;
    Results exercises;
    const char *remote;  // NULL, or the machine or server that `target` and `machine` describe
    const char *sandbox; // these two are NULL outside a class
    const StudentTotal *student;
} ResultFile;

enum { RESULT_FORMAT = 1 };

// Call it again after changing the exercises.
void add_up_points(ResultFile *file);

Results results_in_chapter(Results results, long chapter);

void write_result_file(const char *path, const ResultFile *file);

// Dies, saying why, unless it is a result file that this release can read.
ResultFile *read_result_file(const char *path);
// NULL in that case, or if there is no such file.
ResultFile *peek_at_result_file(const char *path);

// One result, with what it was made under. Its owner decides what the two digests cover.
typedef struct {
    const char *terms, *conditions;
    Result result;
    MachineFacts machine;
    const char *workbook_version, *sandbox, *graded_at;
    const char *release; // or NULL
} KeptResult;

void write_kept_result(const char *path, const KeptResult *kept);
KeptResult *read_kept_result(const char *path); // NULL if it is missing or damaged

extern const Layout MACHINE_FACTS, SITE, STUDENT_TOTAL;

const char *time_now(void); // as graded_at is written

#endif
