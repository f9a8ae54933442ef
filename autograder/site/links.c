// Which files become pages, and how one page leads to another.
#include "pages.h"

#include "base/encoding.h"
#include "base/error.h"

#include <glib.h>
#include <string.h>

enum { LARGEST_SOURCE = 1 << 20 };

// A site is easily put on the web, so no link brings in answers, marks or hidden files.
static const char PRIVATE[] = "^(solutions|released|corpus|work|build|references)/|(^|/)\\.";
static const char SHOWN_AS_IT_IS[] = "(?i)\\.(svg|png|jpe?g|gif|webp|pdf)$";

// The part of `path` below `top`, or NULL if it is elsewhere.
static const char *below(const char *top, const char *path) {
    const char *prefix = text("%s/", g_canonicalize_filename(top, NULL));
    const char *whole = g_canonicalize_filename(path, NULL);
    return starts_with(whole, prefix) ? whole + strlen(prefix) : NULL;
}

static const char *name_of(const Book *book, const char *file) {
    const char *own = *book->root ? below(book->root, file) : NULL;
    return own ? own : below(".", file);
}

// An instructor's lesson may link to ours as it would in a handout, where they lie side by side.
static const char *file_named(const Book *book, const char *name, const char *likely) {
    const List places = list_of(likely, text("%s%s", book->root, name), name);
    FOR_VALUES(file, places) {
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
            return file;
        }
    }
    return NULL;
}

static bool is_text(const char *file) {
    const Contents raw = read_file(file, LARGEST_SOURCE);
    return raw.bytes && as_text(raw).bytes;
}

static const char *address_of(PageKind kind, const char *name) {
    return kind == PAGE_MARKDOWN ? replace_pattern(name, "\\.md$", ".html")
           : kind == PAGE_SOURCE ? text("%s.html", name)
           : kind == PAGE_REPLAY ? text("%s.replay.html", name)
                                 : name;
}

Page *page_from_file(Website *site, const char *file, bool as_replay) {
    const char *name = name_of(site->book, file);
    file = name ? file_named(site->book, name, file) : NULL;
    if (!file || g_regex_match_simple(PRIVATE, name, G_REGEX_RAW, 0)) {
        return NULL;
    }
    const PageKind kind = as_replay                ? PAGE_REPLAY
                          : ends_with(name, ".md") ? PAGE_MARKDOWN
                          : g_regex_match_simple(SHOWN_AS_IT_IS, name, G_REGEX_RAW, 0)
                              ? PAGE_COPIED
                              : PAGE_SOURCE;
    const char *address = address_of(kind, name);
    FOR_VALUES(known, site->pages) {
        if (same_text(known->address, address)) {
            return known;
        }
    }
    if (kind == PAGE_SOURCE && !is_text(file)) {
        return NULL;
    }
    Page *page = allocate(1, sizeof *page);
    *page = (Page){.kind = kind, .file = file, .name = name, .address = address};
    array_add(&site->pages, page);
    return page;
}

Page *page_from_link(Website *site, const Page *from, const char *link, bool as_replay) {
    const char *path = g_uri_unescape_string(text_in(link), NULL);
    if (!path || *path == '/') {
        return NULL;
    }
    const char *file = g_canonicalize_filename(text("%s/%s", folder_of(from->file), path), NULL);
    const char *relative = below(".", file); // for messages, and a replay's title
    file = relative ? relative : file;
    return page_from_file(site, is_folder(file) ? text("%s/README.md", file) : file, as_replay);
}

const Page *page_named(const Website *site, const char *name) {
    FOR_VALUES(page, site->pages) {
        if (same_text(page->name, name)) {
            return page;
        }
    }
    return NULL;
}

const char *link_to(const Page *from, const char *address) {
    const char *to_top = replace_pattern(from->address, "[^/]*/", "../");
    return text("%s%s", replace_pattern(to_top, "[^/]+$", ""),
                g_uri_escape_string(address, "/", false));
}
