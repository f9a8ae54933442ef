// Every rewritten file opens with the same 400 KB, the prelude: cuda_runtime.h and all that it
// includes. Parsing that is most of a small file's compile, so it is precompiled with the tools.
// The precompiled form is used only in place of exactly the text that it was made from.
#ifndef SIMULATOR_PRELUDE_H
#define SIMULATOR_PRELUDE_H

#include "command.h"

#include <stdbool.h>

// In both, `compiler` lacks its input, `text_file` holds a rewritten file, and `path` is where the
// prelude's text is kept. Its precompiled form is PATH.gch.

// If this compiler cannot precompile, the kept text is empty, and so matches no file.
// False if that could not be written either.
bool prelude_precompile(const Command *compiler, const char *text_file, const char *path);

// False unless it compiles without any message. The caller then compiles the whole text, so that
// no error or warning ever depends on this shortcut.
bool prelude_compile_with(const Command *compiler, const char *text_file, const char *path);

#endif
