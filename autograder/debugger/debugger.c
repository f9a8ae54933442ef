#include "debugger.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/progress.h"

#include <glib.h>

// What session.py is told.
typedef struct {
    const char *source, *function; // the answer's
    const char *records, *reports; // the files that the kit and the checker write
    List environment;
    bool is_cuda, has_finding;
} Session;

static const Layout SESSION =
    LAYOUT(Session, {FIELD(Session, source)}, {FIELD(Session, function)}, {FIELD(Session, records)},
           {FIELD(Session, reports)}, {FIELD(Session, environment)}, {FIELD(Session, is_cuda)},
           {FIELD(Session, has_finding)});

void require_debugger(void) {
    if (!find_program("gdb")) {
        die("make debug needs gdb: `sudo apt install gdb`, or without root, `conda install -c "
            "conda-forge gdb`.");
    }
    const Outcome trial = run_program(list_of("gdb", "-nx", "-batch", "-ex", "python pass"), 60);
    if (!succeeded(trial)) {
        die("make debug needs a gdb that can run Python, as the package gdb can and gdb-minimal "
            "cannot. This one says: %s",
            trouble_with(trial, "it"));
    }
}

// With every variable kept, and in place of the build that chose the case.
static void build_for_debugger(OneCase *one) {
    Answer *answer = &one->grading.answer;
    answer->extra_flags = one->suite.build == FOR_SIMULATOR ? list_of("-G") : list_of("-O0", "-g3");
    progress("Building %s for the debugger", answer->source.path);
    const Build build = build_answer(&one->grading.machine->tools, answer, one->suite.build);
    if (build.state != BUILT) {
        die("%s does not build for the debugger:\n%s", answer->source.path, build.output);
    }
    progress_clear();
}

void debug_case(OneCase *one) {
    build_for_debugger(one);
    one->suite.job.in_one_process = true;
    const PreparedTest test = prepare_test(&one->grading, &one->suite);
    const Session session = {.source = one->grading.answer.source.path,
                             .function = one->grading.exercise->name,
                             .records = test.job.records,
                             .reports = test.reports,
                             .environment = list_append_all(
                                 &(List){0}, (const char *const *)environment_for(&test.command)),
                             .is_cuda = one->suite.build == FOR_SIMULATOR,
                             .has_finding = one->verdict.findings.count > 0};
    const char *path = text("%s/session.json", one->grading.answer.folder);
    write_json(path, to_json(&SESSION, &session));

    // Not run_command, whose children have no terminal, and a limit on their time.
    List arguments = list_of("gdb", "-q", "-x", "autograder/debugger/session.py", "-ex",
                             "python begin()", "--args");
    list_extend(&arguments, test.command.arguments);
    char **environment = g_environ_setenv(g_get_environ(), "WORKBOOK_DEBUG_SESSION", path, true);
    environment = g_environ_unsetenv(environment, "DEBUGINFOD_URLS"); // or gdb would ask about it
    GError *error = NULL;
    fflush(stdout);
    if (!g_spawn_sync(NULL, (char **)arguments.items, environment,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN, NULL, NULL, NULL, NULL,
                      NULL, &error)) {
        die("%s", error->message);
    }
}
