// workbook COMMAND [NAME=value...]: what the Makefile hands each command to.
#include "base/digest.h"
#include "base/error.h"
#include "base/files.h"
#include "commands/commands.h"
#include "machine/machine.h"

#include <stdlib.h>
#include <unistd.h>

#define ON_MACHINE " TARGET NVCC"
#define OR_ELSEWHERE " REMOTE WAIT LOCAL SRUN SETUP"

static const struct {
    const char *name;
    int (*run)(const Settings *settings);
    const char *settings;
} COMMANDS[] = {
    {"grade", command_grade,
     "CH EX LAB FROM SEED SPEED CARD LARGE STRICT OUT COURSE SANDBOX" ON_MACHINE OR_ELSEWHERE},
    {"watch", command_watch, "CH EX LAB FROM SPEED CARD COURSE" ON_MACHINE OR_ELSEWHERE},
    {"hint", command_hint, "EX STEP"},
    {"reset", command_reset, "EX"},
    {"profile", command_profile, "EX FROM SPEED CARD COURSE" ON_MACHINE OR_ELSEWHERE},
    {"report", command_report, "RESULT OUT COURSE"},
    {"compare", command_compare, "EX COURSE"},
    {"book", command_book, "OUT COURSE"},
    {"doctor", command_doctor, "ERROR NVCC"},
    {"version", command_version, ""},
    {"run", command_run, "FILE ARGS COUNTERS EX SIZE SEED FROM" ON_MACHINE OR_ELSEWHERE},
    {"trace", command_trace, "EX SIZE SEED FROM FILE ARGS OUT"},
    {"debug", command_debug, "EX SIZE SEED FROM"},
    {"submit", command_submit, "CH EX LAB FROM OUT COURSE REMOTE"},
    {"programs", command_programs, "CH FROM OUT" ON_MACHINE},
    {"request", command_request, "EX FROM SEED SPEED LARGE COURSE"},
    {"grade-request", command_grade_request, "REQUEST SANDBOX" ON_MACHINE},
    {"grade-requests", command_grade_requests, "SANDBOX" ON_MACHINE},
    {"join", command_join, "CA INSECURE" OR_ELSEWHERE},
    {"help-me", command_help_me, "EX NOTE DONE"},
    {"nickname", command_nickname, "NAME"},

    {"class", command_class,
     "SUBMISSIONS OUT STUDENT COURSE CH EX SEED SPEED LARGE SANDBOX ASSIGNMENT MOODLE "
     "LAB ROSTER PREVIEW MOODLE_COLUMNS MOODLE_TIME_ZONE NAMES SLURM JOBS SBATCH PART" ON_MACHINE},

    {"term", command_term, "LABS OUT COURSE ROSTER ASSIGNMENT"},

    {"handout", command_handout, "CH LAB COURSE CARD OFFLINE REMOTE CA OUT NVCC"},
    {"gradescope", command_gradescope, "CH EX COURSE LAB OUT"},
    {"gradescope-setup", command_gradescope_setup, ""},
    {"gradescope-run", command_gradescope_run, "SUBMISSION RESULTS SEED"},
    {"corpus", command_corpus, "CH EX ONLY SEED SPEED LARGE VERBOSE FROM OUT" ON_MACHINE},
    {"repeat", command_repeat, "CH EX FROM RUNS" ON_MACHINE},
    {"steps", command_steps, "CH EX SEED SPEED CARD" ON_MACHINE},
    {"timings", command_timings, "CH EX FROM SEED" ON_MACHINE},
    {"card", command_card, "OUT NVCC"},
    {"forecasts", command_forecasts, "CH EX FROM ONLY CARD OUT NVCC"},
    {"new", command_new, "EX CH" ON_MACHINE},
    {"starters", command_starters, "CH EX CHECK"},
    {"fingerprints", command_fingerprints, "CH"},
};

int main(int argc, char **argv) {
    undo_openmp_binding();
    const char *name = argc > 1 ? argv[1] : "";
    if (same_text(name, "probe")) {
        return probe_in_this_process(argv[2]);
    }
    if (same_text(name, "submit")) {
        remove_earlier_submission(argv + 2);
    }
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        if (same_text(name, COMMANDS[i].name)) {
            const Settings settings =
                read_settings(build_folder(), name, COMMANDS[i].settings, argv + 2);
            keep_digests_in(text("%s/digests", build_folder()));
            catch_interrupts();
            return COMMANDS[i].run(&settings);
        }
    }
    die("There is no command `%s`. See `make help`.", name);
}
