#include "site.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/files.h"
#include "base/progress.h"
#include "pages.h"
#include "replay/replay.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

EMBED_FILE(SITE_STYLE, "autograder/site/page/book.css");
EMBED_FILE(SITE_SCRIPT, "autograder/site/page/book.js");
EMBED_FILE(SITE_SEARCH, "autograder/site/page/search.js");

// Only a site has this file, so a folder with it may be replaced. setup/clean.sh knows it too.
static const char SEARCH_INDEX[] = "assets/search-index.js";

// Each needs only those before it.
static const char PRISM_PARTS[] = "core clike c cpp bash ini json";

// The folder that holds the renderer and Prism (setup/libraries/extras/book.sh). Not run_command,
// which would hide the proxy settings that apt may need.
static const char *find_packages(void) {
    char *found = NULL;
    g_spawn_command_line_sync("bash autograder/setup/libraries/extra.sh book", &found, NULL, NULL,
                              NULL);
    if (!found || !*found) {
        exit(EXIT_ERROR); // the script has said why
    }
    return *first_line(found) ? first_line(found) : "/usr";
}

static void write_assets(const Website *site, const char *packages, const char *folder) {
    const List parts = split(PRISM_PARTS, " ");
    List scripts = {0};
    FOR_VALUES(part, parts) {
        const char *path = text("%s/share/nodejs/prismjs/components/prism-%s.js", packages, part);
        list_add(&scripts, must_read_file(path).bytes);
    }
    write_text(text("%s/assets/prism.js", folder), list_join(scripts, ";\n"));
    const char *licence = text("%s/share/doc/node-prismjs/copyright", packages);
    if (file_exists(licence)) { // a slim container has no share/doc
        copy_file(licence, text("%s/assets/prism-licence.txt", folder));
    }
    write_text(text("%s/assets/book.css", folder), SITE_STYLE);
    write_text(text("%s/assets/book.js", folder), SITE_SCRIPT);
    write_text(text("%s/assets/search.js", folder), SITE_SEARCH);
    write_text(text("%s/%s", folder, SEARCH_INDEX), search_index(site));
}

// In the order of the contents.
static void add_first_pages(Website *site) {
    const List front = list_of("README.md", "GUIDE.md", "chapters/README.md");
    FOR_VALUES(file, front) {
        page_from_file(site, file, false);
    }
    for (size_t i = 0; i < site->book->chapter_count; i++) {
        const Chapter *chapter = &site->book->chapters[i];
        Page *lesson = page_from_file(site, text("%s/README.md", chapter->folder), false);
        if (lesson) {
            lesson->chapter = chapter;
        }
    }
    const List docs = files_matching("docs/*.md");
    FOR_VALUES(file, docs) {
        page_from_file(site, file, false);
    }
}

static void write_page(const Website *site, const Page *page, const Toolchain *tools,
                       const char *path) {
    if (page->kind == PAGE_COPIED) {
        copy_file(page->file, path);
    } else if (page->kind == PAGE_REPLAY) {
        progress("Recording the replay of %s", page->name);
        const Replay replay = replay_of_program(tools, page->file, (List){0});
        if (!replay.page) {
            die("A lesson asks for a replay of %s, and there is none: %s", page->file,
                replay.problem);
        }
        write_text(path, replay.page);
    } else {
        write_text(path, framed_page(site, page));
    }
}

void write_site(const char *folder, const Book *book, const Toolchain *tools) {
    if (file_exists(folder) && !file_exists(text("%s/%s", folder, SEARCH_INDEX))) {
        die("%s is in the way: `make book` did not write it. Move it, or give another OUT=.",
            folder);
    }
    const char *packages = find_packages();
    // Beside the folder, so that the finished site can be renamed into its place.
    const char *scratch = scratch_folder(folder_of(folder)), *staged = text("%s/book", scratch);
    Website site = {
        .book = book, .renderer = text("%s/bin/cmark-gfm", packages), .scratch = scratch};
    add_first_pages(&site);
    for (size_t i = 0; i < site.pages.count; i++) { // rendering a page adds those that it links to
        Page *page = site.pages.items[i];
        if (page->kind == PAGE_MARKDOWN || page->kind == PAGE_SOURCE) {
            render_page(&site, page);
        }
    }
    array_add(&site.pages, cover_page(&site));
    FOR_VALUES(page, site.pages) {
        write_page(&site, page, tools, text("%s/%s", staged, page->address));
    }
    write_assets(&site, packages, staged);
    progress_clear();
    exit_if_interrupted();
    remove_tree(folder);
    if (rename(staged, folder) != 0) {
        die("Cannot write %s: %m.", folder);
    }
}
