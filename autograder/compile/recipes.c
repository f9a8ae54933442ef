#include "recipes.h"

#include "base/files.h"

// Without a card to ask, nvcc judges for a recent one, which accepts the most.
static const char CHECKED_ARCHITECTURE[] = "-arch=sm_90";

BuildKind graded_build(const Toolchain *tools, const Exercise *exercise) {
    return exercise->language == LANGUAGE_CUDA ? tools->cuda : FOR_CPU;
}

const char *fetched_libraries(const Toolchain *tools) {
    return text("%s/lib/deps", tools->build);
}

// Device lambdas and constexpr functions of the host are ordinary CUDA, and the simulator takes
// them.
static List nvcc(const Toolchain *tools) {
    List command = list_of(tools->nvcc, "--extended-lambda", "--expt-relaxed-constexpr");
    list_add(&command, tools->host_compiler ? "-ccbin" : NULL, tools->host_compiler);
    return command;
}

static List nvcc_for_card(const Toolchain *tools) {
    List command = nvcc(tools);
    list_add(&command, "-O3", "-lineinfo", text("-arch=%s", tools->gpu_architecture), "-cudart",
             "shared", "-Wno-deprecated-gpu-targets");
    return command;
}

static List simcc(const Toolchain *tools) {
    return list_of(text("%s/bin/simcc", tools->build));
}

static List gcc(void) {
    List command = list_of("gcc", "-std=gnu17", "-D_GNU_SOURCE", "-g", "-fmax-errors=20");
    // gcc 14 turned implicit declarations, mismatched pointers and the like from warnings into
    // errors. This turns them back, so that an answer's mark does not depend on the version.
    list_add(&command, __GNUC__ >= 14 ? "-fpermissive" : NULL);
    // Ubuntu's gcc turns these on, and would end at once an answer that elsewhere gets a diagnosis.
    list_add(&command, "-U_FORTIFY_SOURCE", "-fno-stack-protector");
    return command;
}

CudaOptions cuda_options(const Toolchain *tools) {
    CudaOptions options = {0};
    list_add(&options.for_library, "-shared");
    if (tools->cuda == FOR_GPU) {
        options.compiler = nvcc_for_card(tools);
        options.runtime = tools->cuda_library;
        list_add(&options.for_library, "-Xcompiler=-fPIC");
        list_add(&options.c_flags, "-isystem", tools->cuda_include);
        list_add(&options.libraries, text("-L%s", tools->cuda_library), "-lcudart");
    } else {
        options.compiler = simcc(tools);
        list_add(&options.c_flags, "-isystem", "autograder/simulator/include",
                 "-DWORKBOOK_SIMULATOR");
        list_add(&options.libraries, "-lsimulator");
    }
    return options;
}

List openmp_compiler(const Toolchain *tools) {
    List command = gcc();
    list_add(&command, "-Wall", "-Wno-unused");
    list_extend(&command, optimisation_flags(tools, &(Exercise){.language = LANGUAGE_OPENMP}));
    return command;
}

List optimisation_flags(const Toolchain *tools, const Exercise *exercise) {
    List flags = {0};
    if (exercise->language != LANGUAGE_CUDA) {
        list_add(&flags, "-O3", tools->cpu_flag, "-fno-math-errno",
                 exercise->language == LANGUAGE_OPENMP ? "-fopenmp" : NULL);
    } else if (tools->cuda == FOR_GPU) {
        list_add(&flags, "-O3", text("-arch=%s", tools->gpu_architecture));
    }
    return flags;
}

List race_check_flags(const Toolchain *tools) {
    return list_of("-c", "-O0", "-fPIC", "-fsanitize=thread", "@autograder/racecheck/compile.flags",
                   "-wrapper", text("%s/bin/racecheck_marker", tools->build));
}

