// launcher GPU_PLUGIN PROGRAM NAME [ARGUMENT...]: runs a student's program, inside the sandbox.
//
// The sandbox must allow what CUDA needs to start, which is more than a student's code should have.
// So this starts CUDA, unless GPU_PLUGIN is empty, seals itself as a test program does
// (docs/trust.md), and only then loads the program, which was built as a library.
#include "kit/device/device.h"
#include "process/landlock.h"
#include "process/sandbox_filter.h"

#include <dlfcn.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CANNOT_RUN = 2, OWN_ARGUMENTS = 3 };

static void *symbol_in(const char *path, const char *name) {
    void *library = dlopen(path, RTLD_NOW);
    void *symbol = library ? dlsym(library, name) : NULL;
    if (!symbol) {
        errx(CANNOT_RUN, "%s", dlerror());
    }
    return symbol;
}

static void start_cuda(const char *plugin) {
    const Runtime *runtime = symbol_in(plugin, "device_runtime");
    const int error = runtime->synchronize();
    if (error) {
        errx(CANNOT_RUN, "CUDA does not start: %s", runtime->error_text(error));
    }
}

int main(int argc, char **argv) {
    const char *kind = getenv(SANDBOX_KIND_VARIABLE), *folder = getenv(SANDBOX_FOLDER_VARIABLE);
    if (argc <= OWN_ARGUMENTS || !kind || !folder) {
        errx(CANNOT_RUN, "only the course's server runs this");
    }
    // Bubblewrap's /proc holds only the sandbox's own processes, so it can do without Landlock.
    if (!landlock_narrow_writes(folder) && strcmp(kind, "landlock") == 0) {
        err(CANNOT_RUN, "the sandbox could not close /proc");
    }
    if (*argv[1]) {
        start_cuda(argv[1]);
    }
    if (!install_filter(filter_for_answers())) {
        err(CANNOT_RUN, "the sandbox could not be sealed");
    }
    setvbuf(stdout, NULL, _IOLBF, 0); // as on a terminal, so that a crash loses no line
    int (*program)(int, char **, char **) = symbol_in(argv[2], "main");
    return program(argc - OWN_ARGUMENTS, argv + OWN_ARGUMENTS, environ);
}
