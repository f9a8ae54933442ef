// Fitting the workbook's pages to an edition that lacks some of its files.
#include "handout.h"

#include <glib.h>
#include <string.h>

static const char FOLDED_SOLUTION[] =
    "(?s)<details(?:(?!</summary>|</details>).)*?(?i:solution).*?</summary>.*?</details>";

// Code comes first and is passed over, since f[i](x) is no link. A link's words may hold brackets.
static const char CODE_OR_LINK[] = "(?s)(`++).*?\\1|!?\\[(?<words>(?:[^][]++|\\[(?&words)\\])*+)\\]"
                                   "\\((?<link>[^)]*)\\)";

bool leads_somewhere(const char *page, const char *link, List files) {
    const char *target = text("%.*s", (int)strcspn(link, "#) "), link);
    // Under a made-up top folder, so that a link which climbs out of it stays outside.
    const char *path = g_canonicalize_filename(
        text("/top/%s/%s", *target == '/' ? "" : folder_of(page), target), NULL);
    const char *folder = text("%s/", path);
    bool found = !*target || strchr(target, ':');
    for (size_t i = 0; !found && i < files.count; i++) {
        found = starts_with(text("/top/%s/", files.items[i]), folder);
    }
    return found;
}

const char *page_for_students(const char *path, const char *page, List files) {
    const GRegex *pattern = g_regex_new(CODE_OR_LINK, G_REGEX_RAW, 0, NULL);
    page = replace_pattern(page, FOLDED_SOLUTION, " ");
    GMatchInfo *match;
    for (g_regex_match(pattern, page, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        const char *link = g_match_info_fetch_named(match, "link");
        if (link && !leads_somewhere(path, link, files)) {
            page = replace_all(page, g_match_info_fetch(match, 0),
                               g_match_info_fetch_named(match, "words"));
        }
    }
    return page;
}

bool is_for_students(const char *command) {
    static const char COMMANDS[] =
        "grade watch hint reset profile report submit version doctor join help-me nickname run "
        "trace debug book compare programs deps clean help";
    return list_has(split(COMMANDS, " "), command);
}

const char *help_for_students(const char *help) {
    const List lines = split(replace_all(help, "FROM=solutions", "FROM=some/path"), "\n");
    List kept = {0};
    bool shown = true;
    for (size_t i = 0; i < lines.count; i++) {
        const List words = split(lines.items[i], " ");
        if (lines.items[i][0] != ' ') {
            shown = same_text(words.items[0], "make") && is_for_students(words.items[1]);
        }
        list_add(&kept, shown ? lines.items[i] : NULL);
    }
    return text("%s\n", list_join(kept, "\n"));
}
