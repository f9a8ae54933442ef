#include "pages.h"

#include "report/page.h"

#include <string.h>

static const char CAUTION[] =
    "<p>Likeness is no proof of copying. Students who follow one hint, one tutor or one textbook "
    "write alike, and a score does not say who wrote first. No mark depends on it.</p>\n";

static const char PAIR_STYLE[] =
    "<style>body{max-width:110rem}.sides{display:grid;gap:0 1rem;"
    "grid-template-columns:repeat(auto-fit,minmax(min(22rem,100%),1fr))}"
    "mark{background:#ffe58a;color:inherit;font-weight:700}.given{color:#6b6b6b}pre{tab-size:4}</"
    "style>\n";

typedef struct {
    Rows rows;
    List left_out;
} Listing;

static const char *key_of_pair(const Row *row) {
    return text("%s\n%s", row->first, row->second);
}

// From key_of_pair to the number of exercises for which that pair is listed.
static GHashTable *count_exercises(Rows rows) {
    GHashTable *counts = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH(row, rows) {
        const int before = GPOINTER_TO_INT(g_hash_table_lookup(counts, key_of_pair(row)));
        g_hash_table_insert(counts, (char *)key_of_pair(row), GINT_TO_POINTER(before + 1));
    }
    return counts;
}

static void print_list(FILE *out, const void *subject) {
    const Listing *listing = subject;
    fputs(CAUTION, out);
    fputs(
        listing->rows.count
            ? "<p class=\"note\">The score is the part of one answer's own code that the other has "
              "too, whatever the names and the layout. Code from the book, and code that much of "
              "the class wrote, is nobody's own.</p>\n<div class=\"scroll\"><table>\n"
              "<tr><th>First</th><th>Second</th><th>Exercise</th><th class=\"number\">Score</th>"
              "<th class=\"number\">Tokens shared</th><th class=\"number\">Exercises "
              "alike</th></tr>\n"
            : "<p>No two answers are unusually alike.</p>\n",
        out);
    GHashTable *counts = count_exercises(listing->rows);
    FOR_EACH(row, listing->rows) {
        fprintf(out,
                "<tr><td>%s</td><td>%s</td><td><a href=\"%s\">%s</a></td>"
                "<td class=\"number\">%ld%%</td><td class=\"number\">%ld</td>"
                "<td class=\"number\">%d</td></tr>\n",
                html(row->first), html(row->second), html(row->page), html(row->exercise),
                row->score, row->shared,
                GPOINTER_TO_INT(g_hash_table_lookup(counts, key_of_pair(row))));
    }
    fputs(listing->rows.count ? "</table></div>\n" : "", out);
    if (listing->left_out.count) {
        fprintf(
            out,
            "<h2>Left out</h2>\n<p>Most answers to these exercises hold little but code from "
            "the book, or code that much of the class wrote, so likeness tells nothing: %s.</p>\n",
            html(list_join(listing->left_out, ", ")));
    }
}

const char *list_page(Rows rows, List left_out) {
    return whole_page("Answers that are alike", print_list, &(Listing){rows, left_out});
}

typedef enum { PLAIN, SHARED, GIVEN } Ink;

static void print_code(FILE *out, const char *code, size_t start, size_t end, Ink ink) {
    static const char *const BEFORE[] = {"", "<mark>", "<span class=\"given\">"};
    static const char *const AFTER[] = {"", "</mark>", "</span>"};
    fprintf(out, "%s%s%s", BEFORE[ink], html(printable(code + start, end - start)), AFTER[ink]);
}

// Neighbouring tokens of one ink are printed as one stretch, up to the end of their line.
static void print_side(FILE *out, const Answer *answer, const Answer *other) {
    const Author *author = answer->author;
    fprintf(out, "<div><h2>%s%s</h2>\n<pre>", html(author->name),
            author->group ? text(" (%s)", html(author->group)) : "");
    bool *is_shared = tokens_shared(answer, other);
    size_t start = 0, end = 0;
    Ink ink = PLAIN;
    for (size_t i = 0; i < answer->shape.tokens.count; i++) {
        const ShapeToken *token = &answer->shape.tokens.items[i];
        const Ink next = is_shared[i] ? SHARED : token->is_given ? GIVEN : PLAIN;
        if (next != ink || memchr(answer->code + end, '\n', token->start - end)) {
            print_code(out, answer->code, start, end, ink);
            print_code(out, answer->code, end, token->start, PLAIN);
            start = token->start;
            ink = next;
        }
        end = token->end;
    }
    print_code(out, answer->code, start, end, ink);
    print_code(out, answer->code, end, strlen(answer->code), PLAIN);
    fputs("</pre></div>\n", out);
    g_free(is_shared);
}

typedef struct {
    const Row *row;
    const Answer *first, *second;
} Sides;

static void print_pair(FILE *out, const void *subject) {
    const Sides *sides = subject;
    fprintf(
        out,
        "%s%s<p class=\"note\">Score: %ld%%. <mark>Marked code</mark> is in both answers, but "
        "for names and layout. <span class=\"given\">Grey code</span> is like code in the book. "
        "<a href=\"../similar.html\">All pairs</a></p>\n<div class=\"sides\">\n",
        PAIR_STYLE, CAUTION, sides->row->score);
    print_side(out, sides->first, sides->second);
    print_side(out, sides->second, sides->first);
    fputs("</div>\n", out);
}

const char *pair_page(const Row *row, const Answer *first, const Answer *second) {
    return whole_page(text("%s: %s and %s", row->exercise, row->first, row->second), print_pair,
                      &(Sides){row, first, second});
}
