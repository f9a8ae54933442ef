// The checks of `make doctor`.
#include "grading.h"

#include "base/files.h"
#include "process/queue.h"

#include <stdio.h>

typedef enum { FINE, LIMITED, BROKEN } Health;

typedef struct {
    const Machine *machine;
    const char *folder;
    bool any_broken;
} Visit;

static const char KERNEL[] = "#include <stdio.h>\n"
                             "__global__ void count(int *n) { atomicAdd(n, 1); }\n"
                             "int main(void) {\n"
                             "    int *n, total = 0;\n"
                             "    cudaMalloc(&n, sizeof *n);\n"
                             "    cudaMemset(n, 0, sizeof *n);\n"
                             "    count<<<2, 32>>>(n);\n"
                             "    cudaMemcpy(&total, n, sizeof *n, cudaMemcpyDeviceToHost);\n"
                             "    cudaFree(n);\n"
                             "    puts(cudaGetErrorString(cudaGetLastError()));\n"
                             "    return total != 64;\n"
                             "}\n";

static void tell(Visit *visit, Health health, const char *topic, const char *finding,
                 const char *fix) {
    static const char *const words[] = {"ok", "limited", "BROKEN"};
    printf("%-8s %-18s %s\n", words[health], topic,
           replace_all(first_lines(finding, 6), "\n", "\n                            "));
    if (health != FINE && fix) {
        printf("%28s%s\n", "Fix: ", fix);
    }
    visit->any_broken = visit->any_broken || health == BROKEN;
    fflush(stdout);
}

static const char *problem_of(Outcome outcome) {
    return succeeded(outcome) ? NULL
           : *outcome.output  ? outcome.output
                              : text("it %s", describe_ending(outcome));
}

// Runs the program that check_gpu has built, after the words of `command`.
static const char *trouble_running(const Visit *visit, List command) {
    list_add(&command, text("%s/real.out", visit->folder));
    return problem_of(run_command(&(Command){.arguments = command, .seconds = 60}));
}

// Checkers are tried by the same steps as in grading, on this exercise.
static const Chapter CHAPTER = {.name = "checkup",
                                .folder = "autograder/setup/checkup",
                                .root = "",
                                .datasets = "datasets",
                                .header = "autograder/setup/checkup/checkup.h"};

static const char *const PLANTED_FAULT[CHECKER_COUNT] = {
    [SIMULATOR] = "-DWITH_STRAY_WRITE",
    [ADDRESS_SANITIZER] = "-DWITH_STRAY_WRITE",
    [RACE_CHECKER] = "-DWITH_RACE",
};

static Verdict verdict_of(const Machine *machine, Checker checker, const char *fault) {
    const bool is_cuda = checker != ADDRESS_SANITIZER && checker != RACE_CHECKER;
    Exercise exercise = {.chapter = &CHAPTER,
                         .name = "count_up",
                         .file = is_cuda ? "in_cuda.cu" : "in_openmp.c",
                         .language = is_cuda ? LANGUAGE_CUDA : LANGUAGE_OPENMP};
    list_add(&exercise.tests, text("%s/cases.c", CHAPTER.folder));
    array_add(&exercise.cases, (CaseLine){"safe", "n=64", __FILE__});
    Grading grading = {
        .machine = machine,
        .target = target_for(machine, &exercise),
        .exercise = &exercise,
        .answer = {&exercise, read_source(text("%s/%s", CHAPTER.folder, exercise.file)),
                   .folder = scratch_folder(text("%s/scratch", machine->tools.build))},
        .cores = 1};
    list_add(&grading.answer.extra_flags, fault);
    const Verdict verdict = consult(&grading, checker, 60);
    grading.alone = true;
    return grading.remarks.disturbed ? consult(&grading, checker, 60) : verdict;
}

// NULL if the checker passes a right answer and, unless it is NVIDIA's, also finds a planted fault.
static const char *trouble_with_checker(const Machine *machine, Checker checker) {
    const Verdict right = verdict_of(machine, checker, NULL);
    if (right.status != PASSED) {
        return right.message;
    }
    const char *fault = PLANTED_FAULT[checker];
    return fault && verdict_of(machine, checker, fault).status != UNSAFE
               ? "it runs, but does not find a planted fault"
               : NULL;
}

static void check_checker(Visit *visit, Checker checker, const char *topic, const char *finding,
                          const char *usual_fix) {
    const char *problem = trouble_with_checker(visit->machine, checker);
    tell(visit, problem ? BROKEN : FINE, topic, problem ? problem : finding,
         problem && fix_for_error(problem) ? fix_for_error(problem) : usual_fix);
}

