// The simulator's compiler driver: preprocess, rewrite, compile with hooks, link.
#include "command.h"
#include "listing.h"
#include "prelude.h"
#include "rewrite.h"
#include "sides.h"
#include "unsupported.h"
#include "unused.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum { BUILT, USER_ERROR, OUR_ERROR, NEEDS_GPU } Status;

static const char usage[] =
    "Usage: simcc [-shared] [-optimised] [-traced] [-G] [-Idir] [-Dname] [-include header] "
    "[-Wwarning] [-Ldir] [-llibrary] [-Wl,option] -o OUT FILE.cu\n";

// Every load, store and basic block calls the runtime.
static const char instrumentation[] =
    "-g1 -fPIC -fno-omit-frame-pointer -fno-gnu-unique -fno-threadsafe-statics "
    "-fno-stack-protector -fno-stack-clash-protection -ffp-contract=off -fsanitize=thread "
    "-fsanitize-coverage=trace-pc --param=tsan-distinguish-volatile=1 "
    "--param=tsan-instrument-func-entry-exit=0 -Wno-tsan -Wno-unknown-pragmas -fmax-errors=20";

// Optimisation would split vector accesses and duplicate barriers, and elided constructors would
// hide copies of structs.
static const char for_checking[] =
    "-c -O0 -fno-plt -fno-elide-constructors -fwrapv -fsanitize=bounds -pipe";

// -optimised does what nvcc would: it inlines, unrolls loops of a known length, and computes
// nothing twice. It does nothing that suits only a CPU, or that copies, merges or moves the hooks.
static const char like_nvcc[] =
    "-S -dp -w -O2 -fno-math-errno -fno-trapping-math -fno-builtin-pow -fno-builtin-powf "
    "-fno-semantic-interposition -fno-aggressive-loop-optimizations -fno-tree-loop-ivcanon "
    "-fdisable-rtl-loop2_unroll -fno-tree-loop-optimize -fno-tree-vectorize -fno-tree-vrp "
    "-fno-thread-jumps -fno-tree-dominator-opts -fno-tree-sink -fno-tree-reassoc -fno-tree-slsr "
    "-fno-tree-tail-merge -fno-tree-switch-conversion -fno-jump-tables -fno-bit-tests "
    "-fno-store-merging -fno-expensive-optimizations -fno-ipa-icf -fno-ipa-sra -fno-ipa-cp "
    "-fno-partial-inlining -fno-optimize-sibling-calls -fno-crossjumping -fno-reorder-blocks "
    "-fno-reorder-blocks-and-partition -fno-shrink-wrap -fno-gcse -fno-peephole2 "
    "-fno-schedule-insns -fno-schedule-insns2 -fno-rerun-cse-after-loop -fno-caller-saves "
    "-fno-isolate-erroneous-paths-dereference";

// The forecast reads gcc's listing from before these passes, which only polish the machine code.
static const char without_polish[] =
    "-fno-forward-propagate -fdisable-rtl-cse1 -fdisable-rtl-combine -fdisable-rtl-postreload "
    "-fno-dse -fno-cprop-registers -fno-if-conversion -fno-if-conversion2 "
    "-fno-move-loop-invariants -fno-lra-remat -fno-ree -fno-ipa-ra -fira-region=one";

// What nvcc defines, for the version that the headers claim. A qualifier is a macro there, which
// programs test for; here it stands for itself, so that the rewriter sees it.
static const char macros[] =
    "WORKBOOK_SIMULATOR "
    "__CUDACC__ __NVCC__ __CUDACC_VER_MAJOR__=12 __CUDACC_VER_MINOR__=0 __CUDACC_VER_BUILD__=0 "
    "__CUDA_ARCH_LIST__=800 __CUDACC_EXTENDED_LAMBDA__ __host__=__host__ __device__=__device__ "
    "__global__=__global__ __shared__=__shared__ __constant__=__constant__ __managed__=__managed__";

// The runtime stands in for these: see runtime/libc.c.
static const char wrapped_functions[] =
    "memcpy memmove memset memcmp fread fwrite printf malloc calloc realloc free clock "
    "sincos sincosf frexp frexpf modf modff remquo remquof fmin fminf fmax fmaxf __assert_fail";
