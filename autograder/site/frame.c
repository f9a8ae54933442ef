// What the site adds to the Markdown: a cover, and round each page the contents, the search box and
// the way to the next page.
#include "pages.h"

#include "base/embedded.h"
#include "base/error.h"
#include "report/page.h"
#include "report/wording.h"

EMBED_FILE(SITE_FRAME, "autograder/site/page/frame.html");

static const char COVER[] = "index.html";
static const char FIRST_PAGES[] = "GUIDE.md chapters/README.md";
static const char REFERENCE_PAGES[] = "docs/glossary.md docs/cuda-syntax.md";

static Pages pages_named(const Website *site, const char *names) {
    const List list = split(names, " ");
    Pages pages = {0};
    FOR_VALUES(page, site->pages) {
        if (page->name && list_has(list, page->name)) {
            array_add(&pages, page);
        }
    }
    return pages;
}

static Pages lessons(const Website *site) {
    Pages pages = {0};
    FOR_VALUES(page, site->pages) {
        if (page->chapter) {
            array_add(&pages, page);
        }
    }
    return pages;
}

static Pages manual(const Website *site) {
    Pages pages = pages_named(site, "README.md");
    FOR_VALUES(page, site->pages) {
        if (page->kind == PAGE_MARKDOWN && starts_with(page->name, "docs/") &&
            !list_has(split(REFERENCE_PAGES, " "), page->name)) {
            array_add(&pages, page);
        }
    }
    return pages;
}

static const char *numbered_title(const Page *page) {
    return page->chapter ? text("<b>%d</b> <span>%s</span>", page->chapter->number,
                                html(page->chapter->title))
                         : text("<span>%s</span>", page->title);
}

// The contents -----------------------------------------------------------------------------------

static const char *sections_of(const Page *page) {
    List items = {0};
    FOR_EACH(heading, page->headings) {
        if (heading->level <= 3) {
            list_add(&items, text("<li class=\"level-%d\"><a href=\"#%s\">%s</a>", heading->level,
                                  heading->anchor, heading->title));
        }
    }
    return items.count ? text("<ol class=\"sections\">%s</ol>", list_join(items, "\n")) : "";
}

static const char *list_of_pages(Pages pages, const Page *current) {
    List items = {0};
    FOR_VALUES(page, pages) {
        list_add(&items, text("<li><a href=\"%s\"%s>%s</a>%s", link_to(current, page->address),
                              page == current ? " aria-current=\"page\"" : "", numbered_title(page),
                              page == current ? sections_of(page) : ""));
    }
    return text("<ol>%s</ol>\n", list_join(items, "\n"));
}

static const char *contents(const Website *site, const Page *current) {
    const Pages folded = manual(site);
    bool is_open = false;
    FOR_VALUES(page, folded) {
        is_open |= page == current;
    }
    return text("%s<h2>Chapters</h2>%s<h2>Look up</h2>%s"
                "<details%s><summary>Manual</summary>%s</details>",
                list_of_pages(pages_named(site, FIRST_PAGES), current),
                list_of_pages(lessons(site), current),
                list_of_pages(pages_named(site, REFERENCE_PAGES), current), is_open ? " open" : "",
                list_of_pages(folded, current));
}

static const char *turn_to(const Page *from, const Page *to, const char *relation,
                           const char *label) {
    return text("<a rel=\"%s\" href=\"%s\"><small>%s</small>%s</a>", relation,
                link_to(from, to->address), label, to->title);
}

static const char *neighbours(const Website *site, const Page *page) {
    Pages order = pages_named(site, FIRST_PAGES);
    const Pages chapters = lessons(site);
    array_extend(&order, chapters);
    List links = {0};
    for (size_t i = 0; i + 1 < order.count; i++) {
        if (order.items[i + 1] == page) {
            list_add(&links, turn_to(page, order.items[i], "prev", "Back"));
        } else if (order.items[i] == page) {
            list_add(&links, turn_to(page, order.items[i + 1], "next", "Next"));
        }
    }
    return list_join(links, "");
}

// Whole pages ------------------------------------------------------------------------------------

typedef struct {
    const Website *site;
    const Page *page;
} Framing;

// What stands in place of {{name}} in page/frame.html.
static const char *fill_slot(List groups, void *context) {
    const Website *site = ((const Framing *)context)->site;
    const Page *page = ((const Framing *)context)->page;
    const char *kicker =
        page->chapter ? text("<p class=\"kicker\">Chapter %d</p>", page->chapter->number) : "";
    const char *slot = groups.items[1];
    return same_text(slot, "top")        ? link_to(page, "")
           : same_text(slot, "title")    ? html(text_in(page->title))
           : same_text(slot, "contents") ? contents(site, page)
           : same_text(slot, "body")     ? text("%s%s", kicker, page->body)
                                         : neighbours(site, page);
}

const char *framed_page(const Website *site, const Page *page) {
    return rewrite_matches(SITE_FRAME, "\\{\\{(\\w+)\\}\\}", fill_slot, &(Framing){site, page});
}

static const char *card(const Page *cover, const Page *lesson) {
    size_t exercises = 0;
    for (size_t i = 0; i < lesson->chapter->exercise_count; i++) {
        exercises += !lesson->chapter->exercises[i].left_out;
    }
    const char *picture = lesson->first_figure ? text("<img src=\"%s\" alt=\"\">",
                                                      link_to(cover, lesson->first_figure))
                                               : "";
    return text("<li><a href=\"%s\"><div>%s</div><p>%s</p><small>%s</small></a>",
                link_to(cover, lesson->address), picture, numbered_title(lesson),
                counted(exercises, "exercise"));
}

Page *cover_page(const Website *site) {
    Page *cover = allocate(1, sizeof *cover);
    *cover = (Page){.kind = PAGE_MADE_UP, .address = COVER, .title = "Learn OpenMP and CUDA in C"};
    const Pages chapters = lessons(site);
    List cards = {0};
    FOR_VALUES(lesson, chapters) {
        list_add(&cards, card(cover, lesson));
    }
    const Page *guide = page_named(site, "GUIDE.md");
    List buttons = list_of(chapters.count ? text("<a href=\"%s\">Start reading</a>",
                                                 link_to(cover, chapters.items[0]->address))
                                          : NULL);
    list_add(&buttons,
             guide ? text("<a href=\"%s\">Set up</a>", link_to(cover, guide->address)) : NULL);
    cover->body = text(
        "<div class=\"cover\"><p class=\"kicker\">%s</p><h1>GPU Workbook</h1>\n"
        "<p>Each chapter takes one problem, and makes it faster one idea at a time. You write the "
        "code, and a grader checks that it is right, safe and fast. You need no GPU to begin.</p>\n"
        "<p class=\"buttons\">%s</p></div>\n<ol class=\"cards\">%s</ol>\n",
        cover->title, list_join(buttons, " "), list_join(cards, "\n"));
    return cover;
}
