// The files from which clangd and VS Code learn how an answer is compiled (docs/editors.md).
#ifndef COMPILE_EDITORS_H
#define COMPILE_EDITORS_H

#include "book/book.h"

// Keeps build/compile_commands.json up to date, and the first time adds the editors' settings.
// A file that someone else wrote is never changed. `cuda_include` is the toolkit's, or NULL.
void set_up_editors(const Book *book, const char *cuda_include);

#endif
