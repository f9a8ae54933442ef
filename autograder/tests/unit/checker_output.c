// Other people's checkers, on what they printed on an H100.
#include "grade/checker_output.h"

#include "base/files.h"

#include <criterion/criterion.h>
#include <string.h>

static void expect_finding(const char *recording, const char *source, int line, const char *words) {
    const char *output = must_read_file(text("autograder/tests/recorded/%s.txt", recording)).bytes;
    const Findings findings = findings_of_compute_sanitizer(output, source);
    cr_assert(findings.count > 0, "%s", recording);
    cr_expect_str_eq(findings.items[0].file, source);
    cr_expect_eq(findings.items[0].line, line, "%s: line %ld", recording, findings.items[0].line);
    cr_expect_str_eq(findings.items[0].message, words);
    cr_expect(!compute_sanitizer_found_nothing(output) && !compute_sanitizer_refuses_gpu(output));
}

Test(compute_sanitizer, findings_have_the_students_line) {
    expect_finding("memcheck", "work/bounds_no_guard.cu", 4,
                   "Invalid __global__ write of size 4 bytes by thread (36,0,0) in block (1,0,0); "
                   "the address is 1 byte after the nearest allocation, which has 400 bytes");
    expect_finding("racecheck", "work/race_last_reader_writes.cu", 7,
                   "Error: Race reported with line 9");
    expect_finding(
        "initcheck", "work/race_zeroed_in_kernel.cu", 6,
        "Uninitialized __global__ memory read of size 4 bytes by thread (31,0,0) in block (2,0,0)");
}

Test(compute_sanitizer, a_warning_counts) {
    expect_finding("racecheck_warning", "work/race_last_warp_unrolled.cu", 9,
                   "Warning: Race reported with line 9");
}

Test(compute_sanitizer, a_clean_run_has_no_finding) {
    const char *output = "========= COMPUTE-SANITIZER\nInvalid input, the answer printed\n"
                         "========= ERROR SUMMARY: 0 errors\n";
    cr_expect_eq(findings_of_compute_sanitizer(output, "x.cu").count, 0);
    cr_expect(compute_sanitizer_found_nothing(output));
}

static const char *launch_of(int id, const char *kernel, const char *nanoseconds, int percent) {
    const char *start = text("\"%d\",\"9\",\"%s\"", id, kernel);
    return text("%s,\"gpu__time_duration.sum\",\"ns\",\"%s\"\n"
                "%s,\"dram__throughput.avg.pct_of_peak_sustained_elapsed\",\"%%\",\"%d\"\n",
                start, nanoseconds, start, percent);
}

Test(nsight, a_row_for_each_kernel_of_each_workload) {
    const char *flush = "workbook_flush_cache(const int4 *, unsigned long)",
               *sum = "void sum<4>(const float *, float *)";
    const List output = list_of(
        "==PROF== Connected to process 9\n",
        "\"ID\",\"Process ID\",\"Kernel Name\",\"Metric Name\",\"Metric Unit\",\"Metric Value\"\n",
        launch_of(0, flush, "50", 0), launch_of(1, sum, "1,000", 10),
        launch_of(2, "finish(float *)", "2000", 5), launch_of(3, sum, "3,000", 50),
        launch_of(4, flush, "50", 0), launch_of(5, sum, "1,234,500", 90));
    const char *table = nsight_table(list_join(output, ""), list_of("wide", "tall"));
    cr_expect_str_eq(replace_pattern(strchr(table, '\n'), " +", " "),
                     "\nwide\n sum<4> 2 4.0 40.0 0.0 0.0 0.0\n finish 1 2.0 5.0 0.0 0.0 0.0"
                     "\ntall\n sum<4> 1 1234.5 90.0 0.0 0.0 0.0");
    cr_expect_null(nsight_table("==ERROR== ERR_NVGPUCTRPERM\n", (List){0}));
}
