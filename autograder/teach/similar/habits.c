#include "habits.h"

#include <glib.h>

const char INTEGER_TYPES[] = "int unsigned signed long short char size_t ptrdiff_t int8_t "
                             "int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t";
static const char OTHER_TYPES[] = "const void bool auto float double float2 float4 uint2 uint4";
static const char ORNAMENTS[] = "{ } const constexpr static inline volatile restrict __restrict "
                                "__restrict__ __forceinline__";
static const char OPERATORS[] = "+ - * / % & | ^";

enum { LONGEST_TYPE = 8 }; // in tokens

// The index after a type such as `const unsigned char *`, or `start` if none begins there.
static long after_type(const Tokens *tokens, long start) {
    long end = start;
    while (end - start < LONGEST_TYPE && (token_is_one_of(tokens, end, INTEGER_TYPES) ||
                                          token_is_one_of(tokens, end, OTHER_TYPES) ||
                                          (end > start && token_is(tokens, end, "*")))) {
        end++;
    }
    return end;
}

// Each of these gives the length of such a habit that begins at `start`, or 0.

static long cast_at(const Tokens *tokens, long start) {
    if (token_is_one_of(tokens, start, "static_cast reinterpret_cast")) {
        const long end = after_type(tokens, start + 2);
        return token_is(tokens, end, ">") ? end + 1 - start : 0;
    }
    const bool follows_a_name = // as in sizeof(int)
        token_at(tokens, start - 1)->kind == TOKEN_WORD && !token_is(tokens, start - 1, "return");
    if (!token_is(tokens, start, "(") || follows_a_name) {
        return 0;
    }
    const long end = after_type(tokens, start + 1);
    return end > start + 1 && token_is(tokens, end, ")") ? end + 1 - start : 0;
}

// `i++`, `++i`, `i += 1` and `i = i + 1` all become `i`. `s += x` and `s = s + x` become `s + x`.
static long update_at(const Tokens *tokens, long start) {
    if (token_is_one_of(tokens, start, "+ -") &&
        tokens_equal(token_at(tokens, start), token_at(tokens, start + 1))) {
        return 2;
    }
    if (token_is_one_of(tokens, start, "+ -") && tokens_match(tokens, start + 1, "= 1") &&
        token_is_one_of(tokens, start + 3, "; )")) {
        return 3;
    }
    if (!token_is(tokens, start, "=")) {
        return 0;
    }
    if (tokens_equal(token_at(tokens, start - 1), token_at(tokens, start + 1)) &&
        token_is_one_of(tokens, start + 2, OPERATORS)) {
        const bool steps_by_one = token_is_one_of(tokens, start + 2, "+ -") &&
                                  token_is(tokens, start + 3, "1") &&
                                  token_is_one_of(tokens, start + 4, "; )");
        return steps_by_one ? 4 : 2;
    }
    return token_is_one_of(tokens, start - 1, OPERATORS);
}

static char *spelling_of(const Tokens *tokens, long index) {
    return g_strndup(token_at(tokens, index)->text, token_at(tokens, index)->length);
}

static GHashTable *words_used_twice(const Tokens *tokens) {
    g_autoptr(GHashTable) once = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTable *twice = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (long i = 0; i < tokens->count; i++) {
        if (tokens->items[i].kind == TOKEN_WORD &&
            !g_hash_table_add(once, spelling_of(tokens, i))) {
            g_hash_table_add(twice, spelling_of(tokens, i));
        }
    }
    return twice;
}

// Such as `int spare;` or `float spare = 0;`.
static long unused_variable_at(const Tokens *tokens, long start, GHashTable *used_twice) {
    const long name =
        token_is_one_of(tokens, start - 1, "; { }") ? after_type(tokens, start) : start;
    if (name == start) {
        return 0;
    }
    g_autofree char *spelling = spelling_of(tokens, name);
    const long end = token_is(tokens, name + 1, "=") ? name + 3 : name + 1;
    return token_is(tokens, end, ";") && !g_hash_table_contains(used_twice, spelling)
               ? end + 1 - start
               : 0;
}

bool *find_habits(const Tokens *tokens) {
    g_autoptr(GHashTable) used_twice = words_used_twice(tokens);
    bool *is_habit = g_new0(bool, tokens->count + 1);
    for (long i = 0; i < tokens->count;) {
        const long cast = cast_at(tokens, i);
        long length = cast ? cast : unused_variable_at(tokens, i, used_twice);
        length = length ? length : update_at(tokens, i);
        length = length ? length : token_is_one_of(tokens, i, ORNAMENTS);
        if (cast && token_is(tokens, i + cast, "(") && tokens->items[i + cast].partner >= 0) {
            is_habit[i + cast] = is_habit[tokens->items[i + cast].partner] = true;
        }
        for (long each = i; each < i + length; each++) {
            is_habit[each] = true;
        }
        i += MAX(length, 1);
    }
    return is_habit;
}
