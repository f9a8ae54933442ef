#include "standings.h"

#include "wording.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_NOTES = 10, LONGEST_DIAGNOSIS = 300 };

const char *const LMS_NAMES[] = {"", "canvas", "moodle", NULL};

static const Layout MARK =
    LAYOUT(Mark, {ENUM_FIELD(Mark, status, STATUS_NAMES)}, {FIELD(Mark, points), .nullable = true},
           {FIELD(Mark, diagnosis), .nullable = true}, {FIELD(Mark, rate), .nullable = true},
           {FIELD(Mark, speedup)});

const Layout STANDING = LAYOUT(
    Standing, {FIELD(Standing, key)}, {STRUCT_FIELD(Standing, student, STUDENT_TOTAL)},
    {ENUM_FIELD(Standing, system, LMS_NAMES)}, {FIELD(Standing, canvas_id), .nullable = true},
    {FIELD(Standing, group), .nullable = true}, {FIELD(Standing, lacks_number)},
    {FIELD(Standing, excused)}, {FIELD(Standing, by_hand)},
    {FIELD(Standing, written), .nullable = true}, {FIELD(Standing, untimed)},
    {ARRAY_FIELD(Standing, marks, MARK)});

// The line of a failure's message that other students' failures are most likely to share.
static const char *diagnosis_of(const Result *result) {
    const char *message = result->message, *error = strstr(message, "error: ");
    const char *second_line = strchr(message, '\n');
    return result->status == SLOW          ? "Correct and safe, but short of the required speedup."
           : result->cause                 ? first_line(result->cause)
           : result->findings.count        ? first_line(result->findings.items[0].message)
           : result->status == BUILD_ERROR ? first_line(error ? error : message)
           : second_line && second_line[1] ? first_line(second_line + 1)
                                           : first_line(message);
}

Mark mark_of(const Result *result) {
    const bool was_timed = result->speed && !result->speed->gave_up;
    return (Mark){.status = result->status,
                  .points = result->status == NOT_RUN ? NAN : result->points,
                  .diagnosis = is_failure(result->status)
                                   ? text("%.*s", LONGEST_DIAGNOSIS, diagnosis_of(result))
                                   : NULL,
                  .rate = was_timed ? describe_rate(result->speed) : NULL,
                  .speedup = was_timed ? result->speed->speedup : 0};
}

const char *describe_total(const StudentTotal *student) {
    return student->unmeasured > 0 ? text("no total (%g points not measured)", student->unmeasured)
           : isnan(student->total) ? "no total"
                                   : text("%g of %g", student->total, student->out_of);
}

void print_standings(const Standings *class) {
    size_t blank = 0, totals = 0, noted = 0;
    bool any_untimed = false;
    double sum = 0;
    FOR_EACH(standing, class->students) {
        const StudentTotal *student = &standing->student;
        blank += isnan(student->total) && !standing->excused;
        totals += !isnan(student->total);
        sum += isnan(student->total) ? 0 : student->total;
        any_untimed = any_untimed || standing->untimed;
        if (*student->notes && noted++ < SHOWN_NOTES) {
            printf("  %s: %s\n", student->name, student->notes);
        }
    }
    if (noted > SHOWN_NOTES) {
        printf("  (and %zu more, in the notes of grades.csv)\n", noted - SHOWN_NOTES);
    }
    printf("%s, %s, seed %u.", counted(class->students.count, "student"),
           class->on_gpu ? "on the GPU" : "in the simulator", class->seed);
    if (totals) {
        printf(" The mean total%s is %.1f of %g%s.", blank ? ", without the blank ones," : "",
               sum / (double)totals, class->out_of,
               class->with_speed ? "" : ", for correctness alone");
    }
    putchar('\n');
    if (blank) {
        printf("%s %s left blank, and the notes say why.\n", counted(blank, "total"),
               blank == 1 ? "is" : "are");
    }
    if (any_untimed) {
        puts("Run again where speed can be measured, or mark correctness alone with SPEED=off.");
    }
}
