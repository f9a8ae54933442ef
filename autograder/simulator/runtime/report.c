#include "report.h"

#include "observer.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    const char *kind;
    SiteId site, other;
    bool is_warning;
    char *message;
    unsigned long long count;
    Ruling ruling;
} Finding;

// Spares a finding that repeats a million times the search by line.
typedef struct {
    const char *kind;
    SiteId site, other;
    bool is_warning;
    size_t finding;
} Shortcut;

static Finding *findings;
static size_t finding_count;
static bool limit_reached;
static Shortcut shortcuts[256];
static SimulatorFinding race; // of the finding that is about to be described

static bool is_same(const Finding *a, const Finding *b) {
    return a->is_warning == b->is_warning && strcmp(a->kind, b->kind) == 0 &&
           ((sites_share_line(a->site, b->site) && sites_share_line(a->other, b->other)) ||
            (sites_share_line(a->site, b->other) && sites_share_line(a->other, b->site)));
}

static bool is_new(const char *kind, SiteId site, SiteId other, bool is_warning) {
    Shortcut *shortcut = &shortcuts[(site * 31 + other + (uintptr_t)kind) % 256];
    if (shortcut->kind != kind || shortcut->site != site || shortcut->other != other ||
        shortcut->is_warning != is_warning) {
        const Finding finding = {kind, site, other, is_warning, NULL, 0, UNTESTED};
        size_t i = 0;
        while (i < finding_count && !is_same(&findings[i], &finding)) {
            i++;
        }
        if (i == finding_count) {
            findings = with_room(findings, finding_count, sizeof *findings);
            findings[finding_count++] = finding;
        }
        *shortcut = (Shortcut){kind, site, other, is_warning, i};
    }
    return findings[shortcut->finding].count++ == 0;
}

bool report_is_new(const char *kind, SiteId site, SiteId other) {
    return is_new(kind, site, other, false);
}

bool report_is_new_warning(const char *kind, SiteId site) {
    return is_new(kind, site, 0, true);
}

EXPORTED void simulator_forget_findings(void) {
    finding_count = 0;
    memset(shortcuts, 0, sizeof shortcuts);
}

void report_rivals(const void *address, SimulatorRival earlier, SimulatorRival later) {
    race = (SimulatorFinding){.address = address, .earlier = earlier, .later = later};
}

static void tell_observer(SimulatorFinding finding, const char *kind, SiteId site,
                          const char *message) {
    if (observer.finding) {
        finding.kind = kind;
        finding.message = message;
        finding.line = site_location(site).line;
        observer.finding(&finding);
    }
}

void report_rule_on(const char *kind, SiteId site, Ruling ruling) {
    for (size_t i = 0; i < finding_count; i++) {
        if (is_same(&findings[i], &(Finding){.kind = kind, .site = site})) {
            findings[i].ruling = MAX(findings[i].ruling, ruling);
        }
    }
}

size_t report_count_other_than(const char *kind) {
    size_t count = 0;
    for (size_t i = 0; i < finding_count; i++) {
        count += strcmp(findings[i].kind, kind) != 0;
    }
    return count;
}

json_t *report_text(const char *text) {
    json_t *string = json_string(text);
    if (string) {
        return string;
    }
    char *plain = must_exist(strdup(text));
    for (char *c = plain; *c; c++) {
        if (*c & 0x80) {
            *c = '?';
        }
    }
    string = json_string(plain);
    free(plain);
    return string;
}

void report_record(json_t *record) {
    char *line = must_exist(json_dumps(record, JSON_COMPACT | JSON_REAL_PRECISION(6)));
    size_t length = strlen(line);
    line[length++] = '\n';
    // One write, so that processes sharing the file cannot mix their lines.
    int file = open(settings.report_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0 || write(file, line, length) != (ssize_t)length) {
        fprintf(stderr, "simulator: cannot write %s: %s\n", settings.report_path, strerror(errno));
        _Exit(2);
    }
    close(file);
    free(line);
    json_decref(record);
}

static void record_at(const char *record, const char *kind, SiteId site, const char *message) {
    Location where = site_location(site);
    report_record(json_pack("{ss ss so si so}", "record", record, "kind", kind, "file",
                            report_text(where.file), "line", where.line, "message",
                            report_text(message)));
}

static void print_location(SiteId site) {
    Location where = site_location(site);
    if (where.line) {
        fprintf(stderr, "%s:%d: ", where.file, where.line);
    } else {
        fputs("simulator: ", stderr);
    }
}

// The two differ by a comment, or gcc would make them one function.
static __attribute__((noinline)) void debugger_sees_finding(void) {
    __asm__ volatile("/* finding */");
}

__attribute__((noinline)) void debugger_sees_suspect(void) {
    __asm__ volatile("/* suspect */");
}

void report_describe(const char *format, ...) {
    Finding *finding = &findings[finding_count - 1];
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&finding->message, format, arguments) < 0) {
        must_exist(NULL);
    }
    va_end(arguments);
    race.severity = finding->is_warning ? SIMULATOR_WARNING : SIMULATOR_FAULT;
    tell_observer(race, finding->kind, finding->site, finding->message);
    race = (SimulatorFinding){0};
    if (settings.report_path) {
        record_at(finding->is_warning ? "warning" : "finding", finding->kind, finding->site,
                  finding->message);
    }
    if (!finding->is_warning) {
        debugger_sees_finding();
    }
}

void report_limit_at(const char *kind, SiteId site, const char *format, ...) {
    if (limit_reached) {
        return;
    }
    limit_reached = true;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tell_observer((SimulatorFinding){.severity = SIMULATOR_LIMIT}, kind, site, message);
    if (settings.report_path) {
        record_at("limit", kind, site, message);
    } else {
        print_location(site);
        fprintf(stderr, "%s\n", message);
    }
}

int report_finish(void) {
    for (size_t i = 0; observer.read_was_harmless && i < finding_count; i++) {
        if (findings[i].ruling == HARMLESS_SO_FAR) {
            observer.read_was_harmless(site_location(findings[i].site).line);
        }
    }
    if (settings.report_path) {
        return 0;
    }
    if (finding_count) {
        fflush(stdout);
    }
    int status = limit_reached ? EXIT_LIMIT : 0;
    for (size_t i = 0; i < finding_count; i++) {
        const Finding *finding = &findings[i];
        print_location(finding->site);
        if (finding->is_warning || finding->ruling == HARMLESS_SO_FAR) {
            fprintf(stderr, "warning: %s%s [%s]\n", finding->message,
                    finding->is_warning ? "" : "; no result depends on its value", finding->kind);
            continue;
        }
        fprintf(stderr, "error: %s [%s, %llu time%s]\n", finding->message, finding->kind,
                finding->count, finding->count == 1 ? "" : "s");
        status = EXIT_FINDINGS;
    }
    finding_count = 0;
    return status;
}

void report_stop(void) {
    fflush(NULL);
    int status = report_finish();
    _Exit(status ? status : EXIT_LIMIT);
}
