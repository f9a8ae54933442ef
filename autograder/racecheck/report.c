#include "report.h"

#include "calls.h"
#include "debug_tables.h"
#include "map.h"
#include "observer.h"
#include "rehearsal.h"
#include "threads.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_RACES = 20 };

typedef struct {
    const char *file;
    int line;
} SourceLine;

static Map seen_code, seen_lines, rewriting_code;
static bool has_printed_finding;

// Every instrumented library calls this as it loads.
void __tsan_init(void) {
    forget_debug_tables();
    racecheck_forget_findings();
}

void racecheck_forget_findings(void) {
    map_clear(&seen_code, NULL);
    map_clear(&seen_lines, NULL);
    map_clear(&rewriting_code, NULL);
}

// Takes the record. Without a file, or if it cannot be written, the caller falls back on stderr.
static bool append(json_t *record) {
    const char *path = getenv("SIMULATOR_REPORT");
    char *text = path && *path ? json_dumps(record, JSON_COMPACT) : NULL;
    FILE *file = text ? fopen(path, "ae") : NULL;
    bool written = file && fprintf(file, "%s\n", text) > 0;
    if (file && fclose(file) != 0) {
        written = false;
    }
    free(text);
    json_decref(record);
    return written;
}

static bool append_at(const char *record, const char *kind, SourceLine at, const char *message) {
    return append(json_pack("{ss ss ss si ss}", "record", record, "kind", kind, "file", at.file,
                            "line", at.line, "message", message));
}

// `make debug` has a breakpoint here.
static __attribute__((noinline)) void debugger_sees_finding(void) {
    __asm__ volatile("");
}

static void report_finding(const char *kind, SourceLine at, const char *message) {
    if (!append_at("finding", kind, at, message)) {
        fprintf(stderr, "%s:%d: error: %s\n", at.file, at.line, message);
        has_printed_finding = true;
    }
    debugger_sees_finding();
}

__attribute__((destructor)) static void fail_after_findings(void) {
    if (has_printed_finding) {
        fflush(NULL);
        _exit(1);
    }
}

void report_limit(const char *message) {
    if (is_rehearsal()) {
        rehearsal_end();
    }
    if (!append(json_pack("{ss ss}", "record", "limit", "message", message))) {
        fprintf(stderr, "%s\n", message);
    }
    _exit(1);
}

void *allocate(size_t size) {
    void *memory = calloc(1, size ? size : 1);
    if (!memory) {
        report_limit("the race check ran out of memory");
    }
    return memory;
}

static bool is_header(const char *file) {
    const char *extension = strrchr(file, '.');
    return extension && strcmp(extension, ".h") == 0;
}

static int take_line(void *data, uintptr_t pc __attribute__((unused)), const char *file, int line,
                     const char *function __attribute__((unused))) {
    if (file) {
        *(SourceLine *)data = (SourceLine){file, line};
    }
    return file && !is_header(file);
}

// The innermost line that is not in a header.
static SourceLine locate(const Call *call) {
    SourceLine found = {"", 0};
    for (; call; call = call->caller) {
        if (visit_source_lines((uintptr_t)call->return_address - 1, take_line, &found)) {
            break;
        }
    }
    return found;
}

int racecheck_line_at(const void *place) {
    return place ? locate(&(Call){running->call, place}).line : 0;
}

// Writes what the memory is, and returns the usual remedy for that kind.
static const char *describe_memory(uintptr_t address, char *text, size_t size) {
    const char *name = variable_at(address);
    if (name) {
        // gcc calls a function's static variable "name.0".
        snprintf(text, size, "the static or global variable %.*s", (int)strcspn(name, "."), name);
        return "all threads share it";
    }
    if (threads_have_on_stack(address)) {
        snprintf(text, size, "a variable on the stack");
        return "one declared outside a parallel region is shared unless it is private or a "
               "reduction";
    }
    snprintf(text, size, "heap memory");
    return "give each thread its own part, or combine with a reduction or an atomic";
}

static const char *verb(const Access *access) {
    if (access->kind & ACCESS_ATOMIC) {
        return access->kind & ACCESS_WRITE ? "atomically updates" : "atomically reads";
    }
    return access->kind == ACCESS_READ ? "reads" : "writes";
}

static bool is_new_pair(Map *seen, uintptr_t a, uintptr_t b) {
    size_t count = seen->count;
    map_obtain(seen, a < b ? a : b, a < b ? b : a, 1);
    return seen->count > count;
}