static List compiler_for(const Toolchain *tools, const Exercise *exercise, BuildKind kind) {
    const char *openmp = exercise->language == LANGUAGE_OPENMP ? "-fopenmp" : NULL;
    List command = {0};
    switch (kind) {
    case FOR_GPU:
        command = nvcc_for_card(tools);
        list_add(&command, "-shared", "-Xcompiler", "-fPIC,-fno-gnu-unique");
        return command;
    case FOR_SIMULATOR:
        command = simcc(tools);
        list_add(&command, "-shared", exercise->single_precision ? "-Wdouble-promotion" : NULL);
        return command;
    case FOR_NVCC_CHECK:
        command = nvcc(tools);
        list_add(&command, "-cubin", CHECKED_ARCHITECTURE, "-Xptxas", "-O0");
        return command;
    case FOR_FORECAST:
        command = simcc(tools);
        list_add(&command, "-shared", "-optimised");
        return command;
    case FOR_REGISTERS:
        command = nvcc(tools);
        list_add(&command, "-cubin", CHECKED_ARCHITECTURE, "-w", "-Xptxas", "-v");
        return command;
    default:
        command = gcc();
        list_add(&command, "-fPIC");
    }
    if (kind == FOR_CPU) {
        list_add(&command, "-shared", "-Wall", "-Wno-unused");
        list_extend(&command, optimisation_flags(tools, exercise));
    } else if (kind == FOR_READING) {
        list_add(&command, "-S", "-O0", "-g0", tools->cpu_flag);
    } else if (kind == FOR_ADDRESS_CHECK) {
        list_add(&command, "-shared", "-O1", tools->cpu_flag, "-fno-omit-frame-pointer",
                 "-fsanitize=address,undefined", "-fno-sanitize-recover=all", openmp);
    } else {
        list_add(&command, tools->cpu_flag, "-fopenmp");
        list_extend(&command, race_check_flags(tools));
    }
    return command;
}

// Undefined symbols fail here, where the student can read why, and not when the tests load them.
static void add_link_options(List *command, const Toolchain *tools, const Exercise *exercise,
                             BuildKind kind) {
    const char *options = text("--no-undefined,-Bsymbolic,--require-defined=%s,--as-needed,"
                               "-rpath-link=%s/lib",
                               exercise->name, fetched_libraries(tools));
    if (kind == FOR_GPU) {
        list_add(command, "-Xlinker", options);
    } else {
        list_add(command, text("-Wl,%s", options));
    }
    list_add(command, text("-L%s/lib", tools->build), "-lcommon", "-lm", "-lpthread");
}

static void add_source(List *command, const Exercise *exercise, const char *source) {
    // The contract comes first, so a wrong signature is an error even if the answer omits it.
    list_add(command, text("-I%s", exercise->chapter->folder), "-Ichapters/common", "-include",
             exercise->chapter->header, source);
}

static List answer_command(const Toolchain *tools, const Exercise *exercise, BuildKind kind,
                           const char *source, List extra_flags) {
    List command = compiler_for(tools, exercise, kind);
    list_extend(&command, extra_flags);
    add_source(&command, exercise, source);
    if (kind != FOR_NVCC_CHECK && kind != FOR_REGISTERS && kind != FOR_RACE_CHECK &&
        kind != FOR_READING) {
        add_link_options(&command, tools, exercise, kind);
    }
    return command;
}

const char *dump_of(const char *output) {
    return text("%s.ssa", output);
}

Recipe answer_recipe(const Toolchain *tools, const Exercise *exercise, BuildKind kind,
                     const char *source, List extra_flags, const char *output) {
    List compile = answer_command(tools, exercise, kind, source, extra_flags);
    if (kind == FOR_READING) {
        list_add(&compile, text("-fdump-tree-ssa-lineno=%s", dump_of(output)));
    }
    if (kind != FOR_RACE_CHECK) {
        return (Recipe){{compiler_command(compile, output)}, 1};
    }
    // Linked apart, or gcc would add the runtimes that the race checker stands in for.
    const char *object = text("%s.o", output);
    List link =
        list_of("gcc", "-shared", "@autograder/racecheck/link.flags", object, "-lracecheck");
    add_link_options(&link, tools, exercise, kind);
    list_extend(&link, extra_flags);
    return (Recipe){{compiler_command(compile, object), compiler_command(link, output)}, 2};
}

const char *address_sanitizer_runtime(const Toolchain *tools) {
    return text("%s/lib/libasan.so", tools->build); // see setup/libraries/find.sh
}

List chapter_headers(const Chapter *chapter) {
    List headers = files_under(chapter->folder, ".h .cuh");
    list_extend(&headers, files_under("chapters/common", ".h .cuh"));
    list_extend(&headers, files_under("chapters/lib", ".h"));
    return headers;
}