static const char wrapped_operators[] = "_Znwm _Znam _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm";

typedef struct {
    const char *source, *output;
    bool shared, optimised, traced, for_debugger;
    bool makes_prelude; // -prelude, for module.mk: the output is the prelude (prelude.h)
    Command preprocessor_flags, compiler_flags, linker_flags;
    char folder[PATH_MAX]; // holds bin/ and lib/
    char text_file[PATH_MAX], object_file[PATH_MAX];
    char *text; // preprocessed
    size_t length;
    char *refusal; // says what needs a GPU
} Build;

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool takes_value(const char *option) {
    static const char *const options[] = {"-o",       "-I",       "-D",      "-U",  "-L", "-l",
                                          "-include", "-isystem", "-iquote", "-MF", "-MT"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        if (strcmp(option, options[i]) == 0) {
            return true;
        }
    }
    return false;
}

// The flags that an option belongs with, or NULL if it is unknown.
static Command *flags_for(Build *build, const char *option) {
    if (option[0] != '-' || starts_with(option, "-Wl,") || strchr("Ll", option[1])) {
        return option[1] ? &build->linker_flags : NULL;
    }
    if (strchr("IDUiM", option[1])) {
        return &build->preprocessor_flags;
    }
    if (strchr("Wwf", option[1]) || starts_with(option, "-std=")) {
        return &build->compiler_flags;
    }
    return NULL;
}

static bool read_options(Build *build, char **arguments) {
    for (const char *option; (option = *arguments++);) {
        const char *value = NULL, *extension = strrchr(option, '.');
        if (takes_value(option) && !(value = *arguments++)) {
            return false;
        }
        Command *flags = *option ? flags_for(build, option) : NULL;
        if (value && strcmp(option, "-o") == 0) {
            build->output = value;
        } else if (strcmp(option, "-shared") == 0) {
            build->shared = true;
        } else if (strcmp(option, "-prelude") == 0) {
            build->makes_prelude = true;
        } else if (strcmp(option, "-optimised") == 0) {
            build->optimised = true;
        } else if (strcmp(option, "-G") == 0) {
            build->for_debugger = true;
        } else if (strcmp(option, "-traced") == 0) {
            build->traced = true;
        } else if (option[0] != '-' && extension && strcmp(extension, ".cu") == 0) {
            if (build->source) {
                return false;
            }
            build->source = option;
        } else if (flags) {
            command_add(flags, "%s", option);
            if (value) {
                command_add(flags, "%s", value);
            }
        } else if (!starts_with(option, "-O") && !starts_with(option, "-g")) {
            fprintf(stderr, "simcc: unknown option %s\n", option);
            return false;
        }
    }
    return build->source && build->output;
}

static Status cannot(const char *action, const char *path) {
    fprintf(stderr, "simcc: cannot %s %s: %s\n", action, path, strerror(errno));
    return OUR_ERROR;
}

static char *read_file(const char *path, size_t *length) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    char *text = read_to_end(descriptor, length);
    close(descriptor);
    return text;
}

static Status refuse(Build *build, char *line) {
    free(build->refusal);
    build->refusal = line;
    return NEEDS_GPU;
}

// The rewriter declares 'tile' as 'tile_image123' (variables.c), a name that nobody wrote.
static void restore_variable_names(char *messages) {
    static const char suffix[] = "_image";
    for (char *found = messages; (found = strstr(found, suffix)); found++) {
        char *digits = found + strlen(suffix), *end = digits + strspn(digits, "0123456789");
        if (end - digits >= 4 && *end == '\'') { // the number counts tokens, the headers' included
            memmove(found, end, strlen(end) + 1);
        }
    }
}

// Kernels are lambdas only because the rewriter made them so.
static void print_messages(char *messages) {
    restore_variable_names(messages);
    for (char *line; (line = strsep(&messages, "\n"));) {
        if ((*line || messages) && !strstr(line, ": In lambda function:") &&
            !strstr(line, "note: disable pass")) {
            fprintf(stderr, "%s\n", line);
        }
    }
}

