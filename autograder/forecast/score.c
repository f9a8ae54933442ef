#include "score.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double CLEARLY_FAST = 1.15, CLEARLY_SLOW = 0.65;
static const double PASSING = 0.99; // an answer within the least noise of a step gets it
static const double LEAST_RIGHT = 0.85, MOST_ERROR = 0.25;

typedef struct {
    const char *exercise, *name, *workload;
    Numbers times;
    bool differs; // its output disagreed with the reference's
} Line;
typedef ARRAY_OF(Line) Lines;
static const Layout LINE =
    LAYOUT(Line, {FIELD(Line, exercise)}, {FIELD(Line, name)}, {FIELD(Line, workload)},
           {FIELD(Line, times)}, {FIELD(Line, differs), .optional = true});

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// Sorts them.
static double median_of(Numbers numbers) {
    qsort(numbers.items, numbers.count, sizeof *numbers.items, ascending);
    return (numbers.items[(numbers.count - 1) / 2] + numbers.items[numbers.count / 2]) / 2;
}

// 0 if it was not timed, or was wrong.
static double seconds_on(Lines lines, const char *name, const char *label) {
    FOR_EACH(line, lines) {
        if ((same_text(line->name, name) || same_text(line->name, text("%s.so", name))) &&
            same_text(line->workload, label) && line->times.count > 0 && !line->differs) {
            return median_of(line->times);
        }
    }
    return 0;
}

static bool is_reference_of(const Line *line, const Exercise *exercise) {
    return same_text(line->exercise, exercise->name) && same_text(line->name, "reference") &&
           line->times.count > 0;
}

static const char *name_of_answer(const char *path) {
    return replace_all(base_name(path), ".cu", "");
}

static List answers_in(const char *folder, const Exercise *exercise) {
    const List files = files_under(folder, ".cu");
    List answers = {0};
    FOR_VALUES(file, files) {
        list_add(&answers,
                 starts_with(base_name(file), text("%s--", exercise->name)) ? file : NULL);
    }
    return answers;
}

static TimedAnswer timed_answer(Lines lines, const Exercise *exercise, const char *path) {
    const char *name = name_of_answer(path);
    double own = 1, reference = 1, workloads = 0;
    FOR_EACH(line, lines) {
        if (is_reference_of(line, exercise)) {
            own *= seconds_on(lines, name, line->workload);
            reference *= median_of(line->times);
            workloads++;
        }
    }
    return (TimedAnswer){exercise, path, workloads > 0 ? pow(own, 1 / workloads) : 0,
                         pow(reference / own, 1 / workloads) / exercise->share};
}

static Lines lines_in(const char *folder) {
    const json_t *read = read_json_lines(text("%s/times.jsonl", folder));
    Lines lines = {0};
    for (size_t i = 0; i < json_array_size(read); i++) {
        array_add(&lines, *(Line *)from_json(&LINE, json_array_get(read, i)));
    }
    return lines;
}

static double reference_seconds(Lines lines, const Exercise *exercise, const char *workload) {
    FOR_EACH(line, lines) {
        if (is_reference_of(line, exercise) && same_text(line->workload, workload)) {
            return median_of(line->times);
        }
    }
    return 0;
}

double measured_reference(const char *folder, const Exercise *exercise, const char *workload) {
    return reference_seconds(lines_in(folder), exercise, workload);
}

TimedAnswers read_timed_answers(const char *folder, Selection selection) {
    const Lines lines = lines_in(folder);
    if (lines.count == 0) {
        die("%s/times.jsonl is missing, or has no times. On a GPU, `make timings` writes it.",
            folder);
    }
    TimedAnswers answers = {0};
    FOR_VALUES(exercise, selection) {
        const List paths = answers_in(folder, exercise);
        FOR_VALUES(path, paths) {
            const TimedAnswer answer = timed_answer(lines, exercise, path);
            if (answer.seconds > 0) {
                array_add(&answers, answer);
            }
        }
    }
    return answers;
}

List untimed_answers(const char *folder, const Exercise *exercise) {
    const Lines lines = lines_in(folder);
    const List paths = answers_in(folder, exercise);
    List untimed = {0};
    FOR_VALUES(path, paths) {
        list_add(&untimed, timed_answer(lines, exercise, path).seconds > 0 ? NULL : path);
    }
    return untimed;
}

