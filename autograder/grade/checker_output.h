// Reading what other people's checkers print. No other code depends on their wording.
#ifndef GRADE_CHECKER_OUTPUT_H
#define GRADE_CHECKER_OUTPUT_H

#include "protocol/records.h"

// AddressSanitizer and UBSan. A finding has a file and a line if the checker names one in `source`.
Findings findings_of_gcc_sanitizers(const char *output, const char *source);

// Any tool of compute-sanitizer. Warnings count: that is how racecheck reports a race in a warp.
Findings findings_of_compute_sanitizer(const char *output, const char *source);
bool compute_sanitizer_refuses_gpu(const char *output);
bool compute_sanitizer_found_nothing(const char *output); // and says so

// The table for what `ncu --csv` printed, or NULL if that holds no kernel. It is in profile.c.
// `labels` names the workloads, in the order in which they ran.
const char *nsight_table(const char *output, List labels);

#endif
