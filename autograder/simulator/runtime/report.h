// Findings, warnings and limits: JSON lines for the grader, or compiler-style lines for a person.
#ifndef SIMULATOR_REPORT_H
#define SIMULATOR_REPORT_H

#include "sites.h"

#include <simulator_observer.h>

enum { EXIT_FINDINGS = 1, EXIT_LIMIT = 3 };

// Counts a finding, and says whether it is the first of its kind on its line (or, with `other`,
// on its pair of lines). If so, report_describe must follow.
bool report_is_new(const char *kind, SiteId site, SiteId other);
void report_describe(const char *format, ...) PRINTF_LIKE(1);
// Between those two, for a race within a launch: what an observer is told besides.
void report_rivals(const void *address, SimulatorRival earlier, SimulatorRival later);

// Evaluates the message's arguments only for a new finding.
#define REPORT(kind, site, ...)                                                                    \
    (report_is_new(kind, site, 0) ? report_describe(__VA_ARGS__) : (void)0)

// A warning is given once for each kind and line, and leaves the exit status alone. The same
// rule holds: report_describe must follow a true result.
bool report_is_new_warning(const char *kind, SiteId site);
#define WARN(kind, site, ...)                                                                      \
    (report_is_new_warning(kind, site) ? report_describe(__VA_ARGS__) : (void)0)

// An access that will be judged only once its thread has moved on. It does nothing: `make debug`
// has a breakpoint here, and another where a finding is described.
void debugger_sees_suspect(void);

// A finding that is harmless so far is printed as a warning. One that is proved stays an error.
typedef enum { UNTESTED, HARMLESS_SO_FAR, PROVED } Ruling;
void report_rule_on(const char *kind, SiteId site, Ruling ruling);
size_t report_count_other_than(const char *kind);

// The program may be right, but the simulator cannot run it. `kind` is "steps", "memory",
// "threads", "launches" or "feature", and `site` may be 0. Only the first limit is reported.
void report_limit_at(const char *kind, SiteId site, const char *format, ...) PRINTF_LIKE(3);
#define report_limit(...) report_limit_at("feature", 0, __VA_ARGS__)
// Ends the program at a limit. If it went on without the memory or the results that it was
// refused, it would make mistakes that it does not make on a GPU.
__attribute__((noreturn)) void report_stop(void);

// Takes over the record. Text that is not UTF-8 needs report_text.
struct json_t;
void report_record(struct json_t *record);
struct json_t *report_text(const char *text);

// Prints the findings and warnings that were kept for stderr. Returns the exit status they call
// for, or 0.
int report_finish(void);

#endif