void add_times(const char *folder, const Exercise *exercise, const char *path, Timings workloads) {
    Lines lines = lines_in(folder);
    FOR_EACH(workload, workloads) {
        Line line = {exercise->name, "reference", workload->label, workload->reference, false};
        if (reference_seconds(lines, exercise, workload->label) == 0) {
            array_add(&lines, line);
        }
        line.name = name_of_answer(path);
        line.times = workload->answer;
        array_add(&lines, line);
    }
    List texts = {0};
    FOR_EACH(line, lines) {
        list_add(&texts, text("%s\n", json_dumps(to_json(&LINE, line), JSON_REAL_PRECISION(4))));
    }
    write_text(text("%s/times.jsonl", folder), list_join(texts, ""));
}

double forecast_seconds(const Forecast *forecast) {
    double seconds = forecast->basis != BASIS_BLIND;
    FOR_EACH(workload, forecast->workloads) {
        seconds *= pow(workload->seconds, 1 / (double)forecast->workloads.count);
    }
    return seconds;
}

Judgement judgement_of(const TimedAnswer *answer, const Forecast *forecast) {
    if (answer->standing >= PASSING && forecast->verdict == OUTLOOK_SLOW) {
        return FALSE_ALARM;
    }
    if (answer->standing <= CLEARLY_FAST && answer->standing >= CLEARLY_SLOW) {
        return NOT_CLEAR;
    }
    return forecast->verdict == (answer->standing > 1 ? OUTLOOK_FAST : OUTLOOK_SLOW) ? RIGHT
                                                                                     : NOT_RIGHT;
}

Score score_forecasts(TimedAnswers answers, const Forecast *forecasts) {
    Score score = {.answers = answers.count};
    Numbers errors = {0};
    for (size_t i = 0; i < answers.count; i++) {
        const TimedAnswer *answer = &answers.items[i];
        const Judgement judgement = judgement_of(answer, &forecasts[i]);
        score.slow += answer->standing < PASSING;
        score.clear += answer->standing > CLEARLY_FAST || answer->standing < CLEARLY_SLOW;
        score.clear_and_right += judgement == RIGHT;
        score.passing_called_slow += judgement == FALSE_ALARM;
        array_add(&errors, fabs(forecast_seconds(&forecasts[i]) / answer->seconds - 1));
    }
    score.median_error = errors.count > 0 ? median_of(errors) : 0;
    return score;
}

bool meets_targets(Score score) {
    return (double)score.clear_and_right >= LEAST_RIGHT * (double)score.clear &&
           score.passing_called_slow == 0 && score.median_error < MOST_ERROR;
}

void draw_forecasts(const char *path, const char *card, TimedAnswers answers,
                    const Forecast *forecasts) {
    Plot *plot = plot_open(
        (PlotLayout){text("Forecast and measured time of %zu answers", answers.count),
                     text("On the %s; each is the geometric mean over its workloads", card),
                     {"measured (ms)", .log = true},
                     {"forecast (ms)", .log = true}});
    double ends[] = {INFINITY, 0};
    FOR_EACH(answer, answers) {
        ends[0] = fmin(ends[0], 1e3 * answer->seconds);
        ends[1] = fmax(ends[1], 1e3 * answer->seconds);
    }
    plot_line(plot, ends, ends, 2, (PlotStyle){"no error", PLOT_GREY, true});
    for (Outlook verdict = OUTLOOK_FAST; verdict <= OUTLOOK_UNSURE; verdict++) {
        Numbers x = {0}, y = {0};
        for (size_t i = 0; i < answers.count; i++) {
            if (forecasts[i].verdict == verdict) {
                array_add(&x, 1e3 * answers.items[i].seconds);
                array_add(&y, 1e3 * forecast_seconds(&forecasts[i]));
            }
        }
        plot_points(plot, x.items, y.items, x.count,
                    (PlotStyle){OUTLOOK_NAMES[verdict], (int)verdict, false});
    }
    Contents svg = {0};
    FILE *stream = open_memstream(&svg.bytes, &svg.length);
    plot_write(plot, stream);
    fclose(stream);
    plot_close(plot);
    write_file(path, svg.bytes, svg.length);
}