static void name_rival(const Race *race, const Access *access, bool is_first, char *text,
                       size_t size) {
    if (race->rivals == RIVAL_THREADS) {
        snprintf(text, size, "thread %d", access->thread);
    } else if (race->rivals == RIVAL_TASKS) {
        snprintf(text, size, is_first ? "one task" : "another");
    } else {
        snprintf(text, size, is_first ? "one iteration" : "another");
    }
}

static RacecheckRival rival_of(const Access *access) {
    return (RacecheckRival){access->thread, locate(access->place).line,
                            access->kind & ACCESS_WRITE};
}

void report_race(const Race *race) {
    const Access *later = &race->later, *earlier = &race->earlier;
    if (seen_lines.count >= MAX_RACES ||
        !is_new_pair(&seen_code, (uintptr_t)later->place, (uintptr_t)earlier->place)) {
        return;
    }
    if (is_rehearsal()) {
        rehearsal_keep(race);
        return;
    }
    // The finding stands at the write, which is usually the line to change.
    const Access *write = later->kind & ACCESS_WRITE ? later : earlier;
    const Access *other = write == later ? earlier : later;
    SourceLine at = locate(write->place), other_at = locate(other->place);
    if (!is_new_pair(&seen_lines, at.line, other_at.line)) {
        return;
    }
    char memory[160], writer[32], rival[32], message[640];
    name_rival(race, write, true, writer, sizeof writer);
    name_rival(race, other, false, rival, sizeof rival);
    const char *remedy = describe_memory(race->address, memory, sizeof memory);
    if (race->rivals == RIVAL_LANES) {
        remedy = "`simd` runs several iterations at once: use a reduction or a variable declared "
                 "inside the loop, or leave `simd` out";
    } else if (race->rivals == RIVAL_TASKS) {
        remedy = "order the tasks with `depend`, `taskgroup` or `taskwait`, which waits for "
                 "children but not for their children";
    }
    const char *order = !(write->kind & ACCESS_WRITE) ? "while a call or its result overwrites it"
                        : race->rivals == RIVAL_ITERATIONS
                            ? "and the two may fall to different threads"
                            : "in no fixed order";
    snprintf(message, sizeof message,
             "race on %s: %s %s it at line %d and %s %s it at line %d, %s (%s)", memory, writer,
             verb(write), at.line, rival, verb(other), other_at.line, order, remedy);
    // With tasks it is the later line, which has not waited for the earlier.
    const bool has_task = strand_is_task(write->strand) || strand_is_task(other->strand);
    const SourceLine blamed = has_task && other_at.line > at.line ? other_at : at;
    if (observer) {
        observer->finding(&(RacecheckFinding){"race", message, blamed.line, race->address,
                                              rival_of(earlier), rival_of(later)});
    }
    report_finding("race", blamed, message);
}

void report_rewrite(uintptr_t address, const Access *store) {
    struct {
        uintptr_t first_address;
        bool is_reported;
    } *seen = map_obtain(&rewriting_code, (uintptr_t)store->place, 0, sizeof *seen);
    if (!seen->first_address) {
        seen->first_address = address;
    }
    if (address == seen->first_address || seen->is_reported || is_rehearsal()) {
        return;
    }
    seen->is_reported = true;
    const SourceLine at = locate(store->place);
    if (map_find(&seen_lines, at.line, at.line)) {
        return; // as when `sum += 0` is one round of a race that has been reported
    }
    const char *message = "two threads store to the same elements in no fixed order. They stored "
                          "equal values, but OpenMP leaves the result unspecified: do their parts "
                          "of the work overlap?";
    if (!append_at("warning", "race", at, message)) {
        fprintf(stderr, "%s:%d: warning: %s\n", at.file, at.line, message);
    }
}

void report_deadlock(const void *place) {
    if (!place || is_rehearsal()) {
        report_limit("the race check could not go on: every thread waits for another");
    }
    const SourceLine at = locate(&(Call){NULL, place});
    const char *message = "deadlock: a thread waits here for a barrier that not all threads reach, "
                          "or for a lock that is never released";
    if (observer) {
        observer->finding(&(RacecheckFinding){"barrier", message, .line = at.line});
        observer->region_ends();
    }
    report_finding("barrier", at, message);
    _exit(1);
}
