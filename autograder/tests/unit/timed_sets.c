#include "base/files.h"
#include "forecast/score.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static Timings timings_of(double *answer, double *reference) {
    static Timing timing;
    timing = (Timing){.label = "n = 9", .answer = {answer, 1, 1}, .reference = {reference, 1, 1}};
    return (Timings){&timing, 1, 1};
}

Test(timed_sets, times_that_are_added_are_read_back) {
    char folder[] = "/tmp/timed-set-XXXXXX";
    cr_assert_not_null(mkdtemp(folder));
    const Exercise exercise = {.name = "sum", .share = 0.5};
    const char *quick = text("%s/sum--quick.cu", folder), *slow = text("%s/sum--slow.cu", folder);
    write_text(quick, "");
    write_text(slow, "");
    write_text(text("%s/sum_more--other.cu", folder), "");
    cr_expect_eq(untimed_answers(folder, &exercise).count, 2);

    add_times(folder, &exercise, quick, timings_of(&(double){1}, &(double){2}));
    cr_expect_str_eq(list_join(untimed_answers(folder, &exercise), " "), slow);
    add_times(folder, &exercise, slow, timings_of(&(double){8}, &(double){3}));

    Selection selection = {0};
    array_add(&selection, &exercise);
    const TimedAnswers answers = read_timed_answers(folder, selection);
    remove_tree(folder);
    cr_assert_eq(answers.count, 2);
    cr_expect_float_eq(answers.items[0].standing, 4, 1e-9);
    cr_expect_float_eq(answers.items[1].standing, 0.5, 1e-9,
                       "the first times of the reference stand");
}
