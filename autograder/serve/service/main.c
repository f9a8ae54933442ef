// server COMMAND [NAME=value...]: make serve and make token, and the server's own reading of a
// roster that has changed. It is apart from the grader because it needs two more libraries.
#include "accounts.h"
#include "serve.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/files.h"

#include <stdio.h>

static int command_token(const Settings *settings) {
    const char *student = setting(settings, "STUDENT"), *role = setting(settings, "ROLE");
    if (!setting(settings, "OUT") || !student == !role ||
        (role && !same_text(role, "staff") && !same_text(role, "projector"))) {
        die("Say whose token to replace: make token OUT=folder STUDENT=name, or ROLE=staff, or "
            "ROLE=projector");
    }
    const char *out = expand_home(setting(settings, "OUT"));
    if (!file_exists(store_path(out))) {
        die("%s is not a server's folder. Give the OUT= of make serve.", out);
    }
    Store *store = open_store(out);
    puts(student ? replace_students_token(store, out, student)
                 : replace_roles_token(store, out, role));
    fputs("That is the new token. The old one no longer works.\n", stderr);
    return 0;
}

static int command_enrol(const Settings *settings) {
    const char *out = setting_or(settings, "OUT", "");
    const Enrolment *enrolment = read_enrolment(setting_or(settings, "ROSTER", ""));
    puts(enrol(open_store(out), out, enrolment));
    return 0;
}

int main(int argc, char **argv) {
    undo_openmp_binding();
    const char *name = argc > 1 ? argv[1] : "";
    const bool serves = same_text(name, "serve"), enrols = same_text(name, "enrol");
    if (!serves && !enrols && !same_text(name, "token")) {
        die("Run `make serve` or `make token`.");
    }
    const char *known =
        serves   ? "OUT ROSTER PORT COURSE CH EX LISTEN CERT KEY INSECURE GRADE JOBS SLURM "
                   "SRUN SANDBOX CARD TARGET NVCC"
        : enrols ? "OUT ROSTER"
                 : "OUT STUDENT ROLE";
    const Settings settings = read_settings(build_folder(), name, known, argv + 2);
    keep_digests_in(text("%s/digests", settings.build));
    catch_interrupts();
    return (serves ? command_serve : enrols ? command_enrol : command_token)(&settings);
}
