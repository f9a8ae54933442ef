// simcc -traced: each statement of the main file's device code tells the runtime that it begins,
// and then shows the variables that it has set. include/simulator/tracing.hpp has what it calls.
//
//     int i = f(x);     simulator_statement(7, SIMULATOR_PLAIN, 12, 12); int i = f(x); show("i",
//     i);
//
// This runs on the text before rewrite_cuda does. Like the rest of the rewriter it reads only
// brackets and keywords, and it leaves alone whatever it does not recognise.
#include "rewrite.h"

#include <stdlib.h>
#include <string.h>

// A name after one of these words is no variable that can be shown.
#define NOT_DECLARATIONS                                                                           \
    "return goto break continue delete throw typedef using namespace struct class union enum "     \
    "static_assert asm __asm__ __asm template"
#define TYPE_WORDS "int unsigned signed long short char float double bool const volatile"

typedef struct {
    Tokens *tokens;
    int statement_count;
} Marker;

static int line_of(const Marker *marker, long index) {
    return token_at(marker->tokens, index)->line;
}

// The first of these tokens, outside brackets, from `index` on; or `end`.
static long find_before(const Tokens *tokens, long index, long end, const char *choices) {
    while (index < end && !token_is_one_of(tokens, index, choices)) {
        index = token_skip(tokens, index);
    }
    return index < end ? index : end;
}

static long after_labels(const Tokens *tokens, long index) {
    while (token_is(tokens, index, "case") ||
           (token_at(tokens, index)->kind == TOKEN_WORD && token_is(tokens, index + 1, ":"))) {
        index = find_before(tokens, index, tokens->count, ":") + 1;
    }
    return index;
}

// The statement that an if, a switch or a loop controls.
static long controlled_by(const Tokens *tokens, long keyword) {
    return token_is(tokens, keyword, "do")
               ? keyword + 1
               : token_skip(tokens, keyword + 1 + token_is(tokens, keyword + 1, "constexpr"));
}

static long last_of_statement(const Tokens *tokens, long index) {
    index = after_labels(tokens, index);
    if (token_is(tokens, index, "{")) {
        return token_skip(tokens, index) - 1;
    }
    if (!token_is_one_of(tokens, index, "if for while switch do")) {
        return find_before(tokens, index, tokens->count, "; }");
    }
    const long last = last_of_statement(tokens, controlled_by(tokens, index));
    if (token_is(tokens, index, "do")) {
        return find_before(tokens, last + 1, tokens->count, "; }");
    }
    return token_is(tokens, index, "if") && token_is(tokens, last + 1, "else")
               ? last_of_statement(tokens, last + 2)
               : last;
}

// Whether the word is a declared name, to judge by its two neighbours.
static bool is_declared(const Tokens *tokens, long index) {
    return token_at(tokens, index)->kind == TOKEN_WORD &&
           !token_is_one_of(tokens, index, TYPE_WORDS " __restrict__") &&
           token_is_one_of(tokens, index + 1, "= [ , ; ) { :");
}

// Whether the tokens from `first` up to `name` can be a type, such as `const float *`.
static bool is_type(const Tokens *tokens, long first, long name) {
    long i = first;
    bool has_word = false;
    while (i < name) {
        if (token_is_one_of(tokens, i, "__attribute__ alignas decltype")) {
            i = token_skip(tokens, i + 1);
        } else if (token_is(tokens, i, "<") && has_word) {
            i = skip_template_arguments(tokens, i);
        } else if (token_at(tokens, i)->kind == TOKEN_WORD || token_is(tokens, i, "::") ||
                   (has_word && token_is_one_of(tokens, i, "* &"))) {
            has_word |= token_at(tokens, i++)->kind == TOKEN_WORD;
        } else {
            return false;
        }
    }
    return i == name && has_word && !token_is(tokens, name - 1, "::");
}

// The first name that the tokens from `first` up to `end` declare, or `end`.
static long declared_name(const Tokens *tokens, long first, long end) {
    for (long i = first + 1; i < end && !token_is(tokens, i, "="); i = token_skip(tokens, i)) {
        if (is_declared(tokens, i) && is_type(tokens, first, i)) {
            return i;
        }
    }
    return end;
}

