// server-job OUT [NAME=value...] <JOB: does one job of the server's, on a cluster's node.
#include "job.h"

#include "base/digest.h"
#include "base/error.h"

#include <stdio.h>

int main(int argc, char **argv) {
    undo_openmp_binding();
    const json_t *job = argc >= 2 ? json_loadf(stdin, 0, NULL) : NULL;
    if (!job) {
        die("Only the course's server runs this.");
    }
    const Settings settings =
        read_settings(build_folder(), "serve", "COURSE TARGET NVCC SANDBOX", argv + 2);
    keep_digests_in(text("%s/digests", settings.build));
    catch_interrupts();
    const Book book = chosen_book(&settings);
    const Workplace workplace = find_workplace(&settings, &book, list_of(argv[1]));
    do_job(&workplace, job);
    return 0;
}
