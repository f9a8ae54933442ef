// Holds forecasts against times that were measured on a GPU.
//
// A set is a folder of answers, each named EXERCISE--label.cu, and a file times.jsonl. That has a
// line for each answer and workload, and likewise for each exercise's "reference":
//
//     {"exercise": "multiply", "name": "multiply--plain", "workload": "n = 9", "times": [0.0008]}
#ifndef FORECAST_SCORE_H
#define FORECAST_SCORE_H

#include "book/selection.h"
#include "result/result.h"

typedef struct {
    const Exercise *exercise;
    const char *path;
    double seconds;  // the geometric mean over the workloads
    double standing; // its speed over the required speed
} TimedAnswer;
typedef ARRAY_OF(TimedAnswer) TimedAnswers;

// Those of the selection's answers that were timed on every workload, and gave the right results.
TimedAnswers read_timed_answers(const char *folder, Selection selection);

// The reference's time on a workload in a set, or 0 if it has none.
double measured_reference(const char *folder, const Exercise *exercise, const char *workload);

// The paths of the exercise's answers in a set that have no times yet.
List untimed_answers(const char *folder, const Exercise *exercise);

// Adds an answer's times to a set, and the reference's if those are missing.
void add_times(const char *folder, const Exercise *exercise, const char *path, Timings workloads);

// As for TimedAnswer.seconds; 0 if there is no forecast.
double forecast_seconds(const Forecast *forecast);

typedef struct {
    size_t answers, slow;
    size_t clear, clear_and_right;
    size_t passing_called_slow;
    double median_error; // of the time, as a part of the measured one
} Score;

typedef enum { NOT_CLEAR, RIGHT, NOT_RIGHT, FALSE_ALARM } Judgement;
Judgement judgement_of(const TimedAnswer *answer, const Forecast *forecast);

// There is a forecast for each answer.
Score score_forecasts(TimedAnswers answers, const Forecast *forecasts);
bool meets_targets(Score score);

// Writes an SVG file of the forecast times against the measured ones.
void draw_forecasts(const char *path, const char *card, TimedAnswers answers,
                    const Forecast *forecasts);

#endif