// The comma that ends a declarator or a parameter. In `f<1, 2>(x)` there is none.
static long comma_after(const Tokens *tokens, long index, long end) {
    for (index = find_before(tokens, index, end, ", <"); token_is(tokens, index, "<");
         index = find_before(tokens, index, end, ", <")) {
        const long after = skip_template_arguments(tokens, index);
        index = after < end ? after : index + 1;
    }
    return index;
}

static void print_showing(FILE *out, const Tokens *tokens, long name) {
    const Token *token = token_at(tokens, name);
    fprintf(out, "::simulator::show(\"%.*s\", %.*s), ", token->length, token->text, token->length,
            token->text);
}

static void print_declared(FILE *out, const Tokens *tokens, long name, long end) {
    while (name < end) {
        if (is_declared(tokens, name) && token_is_one_of(tokens, name + 1, "= [ {")) {
            print_showing(out, tokens, name);
        }
        name = comma_after(tokens, name, end) + 1;
        while (token_is_one_of(tokens, name, "* & __restrict__")) {
            name++;
        }
    }
}

// The variable of `x = ...`, `x += ...`, `x++` or `++x`; otherwise -1.
static long assigned_name(const Tokens *tokens, long first) {
    if (tokens_match(tokens, first, "+ +") || tokens_match(tokens, first, "- -")) {
        return token_is(tokens, first + 3, ";") ? first + 2 : -1;
    }
    long sign = first + 1;
    while (token_is_one_of(tokens, sign, "+ - * / % & | ^ < >")) {
        sign++;
    }
    const bool assigns =
        token_is(tokens, sign, "=") || (sign == first + 3 && token_is(tokens, sign, ";"));
    return assigns && token_at(tokens, first)->kind == TOKEN_WORD ? first : -1;
}

// An expression that shows what the tokens from `first` up to `end` set. The caller frees it.
static char *showing_of(const Tokens *tokens, long first, long end) {
    char *code = NULL;
    size_t length = 0;
    FILE *out = must_have(open_memstream(&code, &length));
    if (first < end && !token_is_one_of(tokens, first, NOT_DECLARATIONS)) {
        print_declared(out, tokens, declared_name(tokens, first, end), end);
        if (assigned_name(tokens, first) >= 0) {
            print_showing(out, tokens, assigned_name(tokens, first));
        }
    }
    fputs("(void)0", out);
    fclose(out);
    return code;
}

// The call that announces a statement. The caller frees it.
static char *announcement(Marker *marker, const char *kind, long first, long last) {
    char *code = NULL;
    const int length =
        asprintf(&code, "simulator_statement(%d, %s, %d, %d)", ++marker->statement_count, kind,
                 line_of(marker, first), line_of(marker, last));
    return must_have(length < 0 ? NULL : code);
}

// Text goes after the token before, so that a #pragma stays next to its statement.
static void announce(Marker *marker, const char *kind, long first, long last) {
    char *code = announcement(marker, kind, first, last);
    token_append(marker->tokens, first - 1, " %s;", code);
    free(code);
}

static long mark_statement(Marker *marker, long index);

static long mark_in_braces(Marker *marker, long index) {
    token_append(marker->tokens, index - 1, " {");
    const long last = mark_statement(marker, index);
    token_append(marker->tokens, last, " }");
    return last;
}

// A loop is announced each time that its condition is tested. gcc puts that test after the body,
// so lanes that have taken different paths through the body meet there.
static void mark_loop(Marker *marker, long keyword, long last) {
    Tokens *tokens = marker->tokens;
    const bool tests_last = token_is(tokens, keyword, "do");
    const long open = tests_last ? token_at(tokens, last - 1)->partner : keyword + 1;
    const long close = token_at(tokens, open)->partner;
    const bool is_for = token_is(tokens, keyword, "for");
    const long before = is_for ? find_before(tokens, open + 1, close, ";") : open;
    const long after = is_for ? find_before(tokens, before + 1, close, ";") : close;
    const long name = declared_name(tokens, before + 1, after);
    if (before >= close || (name < after && token_is(tokens, name + 1, "="))) {
        announce(marker, "SIMULATOR_BRANCH", keyword, last); // a range, or a declaration to test
    } else {
        char *code = announcement(marker, "SIMULATOR_LOOP", keyword, last);
        char *showing = showing_of(tokens, open + 1, before);
        token_append(tokens, before, " (%s, %s), %s", code, showing,
                     before + 1 == after ? "true" : "");
        free(code);
        free(showing);
    }
    mark_in_braces(marker, controlled_by(tokens, keyword));
}

