// Building an answer, and telling its faults from the machine's.
#ifndef COMPILE_ANSWER_H
#define COMPILE_ANSWER_H

#include "book/source.h"
#include "process/sandbox.h"
#include "recipes.h"

typedef struct {
    const Exercise *exercise;
    Source source;
    const char *folder; // the answer's own, for all that is built from it or written about it
    List extra_flags;
    const Sandbox *sandbox; // for every compile and run of it, or NULL
} Answer;

typedef enum {
    BUILT,
    REJECTED,    // the answer's fault
    UNSUPPORTED, // the simulator cannot run it
    UNAVAILABLE, // this way of building does not work here even for an empty file
    STARVED,     // the machine killed the compiler, or had no memory or disk for it
} BuildState;

typedef struct {
    BuildState state;
    const char *output; // the compiler's errors or warnings
} Build;

static inline bool is_the_machines_doing(Build build) {
    return build.state == UNAVAILABLE || build.state == STARVED;
}

// Where build_answer puts the library.
const char *answer_library(const Answer *answer, BuildKind kind);

// Several kinds may be built at the same time.
Build build_answer(const Toolchain *tools, const Answer *answer, BuildKind kind);

// The headers that build_answer read (product.h), or none if they are not known.
List inputs_of_build(const Answer *answer, BuildKind kind);

// What anything in a sandbox may read of ours.
List our_libraries(const Toolchain *tools);
// Those, and what else a compiler there needs for any file.
List our_compilers_files(const Toolchain *tools);

// The compiler's message, with the contract's declaration when the signature is at fault.
const char *explain_rejection(const Answer *answer, Build build);

#endif