static Status run_compiler(Build *build, Command *command) {
    char *messages = NULL, *refusal = NULL;
    int exit_status = command_run(command, &messages);
    Status status = exit_status == 0 ? BUILT : USER_ERROR;
    if (exit_status < 0 || strstr(messages, "internal compiler error") ||
        strstr(messages, "signal terminated program") || strstr(messages, "No space left")) {
        fprintf(stderr, "simcc: g++ could not do its work: %s\n", messages);
        status = OUR_ERROR;
    } else if (exit_status != 0 &&
               (refusal = find_unsupported_in_errors(messages, build->text ? build->text : ""))) {
        status = refuse(build, refusal);
    } else if (exit_status == 0 || !build->refusal) {
        print_messages(messages);
    }
    free(messages);
    command_free(command);
    return status;
}

// Replaces the build's text by what the host's side of the file, or the device's, comes to.
static Status preprocess_side(Build *build, const char *source, bool for_device) {
    Command command = {0};
    // -remap reads include/header.gcc, which gives NVIDIA's libraries their stand-ins.
    command_add_each(&command, "", "g++ -E -x c++ -std=gnu++17 -remap -fmax-errors=20");
    command_add_each(&command, "-D", macros);
    command_add(&command, "-U_FORTIFY_SOURCE");
    if (build->optimised) {
        command_add(&command, "-DSIMULATOR_OPTIMISED");
    }
    if (for_device) {
        command_add_each(&command, "", "-D__CUDA_ARCH__=800 -w");
    }
    // Most of <cmath>'s compile time goes to special functions that only std:: can reach.
    if (!strstr(source, "std::") && !strstr(source, "namespace std")) {
        command_add(&command, "-D_GLIBCXX_BITS_SPECFUN_H");
    }
    command_add(&command, "-isystem%s/../../autograder/simulator/include", build->folder);
    command_add_each(&command, "", "-include cuda_runtime.h");
    if (build->traced) {
        command_add_each(&command, "", "-include simulator/tracing.hpp");
    }
    command_add_all(&command, &build->preprocessor_flags);
    command_add_all(&command, &build->compiler_flags);
    command_add(&command, "-Wno-unknown-pragmas");
    command_add(&command, "-o%s", build->text_file);
    command_add(&command, "%s", build->source);
    Status status = run_compiler(build, &command);
    if (status != BUILT) {
        return status;
    }
    build->text = read_file(build->text_file, &build->length);
    return build->text ? BUILT : cannot("read", build->text_file);
}

// Each header starts with the marker `# 1 "name" 1`; a system header's has more flags.
static bool a_header_mentions(const char *text, const char *word) {
    bool found = false;
    for (const char *marker = text; !found && (marker = strstr(marker, "\n# 1 \"")); marker++) {
        const char *end = strchrnul(marker + 1, '\n');
        if (!starts_with(end - 3, "\" 1")) {
            continue;
        }
        Tokens line = tokens_read(marker, end - marker);
        size_t length = 0;
        char *path = token_file(&line.end), *header = read_file(path, &length);
        found = header && strstr(header, word);
        free(header);
        free(path);
        tokens_free(&line);
    }
    return found;
}

static Status add_device_side(Build *build, const char *source) {
    char *host_text = build->text;
    Tokens host = tokens_read(host_text, build->length);
    build->text = NULL;
    Status status = preprocess_side(build, source, true);
    if (status == BUILT && strcmp(host_text, build->text) != 0) {
        char *device_text = build->text;
        Tokens device = tokens_read(device_text, build->length);
        FILE *out = must_have(open_memstream(&build->text, &build->length));
        join_sides(&host, &device, out);
        fclose(out);
        tokens_free(&device);
        free(device_text);
    }
    tokens_free(&host);
    free(host_text);
    return status;
}

