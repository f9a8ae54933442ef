#include "editors.h"

#include "base/files.h"
#include "process/process.h"

#include <glib.h>
#include <jansson.h>
#include <string.h>
#include <unistd.h>

// clangd looks here by itself, after the places where a user would put their own.
static const char DATABASE[] = "build/compile_commands.json";
// Among the flags, it tells our database from anyone else's.
static const char OUR_MARK[] = "-DWORKBOOK_EDITOR";

// So that the editor knows every intrinsic that this machine's grader may accept.
#ifdef __x86_64__
static const char PROCESSOR_FLAG[] = "-march=native";
#else
static const char PROCESSOR_FLAG[] = "-march=armv8-a";
#endif

static const struct {
    const char *path, *contents;
} SETTINGS[] = {
    {".clangd", "Diagnostics:\n"
                "  UnusedIncludes: None # the grader includes the contract itself\n"
                "  ClangTidy:\n"
                "    Remove: '*' # .clang-tidy is for the grader's own code\n"},
    {".vscode/extensions.json",
     "{\n    \"recommendations\": [\"llvm-vs-code-extensions.vscode-clangd\"]\n}\n"},
    {".vscode/settings.json",
     "{\n"
     "    // clangd marks the errors. Microsoft's C/C++ extension needs nvcc to read CUDA.\n"
     "    \"C_Cpp.errorSquiggles\": \"disabled\",\n"
     "    \"C_Cpp.default.includePath\": [\n"
     "        \"${workspaceFolder}/chapters/**\",\n"
     "        \"${workspaceFolder}/autograder/simulator/include\"\n"
     "    ]\n"
     "}\n"},
};

// Where our g++ finds its headers. Left to itself, clang may pick a gcc that has none for C++.
static List system_folders(void) {
    const Outcome outcome = run_program(list_of("g++", "-E", "-Wp,-v", "-xc++", "/dev/null"), 20);
    const List lines = split(outcome.output, "\n");
    List folders = {0};
    FOR_VALUES(line, lines) {
        list_add(&folders, starts_with(line, " /") ? line + 1 : NULL);
    }
    return folders;
}

static List flags_for_cuda(List folders) {
    List flags = split("clang++ -xcuda -std=gnu++17 --cuda-host-only -nocudainc -nocudalib "
                       "--cuda-path=/dev/null -isystem autograder/simulator/include "
                       "-include simulator/editor.hpp -Xclang -fcuda-allow-variadic-functions",
                       " ");
    // clangd drops a plain -std when it lends these flags to a CUDA file that is not listed.
    list_add(&flags, "-Xclang", "-std=gnu++17");
    FOR_VALUES(folder, folders) {
        list_add(&flags, strstr(folder, "/c++") ? "-stdlib++-isystem" : "-idirafter", folder);
    }
    return flags;
}

// The toolkit's libraries, such as CUB and Thrust. They come after the simulator's headers, which
// still stand in for the runtime. Since CUDA 13, some are in cccl/.
static List flags_for_toolkit(const char *cuda_include) {
    return cuda_include
               ? list_of("-idirafter", cuda_include, "-idirafter", text("%s/cccl", cuda_include))
               : (List){0};
}

static List flags_for_c(List folders) {
    List flags = list_of("clang", "-xc", "-std=gnu17", "-D_GNU_SOURCE", "-fopenmp", PROCESSOR_FLAG);
    FOR_VALUES(folder, folders) {
        list_add(&flags, strstr(folder, "/c++") ? NULL : "-idirafter", folder);
    }
    return flags;
}

static void add_entry(json_t *entries, List flags, const Chapter *chapter, const char *file) {
    json_t *arguments = json_array();
    list_add(&flags, "-D__malloc__(...)=__malloc__"); // gcc's omp.h has a form that clang lacks
    list_add(&flags, OUR_MARK, "-Wall", "-Wno-unused", text("-I%s", chapter->folder),
             "-Ichapters/common", "-c", file);
    FOR_VALUES(flag, flags) {
        json_array_append_new(arguments, json_string(flag));
    }
    json_array_append_new(entries, json_pack("{ss ss so}", "directory", g_get_current_dir(), "file",
                                             file, "arguments", arguments));
}

// clangd gives any other file the flags of the listed one that is most like it.
static const char *database(const Book *book, const char *cuda_include) {
    const List folders = system_folders(), c_flags = flags_for_c(folders);
    List cuda_flags = flags_for_cuda(folders);
    list_extend(&cuda_flags, flags_for_toolkit(cuda_include));
    json_t *entries = json_array();
    FOR_VALUES(exercise, book->exercises) {
        List flags = list_copy(exercise->language == LANGUAGE_CUDA ? cuda_flags : c_flags);
        list_add(&flags, "-include", exercise->chapter->header);
        add_entry(entries, flags, exercise->chapter, text("work/%s", exercise->file));
    }
    for (size_t i = 0; i < book->chapter_count; i++) {
        const Chapter *chapter = &book->chapters[i];
        const List examples = files_under(text("%s/examples", chapter->folder), ".c .cu");
        FOR_VALUES(file, examples) {
            add_entry(entries, list_copy(ends_with(file, ".cu") ? cuda_flags : c_flags), chapter,
                      file);
        }
    }
    return text("%s\n", json_dumps(entries, JSON_INDENT(1)));
}

void set_up_editors(const Book *book, const char *cuda_include) {
    const bool is_first = !file_exists(DATABASE);
    const char *present = read_file(DATABASE, 1 << 24).bytes;
    if (is_first || (present && strstr(present, OUR_MARK))) {
        const char *wanted = database(book, cuda_include);
        if (!same_text(present, wanted)) { // clangd reads every open file again when it changes
            write_text(DATABASE, wanted);
        }
    }
    // Only once, so that they can be deleted for good.
    for (size_t i = 0; is_first && i < G_N_ELEMENTS(SETTINGS); i++) {
        const char *path = SETTINGS[i].path, *folder = folder_of(path);
        const bool can_write = file_exists(folder) ? is_folder(folder) && access(folder, W_OK) == 0
                                                   : access(".", W_OK) == 0;
        if (can_write && !file_exists(path)) {
            write_text(path, SETTINGS[i].contents);
        }
    }
}
