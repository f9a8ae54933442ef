#include "diagnosis.h"

#include "base/json.h"
#include "protocol/records.h"

#include <glib.h>
#include <string.h>

enum { LONGEST_CAUSE = 240, LONGEST_PARAGRAPH = 4000, LONGEST_REMARK = 600, MOST_REMARKS = 10 };

char *cut_short(const char *string, long most_characters) {
    if (g_utf8_strlen(string, -1) <= most_characters) {
        return g_strdup(string);
    }
    return g_strdup_printf(
        "%.*s…", (int)(g_utf8_offset_to_pointer(string, most_characters) - string), string);
}

static Status status_of(const json_t *result) {
    return status_named(get_text(result, "status"));
}

bool is_probably_slow(const json_t *result) {
    return status_of(result) == PASSED && !json_is_object(json_object_get(result, "speed")) &&
           same_text(get_text(json_object_get(result, "forecast"), "verdict"), "slow");
}

static const char *text_of_first(const json_t *result, const char *list, const char *key) {
    return get_text(json_array_get(json_object_get(result, list), 0), key);
}

static char *with_detail(const char *words, const char *detail) {
    return g_strconcat(words, *detail ? ": " : "", detail, NULL);
}

// gcc writes "file:3:5: error: ...", and nvcc "file(3): error: ..." or "error #20: ...".
static char *compilers_complaint(const char *message) {
    g_autoptr(GRegex) error = g_regex_new("\\berror(?: #\\S+)?: (.*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *complaint =
        g_regex_match(error, message, 0, &match) ? g_match_info_fetch(match, 1) : g_strdup(message);
    return with_detail("Does not compile", complaint);
}

// A race often shows first as something else, such as a read of memory that is not yet written.
static const char *weightiest_finding(const json_t *result) {
    const json_t *findings = json_object_get(result, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        if (same_text(get_text(json_array_get(findings, i), "kind"), KIND_RACE)) {
            return KIND_RACE;
        }
    }
    return text_of_first(result, "findings", "kind");
}

static char *cause_of_failure(const json_t *result, const char *message) {
    const char *kind = weightiest_finding(result);
    const char *second_line = strchr(message, '\n'); // the first names the case and the seed
    return *get_text(result, "cause") ? g_strdup(get_text(result, "cause"))
           : *kind                    ? with_detail("The checkers found", kind)
           : status_of(result) == WRONG
               ? g_strdup("Wrong results, for no cause that the tests know")
               : g_strdup(second_line ? second_line + 1 : message);
}

static char *whole_cause(const json_t *result) {
    g_autofree char *message = cut_short(get_text(result, "message"), LONGEST_PARAGRAPH);
    const char *limit = get_text(json_object_get(result, "forecast"), "limit");
    switch (status_of(result)) {
    case PASSED:
        return is_probably_slow(result) ? with_detail("Probably too slow on a GPU", limit)
                                        : g_strdup("");
    case SLOW: // without a speed, it lacks the exercise's idea, and the message says how
        return json_is_object(json_object_get(result, "speed"))
                   ? with_detail("Too slow", text_of_first(result, "advice", "topic"))
                   : g_strdup(message);
    case BUILD_ERROR:
        return compilers_complaint(message);
    case NOT_RUN:
        return with_detail("Not run", message);
    default:
        return cause_of_failure(result, message);
    }
}

char *cause_of(const json_t *result) {
    g_autofree char *whole = whole_cause(result);
    whole[strcspn(whole, "\n")] = '\0';
    return cut_short(whole, LONGEST_CAUSE);
}

static void add_paragraph(GString *out, const char *heading, const char *paragraph) {
    if (*paragraph) {
        g_autofree char *shown = cut_short(paragraph, LONGEST_PARAGRAPH);
        g_string_append_printf(out, "%s%s\n\n", heading, g_strchomp(shown));
    }
}

// Findings, warnings or advice, but for those that the message has quoted already.
static void add_remarks(GString *out, const char *label, const json_t *remarks) {
    for (size_t i = 0; i < MIN(json_array_size(remarks), MOST_REMARKS); i++) {
        const json_t *remark = json_array_get(remarks, i);
        g_autofree char *file = cut_short(get_text(remark, "file"), LONGEST_REMARK);
        g_autofree char *message = cut_short(get_text(remark, "message"), LONGEST_REMARK);
        const json_int_t line = json_integer_value(json_object_get(remark, "line"));
        g_autofree char *place = line > 0 ? g_strdup_printf("%s:%lld: ", file, line) : g_strdup("");
        if (!strstr(out->str, message)) {
            g_string_append_printf(out, "%s%s%s\n\n", label, place, message);
        }
    }
}

char *diagnosis_of(const json_t *result) {
    GString *out = g_string_new("");
    add_paragraph(out, "", get_text(result, "message"));
    add_paragraph(out, "", get_text(result, "numbers"));
    add_paragraph(out, "It printed:\n", get_text(result, "output"));
    add_remarks(out, "", json_object_get(result, "findings"));
    add_remarks(out, "warning: ", json_object_get(result, "warnings"));
    add_remarks(out, "advice: ", json_object_get(result, "advice"));
    if (is_probably_slow(result)) {
        g_autofree char *cause = cause_of(result);
        add_paragraph(out, "forecast: ", cause);
    }
    return g_strchomp(g_string_free(out, false));
}
