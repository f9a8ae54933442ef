// What the grader asks of a test program. It travels as JSON, in JOB_VARIABLE, and kit/job.c reads
// it.
#ifndef PROTOCOL_JOB_H
#define PROTOCOL_JOB_H

#include "base/fields.h"
#include "card.h"
#include "case_line.h"
#include "names.h"

// A function in a shared library. A NULL path stands for none.
typedef struct {
    const char *path, *symbol;
} Contender;

// How many registers nvcc gives each thread of a kernel, which is named as the linker names it.
typedef struct {
    const char *kernel;
    long registers;
} Registers;
typedef ARRAY_OF(Registers) KernelRegisters;

typedef struct {
    const char *model; // the library of forecast/model/
    CardFigures card;
    KernelRegisters registers; // none without nvcc
} ForecastJob;
extern const Layout CARD_FIGURES_LAYOUT;

typedef struct {
    const char *exercise, *language;
    Stage stage;
    CaseLines cases;  // all that the manifest has for the exercise
    const char *test; // the key of those to run, or "stage/name" for a GRADED_TEST
    long only_case;   // the place of the one case of `test` to run, from 1; or 0 for all
    uint32_t seed;
    const char *records; // the file for the kit's records
    const char *token;   // that each of them carries, so that nothing an answer writes can be one
    const char *device;  // the kit's plug-in for CUDA, or NULL
    Contender answer;
    bool simulated;

    // Only for a look at one case (kit/watching.h).
    bool until_finding;       // the test ends after the first case in which a checker has one
    bool in_one_process;      // without Criterion's worker, which a debugger cannot follow
    const char *watched_case; // its label, or "" for the first; NULL to run them all

    // Only for the fast stage.
    Contender reference, baseline, serial;
    WorkloadUse workloads;
    long rounds;
    bool ceilings;               // measure the GPU's too
    const ForecastJob *forecast; // for FORECAST_WORKLOADS
} TestJob;

const char *job_as_text(const TestJob *job);

#endif
