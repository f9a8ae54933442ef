// The index that the search box reads: the words of each section of each page.
#include "pages.h"

#include <glib.h>
#include <jansson.h>

typedef struct {
    const Page *page;
    json_t *sections;
} Index;

static const char *add_section(List groups, void *context) {
    const Index *index = context;
    const char *words = replace_pattern(text_in(groups.items[3]), "[ \t\n]+", " ");
    json_array_append_new(
        index->sections,
        json_pack(
            "{ss ss ss ss sb}", "address",
            text("%s#%s", g_uri_escape_string(index->page->address, "/", false), groups.items[1]),
            "page", text_in(index->page->title), "heading", text_in(groups.items[2]), "words",
            words, "isLesson", index->page->chapter != NULL));
    return "";
}

const char *search_index(const Website *site) {
    json_t *sections = json_array();
    FOR_VALUES(page, site->pages) {
        if (page->kind == PAGE_MARKDOWN) {
            // A search must not give away a folded answer.
            const char *body = replace_pattern(page->body, "(?s)</summary>.*?</details>", " ");
            rewrite_matches(body, "<h\\d id=\"([^\"]*)\">(.*?)</h\\d>(.*?)(?=<h\\d id=|\\z)",
                            add_section, &(Index){page, sections});
        }
    }
    return text("const SEARCH_INDEX = %s;\n", json_dumps(sections, JSON_COMPACT));
}
