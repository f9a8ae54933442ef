// A page's body: cmark-gfm's HTML, with anchors, figures and replays added, and its links turned
// into the site's.
#include "pages.h"

#include "base/encoding.h"
#include "base/error.h"
#include "process/process.h"
#include "report/page.h"

#include <glib.h>
#include <string.h>

enum { RENDERER_SECONDS = 60 };

typedef struct {
    Website *site;
    Page *page;
    List anchors; // before they were numbered
} Rendering;

static const char *text_of(const Page *page) {
    const char *contents = as_text(must_read_file(page->file)).bytes;
    if (!contents) {
        die("%s is not text.", page->file);
    }
    return contents;
}

// --unsafe lets <details> and <img> through, and the tag filter still stops <script>.
static const char *rendered(const Website *site, const Page *page) {
    const char *markdown = text("%s/page.md", site->scratch), *output = text("%s.html", markdown);
    write_text(markdown, text_of(page));
    const Outcome outcome = run_program(
        list_of("sh", "-c", "exec \"$@\" >\"$0\"", output, site->renderer, "--unsafe", "-e",
                "table", "-e", "strikethrough", "-e", "autolink", "-e", "tagfilter", markdown),
        RENDERER_SECONDS);
    if (!succeeded(outcome)) {
        die("Cannot render %s: %s", page->file, trouble_with(outcome, "cmark-gfm"));
    }
    return must_read_file(output).bytes;
}

// Headings ---------------------------------------------------------------------------------------

// As GitHub makes it, so that one link serves both.
static const char *new_anchor(Rendering *rendering, const char *title) {
    const GRegex *unwanted = g_regex_new("[^\\p{L}\\p{M}\\p{Nd}_ -]", 0, 0, NULL);
    const char *lower = g_utf8_strdown(text_in(title), -1);
    const char *anchor =
        replace_all(g_regex_replace_literal(unwanted, lower, -1, 0, "", 0, NULL), " ", "-");
    size_t earlier = 0;
    FOR_VALUES(known, rendering->anchors) {
        earlier += same_text(known, anchor);
    }
    list_add(&rendering->anchors, anchor);
    return earlier ? text("%s-%zu", anchor, earlier) : anchor;
}

static const Exercise *exercise_under(const Page *page, const char *title) {
    const char *name = first_group(title, "^(?:Exercise|Challenge): <code>(\\w+)</code>$");
    for (size_t i = 0; page->chapter && i < page->chapter->exercise_count; i++) {
        if (same_text(page->chapter->exercises[i].name, name)) {
            return &page->chapter->exercises[i];
        }
    }
    return NULL;
}

static const char *with_facts(const char *heading, const Exercise *exercise) {
    const char *worth = exercise->left_out ? "not in this course"
                                           : text("%g %spoints%s", exercise->points,
                                                  exercise->bonus ? "bonus " : "",
                                                  exercise->timed ? ", timed" : "");
    return text("<div class=\"exercise\">%s<p><span>%s</span> <code>work/%s</code></p></div>",
                heading, worth, html(exercise->file));
}

static const char *rewrite_heading(List groups, void *context) {
    Rendering *rendering = context;
    Page *page = rendering->page;
    const int level = *groups.items[1] - '0';
    const char *title = groups.items[2], *anchor = new_anchor(rendering, title);
    const char *unlinked = replace_pattern(title, "</?a\\b[^>]*>", "");
    if (level == 1 && !page->title) {
        page->title = unlinked;
        return text("<h1 id=\"%s\">%s</h1>", anchor,
                    page->chapter ? replace_pattern(title, "^\\d+\\. ", "") : title);
    }
    array_add(&page->headings, (Heading){level, anchor, unlinked});
    const char *heading = text("<h%d id=\"%s\">%s<a class=\"anchor\" href=\"#%s\" "
                               "aria-label=\"Link to this section\"></a></h%d>",
                               level, anchor, title, anchor, level);
    const Exercise *exercise = exercise_under(page, title);
    return exercise ? with_facts(heading, exercise) : heading;
}

// Links and what they show -----------------------------------------------------------------------

static bool is_relative(const char *link) {
    return *link != '#' && !g_uri_parse_scheme(link) && !starts_with(link, "//");
}

