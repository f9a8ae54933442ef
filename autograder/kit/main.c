// The entry point of every test program. With --list it prints "stage name" for each test in the
// order of the source; otherwise it is an ordinary Criterion program. main itself is Criterion's,
// because Ubuntu 22.04's build cannot start its workers from any other.
#include "job.h"

#include <criterion/hooks.h>
#include <criterion/internal/ordered-set.h>
#include <criterion/logging.h>
#include <criterion/options.h>
#include <criterion/stats.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TESTS = 256 };

ReportHook(TEST_CRASH)(struct criterion_test_stats *stats) {
    if (job_read()) {
        job_record("died", json_pack("{si}", "signal", stats->signal));
    }
}

static int by_place_in_source(const void *left, const void *right) {
    const struct criterion_test_extra_data *a = (*(struct criterion_test *const *)left)->data;
    const struct criterion_test_extra_data *b = (*(struct criterion_test *const *)right)->data;
    const int by_file = strcmp(a->file_, b->file_);
    return by_file ? by_file : (int)a->line_ - (int)b->line_;
}

// Gives their number.
static size_t find_tests(struct criterion_test_set *set, struct criterion_test *tests[MOST_TESTS]) {
    size_t count = 0;
    FOREACH_SET(struct criterion_suite_set * suite, set->suites) {
        if (!suite->tests) {
            continue;
        }
        FOREACH_SET(struct criterion_test * test, suite->tests) {
            if (count == MOST_TESTS) {
                fprintf(stderr, "a test program may hold %d tests\n", MOST_TESTS);
                exit(EXIT_FAILURE);
            }
            tests[count++] = test;
        }
    }
    qsort(tests, count, sizeof *tests, by_place_in_source);
    return count;
}

static void list_tests(struct criterion_test_set *set) {
    struct criterion_test *tests[MOST_TESTS];
    const size_t count = find_tests(set, tests);
    for (size_t i = 0; i < count; i++) {
        printf("%s %s\n", tests[i]->category, tests[i]->name);
    }
}

// A preloaded AddressSanitizer starts at the first allocation. That must not be the one that a
// library's constructor makes inside bindtextdomain, as libgpg-error's does: gcc 11's sanitizer
// then spoils a lock of gettext, and Criterion waits for it for ever. This runs before any
// constructor.
static void start_sanitizer_early(void) {
    void *volatile first = malloc(1);
    free(first);
}
__attribute__((section(".preinit_array"),
               used)) static void (*const EARLY)(void) = start_sanitizer_early;

// glibc hands a constructor the arguments of main.
__attribute__((constructor)) static void list_if_asked(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--list") == 0) {
        list_tests(criterion_initialize());
        exit(EXIT_SUCCESS);
    }
}

// Each test's `data` is its body: see GRADED_TEST.
static void run_in_this_process(struct criterion_test_set *set) {
    struct criterion_test *tests[MOST_TESTS];
    const size_t count = find_tests(set, tests);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(tests[i]->data->identifier_, criterion_options.pattern) == 0) {
            kit_run_test(tests[i]->data->data);
        }
    }
    job_stop();
}

// --quiet would also throw away what the answer and the sanitizers print.
ReportHook(PRE_ALL)(struct criterion_test_set *tests) {
    if (job_read() && json_is_true(job_setting("in_one_process"))) {
        run_in_this_process(tests);
    }
    static struct criterion_logger silence;
    criterion_options.logger = job_read() ? &silence : criterion_options.logger;
}
