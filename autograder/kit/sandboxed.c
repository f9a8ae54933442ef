#include "sandboxed.h"

#include "job.h"
#include "process/landlock.h"
#include "process/sandbox_filter.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool writes_are_narrowed;

// Criterion's runner, and compute-sanitizer above it, are never sealed, so their memory must not be
// open to the worker through /proc. Landlock binds one thread, hence before any other starts.
__attribute__((constructor)) void narrow_writes_in_worker(void) {
    const char *folder = getenv(SANDBOX_FOLDER_VARIABLE);
    const bool is_worker = getenv("BXFI_MAP");
    writes_are_narrowed = folder && is_worker && landlock_narrow_writes(folder);
}

void seal_this_process(void) {
    const char *kind = getenv(SANDBOX_KIND_VARIABLE);
    if (!kind) {
        return;
    }
    // Bubblewrap's /proc holds only the sandbox's own processes, so it can do without Landlock.
    if (strcmp(kind, "landlock") == 0 && !writes_are_narrowed) {
        kit_cannot_run("the sandbox could not close /proc to this version of Criterion's worker");
    }
    if (!install_filter(filter_for_answers())) {
        kit_cannot_run("the sandbox could not be sealed: %s", strerror(errno));
    }
}
