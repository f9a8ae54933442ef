// The pages of a site, and the steps that make them. site.c takes each page through these:
//
//     page_from_file    links.c: adds a page, once
//     render_page       markdown.c: fills in its title and body, and adds the pages it links to
//     framed_page       frame.c: the body, with the contents and the search box round it
//     search_index      search.c, once all the pages have their bodies
#ifndef SITE_PAGES_H
#define SITE_PAGES_H

#include "book/book.h"

typedef enum {
    PAGE_MARKDOWN,
    PAGE_SOURCE,  // any other text, shown as highlighted code
    PAGE_COPIED,  // a picture or a PDF
    PAGE_REPLAY,  // of an example program
    PAGE_MADE_UP, // the cover, which has no file
} PageKind;

// `title` and `body`, here and below, are HTML.
typedef struct {
    int level;
    const char *anchor, *title;
} Heading;

typedef struct {
    PageKind kind;
    const char *file;       // where it is read from
    const char *name;       // the file's path in a handout, where all the chapters lie together
    const char *address;    // its path in the site
    const Chapter *chapter; // whose lesson it is, or NULL
    const char *title, *body;
    ARRAY_OF(Heading) headings;
    const char *first_figure; // its address, or NULL
} Page;
typedef ARRAY_OF(Page *) Pages;

typedef struct {
    const Book *book;
    const char *renderer; // the program cmark-gfm
    const char *scratch;
    Pages pages;
} Website;

// NULL if the file is missing, lies outside the book, or may hold an answer.
Page *page_from_file(Website *site, const char *file, bool as_replay);
// The same for a relative link on a page, with no #anchor.
Page *page_from_link(Website *site, const Page *from, const char *link, bool as_replay);
const Page *page_named(const Website *site, const char *name); // NULL unless it has been added

// What an href or src on the page says, to reach this address.
const char *link_to(const Page *from, const char *address);

void render_page(Website *site, Page *page);

Page *cover_page(const Website *site);
const char *framed_page(const Website *site, const Page *page);

// A script that defines SEARCH_INDEX for page/search.js.
const char *search_index(const Website *site);

// For HTML that the renderer wrote, in which < and > are always tags (markup.c). A rewriter gets a
// match and then its groups. In a pattern, . matches a line end too.
typedef const char *Rewriter(List groups, void *context);
const char *rewrite_matches(const char *markup, const char *pattern, Rewriter *rewriter,
                            void *context);
const char *first_group(const char *markup, const char *pattern); // NULL if nothing matches
const char *text_in(const char *markup);                          // as plain text

#endif
