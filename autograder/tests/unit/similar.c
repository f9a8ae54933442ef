// The search for answers that are alike, on the real book's solutions and on made-up code.
#include "teach/similar/similar.h"

#include "base/csv_rows.h"
#include "base/files.h"
#include "book/source.h"
#include "teach/similar/shape.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <string.h>

static Book book;
static const Exercise *exercise;
static const char *out;
static Authors authors;

static void begin(void) {
    book = read_book(NULL);
    exercise = exercise_named(&book, "kmer_shared");
    out = g_dir_make_tmp(NULL, NULL);
}

static void end(void) {
    remove_tree(out);
}

TestSuite(similar, .init = begin, .fini = end);

static void hand_in(const char *name, const char *group, const char *code) {
    const char *path = text("%s/answer-%zu", out, authors.count);
    write_text(path, code);
    array_add(&authors, (Author){name, group, list_of(path)});
}

static const char *written(const char *name) {
    return must_read_file(text("%s/%s", out, name)).bytes;
}

// The rows of similar.csv as "first second score", separated by commas.
static const char *pairs_found(void) {
    write_similarity(out, &book, (Selection){&exercise, 1, 1}, authors);
    const Table table = read_csv(written("similar.csv"), ',');
    cr_assert_str_eq(list_join(table.rows.items[0], " "), "first second exercise score page");
    List pairs = {0};
    for (size_t i = 1; i < table.rows.count; i++) {
        const char **cells = table.rows.items[i].items;
        cr_expect_str_eq(cells[2], exercise->name);
        list_add(&pairs, text("%s %s %s", cells[0], cells[1], cells[3]));
    }
    return list_join(pairs, ", ");
}

// Statements that no other seed gives.
static const char *made_up(unsigned seed, int statements) {
    GRand *dice = g_rand_new_with_seed(seed);
    GString *code = g_string_new("");
    for (int i = 0; i < statements; i++) {
        g_string_append(code, "total = first");
        for (int term = 0; term < 6; term++) {
            g_string_append_printf(code, " %c %c", "+-*/%&|^"[g_rand_int_range(dice, 0, 8)],
                                   'a' + g_rand_int_range(dice, 0, 4));
        }
        g_string_append(code, ";\n");
    }
    return code->str;
}

static void hand_in_honest_answers(unsigned count, const char *usual_part) {
    for (unsigned i = 0; i < count; i++) {
        hand_in(text("honest%u", i), NULL, text("%s%s", usual_part, made_up(1000 + i, 6)));
    }
}

// No comment, name, number, integer type or line end is left as it was.
static const char *disguised(const char *code) {
    code = replace_pattern(code, "^#include.*|//.*|/\\*[^*]*\\*/|\\bconst\\b", "");
    code = replace_pattern(code, "\\b(size_t|unsigned)\\b", "long");
    code = replace_pattern(code, "\\b[0-9]+\\b", "7");
    GRegex *name = g_regex_new("(?<![.\\w])(?!(__|cuda|atomic|CUDA_|threadIdx|block[ID]|gridDim|"
                               "uint\\d|(if|else|for|while|return|void|int|long|char|enum|extern|"
                               "static|sizeof|continue|break|bool)\\b))[A-Za-z_]\\w*",
                               0, 0, NULL);
    code = g_regex_replace(name, code, -1, 0, "my_\\0", 0, NULL);
    return replace_all(replace_all(code, "\n", " "), ";", " ; /* mine */\r\n\t");
}

Test(similar, renaming_and_layout_hide_nothing) {
    hand_in("Original", NULL, code_in(exercise->solution));
    hand_in_honest_answers(3, "");
    hand_in("Copy", NULL, disguised(code_in(exercise->solution)));
    cr_expect_str_eq(pairs_found(), "Original Copy 100");
    const char *page = written("similar/kmer_shared-1.html");
    cr_expect(strstr(page, "<h2>Original</h2>") && strstr(page, "<h2>Copy</h2>"));
    cr_expect(strstr(strstr(page, "<h2>Copy</h2>"), "<mark>"));
    cr_expect(strstr(written("similar.html"), "href=\"similar/kmer_shared-1.html\""));
}

static bool have_one_shape(const char *first, const char *second) {
    const char *around = "void f(int *y, int n) { int i = 0, s = n; %s y[i] = s + n * i; }";
    return shape_of(replace_all(around, "%s", first), (Lessons){0}).whole ==
           shape_of(replace_all(around, "%s", second), (Lessons){0}).whole;
}

