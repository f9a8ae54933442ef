#include "similar.h"

#include "base/csv_rows.h"
#include "base/files.h"
#include "book/source.h"
#include "pages.h"
#include "process/workers.h"
#include "report/wording.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    bool is_left_out;
    Rows rows;
} Outcome;

static const Layout ROW =
    LAYOUT(Row, {FIELD(Row, first)}, {FIELD(Row, second)}, {FIELD(Row, exercise)},
           {FIELD(Row, score)}, {FIELD(Row, shared)}, {FIELD(Row, page)});
static const Layout OUTCOME =
    LAYOUT(Outcome, {FIELD(Outcome, is_left_out)}, {ARRAY_FIELD(Outcome, rows, ROW)});

typedef struct {
    const char *out;
    Selection selection;
    Authors authors;
    Lessons lessons;
} Search;

// A file that a group handed in is one answer, under the name of its first member.
static Answers answers_to(const Search *search, size_t exercise) {
    Answers answers = {0};
    GHashTable *group_files = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH(author, search->authors) {
        const Source source = read_source(author->files.items[exercise]);
        if (source.problem || is_untouched_starter(search->selection.items[exercise], &source) ||
            (author->group &&
             !g_hash_table_add(group_files, text("%s %s", source.sha256, author->group)))) {
            continue;
        }
        array_add(&answers, (Answer){author, source.code, shape_of(source.code, search->lessons)});
    }
    return answers;
}

static void compare_exercise(size_t exercise, void *context, void *answer) {
    const Search *search = context;
    const char *name = search->selection.items[exercise]->name;
    const Answers answers = answers_to(search, exercise);
    if (answers.count < 2) {
        return;
    }
    const Comparison comparison = compare_answers(answers);
    Outcome *outcome = answer;
    outcome->is_left_out = comparison.is_left_out;
    FOR_EACH(pair, comparison.pairs) {
        const Answer *first = &answers.items[pair->first], *second = &answers.items[pair->second];
        const Row row = {.first = first->author->name,
                         .second = second->author->name,
                         .exercise = name,
                         .score = pair->score,
                         .shared = pair->shared,
                         .page = text("similar/%s-%zu.html", name, outcome->rows.count + 1)};
        write_text(text("%s/%s", search->out, row.page), pair_page(&row, first, second));
        array_add(&outcome->rows, row);
    }
}

static int most_alike_first(const void *left, const void *right) {
    const Row *a = left, *b = right;
    return a->score != b->score     ? (int)(b->score - a->score)
           : a->shared != b->shared ? (int)(b->shared - a->shared)
                                    : strverscmp(a->page, b->page);
}

static const char *as_csv(Rows rows) {
    List lines = list_of(csv_line(list_of("first", "second", "exercise", "score", "page")));
    FOR_EACH(row, rows) {
        list_add(&lines, csv_line(list_of(text_cell(row->first), text_cell(row->second),
                                          row->exercise, text("%ld", row->score), row->page)));
    }
    return list_join(lines, "");
}

void write_similarity(const char *out, const Book *book, Selection selection, Authors authors) {
    remove_tree(text("%s/similar", out));
    Search search = {out, selection, authors, read_lessons(book)};
    // One at a time, since a worker holds the whole class's answers to its exercise.
    const Outcome *outcomes = run_tasks(&(Tasks){selection.count, 1, compare_exercise, &search,
                                                 .answer = &OUTCOME, .doing = "comparing answers"});
    Rows rows = {0};
    List left_out = {0};
    for (size_t i = 0; i < selection.count; i++) {
        array_extend(&rows, outcomes[i].rows);
        list_add(&left_out, outcomes[i].is_left_out ? selection.items[i]->name : NULL);
    }
    if (rows.count) {
        qsort(rows.items, rows.count, sizeof(Row), most_alike_first);
    }
    write_text(text("%s/similar.csv", out), as_csv(rows));
    write_text(text("%s/similar.html", out), list_page(rows, left_out));
    if (rows.count) {
        printf("%s/similar.html shows %s of answers that are alike. No mark depends on it.\n", out,
               counted(rows.count, "pair"));
    }
}
