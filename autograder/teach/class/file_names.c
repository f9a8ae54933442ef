#include "file_names.h"

#include "base/files.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_NAMES = 5 };

static const GRegexCompileFlags ANY_BYTES = G_REGEX_RAW | G_REGEX_DOTALL;

static const char MARK_OF_A_COPY[] =
    "[- ][0-9]+| ?\\([0-9]+\\)|( -)? copy|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";

// _<attachment>_<file>, or _text.html or _link.html for what was typed in.
#define CANVAS_FILE "_(?:(?<attachment>[0-9]+)_|(?=(?:text|link)\\.html\\z))(?<file>.*)"

static const struct {
    Lms system;
    const char *pattern;
} LMS_FORMS[] = {
    // Ann Lee_11_assignsubmission_file_lab.zip
    {MOODLE, "^(?<student>.*?)_(?<id>[0-9]+)_assignsubmission_[^_]*_?(?<file>.*)"},
    // Those who are in no group hand in together, and their folder has no number.
    {MOODLE, "^(?<student>Default group)_assignsubmission_[^_]*_?(?<file>.*)"},
    // LATE_anon_x7Kq2_9001_lab.zip
    {CANVAS, "^(?<late>LATE_|late_)?(?<anon>anon)_(?!LATE_|late_)(?<id>[^_]*)" CANVAS_FILE},
    // leeann_LATE_101_9001_lab.zip
    {CANVAS, "^(?<student>.+?)(?<late>_LATE|_late)?_(?<id>[0-9]+)" CANVAS_FILE},
};

bool is_litter(const char *name) {
    return *name == '.' || same_text(name, "__MACOSX") || same_text(name, "build") ||
           same_text(name, "Thumbs.db") || same_text(name, "desktop.ini");
}

// The length of the name's ending that matches, in any case; 0 if none does, or nothing precedes
// it.
static size_t ending_of(const char *name, const char *pattern) {
    g_autofree char *at_end = text("(?<=.)(%s)\\z", pattern);
    g_autoptr(GRegex) regex = g_regex_new(at_end, ANY_BYTES | G_REGEX_CASELESS, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(regex, name, -1, 0, "", 0, NULL);
    return strlen(name) - strlen(rest);
}

bool is_zip_name(const char *name) {
    return ending_of(name, "\\.zip");
}

bool is_source_name(const char *name) {
    return ending_of(name, "\\.(cc|cpp|cu?(\\.txt)?)");
}

size_t archive_ending(const char *name) {
    return ending_of(name, "\\.(zip|tar(\\.(gz|xz|bz2|zst))?|tgz|rar|7z)");
}

static const Exercise *exercise_called(const Book *book, const char *stem, const char *extension) {
    const char *name = text("%s%s", replace_all(replace_all(stem, "-", "_"), " ", "_"), extension);
    for (size_t e = 0; e < book->exercises.count; e++) {
        if (strcasecmp(base_name(book->exercises.items[e]->file), name) == 0) {
            return book->exercises.items[e];
        }
    }
    return NULL;
}

const Exercise *exercise_of_file(const Book *book, const char *name) {
    if (!is_source_name(name) && !strcasestr(name, ".txt")) {
        return NULL;
    }
    char *stem = text("%.*s", (int)(strlen(name) - ending_of(name, "\\.txt")), name);
    char *dot = strrchr(stem, '.');
    if (!dot) {
        return NULL;
    }
    const char *extension = text("%s", dot);
    *dot = '\0';
    while (!exercise_called(book, stem, extension) && ending_of(stem, MARK_OF_A_COPY)) {
        stem[strlen(stem) - ending_of(stem, MARK_OF_A_COPY)] = '\0';
    }
    return exercise_called(book, stem, extension);
}

static const char *part(const GMatchInfo *match, const char *name) {
    const char *found = g_match_info_fetch_named(match, name);
    return found ? found : "";
}

LmsName read_lms_name(const char *name) {
    static GRegex *forms[G_N_ELEMENTS(LMS_FORMS)]; // compiled once, since a download has many files
    for (size_t i = 0; i < G_N_ELEMENTS(LMS_FORMS); i++) {
        forms[i] = forms[i] ? forms[i] : g_regex_new(LMS_FORMS[i].pattern, ANY_BYTES, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(forms[i], name, 0, &match)) {
            const char *id = part(match, "id"), *attachment = part(match, "attachment");
            const char *student =
                *part(match, "anon") ? text("anon %s", id) : part(match, "student");
            return (LmsName){LMS_FORMS[i].system,
                             student,
                             *id || LMS_FORMS[i].system != MOODLE ? id : "0",
                             *attachment ? attachment : NULL,
                             part(match, "file"),
                             .late = *part(match, "late")};
        }
    }
    return (LmsName){0};
}

const char *some_of(List names) {
    List shown = names;
    shown.count = names.count < SHOWN_NAMES ? names.count : SHOWN_NAMES;
    return text("%s%s", list_join(shown, ", "),
                names.count > shown.count ? text(" and %zu more", names.count - shown.count) : "");
}

void print_names(const char *heading, List names) {
    if (names.count) {
        printf("%s: %s.\n", heading, list_join(names, "; "));
    }
}