static Status preprocess(Build *build) {
    size_t length = 0;
    char *source = read_file(build->source, &length);
    if (!source) {
        return cannot("read", build->source);
    }
    Status status = preprocess_side(build, source, false);
    if (status == BUILT &&
        (strstr(source, "__CUDA_ARCH__") || a_header_mentions(build->text, "__CUDA_ARCH__"))) {
        status = add_device_side(build, source);
    }
    free(source);
    if (status == BUILT && build->traced) {
        char *plain = build->text;
        const size_t plain_length = build->length;
        FILE *out = must_have(open_memstream(&build->text, &build->length));
        mark_statements(plain, plain_length, out);
        fclose(out);
        free(plain);
    }
    return status;
}

static Status rewrite(Build *build) {
    FILE *out = fopen(build->text_file, "we");
    char *refusal = out ? rewrite_cuda(build->text, build->length, build->optimised, out) : NULL;
    if (!out || fclose(out) != 0) {
        free(refusal);
        return cannot("write", build->text_file);
    }
    return refusal ? refuse(build, refusal) : BUILT;
}

// The object file holds assembly at first, and the text file is free to hold it with its listing.
static Status assemble_with_listing(Build *build, const char *dump_file) {
    size_t length = 0;
    char *assembly = read_file(build->object_file, &length), *dump = read_file(dump_file, &length);
    FILE *out = assembly ? fopen(build->text_file, "we") : NULL;
    if (out) {
        Tokens source = tokens_read(build->text, build->length);
        listing_add(assembly, dump ? dump : "", &source, out);
        tokens_free(&source);
    }
    free(assembly);
    free(dump);
    if (!out || fclose(out) != 0) {
        return cannot("write", build->text_file);
    }
    Command command = {0};
    command_add_each(&command, "", "g++ -c -x assembler");
    command_add(&command, "-o%s", build->object_file);
    command_add(&command, "%s", build->text_file);
    return run_compiler(build, &command);
}

static Status compile_optimised(Build *build, Command *command) {
    char dump_file[PATH_MAX + 8];
    snprintf(dump_file, sizeof dump_file, "%s.dump", build->object_file);
    command_add_each(command, "", like_nvcc);
    command_add_each(command, "", without_polish);
    command_add(command, "-fdump-tree-optimized-lineno=%s", dump_file);
    Status status = run_compiler(build, command);
    if (status == BUILT) {
        status = assemble_with_listing(build, dump_file);
    }
    unlink(dump_file);
    return status;
}

// Without its input and output.
static Command compiler_for(const Build *build) {
    Command command = {0};
    command_add_each(&command, "", "g++ -std=gnu++17");
    command_add_all(&command, &build->compiler_flags);
    command_add_each(&command, "", instrumentation);
    if (build->for_debugger) {
        command_add_each(&command, "", "-g2 -fno-eliminate-unused-debug-symbols");
    }
    if (!build->optimised) {
        command_add_each(&command, "", for_checking);
        command_add_each(&command, "-fno-builtin-", wrapped_functions);
    }
    return command;
}

// The prelude was compiled with the usual flags. Of any others, only warnings leave it the same.
static bool suits_prelude(const Build *build) {
    for (size_t i = 0; i < build->compiler_flags.count; i++) {
        if (!strchr("Ww", build->compiler_flags.words[i][1])) {
            return false;
        }
    }
    return !build->optimised && !build->for_debugger;
}

static Status precompile(Build *build) {
    Command command = compiler_for(build);
    const bool is_saved = prelude_precompile(&command, build->text_file, build->output);
    command_free(&command);
    return is_saved ? BUILT : cannot("write", build->output);
}

static Status compile(Build *build) {
    Status status = rewrite(build);
    if (status != BUILT) {
        return status;
    }
    Command command = compiler_for(build);
    command_add(&command, "-o%s", build->object_file);
    char prelude[PATH_MAX + 16];
    snprintf(prelude, sizeof prelude, "%s/lib/prelude", build->folder);
    if (suits_prelude(build) && prelude_compile_with(&command, build->text_file, prelude)) {
        command_free(&command);
        return BUILT;
    }
    command_add(&command, "%s", build->text_file);
    return build->optimised ? compile_optimised(build, &command) : run_compiler(build, &command);
}

