// make version: which release this is, and how its marks can differ from earlier ones.
#include "commands.h"

#include "base/files.h"
#include "book/version.h"

#include <stdio.h>
#include <string.h>

static const char PAGE[] = "docs/updating.md", HEADING[] = "\n## Marks that can change\n";

// The rows of the page's tables, each as a sentence, under the release that they came with.
static void print_changes(const char *section) {
    const List lines = split(section, "\n");
    for (size_t i = 0; i < lines.count && !starts_with(lines.items[i], "## "); i++) {
        // Without the brackets and addresses of links.
        const char *line = replace_pattern(lines.items[i], "\\[|\\]\\([^)]*\\)", "");
        const List cells = split(replace_all(line, " | ", "|"), "|");
        const bool is_header = i + 1 < lines.count && starts_with(lines.items[i + 1], "| ---");
        if (starts_with(line, "### ")) {
            printf("\n%s\n", line + strlen("### "));
        } else if (*line == '|' && cells.count == 3 && !is_header && !starts_with(line, "| ---")) {
            printf("  -%s\n      before: %s; now: %s\n", cells.items[0], cells.items[1],
                   list_join(split(cells.items[2], " "), " "));
        }
    }
}

int command_version(const Settings *settings) {
    const Book book = read_book(setting(settings, "BOOK"));
    printf("GPU Workbook %s (this copy's digest is %s)\n", release_version(),
           workbook_version(&book));
    const char *page = read_file(PAGE, 1 << 20).bytes;
    const char *section = page ? strstr(page, HEADING) : NULL;
    if (section) {
        printf("\nThese changes can move a mark (%s).\n", PAGE);
        print_changes(section + strlen(HEADING));
    }
    return 0;
}
