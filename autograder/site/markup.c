// Finding and changing parts of the renderer's HTML.
#include "pages.h"

#include <glib.h>

typedef struct {
    Rewriter *rewriter;
    void *context;
} Rewriting;

static GRegex *compiled(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
}

static gboolean rewrite_match(const GMatchInfo *match, GString *result, void *data) {
    const Rewriting *rewriting = data;
    List groups = {0};
    for (int i = 0; i <= g_regex_get_capture_count(g_match_info_get_regex(match)); i++) {
        const char *group = g_match_info_fetch(match, i);
        list_add(&groups, group ? group : "");
    }
    g_string_append(result, rewriting->rewriter(groups, rewriting->context));
    return false; // go on to the next match
}

const char *rewrite_matches(const char *markup, const char *pattern, Rewriter *rewriter,
                            void *context) {
    return g_regex_replace_eval(compiled(pattern), markup, -1, 0, 0, rewrite_match,
                                &(Rewriting){rewriter, context}, NULL);
}

const char *first_group(const char *markup, const char *pattern) {
    GMatchInfo *match;
    return g_regex_match(compiled(pattern), markup, 0, &match) ? g_match_info_fetch(match, 1)
                                                               : NULL;
}

const char *text_in(const char *markup) {
    // All that the renderer escapes. & comes last, so that &amp;lt; stays &lt;.
    static const char *const ENTITIES[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&#x27;", "'"}, {"&amp;", "&"}};
    const char *words = replace_pattern(markup, "<!--(?s:.*?)-->|<[^>]*>", "");
    for (size_t i = 0; i < G_N_ELEMENTS(ENTITIES); i++) {
        words = replace_all(words, ENTITIES[i][0], ENTITIES[i][1]);
    }
    return words;
}
