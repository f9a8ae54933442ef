// Builds a page's own files (.html, .css, .js) into the program, as strings.
//
//     EMBED_FILE(REPLAY_STYLE, "autograder/replay/page/replay.css");
//     fprintf(out, "<style>%s</style>", REPLAY_STYLE);
//
// Keep the files in a folder named page/, beside the C file that embeds them: base/module.mk then
// compiles that file again when one changes. The name must be unique in the program.
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name that is being declared
#define EMBED_FILE(name, path)                                                                     \
    __asm__(".pushsection .rodata\n" #name ":\n"                                                   \
            ".incbin \"" path "\"\n"                                                               \
            ".byte 0\n"                                                                            \
            ".popsection");                                                                        \
    extern const char name[] __attribute__((visibility("hidden")))
// NOLINTEND(bugprone-macro-parentheses)

#endif
