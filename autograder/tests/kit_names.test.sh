#!/bin/bash
# A chapter's tests choose their own names, so the kit's must stay out of their way.
# shellcheck disable=SC2317 # functions are called through check
source autograder/tests/checks.sh
source autograder/tests/tiny_book.sh

cat >>chapters/01-tiny/tests.c <<'END'
typedef int Check, Inquiry;
int diagnose, rehearse, setup_of, falls_short, team_label, on_each_team, work_is_shared;
END
check "a test may use everyday names" prints "Score: 5 of 5" grade EX=add_one FROM=solutions

# Other names must begin with case_ or kit_.
has_no_other_plain_name() {
    "$(gcc -print-prog-name=nm)" -g --defined-only "$BUILD/lib/libkit.a" | awk 'NF == 3 { print $3 }' |
        grep -vE '^(case|kit)_' | LC_ALL=C sort | diff - <(printf '%s\n' answer_is_cuda array_get \
        array_set bind connect exercise_is expect_each fill_normal fill_uniform git_diff_buffers \
        git_libgit2_init git_libgit2_shutdown in_simulator \
        job_load matrix shm_open shm_unlink vector workload_open workload_time)
}
check "the kit exports no new name without a prefix" has_no_other_plain_name