// A link to something that the site does not hold becomes its words.
static const char *rewrite_link(List groups, void *context) {
    const Rendering *rendering = context;
    const char *link = groups.items[1], *attributes = groups.items[2], *words = groups.items[3];
    if (!is_relative(link)) {
        return groups.items[0];
    }
    const int path_length = (int)strcspn(link, "#");
    const Page *target =
        page_from_link(rendering->site, rendering->page, text("%.*s", path_length, link),
                       same_text(attributes, " title=\"replay\""));
    return target ? text("<a href=\"%s%s\"%s>%s</a>", link_to(rendering->page, target->address),
                         link + path_length, attributes, words)
                  : words;
}

static const char *rewrite_image(List groups, void *context) {
    const Rendering *rendering = context;
    Page *page = rendering->page;
    const char *link = groups.items[2], *words = first_group(groups.items[0], "alt=\"([^\"]*)\"");
    if (!is_relative(link)) {
        return groups.items[0];
    }
    const Page *picture = page_from_link(rendering->site, page, link, false);
    if (!picture) {
        return words ? words : "";
    }
    page->first_figure = page->first_figure ? page->first_figure : picture->address;
    return text("<img%s src=\"%s\"%s>", groups.items[1], link_to(page, picture->address),
                groups.items[3]);
}

// The caption repeats the picture's description, which a screen reader has just read.
static const char *rewrite_figure(List groups, void *context) {
    (void)context;
    const char *picture = groups.items[1], *caption = first_group(picture, "alt=\"([^\"]*)\"");
    return text("<figure><div class=\"scroll\">%s</div>"
                "<figcaption aria-hidden=\"true\">%s</figcaption></figure>",
                picture, caption ? caption : "");
}

static const char *rewrite_replay(List groups, void *context) {
    (void)context;
    return text("%s\n<iframe class=\"replay\" src=\"%s\" title=\"%s\" loading=\"lazy\"></iframe>",
                groups.items[0], groups.items[1], html(text_in(groups.items[2])));
}

// A listing names its file from the top folder (docs/adding-an-exercise.md).
static const char *rewrite_listing(List groups, void *context) {
    const Rendering *rendering = context;
    const Page *page = rendering->page;
    const char *root = page->chapter ? page->chapter->root : "";
    const Page *source =
        page_from_file(rendering->site, text("%s%s", root, groups.items[1]), false);
    return source ? text("<div class=\"listing\"><a href=\"%s\">%s</a>%s</div>",
                         link_to(page, source->address), html(base_name(source->name)),
                         groups.items[2])
                  : groups.items[2];
}

// In this order, since each step works on what the earlier ones leave.
static const struct {
    const char *pattern;
    Rewriter *rewriter;
} STEPS[] = {
    {"<a href=\"([^\"]*)\"([^>]*)>(.*?)</a>", rewrite_link},
    {"<img([^>]*) src=\"([^\"]*)\"([^>]*)>", rewrite_image},
    {"(?:<p>|\n)(<img[^>]*>)(?:</p>|\n)", rewrite_figure},
    {"<p><a href=\"([^\"]*)\" title=\"replay\">(.*?)</a>.*?</p>", rewrite_replay},
    {"<!-- listing: (\\S+) -->\n(<pre>.*?</pre>)", rewrite_listing},
    {"<h([1-6])>(.*?)</h\\1>", rewrite_heading},
};

static const char *markdown_body(Website *site, Page *page) {
    // The line of links under a lesson's title is for GitHub. The site has its own.
    const char *body =
        replace_pattern(rendered(site, page), "(?<=</h1>\n)<p>.*>Contents</a>.*</p>\n", "");
    body = replace_all(body, "<table>", "<div class=\"scroll\"><table>");
    body = replace_all(body, "</table>", "</table></div>");
    Rendering rendering = {.site = site, .page = page};
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        body = rewrite_matches(body, STEPS[i].pattern, STEPS[i].rewriter, &rendering);
    }
    return body;
}

// page/book.js knows the suffixes of our files as names of languages.
static const char *source_body(const Page *page) {
    const char *suffix = first_group(page->name, "\\.(\\w+)$");
    return text("<h1><code>%s</code></h1>\n<p class=\"path\">%s</p>\n"
                "<pre><code class=\"language-%s\">%s</code></pre>\n",
                html(base_name(page->name)), html(page->name), suffix ? suffix : "text",
                html(text_of(page)));
}

void render_page(Website *site, Page *page) {
    page->body = page->kind == PAGE_MARKDOWN ? markdown_body(site, page) : source_body(page);
    page->title = page->title ? page->title : html(base_name(page->name));
}
