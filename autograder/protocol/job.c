#include "job.h"

static const Layout CONTENDER =
    LAYOUT(Contender, {FIELD(Contender, path)}, {FIELD(Contender, symbol)});

static const Layout CASE_LINE =
    LAYOUT(CaseLine, {FIELD(CaseLine, key)}, {FIELD(CaseLine, text)}, {FIELD(CaseLine, place)});

#define FIGURE_FIELD(name) {FIELD(CardFigures, name)},
const Layout CARD_FIGURES_LAYOUT = LAYOUT(CardFigures, CARD_FIGURES(FIGURE_FIELD){0});

static const Layout REGISTERS =
    LAYOUT(Registers, {FIELD(Registers, kernel)}, {FIELD(Registers, registers)});

static const Layout FORECAST_JOB = LAYOUT(ForecastJob, {FIELD(ForecastJob, model)},
                                          {STRUCT_FIELD(ForecastJob, card, CARD_FIGURES_LAYOUT)},
                                          {ARRAY_FIELD(ForecastJob, registers, REGISTERS)});

static const Layout TEST_JOB = LAYOUT(
    TestJob, {FIELD(TestJob, exercise)}, {FIELD(TestJob, language)},
    {ENUM_FIELD(TestJob, stage, STAGE_NAMES)}, {FIELD(TestJob, seed)}, {FIELD(TestJob, records)},
    {FIELD(TestJob, token)}, {FIELD(TestJob, device)}, {FIELD(TestJob, simulated)},
    {STRUCT_FIELD(TestJob, answer, CONTENDER)}, {STRUCT_FIELD(TestJob, reference, CONTENDER)},
    {STRUCT_FIELD(TestJob, baseline, CONTENDER)}, {STRUCT_FIELD(TestJob, serial, CONTENDER)},
    {ENUM_FIELD(TestJob, workloads, WORKLOAD_USE_NAMES)}, {FIELD(TestJob, rounds)},
    {FIELD(TestJob, ceilings)}, {ARRAY_FIELD(TestJob, cases, CASE_LINE)}, {FIELD(TestJob, test)},
    {FIELD(TestJob, only_case)}, {FIELD(TestJob, watched_case), .nullable = true},
    {FIELD(TestJob, until_finding)}, {FIELD(TestJob, in_one_process)},
    {POINTER_FIELD(TestJob, forecast, FORECAST_JOB), .optional = true});

const char *job_as_text(const TestJob *job) {
    return json_dumps(to_json(&TEST_JOB, job), JSON_COMPACT);
}