static void mark_branch(Marker *marker, long keyword, long last) {
    announce(marker, "SIMULATOR_BRANCH", keyword, last);
    const long end = mark_in_braces(marker, controlled_by(marker->tokens, keyword));
    if (end < last) {
        mark_in_braces(marker, end + 2); // after the `else`
    }
}

// Returns its last token.
static long mark_statement(Marker *marker, long index) {
    Tokens *tokens = marker->tokens;
    const long first = after_labels(tokens, index), last = last_of_statement(tokens, first);
    if (token_is(tokens, first, "{")) {
        for (long i = first + 1; i < last; i = mark_statement(marker, i) + 1) {
        }
    } else if (token_is_one_of(tokens, first, "for while do")) {
        mark_loop(marker, first, last);
    } else if (token_is_one_of(tokens, first, "if switch")) {
        mark_branch(marker, first, last);
    } else if (first < last && token_is(tokens, last, ";")) {
        announce(marker, "SIMULATOR_PLAIN", first, last);
        char *showing = showing_of(tokens, first, last);
        token_append(tokens, last, " %s;", showing);
        free(showing);
    }
    return last;
}

static void show_parameters(Tokens *tokens, long open, long body) {
    const long close = token_at(tokens, open)->partner;
    for (long first = open + 1; first < close; first = comma_after(tokens, first, close) + 1) {
        const long end = comma_after(tokens, first, close);
        const long name = declared_name(tokens, first, end);
        if (name < end) {
            const Token *token = token_at(tokens, name);
            token_append(tokens, body, " ::simulator::show(\"%.*s\", %.*s);", token->length,
                         token->text, token->length, token->text);
        }
    }
}

static bool is_in_main_file(const Tokens *tokens, long index) {
    const Token *token = token_at(tokens, index);
    return token->file_length == tokens->end.file_length &&
           memcmp(token->file, tokens->end.file, token->file_length) == 0;
}

static void mark_function(Marker *marker, const Declaration *function) {
    Tokens *tokens = marker->tokens;
    if (!is_in_main_file(tokens, function->body) ||
        !declaration_has(tokens, function, "__global__ __device__") ||
        declaration_has(tokens, function, "constexpr")) {
        return;
    }
    token_append(tokens, function->body, " ::simulator::Call simulator_call;");
    if (declaration_has(tokens, function, "__global__") &&
        token_is(tokens, function->name + 1, "(")) {
        char *code = announcement(marker, "SIMULATOR_KERNEL_START", function->name, function->body);
        token_append(tokens, function->body, " %s;", code);
        show_parameters(tokens, function->name + 1, function->body);
        free(code);
    }
    mark_statement(marker, function->body);
}

static void mark_scope(Marker *marker, long first, long end) {
    while (first < end) {
        const Declaration declaration = declaration_at(marker->tokens, first, end);
        if (declaration.kind == DECLARES_FUNCTION) {
            mark_function(marker, &declaration);
        } else if (declaration.kind == DECLARES_NAMESPACE || declaration.kind == DECLARES_CLASS) {
            mark_scope(marker, declaration.body + 1,
                       token_at(marker->tokens, declaration.body)->partner);
        }
        first = declaration.last + 1;
    }
}

void mark_statements(const char *source, size_t length, FILE *out) {
    Tokens tokens = tokens_read(source, length);
    mark_scope(&(Marker){&tokens, 0}, 0, tokens.count);
    tokens_print(&tokens, out);
    tokens_free(&tokens);
}
