// Taking out of the manual what it says of commands and files that a handout lacks. The unit that
// goes is a section, a table's row, a line of code, an item of a list or a sentence.
#include "handout.h"

#include <glib.h>
#include <string.h>

static const char MANUAL[] = "^(README|GUIDE|chapters/README|docs/.*)\\.md$";
static const char STAFF_SECTION[] =
    "(?ms)^## For (instructors|maintainers)\\n(```.*?```|.)*?(?=^## |\\z)";
static const char FENCE_OR_BLOCK[] = "(?ms)^```.*?^```$|^[^\\n].*?(?=\\n\\n|\\n```|\\n?\\z)";

// Each of these takes in the white space that follows it.
static const char LINE[] = ".+\\n?|\\n";
static const char ITEM[] = "(?s).+?(?:\\n(?=(?:-|\\d+\\.) )|\\z)";
static const char SENTENCE[] = "(?s).+?(?:[.!?]\\s+(?=[A-Z`[*])|\\z)";

static const char LINK[] = "\\]\\(([^)]*)\\)|<img src=\"([^\"]*)";
static const char PATH[] =
    "(?<![\\w/.])(?:autograder|bench|corpus|docs)/[\\w./-]*\\w(?![\\w/]*\\*)";

typedef struct {
    const char *path;
    List files, staff_commands;
} Edition;

// The last group of each match that has groups, or else the match itself.
static List all_of(const char *pattern, const char *string) {
    List found = {0};
    GMatchInfo *match;
    for (g_regex_match(g_regex_new(pattern, G_REGEX_RAW, 0, NULL), string, 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        list_add(&found, g_match_info_fetch(match, g_match_info_get_match_count(match) - 1));
    }
    return found;
}

static bool has_dead_link(const Edition *edition, const char *words, bool chapters_count) {
    const List links = all_of(LINK, replace_pattern(words, "`[^`]*`", "")); // code has none
    FOR_VALUES(link, links) {
        if (!leads_somewhere(edition->path, link, edition->files) &&
            (chapters_count || !matches_pattern("\\d\\d-[\\w-]+/(?!figures/)", link))) {
            return true;
        }
    }
    return false;
}

// A chapter that is missing may come with a later handout, so it can still be spoken of.
static bool is_lacking(const Edition *edition, const char *words) {
    const List commands = all_of("\\bmake\\s([a-z-]+)", words), paths = all_of(PATH, words);
    bool lacks = strstr(words, "FROM=solutions") || has_dead_link(edition, words, false);
    FOR_VALUES(command, commands) {
        lacks |= list_has(edition->staff_commands, command);
    }
    FOR_VALUES(path, paths) {
        lacks |= !leads_somewhere(edition->path, text("/%s", path), edition->files);
    }
    return lacks;
}

static List those_that_hold(const Edition *edition, List pieces) {
    List kept = {0};
    FOR_VALUES(piece, pieces) {
        const List first_cell = all_of("^\\|[^|]*", piece);
        const bool goes =
            is_lacking(edition, piece) || has_dead_link(edition, list_join(first_cell, ""), true);
        list_add(&kept, goes ? NULL : piece);
    }
    return kept;
}

// NULL if nothing is left of it.
static const char *fitted_block(const Edition *edition, const char *block) {
    const bool has_frame = starts_with(block, "```") || starts_with(block, "|");
    const bool by_lines = has_frame || starts_with(block, "    ");
    const char *unit = by_lines ? LINE : matches_pattern("^(-|\\d+\\.) ", block) ? ITEM : SENTENCE;
    const List pieces = all_of(unit, block), kept = those_that_hold(edition, pieces);
    const bool is_empty = kept.count < pieces.count && kept.count <= (has_frame ? 2 : 0);
    return is_empty ? NULL : g_strchomp(list_join(kept, ""));
}

static size_t heading_level(const char *block) {
    return strspn(block, "#");
}

static List staff_commands(void) {
    const List all =
        all_of("(?m)^make ([a-z-]+)", must_read_file("autograder/setup/help.txt").bytes);
    List commands = {0};
    FOR_VALUES(command, all) {
        list_add(&commands, is_for_students(command) ? NULL : command);
    }
    return commands;
}

const char *manual_for_students(const char *path, const char *page, List files) {
    if (!matches_pattern(MANUAL, path)) {
        return page;
    }
    const Edition edition = {path, files, staff_commands()};
    const List blocks = all_of(FENCE_OR_BLOCK, replace_pattern(page, STAFF_SECTION, ""));
    List kept = {0};
    bool heading_is_gone = false; // and with it, all up to the next
    FOR_VALUES(block, blocks) {
        const size_t level = heading_level(block);
        heading_is_gone = level ? is_lacking(&edition, block) : heading_is_gone;
        const char *fitted = heading_is_gone ? NULL : fitted_block(&edition, block);
        const bool was_announced = kept.count && ends_with(*last_of(kept), ":");
        const bool ends_empty_section =
            level && kept.count && heading_level(*last_of(kept)) >= level;
        if ((!fitted && !level && was_announced) || ends_empty_section) {
            kept.items[--kept.count] = NULL;
        }
        list_add(&kept, fitted);
    }
    if (kept.count > 1 && heading_level(*last_of(kept))) {
        kept.items[--kept.count] = NULL;
    }
    return text("%s\n", list_join(kept, "\n\n"));
}