Product trusted_answer(const Toolchain *tools, const Exercise *exercise, const char *source) {
    const BuildKind kind = graded_build(tools, exercise);
    List inputs = chapter_headers(exercise->chapter);
    list_add(&inputs, source);
    return make_product(tools, text("%s.so", exercise->name),
                        answer_command(tools, exercise, kind, source, (List){0}), inputs);
}

Product portable_object(const Toolchain *tools, const Exercise *exercise, const char *source,
                        List architecture_flags) {
    Toolchain any_card = *tools;
    any_card.gpu_architecture = "any";
    const List usual =
        compiler_for(&any_card, exercise, exercise->language == LANGUAGE_CUDA ? FOR_GPU : FOR_CPU);
    const List dropped = split("-g -lineinfo -shared -arch=any", " ");
    List command = {0}, inputs = chapter_headers(exercise->chapter);
    for (size_t i = 0; i < usual.count; i++) {
        list_add(&command, list_has(dropped, usual.items[i]) ? NULL : usual.items[i]);
    }
    list_extend(&command, architecture_flags);
    list_add(&command, "-c");
    add_source(&command, exercise, source);
    list_add(&inputs, source);
    return make_product(tools, text("%s.o", exercise->name), command, inputs);
}

List chapter_c_flags(const Toolchain *tools, const Chapter *chapter) {
    return list_of("-std=gnu17", "-D_GNU_SOURCE", "-fPIC", "-fopenmp", "-Iautograder",
                   "-Ichapters/common", "-Ichapters/lib", text("-I%s", chapter->folder), "-isystem",
                   text("%s/include", fetched_libraries(tools)),
                   text("-DDATASETS=\"%s\"", chapter->datasets));
}

List chapter_libraries(const Toolchain *tools) {
    List libraries = {0};
    const char *fetched = text("%s/lib", fetched_libraries(tools));
    list_add(&libraries, text("-L%s/lib", tools->build), text("-L%s", fetched),
             text("-Wl,--as-needed,-rpath-link,%s,--disable-new-dtags", fetched), "-lcommon",
             "-lglib-2.0", "-ljansson", "-lpng", "-lz", "-lm", "-ldl", "-lpthread");
    list_add(&libraries, "-Wl,--allow-shlib-undefined"); // tools.mk says why
    return libraries;
}

Product test_program(const Toolchain *tools, const Exercise *exercise) {
    const char *kit = text("%s/lib/libkit.a", tools->build);
    const char *flags = text("%s/lib/kit.flags", tools->build);
    List command = {0}, inputs = chapter_headers(exercise->chapter);
    list_add(&command, "gcc", "-O2");
    list_extend(&command, chapter_c_flags(tools, exercise->chapter));
    list_extend(&command, exercise->tests);
    list_add(&command, "-Wl,--whole-archive", kit, "-Wl,--no-whole-archive", text("@%s", flags));
    list_extend(&command, chapter_libraries(tools));
    list_add(&command, "-lcriterion", "-Wl,-rpath,$ORIGIN/../lib:$ORIGIN/../lib/deps/lib");
    // The kit's shm_open reaches Criterion only if it replaces one that the linker has seen, and
    // before glibc 2.34 that one is in librt.
    list_add(&command, "-Wl,--no-as-needed", "-lrt");
    list_extend(&inputs, exercise->tests);
    list_add(&inputs, kit, flags, text("%s/libraries.mk", tools->build));
    return make_product(tools, text("%s.test", base_name(exercise->tests.items[0])), command,
                        inputs);
}

Product gpu_plugin(const Toolchain *tools) {
    List sources = {0}, command = nvcc_for_card(tools);
    list_add(&sources, "autograder/kit/device/runtime.c", "autograder/kit/device/gpu_observer.c",
             "autograder/kit/device/gpu_allocations.c", "autograder/kit/device/gpu_instruments.cu",
             "chapters/lib/ceilings.cu");
    list_add(&command, "-shared", "-Xcompiler", "-fPIC", "-D_GNU_SOURCE", "-Iautograder",
             "-Ichapters/lib", "-Xlinker", text("-rpath=%s", tools->cuda_library), "-ldl");
    list_extend(&command, sources);
    list_extend(&sources, files_under("autograder/kit", ".h"));
    list_add(&sources, "chapters/lib/ceilings.h");
    return make_product(tools, "device_gpu.so", command, sources);
}
