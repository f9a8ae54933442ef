// The commands that build whole programs: run, for one file, and programs, for the chapters' own.
#include "commands.h"
#include "look.h"
#include "venue.h"

#include "base/error.h"
#include "base/files.h"
#include "base/progress.h"
#include "book/work.h"
#include "compile/programs.h"

#include <stdlib.h>
#include <wordexp.h>

List program_arguments(const char *program, const char *given) {
    List arguments = {0};
    wordexp_t words;
    list_add(&arguments, program);
    if (wordexp(given, &words, WRDE_NOCMD) != 0) {
        die("ARGS is split as a shell would, and may not hold | & ; < > ( ) { }, a command or an "
            "open quote.");
    }
    list_append_all(&arguments, (const char *const *)words.we_wordv);
    return arguments;
}

int command_run(const Settings *settings) {
    const char *path = setting(settings, "FILE"), *target = setting(settings, "TARGET");
    const List for_files = split("FILE ARGS COUNTERS REMOTE", " "),
               for_cases = split("SIZE SEED FROM", " ");
    const List misplaced = setting(settings, "EX") ? for_files : for_cases;
    if (!path && !setting(settings, "EX")) {
        die("Name the program or the exercise: make run FILE=x.cu, or make run EX=multiply");
    }
    FOR_VALUES(name, misplaced) {
        if (setting(settings, name)) {
            die("make run takes %s= only with%s EX=.", name, setting(settings, "EX") ? "out" : "");
        }
    }
    if (!path) {
        return run_one_case(settings);
    }
    const Source source = read_program(path);
    if (setting_is_on(settings, "COUNTERS", false)) {
        if (same_text(target, "gpu")) {
            die("COUNTERS=1 needs the simulator: leave TARGET=gpu out.");
        }
        if (is_openmp(&source)) {
            die("COUNTERS=1 counts what kernels do, and an OpenMP program has none.");
        }
        target = "simulator";
        setenv("SIMULATOR_COUNTERS", "1", true);
    }
    const List arguments = program_arguments(base_name(path), setting_or(settings, "ARGS", ""));
    run_if_remote(settings, &source, (List){arguments.items + 1, .count = arguments.count - 1});
    const Machine machine = inspect_machine(settings->build, target, setting(settings, "NVCC"));
    build_and_run(&machine.tools, &source, is_openmp(&source) && same_text(target, "simulator"),
                  arguments);
}

int command_programs(const Settings *settings) {
    const Book book = read_book(setting(settings, "BOOK"));
    const Selection selection = chosen_exercises(settings, &book);
    const char *from = answers_folder(&book, setting(settings, "FROM"));
    const Machine *machine = chosen_machine(settings);
    progress("Building the programs for the %s", machine->target->noun);
    build_programs(&machine->tools, machine->cores, &book, selection, from,
                   setting_or(settings, "OUT", "build"));
    return 0;
}
