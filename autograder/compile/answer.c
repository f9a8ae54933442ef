#include "answer.h"

#include "base/files.h"
#include "process/queue.h"

#include <glib.h>
#include <signal.h>
#include <string.h>

enum { SHOWN_LINES = 30, ROOM_TO_COMPILE = 8 << 20 };

static const char *const FOLDER_NAMES[] = {"cpu",  "gpu",     "simulator", "nvcc",     "address",
                                           "race", "reading", "forecast",  "registers"};

const char *answer_library(const Answer *answer, BuildKind kind) {
    return text("%s/%s/answer.so", answer->folder, FOLDER_NAMES[kind]);
}

List our_libraries(const Toolchain *tools) {
    return list_of(text("%s/lib", tools->build), ".deps");
}

List our_compilers_files(const Toolchain *tools) {
    List files = our_libraries(tools);
    return list_add(&files, "chapters/common", "chapters/lib", text("%s/bin/simcc", tools->build),
                    "autograder/simulator/include", text("%s/bin/racecheck_marker", tools->build),
                    "autograder/racecheck/compile.flags", "autograder/racecheck/link.flags");
}

static Confinement confinement_for_compiler(const Toolchain *tools, const Answer *answer,
                                            const char *folder) {
    // Not the chapter's folder, which holds baselines and a lesson with its solutions.
    List readable = our_compilers_files(tools);
    list_add(&readable, answer->exercise->chapter->header);
    list_extend(&readable, files_matching(text("%s/*.h", answer->exercise->chapter->folder)));
    list_extend(&readable, files_matching(text("%s/*.cuh", answer->exercise->chapter->folder)));
    return (Confinement){answer->sandbox, readable, folder, false};
}

static Outcome compile(const Toolchain *tools, const Answer *answer, BuildKind kind,
                       const char *code, List extra_flags) {
    const char *output = answer_library(answer, kind);
    // The compiler gets a copy under a plain name, since nvcc passes names through a shell, and
    // is told by #line what to call it.
    const char *copy = text("%s/%s", folder_of(output), base_name(answer->exercise->file));
    const char *name = printable_text(answer->source.path);
    name = replace_all(replace_all(replace_all(name, "\\", "?"), "\"", "?"), "\n", "?");
    write_text(copy, text("#line 1 \"%s\"\n%s\n", name, code));
    Recipe recipe = answer_recipe(tools, answer->exercise, kind, copy, extra_flags, output);
    recipe.steps[0].confinement = recipe.steps[1].confinement =
        confinement_for_compiler(tools, answer, folder_of(output));
    Outcome outcome = run_queued(recipe.steps[0], CLAIM_PROCESSOR);
    return recipe.count == 2 && succeeded(outcome) ? run_queued(recipe.steps[1], CLAIM_PROCESSOR)
                                                   : outcome;
}

// Builds a file that has only the function's name, under its own symbol to avoid the contract's.
static bool can_build_anything(const Toolchain *tools, const Answer *answer, BuildKind kind) {
    const char *code = text("void stand_in(void) __asm__(\"%s\");\nvoid stand_in(void) {}",
                            answer->exercise->name);
    Answer trial = *answer;
    trial.folder = text("%s/trial", answer->folder);
    return succeeded(compile(tools, &trial, kind, code, (List){0}));
}

// gcc and nvcc exit as for any error when one of their own parts dies, and say so last of all.
// What the student wrote may be quoted anywhere before that, so only the end is read.
static bool driver_lost_a_part(const char *output) {
    static const char LAST_WORDS[] =
        "(^|\n)([^ :\n]+: fatal error: (Killed signal terminated program [^ \n]+|"
        "[^\n]*: (Resource temporarily unavailable|Cannot allocate memory))\n"
        "compilation terminated\\.|"
        "nvcc error +: '[^'\n]+' died due to signal 9 [^\n]*|"
        "cc1(plus)?: out of memory allocating[^\n]*|virtual memory exhausted[^\n]*)\n*$";
    return g_regex_match_simple(LAST_WORDS, output, 0, 0);
}

// The grader's own limits have endings of their own, so a kill here came from outside. nvcc and
// bubblewrap pass on a child's death as a shell does.
static bool ran_short(const Answer *answer, Outcome outcome) {
    return outcome.ending == NOT_STARTED ||
           (outcome.ending == SIGNALLED && outcome.code == SIGKILL) ||
           (outcome.ending == EXITED &&
            (outcome.code == 128 + SIGKILL || driver_lost_a_part(outcome.output) ||
             lack_of_room(answer->folder, ROOM_TO_COMPILE)));
}

static const char *limit_passed(Outcome outcome) {
    return outcome.ending == OUT_OF_TIME       ? text(": the limit is %d s", COMPILER_SECONDS)
           : outcome.ending == TOO_MUCH_MEMORY ? text(": the limit is %d GB", COMPILER_GIGABYTES)
                                               : "";
}

Build build_answer(const Toolchain *tools, const Answer *answer, BuildKind kind) {
    const Outcome outcome = compile(tools, answer, kind, answer->source.code, answer->extra_flags);
    if (succeeded(outcome)) {
        return (Build){BUILT, outcome.output};
    }
    if (kind == FOR_SIMULATOR && outcome.ending == EXITED && outcome.code == SIMCC_UNSUPPORTED) {
        return (Build){UNSUPPORTED, first_line(outcome.output)};
    }
    const char *output = outcome.ending == EXITED
                             ? outcome.output
                             : text("The compiler %s%s.\n%s", describe_ending(outcome),
                                    limit_passed(outcome), outcome.output);
    if (ran_short(answer, outcome)) {
        return (Build){STARVED, output};
    }
    return (Build){can_build_anything(tools, answer, kind) ? REJECTED : UNAVAILABLE, output};
}

List inputs_of_build(const Answer *answer, BuildKind kind) {
    return inputs_listed_in(folder_of(answer_library(answer, kind)));
}

// From the start of the line that declares the function to its semicolon.
static const char *declaration_of(const Exercise *exercise) {
    GMatchInfo *match;
    const GRegex *pattern = g_regex_new(text("^[^/ \n][^\n]*? %s\\([^;]*", exercise->name),
                                        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    const bool found =
        g_regex_match(pattern, must_read_file(exercise->chapter->header).bytes, 0, &match);
    return found ? g_match_info_fetch(match, 0) : exercise->name;
}

const char *explain_rejection(const Answer *answer, Build build) {
    const Exercise *exercise = answer->exercise;
    const char *contract =
        text("%s declares it as\n    %s%s", exercise->chapter->header,
             exercise->language == LANGUAGE_CUDA ? "extern \"C\" " : "", declaration_of(exercise));
    if (strstr(build.output, text("required symbol `%s'", exercise->name))) {
        return text("%s does not define %s with the signature of its contract.\n%s",
                    answer->source.path, exercise->name, contract);
    }
    const char *message = first_lines(build.output, SHOWN_LINES);
    const char *clash =
        text("^(?=.*%s).*(conflicting|ambiguating|more than one instance|cannot overload)",
             exercise->name);
    return g_regex_match_simple(clash, build.output, G_REGEX_MULTILINE, 0)
               ? text("%s\nThe signature of %s is fixed. %s", message, exercise->name, contract)
               : message;
}
