#include "prelude.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

// The line markers before and after the first file that is given with -include.
#define AT_COMMAND_LINE "# 0 \"<command-line>\""
static const char FIRST_MARKER_END[] = "/cuda_runtime.h\" 1",
                  LAST_MARKER[] = AT_COMMAND_LINE " 2\n";

// A file's text, cut round its prelude. The part before holds only line markers.
typedef struct {
    char *before, *prelude, *after;
} Parts;

static void parts_clear(Parts *parts) {
    g_free(parts->before);
    g_free(parts->prelude);
    g_free(parts->after);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parts, parts_clear)

// All NULL if the file has no prelude.
static Parts read_parts(const char *text_file) {
    g_autofree char *text = NULL;
    size_t length = 0;
    if (!g_file_get_contents(text_file, &text, &length, NULL) || strlen(text) != length) {
        return (Parts){0};
    }
    const char *start = strstr(text, FIRST_MARKER_END);
    const char *end = start ? strstr(start, LAST_MARKER) : NULL;
    if (!end) {
        return (Parts){0};
    }
    while (start > text && start[-1] != '\n') {
        start--;
    }
    return (Parts){g_strndup(text, start - text), g_strndup(start, end - start),
                   g_strdup(end + strlen(LAST_MARKER))};
}

static bool save(const char *path, const char *text) {
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
}

// Runs the compiler on a text, which lies beside `text_file` meanwhile.
static bool compiles_silently(const Command *compiler, const char *language, const char *text,
                              const char *text_file) {
    g_autofree char *input = g_strconcat(text_file, ".part", NULL);
    Command command = {0};
    command_add_all(&command, compiler);
    command_add(&command, "-fpreprocessed");
    command_add(&command, "-x%s", language);
    command_add(&command, "%s", input);
    const bool compiled = save(input, text) && command_succeeds_silently(&command);
    unlink(input);
    command_free(&command);
    return compiled;
}

bool prelude_precompile(const Command *compiler, const char *text_file, const char *path) {
    g_auto(Parts) parts = read_parts(text_file);
    unlink(path);
    if (!parts.prelude) {
        return save(path, "");
    }
    g_autofree char *text = g_strconcat(parts.before, parts.prelude, LAST_MARKER, NULL);
    Command command = {0};
    command_add_all(&command, compiler);
    command_add(&command, "-o%s.gch", path);
    const bool compiled = compiles_silently(&command, "c++-header", text, text_file);
    command_free(&command);
    return save(path, compiled ? parts.prelude : "");
}

bool prelude_compile_with(const Command *compiler, const char *text_file, const char *path) {
    g_auto(Parts) parts = read_parts(text_file);
    g_autofree char *kept = NULL, *quoted = g_strescape(path, NULL);
    if (!parts.prelude || !g_file_get_contents(path, &kept, NULL, NULL) ||
        strcmp(kept, parts.prelude) != 0) {
        return false;
    }
    g_autofree char *text =
        g_strdup_printf("%s#pragma GCC pch_preprocess \"%s.gch\"\n" AT_COMMAND_LINE "\n%s",
                        parts.before, quoted, parts.after);
    return compiles_silently(compiler, "c++-cpp-output", text, text_file);
}