Test(similar, habits_of_spelling_make_no_difference) {
    static const char *const SAME[][2] = {
        {"i++;", "++i;"},
        {"i++;", "i += 1;"},
        {"i--;", "i = i - 1;"},
        {"s *= y[i];", "s = s * y[i];"},
        {"s = (size_t)n * i;", "s = static_cast<unsigned long>(n) * i;"},
        {"s = (int)(n / 2);", "s = n / 2;"},
        {"if (a < b) s = 1;", "if (b > a) s = 1;"},
        {"s = n;", "float spare = 0; s = n; int other;"},
        {"a = b[c];", "cuda_a = atomicCount[__c];"},
        {"run(s);", "cuda_run(s);"},
        {"\n#define A(x) x * x\n", "\n#define A(x) \\\n x * x\n"},
    };
    static const char *const DIFFERENT[][2] = {
        {"s += n;", "s *= n;"},
        {"s = n;", "int used = 0; s = used;"},
        {"s = sizeof(int);", "s = sizeof;"},
        {"atomicAdd(y, 1);", "atomicMax(y, 1);"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SAME); i++) {
        cr_expect(have_one_shape(SAME[i][0], SAME[i][1]), "%s", SAME[i][1]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(DIFFERENT); i++) {
        cr_expect_not(have_one_shape(DIFFERENT[i][0], DIFFERENT[i][1]), "%s", DIFFERENT[i][1]);
    }
}

Test(similar, code_that_breaks_off_anywhere_has_a_shape) {
    const char *code = "} (int)(static_cast<int>(x = x + 1; int a = ++ # 7 \"'/* \\";
    for (size_t length = 0; length <= strlen(code); length++) {
        const Shape shape = shape_of(text("%.*s", (int)length, code), (Lessons){0});
        FOR_EACH(token, shape.tokens) {
            cr_expect(token->start < token->end && token->end <= length);
        }
    }
}

Test(similar, padding_and_moving_code_hide_nothing_and_the_most_alike_come_first) {
    hand_in_honest_answers(10, "");
    hand_in("A", NULL, text("%s%s", made_up(1, 16), made_up(2, 4)));
    hand_in("B", NULL, text("%s%s", made_up(1, 16), made_up(3, 4)));
    hand_in("C", NULL, text("%s%s", made_up(4, 6), made_up(5, 6)));
    hand_in("D", NULL, text("%s%s%s", made_up(5, 6), made_up(6, 40), made_up(4, 6)));
    const char *found = pairs_found();
    cr_expect(g_regex_match_simple("^C D 100, A B 8\\d$", found, 0, 0), "%s", found);
}

Test(similar, what_the_book_gives_makes_no_pair) {
    const char *lesson = code_in(text("%s/README.md", exercise->chapter->folder));
    char **pieces = g_strsplit(lesson, "```", -1);
    const char *given = code_in(exercise_named(&book, "silhouette_openmp")->starter);
    for (guint i = 1; i < g_strv_length(pieces); i += 2) {
        given = text("%s%s", given, pieces[i]);
    }
    hand_in_honest_answers(2, given);
    cr_expect_str_eq(pairs_found(), "");
    cr_expect_not(strstr(written("similar.html"), "Left out"));
}

Test(similar, what_much_of_the_class_wrote_makes_no_pair) {
    hand_in_honest_answers(12, made_up(1, 60));
    hand_in("Copy", NULL, text("%s%s", made_up(1, 60), made_up(1003, 6)));
    cr_expect_str_eq(pairs_found(), "honest3 Copy 100");
}

Test(similar, an_exercise_with_one_short_answer_is_left_out) {
    exercise = exercise_named(&book, "multiply");
    hand_in("A", NULL, code_in(exercise->solution));
    hand_in("B", NULL, code_in(exercise->solution));
    cr_expect_str_eq(pairs_found(), "");
    cr_expect(strstr(written("similar.html"), "tells nothing: multiply."));
}

Test(similar, starters_and_missing_files_do_not_hide_the_few_who_tried) {
    for (int i = 0; i < 20; i++) {
        hand_in("Idle", NULL, code_in(exercise->starter));
    }
    array_add(&authors, (Author){"Absent", NULL, list_of("")});
    hand_in("A", NULL, made_up(1, 10));
    hand_in("B", NULL, made_up(1, 10));
    cr_expect_str_eq(pairs_found(), "A B 100");
}

Test(similar, a_group_is_paired_only_with_others) {
    hand_in("A1", "Team A", made_up(1, 10));
    hand_in("A2", "Team A", made_up(1, 10));
    hand_in("A3", "Team A", text("// our copy\n%s", made_up(1, 10)));
    cr_expect_str_eq(pairs_found(), "");
    hand_in("B1", "Team B", made_up(1, 10));
    cr_expect_str_eq(pairs_found(), "A1 B1 100, A3 B1 100");
}

Test(similar, a_file_that_went_round_lists_everyone_who_has_it_but_not_every_pair) {
    hand_in_honest_answers(70, "");
    for (int i = 0; i < 30; i++) {
        hand_in(text("ring%d", i), NULL, made_up(1, 10));
    }
    const char *found = pairs_found();
    for (int i = 0; i < 30; i++) {
        cr_expect(strstr(found, text("ring%d ", i)), "ring%d", i);
    }
    cr_expect_not(strstr(found, "honest"));
    cr_expect_leq(split(found, ",").count, 150, "five for each of the ring");
}

Test(similar, names_and_code_stay_text_and_old_pages_go) {
    const char *code = text("// </pre><script>\xff\n%s", made_up(1, 10));
    hand_in("=1+1", NULL, code);
    hand_in("<img>", "<hr>", code);
    cr_expect_str_eq(pairs_found(), "'=1+1 <img> 100");
    const char *pages =
        text("%s%s", written("similar.html"), written("similar/kmer_shared-1.html"));
    cr_expect(g_utf8_validate(pages, -1, NULL));
    cr_expect_not(strstr(pages, "<script") || strstr(pages, "<img") || strstr(pages, "<hr"));
    authors.count = 1;
    cr_expect_str_eq(pairs_found(), "");
    cr_expect_not(file_exists(text("%s/similar/kmer_shared-1.html", out)));
}
