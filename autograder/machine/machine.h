// What this machine has, and so which target its answers are graded on.
//
//     const Machine machine = inspect_machine(build, NULL, NULL);        once for a command
//     const Target *target = target_for(&machine, exercise);
#ifndef MACHINE_MACHINE_H
#define MACHINE_MACHINE_H

#include "book/book.h"
#include "compile/toolchain.h"
#include "process/sandbox.h"
#include "result/file.h"

// grade/checkers.c runs them.
typedef enum {
    NO_CHECKER,
    SIMULATOR, // these three are quick, so they also look for the cause of a wrong answer
    ADDRESS_SANITIZER,
    RACE_CHECKER,
    REAL_SIZES,              // the scale stage, on the graded build
    REAL_SIZES_IN_SIMULATOR, // the same beside a GPU, where it searches for the cause
    MEMCHECK,                // this and the rest are tools of compute-sanitizer
    RACECHECK,
    INITCHECK,
    SYNCCHECK,
    CHECKER_COUNT
} Checker;

static inline bool tries_real_sizes(Checker checker) {
    return checker == REAL_SIZES || checker == REAL_SIZES_IN_SIMULATOR;
}

static inline bool is_compute_sanitizer(Checker checker) {
    return checker >= MEMCHECK;
}

// What answers run on: how they are built there, and which checks they get.
typedef struct {
    const char *name;       // as in TARGET= and in the result file
    const char *noun;       // in a sentence
    BuildKind build;        // that is marked for correctness, and timed
    BuildKind second_build; // that is needed next, and so is made alongside
    bool is_real;           // hardware and not a model, so it can time, and run the large cases
    Checker checkers[CHECKER_COUNT]; // that a correct answer must pass, up to a NO_CHECKER
} Target;

// The two that a machine may have for CUDA. C and OpenMP have a row each, without a name.
extern const Target GPU_TARGET, SIMULATOR_TARGET;

// The target that TARGET= names, or NULL for NULL. Dies on any other name.
const Target *target_named(const char *name);

typedef struct {
    Toolchain tools;
    const char *cpu_name;
    size_t cores;
    const char *stack_shortage; // NULL, unless a hard limit keeps the stack below its usual size

    const Target *target; // for CUDA: the GPU only if a kernel has really run on it
    bool has_driver;
    size_t gpu_count;       // that the driver shows; all else is about the first
    const char *gpu_name;   // NULL if there is no card
    const char *gpu_plugin; // the kit's way to CUDA on it
    const char *why_no_gpu; // NULL if the target is the GPU
} Machine;

// target: "gpu", "simulator", or NULL for the GPU if there is one. Dies if "gpu" cannot be had.
// nvcc: a path, "none", or NULL to look for it.
// It also sets the size of the stack for every process started afterwards.
Machine inspect_machine(const char *build, const char *target, const char *nvcc);

const Target *target_for(const Machine *machine, const Exercise *exercise);
MachineFacts machine_facts(const Machine *machine);

// The threads that an OpenMP answer is timed with.
size_t timing_threads(const Machine *machine);

// How many processes the kernel has ended so far for passing this container's limit on memory.
long kills_for_memory(void);

// Under OMP_PROC_BIND or OMP_PLACES, loading libgomp pins this process to one processor, and every
// child would inherit that.
void undo_openmp_binding(void);

// Every cpu_flag that a machine of this processor family may have.
List cpu_flags(void);

// Sets the toolkit's members, if there is one. `asked` is NVCC=, as for inspect_machine.
void find_toolkit(Toolchain *tools, const char *asked);

// A program of the toolkit's, such as "ncu": beside nvcc, or else on PATH, or else NULL.
const char *toolkit_program(const Toolchain *tools, const char *name);

// nvcc refuses any g++ that is newer than it knows. This is the one that NVCC_CCBIN names or, if
// the usual one is too new, an older one that is installed. NULL leaves the choice to nvcc.
const char *host_compiler_for(const char *cuda_include);

// In a child process, finds the card, builds the kit's plug-in for it, and runs a kernel. Returns
// NULL if that worked, or else why not. Sets as much of the machine as it learns.
const char *probe_gpu(Machine *machine);

// Whether a program other than a grader is at work on the GPU.
bool gpu_is_busy(const Machine *machine);

// NULL if a kernel runs in that sandbox too, or else why not.
const char *trouble_with_gpu_in(const Machine *machine, Confinement confinement);

// The part that touches the driver, run as `workbook probe [PLUGIN]` so that a driver that hangs
// or crashes takes only that process with it. Prints one JSON object.
int probe_in_this_process(const char *plugin);

typedef struct {
    const Sandbox *sandbox; // NULL if none starts
    // Why each kind that was tried and passed over does not start, a line each; or "".
    const char *problems;
    // What an administrator can do to get bubblewrap, in several lines; NULL if it works.
    const char *fix;
} SandboxState;

// Tries bubblewrap and then Landlock, or just the one that `only` names, by running the compilers
// in it and, on a GPU, a kernel. `secrets` are as for describe_sandbox.
SandboxState find_sandbox(const Machine *machine, const char *only, List secrets);

// The cause and fix of a known set-up error anywhere in the message, or NULL.
const char *fix_for_error(const char *message);

#endif
