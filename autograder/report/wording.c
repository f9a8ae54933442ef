#include "wording.h"

#include "book/book.h"

enum { SHOWN_ADVICE = 2 };

const char *counted(size_t count, const char *noun) {
    return text("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *where_graded(const ResultFile *file) {
    const MachineFacts *machine = &file->machine;
    const char *at = file->remote ? text(" at %s", file->remote) : "";
    return same_text(file->target, "gpu")
               ? text("On the %s%s (seed %u)", machine->gpu ? machine->gpu : "", at, file->seed)
               : text("In the simulator%s, because %s (seed %u)", at,
                      machine->why_no_gpu ? machine->why_no_gpu : "", file->seed);
}

static const char *points_text(Points sum, const char *kind) {
    return text("%g of %g %s%s", sum.points, sum.max_points, kind,
                sum.unmeasured_points > 0 ? text(" (%g not measured)", sum.unmeasured_points) : "");
}

const char *score_text(const ResultFile *file) {
    const Points bonus = file->bonus;
    const Points rest = {file->points - bonus.points, file->max_points - bonus.max_points,
                         file->unmeasured_points - bonus.unmeasured_points};
    List parts =
        list_of(rest.max_points > 0 || bonus.max_points == 0 ? points_text(rest, "points") : NULL);
    list_add(&parts, bonus.max_points > 0 ? points_text(bonus, "bonus points") : NULL);
    return list_join(parts, ", and ");
}

const char *status_word(const Result *result) {
    return result->status == TODO ? "to do" : status_name(result->status);
}

const char *one_line_account(const Result *result) {
    if (result->speed) {
        return text("correct   safe   %s", describe_speedup(result->speed));
    }
    if (result->speed_not_measured) {
        return text("correct   safe   speed not measured: %s", result->speed_not_measured);
    }
    return result->status == PASSED ? "correct   safe"
           : result->status == TODO ? result->summary
                                    : "";
}

const char *plain_feedback(const Result *result) {
    List lines = {0};
    if (result->status == PASSED) {
        list_add(&lines, "Correct and safe.");
        list_extend(&lines, result->not_checked);
    } else {
        list_add(&lines, result->message, result->numbers ? "" : NULL, result->numbers);
        list_add(&lines, result->output ? "\nIt printed:" : NULL, result->output);
    }
    list_extend(&lines, warnings_on(result));
    return list_join(lines, "\n");
}

static const char *rates_of(const Speed *speed) {
    List rates = list_of(*describe_rate(speed) ? describe_rate(speed) : NULL);
    if (baseline_is_serial_c(speed)) {
        list_add(&rates, speed->serial_on_a_slice ? "serial C timed on a slice" : NULL);
    } else if (speed->over_serial > 0 && !speed->gave_up) {
        list_add(&rates, text("%s over serial C%s", factor_text(speed->over_serial),
                              speed->serial_on_a_slice ? " (timed on a slice)" : ""));
    }
    return rates.count ? list_join(rates, "; ") : NULL;
}

static List notes_on_climb(const Result *result) {
    const Climb *climb = result->climb;
    const char *is = result->speed ? "is" : "would probably be";
    List notes =
        list_of(climb->title ? text("steps: it %s as fast as step %ld of %ld (%s)", is,
                                    climb->reached, climb->steps, climb->title)
                             : text("steps: it %s slower than step 1 of %ld", is, climb->steps));
    if (climb->next) {
        list_add(&notes, text("next idea: %s (make hint EX=%s STEP=%ld)", climb->next, result->name,
                              climb->reached + 1));
    }
    return notes;
}

List notes_on(const Result *result) {
    List notes = list_of(result->speed ? rates_of(result->speed) : NULL);
    list_add(&notes,
             result->forecast ? text("forecast: %s", forecast_sentence(result->forecast)) : NULL);
    if (result->climb) {
        list_extend(&notes, notes_on_climb(result));
    }
    if (result->measured_on && result->measured_at) {
        list_add(&notes,
                 text("as measured on the %s, %.10s", result->measured_on, result->measured_at));
    }
    if (result->status != PASSED) {
        return notes;
    }
    FOR_EACH(reason, result->not_checked) {
        list_add(&notes, text("note: %s", first_line(*reason)));
    }
    // An answer that is fast enough needs no advice, except on what this GPU happens to hide.
    for (size_t i = 0; i < result->advice.count && i < SHOWN_ADVICE; i++) {
        if (!result->speed || result->advice.items[i].topic == TOPIC_DOUBLES) {
            list_add(&notes, text("note: %s", result->advice.items[i].message));
        }
    }
    return notes;
}

List warnings_on(const Result *result) {
    List lines = {0};
    FOR_EACH(warning, result->warnings) {
        list_add(&lines, text("warning: %s", placed_message(warning)));
    }
    return lines;
}

bool has_something_to_explain(const Result *result) {
    return result->status == TODO ? result->shows_bug : result->status != PASSED;
}

const Result *next_exercise(const ResultFile *file) {
    const Result *next = NULL;
    FOR_EACH(result, file->exercises) {
        if (result->status != PASSED && result->status != NOT_RUN &&
            (!next || (next->bonus && !result->bonus))) {
            next = result;
        }
    }
    return next;
}

// The first gap that the student can do something about today, or else any gap; or NULL.
static const Result *first_gap(Results results) {
    const Result *chosen = NULL;
    FOR_EACH(result, results) {
        if (result->gap != ALL_MEASURED &&
            (!chosen || (result->status == NOT_RUN && chosen->status != NOT_RUN))) {
            chosen = result;
        }
    }
    return chosen;
}

static const char *step_to_close_gap(const Result *result) {
    switch (result->gap) {
    case NEEDS_GPU:
        return result->status == NOT_RUN
                   ? text("grade %s on a machine with a GPU, or change it so that the simulator "
                          "can run it.",
                          result->name)
                   : "go on, and grade again on a machine with a GPU for the points not measured.";
    case SPEED_OFF:
        return "grade again without SPEED=off for the points not measured.";
    case MACHINE_BUSY:
    case NOT_TIMED_YET:
        return "grade again when the machine is less busy, for the points not measured.";
    case NOT_GRADED_YET:
        return text("grade %s, which has no result as it is now.", result->name);
    case TOO_LITTLE_GAIN:
        return text("go on; to measure the speed of %s, grade it on a larger machine.",
                    result->name);
    case WORKBOOK_FAULT:
        return text("the workbook could not fully grade %s: show the reason above to your "
                    "instructor.",
                    result->name);
    default:
        return text("run `make doctor`, mend what kept %s from being graded, and grade again.",
                    result->name);
    }
}

const char *lesson_of(const ResultFile *file, const Result *result) {
    FOR_EACH(chapter, file->chapters) {
        if (chapter->number == result->chapter) {
            return chapter->folder ? text("%s/README.md", chapter->folder)
                                   : text("chapters/%s/README.md", chapter->name);
        }
    }
    return "";
}

const char *book_of(const ResultFile *file) {
    FOR_EACH(chapter, file->chapters) {
        if (chapter->folder && *book_setting(chapter->folder)) {
            return book_setting(chapter->folder);
        }
    }
    return "";
}

const char *next_step(const ResultFile *file) {
    const Result *result = next_exercise(file), *gap = first_gap(file->exercises);
    const char *book = book_of(file);
    for (size_t i = 0; !result && i < file->exercises.count; i++) {
        const Result *each = &file->exercises.items[i];
        if (!each->speed && each->forecast && each->forecast->verdict == OUTLOOK_SLOW) {
            return text(
                "%s is probably too slow; `make profile EX=%s%s` shows where the time would go.",
                each->file, each->name, book);
        }
    }
    if (!result) {
        return gap && file->unmeasured_points > 0 ? step_to_close_gap(gap)
               : file->exercises.count == 1
                   ? text("`make grade%s` shows what is left.", book)
                   : text("nothing is left here. `make report%s` draws your results.", book);
    }
    const char *name = text("%s%s", result->name, book), *path = result->file;
    switch (result->status) {
    case TODO:
        return text("%sread %s, edit %s, then `make grade EX=%s`.",
                    result->bonus ? "only bonus exercises are left. For the first, " : "",
                    lesson_of(file, result), path, name);
    case MISSING:
        return text("%s `make reset EX=%s` brings back its starter.", result->message, name);
    case SLOW:
        return text("speed up %s; `make profile EX=%s` shows where the time goes.", path, name);
    default:
        return text("fix %s, then `make grade EX=%s`.", path, name);
    }
}
