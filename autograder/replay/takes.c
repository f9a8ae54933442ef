#include "takes.h"

#include "base/files.h"
#include "base/json.h"
#include "protocol/records.h"
#include "recorder/recorder.h"

// The source, the page's own code and the findings share the rest of its 5 MB.
enum { RECORDING_BYTES = 3500000 };

// recorder/session.h says what these count. With a focus, the last leaves nothing else.
static const struct {
    int launches, blocks, visits, rows;
} LIMITS[] = {{8, 4, 140, 256}, {4, 3, 36, 128}, {3, 2, 14, 64}, {2, 2, 5, 32}, {1, 1, 2, 16}};
enum { TIGHTEST = sizeof LIMITS / sizeof *LIMITS - 1 };

json_t *find_record(const json_t *records, const char *kind, const char *key, const char *value) {
    size_t i;
    json_t *record;
    json_array_foreach(records, i, record) {
        if (same_text(get_text(record, "record"), kind) &&
            (!key || same_text(get_text(record, key), value))) {
            return record;
        }
    }
    return NULL;
}

static bool is_harmless_read(const Subject *subject, const json_t *records, const json_t *finding) {
    if (!same_text(get_text(finding, "kind"), KIND_UNSET_MEMORY)) {
        return false;
    }
    size_t i;
    json_t *record;
    json_array_foreach(records, i, record) {
        if (same_text(get_text(record, "record"), "harmless") &&
            get_number(record, "line") == get_number(finding, "line")) {
            return true;
        }
    }
    return subject->label && !subject->verdict;
}

// Whether a read of unset memory matters is known only after it has been recorded as a fault.
static json_t *with_harmless_reads_as_warnings(const Subject *subject, json_t *records) {
    size_t i;
    json_t *record;
    json_array_foreach(records, i, record) {
        if (is_harmless_read(subject, records, record)) {
            const char *message =
                text("%s; no result depends on its value", get_text(record, "message"));
            json_object_set_new(record, "message", json_string(message));
            json_object_set_new(record, "severity", json_string("warning"));
        }
    }
    return records;
}

// The call in which something first went wrong, or else the first.
static json_t *records_of_one_call(const json_t *all) {
    const json_t *fault = find_record(all, "finding", "severity", "fault");
    const json_t *first = fault ? fault : find_record(all, "wrong", NULL, NULL);
    const double call = get_number(first ? first : json_array_get(all, 0), "call");
    json_t *chosen = json_array(), *record;
    size_t i;
    json_array_foreach(all, i, record) {
        if (get_number(record, "call") == call) {
            json_array_append(chosen, record);
        }
    }
    return chosen;
}

static Take take(const Subject *subject, int limits, json_t *focus) {
    const char *path = text("%s/recording", subject->folder);
    const bool only_focus = focus && limits == TIGHTEST;
    const json_t *plan = json_pack(
        "{ss sb si si si si si sO}", "output", path, "waits_for_call", subject->label != NULL,
        "launches", only_focus ? 0 : LIMITS[limits].launches, "blocks",
        only_focus ? 0 : LIMITS[limits].blocks, "visits", LIMITS[limits].visits, "rows",
        LIMITS[limits].rows, "bytes", RECORDING_BYTES, "focus",
        focus ? focus : json_pack("{si s[ii] si}", "launch", -1, "blocks", -1, -1, "offset", -1));
    write_text(path, "");
    const char *printed = subject->run(
        list_of(text(PLAN_VARIABLE "=%s", json_dumps(plan, JSON_COMPACT))), subject->context);
    const json_t *records = with_harmless_reads_as_warnings(subject, read_json_lines(path));
    return (Take){records_of_one_call(records), printed};
}

// A race comes first, since a read of unset memory is often only its symptom.
static const json_t *suggested_focus(const json_t *records) {
    const json_t *race = find_record(records, "focus", "reason", "race");
    return race ? race : find_record(records, "focus", NULL, NULL);
}

Take record_subject(const Subject *subject) {
    json_t *focus = NULL;
    for (int limits = 0;;) {
        const Take latest = take(subject, limits, focus);
        const json_t *suggestion = focus ? NULL : suggested_focus(latest.records);
        const bool misses_focus =
            suggestion && !json_is_true(json_object_get(suggestion, "is_shown"));
        const bool shrinks = limits < TIGHTEST && find_record(latest.records, "full", NULL, NULL);
        if (!misses_focus && !shrinks) {
            return latest;
        }
        focus = suggestion ? json_object_get(suggestion, "focus") : focus;
        limits += shrinks;
    }
}