static void check_cpu_tools(Visit *visit) {
    static const char REBUILD[] = "Run `make clean`, then `make doctor` again.";
    const size_t cores = visit->machine->cores;
    tell(visit, cores < 2 ? LIMITED : FINE, "processor",
         text("%zu core%s", cores, cores == 1 ? "" : "s"),
         "OpenMP speed is measured on two cores or more.");
    if (visit->machine->stack_shortage) {
        tell(visit, LIMITED, "stack", "too small, so a crash cannot be judged",
             visit->machine->stack_shortage);
    }
    check_checker(visit, ADDRESS_SANITIZER, "sanitizers", "ASan and UBSan found a planted fault",
                  "Install gcc's libasan and libubsan (on Red Hat's systems, gcc-toolset-N-libasan-"
                  "devel and -libubsan-devel), then run `make clean`.");
    check_checker(visit, RACE_CHECKER, "race checker", "found a planted race", REBUILD);
    check_checker(visit, SIMULATOR, "simulator", "a kernel ran, and a planted fault was found",
                  REBUILD);
}

static void check_gpu_tools(Visit *visit) {
    const Machine *machine = visit->machine;
    const char *problem = machine->tools.compute_sanitizer ? NULL : "not installed";
    for (Checker tool = MEMCHECK; !problem && tool < CHECKER_COUNT; tool++) {
        problem = trouble_with_checker(machine, tool);
    }
    tell(visit, problem ? LIMITED : FINE, "compute-sanitizer",
         problem ? problem : "each of its four tools runs",
         "It comes with the toolkit (cuda-sanitizer). Without it the simulator does the checking.");
    const char *ncu = toolkit_program(&machine->tools, "ncu");
    List command = list_of(ncu, "--clock-control", "none", "--metrics", "gpu__time_duration.sum");
    problem = ncu ? trouble_running(visit, command) : "not installed";
    tell(visit, problem ? LIMITED : FINE, "Nsight Compute",
         problem ? problem : "may read the counters",
         problem && fix_for_error(problem) ? fix_for_error(problem)
                                           : "Only `make profile` uses it.");
}

// False if nvcc cannot build a kernel.
static bool check_nvcc(Visit *visit) {
    const Toolchain *tools = &visit->machine->tools;
    const bool has_card = visit->machine->gpu_name;
    const char *source = text("%s/real.cu", visit->folder), *host = tools->host_compiler;
    write_text(source, KERNEL);
    List nvcc =
        list_of(tools->nvcc, source, has_card ? text("-arch=%s", tools->gpu_architecture) : NULL);
    list_add(&nvcc, host ? "-ccbin" : NULL, host);
    const Command command = compiler_command(nvcc, text("%s/real.out", visit->folder));
    const char *problem = tools->nvcc ? problem_of(run_command(&command)) : "not found";
    if (problem) {
        tell(visit, has_card ? BROKEN : LIMITED, "nvcc", problem,
             fix_for_error(has_card && !tools->nvcc ? "without nvcc" : problem));
    } else {
        tell(visit, FINE, "nvcc",
             host ? text("%s, with %s", tools->nvcc_version, host) : tools->nvcc_version, NULL);
    }
    return !problem;
}

static void check_gpu(Visit *visit) {
    const Machine *machine = visit->machine;
    if (!check_nvcc(visit) && machine->gpu_name) {
        return;
    }
    const char *problem =
        machine->why_no_gpu ? machine->why_no_gpu : trouble_running(visit, (List){0});
    if (problem) {
        tell(visit, machine->has_driver ? BROKEN : LIMITED, "GPU", problem, fix_for_error(problem));
    } else {
        tell(
            visit, FINE, "GPU",
            text("a kernel ran on the %s (%s)", machine->gpu_name, machine->tools.gpu_architecture),
            NULL);
        check_gpu_tools(visit);
    }
}

static void check_queue(Visit *visit) {
    Ticket ticket = wait_in_queue(QUEUE_FOLDER, CLAIM_PART_OF_GPU);
    tell(visit, ticket.path ? FINE : LIMITED, "taking turns",
         ticket.path ? "graders queue in " QUEUE_FOLDER : "cannot write to " QUEUE_FOLDER,
         "Have its owner run `chmod 1777` on it. Until then graders may disturb each other's "
         "timings.");
    leave_queue(&ticket);
}

static void check_sandbox(Visit *visit) {
    const SandboxState state = find_sandbox(visit->machine, NULL, (List){0});
    const char *finding = state.sandbox ? text("%s starts", sandbox_name(state.sandbox))
                                        : "none starts; only grading others' code needs one";
    tell(visit, state.fix ? LIMITED : FINE, "sandbox",
         state.fix ? text("%s\n%s", finding, state.problems) : finding,
         state.fix ? replace_all(state.fix, "\n", text("\n%28s", "")) : NULL);
}

bool examine_machine(const Machine *machine) {
    Visit visit = {machine, scratch_folder(text("%s/scratch", machine->tools.build)), false};
    check_cpu_tools(&visit);
    check_gpu(&visit);
    check_queue(&visit);
    check_sandbox(&visit);
    printf("\n`make grade` will use the %s.\n", machine->target->noun);
    return !visit.any_broken;
}
