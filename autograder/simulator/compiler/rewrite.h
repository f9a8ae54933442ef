// Turns preprocessed CUDA into C++ that calls the simulator, keeping every line where it was.
#ifndef SIMULATOR_REWRITE_H
#define SIMULATOR_REWRITE_H

#include "declarations.h"

// Prints the rewritten source and returns NULL. If the source needs a GPU, prints nothing and
// returns the line `file:line: ... needs a GPU`, which the caller frees. Text that is not
// well-formed passes through, for the compiler to complain about.
char *rewrite_cuda(const char *source, size_t length, bool is_optimised, FILE *out);

// For simcc -traced, before rewrite_cuda: prints the source with its statements marked.
void mark_statements(const char *source, size_t length, FILE *out);

// The steps. Each looks at one token, and edits the construct that starts there, if any.
void rewrite_launch(Tokens *tokens, long index);
void rewrite_kernel(Tokens *tokens, long index, bool describes_itself);
void rewrite_assembly(Tokens *tokens, long index);
void rewrite_variable(Tokens *tokens, long index, bool in_function);
void rewrite_loop(Tokens *tokens, long index);

// What a `#pragma unroll` before this token asks for: its number, 0 if it has none, or -1 if there
// is no such pragma.
long unroll_pragma_before(const Tokens *tokens, long index);
// Whether `<<<` starts here.
bool starts_launch(const Tokens *tokens, long index);
// Whether an asm statement starts here that the simulator cannot run in a kernel.
bool starts_unknown_assembly(const Tokens *tokens, long index);

#endif