// What needs a GPU may lie only in functions that nothing calls.
static Status compile_what_is_used(Build *build) {
    Status status = compile(build);
    if (status != NEEDS_GPU) {
        return status;
    }
    char *whole = build->text;
    Tokens tokens = tokens_read(whole, build->length);
    if (erase_unused_functions(&tokens)) {
        FILE *out = must_have(open_memstream(&build->text, &build->length));
        tokens_print(&tokens, out);
        fclose(out);
        free(whole);
        status = compile(build);
    }
    tokens_free(&tokens);
    if (status == BUILT) {
        refuse(build, NULL);
    }
    return status == USER_ERROR ? NEEDS_GPU : status;
}

// Without -fsanitize here, the hooks come from the simulator and not from gcc's libraries.
static Status link_output(Build *build) {
    Command command = {0};
    command_add_each(&command, "", build->shared ? "g++ -shared -Wl,-Bsymbolic" : "g++");
    command_add(&command, "-o%s", build->output);
    command_add(&command, "%s", build->object_file);
    command_add_each(&command, "-Wl,", "--no-undefined --as-needed --disable-new-dtags");
    command_add_each(&command, "", "-Wl,--allow-shlib-undefined -lpthread"); // tools.mk says why
    command_add_each(&command, "-Wl,--wrap=", wrapped_functions);
    command_add_each(&command, "-Wl,--wrap=", wrapped_operators);
    command_add_all(&command, &build->linker_flags);
    for (size_t i = 0; i < build->compiler_flags.count; i++) {
        if (strcmp(build->compiler_flags.words[i], "-fopenmp") == 0) {
            command_add(&command, "-fopenmp");
        }
    }
    command_add(&command, "%s/lib/libsimulator.so", build->folder);
    command_add(&command, "-Xlinker");
    command_add(&command, "-rpath=%s/lib:%s/lib/deps/lib", build->folder, build->folder);
    return run_compiler(build, &command);
}

static Status choose_paths(Build *build) {
    if (!realpath("/proc/self/exe", build->folder)) {
        return cannot("find", "/proc/self/exe");
    }
    for (int level = 0; level < 2 && strrchr(build->folder, '/'); level++) {
        *strrchr(build->folder, '/') = '\0';
    }
    struct stat source, output;
    if (stat(build->source, &source) != 0) {
        return cannot("read", build->source);
    }
    if (stat(build->output, &output) == 0 && source.st_dev == output.st_dev &&
        source.st_ino == output.st_ino) {
        fprintf(stderr, "simcc: the output would overwrite %s\n", build->source);
        return OUR_ERROR;
    }
    errno = ENAMETOOLONG;
    if (snprintf(build->text_file, PATH_MAX, "%s.%d.ii", build->output, getpid()) >= PATH_MAX ||
        snprintf(build->object_file, PATH_MAX, "%s.%d.o", build->output, getpid()) >= PATH_MAX) {
        return cannot("write", build->output);
    }
    FILE *probe = fopen(build->text_file, "we");
    return probe && fclose(probe) == 0 ? BUILT : cannot("write", build->output);
}

int main(int count, char **arguments) {
    static Build build;
    if (count == 2 && strcmp(arguments[1], "--help") == 0) {
        return fputs(usage, stdout) < 0 ? OUR_ERROR : BUILT;
    }
    if (count < 2 || !read_options(&build, arguments + 1)) {
        fputs(usage, stderr);
        return OUR_ERROR;
    }
    setenv("LC_ALL", "C", 1); // some of the compiler's messages are read here
    Status status = choose_paths(&build);
    if (status != BUILT) {
        return status;
    }
    typedef Status (*Step)(Build *);
    const Step usual[] = {preprocess, compile_what_is_used, link_output, NULL},
               for_prelude[] = {preprocess, rewrite, precompile, NULL};
    for (const Step *step = build.makes_prelude ? for_prelude : usual; status == BUILT && *step;
         step++) {
        status = (*step)(&build);
    }
    if (status == NEEDS_GPU) {
        fprintf(stderr, "%s\n", build.refusal);
    }
    unlink(build.text_file);
    unlink(build.object_file);
    return status;
}
