#include "shape.h"

#include "base/error.h"
#include "base/files.h"
#include "book/source.h"
#include "habits.h"

#include <ctype.h>
#include <string.h>

// These cannot be renamed. Nor can CUDA's and OpenMP's own: see is_of_the_toolkit.
static const char FIXED_WORDS[] =
    "if else for while do switch case default break continue return goto sizeof struct union enum "
    "typedef template typename extern void bool true false float double float2 float4 uint2 uint4 "
    "dim3 threadIdx blockIdx blockDim gridDim warpSize define pragma omp unroll CUDA_CHECK NULL";

typedef struct {
    uint64_t spelling;
    bool is_name;
    uint32_t start, end;
} Symbol;

static uint64_t mixed(uint64_t hash, uint64_t more) {
    hash = (hash ^ more) * 0x9e3779b97f4a7c15; // the odd number nearest to 2^64 / the golden ratio
    return hash ^ hash >> 32;
}

static uint64_t hash_of(const char *bytes, size_t length) {
    uint64_t hash = 1;
    for (size_t i = 0; i < length; i++) {
        hash = mixed(hash, (unsigned char)bytes[i]);
    }
    return hash;
}

// Such as __shared__, or a call of cudaMalloc. How a word starts is not enough, since anyone can
// name a variable cuda_sums or atomicCount.
static bool is_of_the_toolkit(const Tokens *tokens, long index) {
    static const char *const FUNCTION_STARTS[] = {"__", "cuda", "atomic", "omp_", NULL};
    const char *word = token_at(tokens, index)->text;
    for (const char *const *start = FUNCTION_STARTS; *start; start++) {
        if (strncmp(word, *start, strlen(*start)) == 0 && word[strlen(*start)] != '_' &&
            token_is(tokens, index + 1, "(")) {
            return true;
        }
    }
    return token_is_one_of(tokens, index, "__global__ __device__ __host__ __shared__ __constant__");
}

static bool is_chosen_name(const Tokens *tokens, long index) {
    const bool is_axis =
        token_is(tokens, index - 1, ".") && token_is_one_of(tokens, index, "x y z w");
    return token_at(tokens, index)->kind == TOKEN_WORD && !is_axis &&
           !token_is_one_of(tokens, index, FIXED_WORDS) && !is_of_the_toolkit(tokens, index);
}

// The tokenizer passes over directives, but pragmas and macros are part of an answer.
static char *with_directives_as_code(const char *code) {
    char *copy = g_strdup(code);
    for (char *sign = copy; (sign = strchr(sign, '#')); sign++) {
        *sign = starts_with(sign + 1 + strspn(sign + 1, " \t"), "include") ? '#' : ' ';
    }
    return copy;
}

// The caller frees the array.
static GArray *symbols_in(const char *code) {
    char *copy = with_directives_as_code(code);
    Tokens tokens = tokens_read(copy, strlen(copy));
    g_autofree bool *is_habit = find_habits(&tokens);
    GArray *symbols = g_array_new(false, false, sizeof(Symbol));
    for (long i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        if (is_habit[i] || token_is(&tokens, i, "\\")) { // which continues a macro's line
            continue;
        }
        Symbol symbol = {.start = token->text - copy};
        if (token_is_one_of(&tokens, i, INTEGER_TYPES)) {
            while (token_is_one_of(&tokens, i + 1, INTEGER_TYPES)) {
                i++;
            }
            symbol.spelling = hash_of("int", 3);
        } else if (token->kind == TOKEN_LITERAL) {
            symbol.spelling = hash_of(isdigit((unsigned char)*token->text) ? "0" : "\"", 1);
        } else if (token_is(&tokens, i, ">")) { // so that a < b is the same as b > a
            symbol.spelling = hash_of("<", 1);
        } else {
            symbol.spelling = hash_of(token->text, token->length);
            symbol.is_name = is_chosen_name(&tokens, i);
        }
        symbol.end = tokens.items[i].text + tokens.items[i].length - copy;
        g_array_append_val(symbols, symbol);
    }
    tokens_free(&tokens);
    g_free(copy);
    return symbols;
}

static uint64_t run_from(const Symbol *symbols) {
    uint64_t run = 1;
    for (int i = 0; i < RUN_LENGTH; i++) {
        int distance = 0;
        for (int earlier = 0; earlier < i; earlier++) {
            distance = symbols[earlier].spelling == symbols[i].spelling ? i - earlier : distance;
        }
        run = mixed(run, symbols[i].is_name ? (uint64_t)distance : symbols[i].spelling);
    }
    return run | 1;
}

Shape shape_of(const char *code, Lessons lessons) {
    GArray *symbols = symbols_in(code);
    const size_t count = symbols->len;
    Shape shape = {.tokens = {allocate(count + 1, sizeof(ShapeToken)), count, count}};
    size_t given_until = 0;
    for (size_t i = 0; i < count; i++) {
        const Symbol *symbol = &g_array_index(symbols, Symbol, i);
        uint64_t run = i + RUN_LENGTH <= count ? run_from(symbol) : 0;
        shape.whole = mixed(shape.whole, run);
        if (run && lessons.runs && g_hash_table_contains(lessons.runs, &run)) {
            given_until = i + RUN_LENGTH;
            run = 0;
        }
        shape.tokens.items[i] = (ShapeToken){run, symbol->start, symbol->end, i < given_until};
    }
    g_array_unref(symbols);
    return shape;
}

static void learn(Lessons lessons, const char *code) {
    const Shape shape = shape_of(code ? code : "", (Lessons){0});
    FOR_EACH(token, shape.tokens) {
        g_hash_table_add(lessons.runs, &token->run);
    }
}

// Prose is read as code too, which finds what it quotes. It is read apart from the listings, since
// "solutions/*" would start a comment.
static void learn_lesson(Lessons lessons, const Chapter *chapter) {
    const char *lesson = read_source(text("%s/README.md", chapter->folder)).code;
    for (char **piece = g_strsplit(lesson ? lesson : "", "```", -1); *piece; piece++) {
        learn(lessons, *piece);
    }
}

Lessons read_lessons(const Book *book) {
    const Lessons lessons = {g_hash_table_new(g_int64_hash, g_int64_equal)};
    List files = files_matching("chapters/common/*.h");
    for (size_t i = 0; i < book->chapter_count; i++) {
        const Chapter *chapter = &book->chapters[i];
        learn_lesson(lessons, chapter);
        list_extend(&files, files_under(text("%s/examples", chapter->folder), ".c .cu"));
        list_add(&files, chapter->header);
    }
    FOR_VALUES(exercise, book->exercises) {
        list_add(&files, exercise->starter);
        learn(lessons, list_join(exercise->hints, "\n"));
    }
    FOR_VALUES(file, files) {
        learn(lessons, read_source(file).code);
    }
    return lessons;
}
