#include "comparison.h"

#include "base/error.h"
#include "base/files.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { GUTTER = 3, NARROWEST_COLUMN = 20, WIDEST_COLUMN = 100 };

static long column_width(void) {
    struct winsize terminal = {0};
    const bool is_known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) == 0 && terminal.ws_col > 0;
    return is_known ? CLAMP((terminal.ws_col - GUTTER) / 2, NARROWEST_COLUMN, WIDEST_COLUMN)
                    : WIDEST_COLUMN;
}

static char **lines_of(const char *path) {
    return g_strsplit(replace_all(printable_text(must_read_file(path).bytes), "\t", "    "), "\n",
                      -1);
}

// A letter for each line: L if only the left file has it, R if only the right, and B if both do.
static const char *alignment_of(const char *left, const char *right) {
    const List diff = list_of("diff", "--text", "--ignore-all-space", "--old-line-format=L",
                              "--new-line-format=R", "--unchanged-line-format=B", left, right);
    char *letters = NULL;
    GError *error = NULL;
    if (!g_spawn_sync(NULL, (char **)diff.items, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &letters,
                      NULL, NULL, &error)) {
        die("%s", error->message);
    }
    return letters;
}

// Gives as much of the line as fits, broken at a space if there is one, and moves past it.
static const char *take_row(const char **line, long width) {
    const char *start = *line, *end = start + strlen(start);
    if (g_utf8_strlen(start, -1) > width) {
        end = g_utf8_offset_to_pointer(start, width);
        const char *space = g_strrstr_len(start, end - start, " ");
        end = space && space > start + strspn(start, " ") ? space : end;
    }
    *line = end;
    return text("%.*s", (int)(end - start), start);
}

static void print_pair(const char *left, char sign, const char *right, long width) {
    do {
        const char *piece = take_row(&left, width);
        const int padding = (int)(width - g_utf8_strlen(piece, -1));
        puts(g_strchomp(text("%s%*s %c %s", piece, padding, "", sign, take_row(&right, width))));
    } while (*left || *right);
}

void print_side_by_side(const char *left_title, const char *left_path, const char *right_title,
                        const char *right_path) {
    const long width = column_width();
    char **left = lines_of(left_path), **right = lines_of(right_path);
    print_pair(left_title, ' ', right_title, width);
    puts(g_strnfill(2 * width + GUTTER, '-'));
    for (const char *next = alignment_of(left_path, right_path); *next;) {
        const size_t lefts = strspn(next, "L"), rights = strspn(next + lefts, "R");
        for (size_t i = 0; i < MAX(lefts, rights); i++) {
            const char *sign = i >= lefts ? ">" : i >= rights ? "<" : "|";
            print_pair(i < lefts ? *left++ : "", *sign, i < rights ? *right++ : "", width);
        }
        for (next += lefts + rights; *next == 'B'; next++) {
            print_pair(*left++, ' ', *right++, width);
        }
    }
}
