// The commands that look into one case of an exercise: run with EX=, and debug.
#include "look.h"

#include "base/error.h"
#include "book/work.h"
#include "commands.h"
#include "debugger/debugger.h"

#include <stdio.h>

enum { SHOWN_FINDINGS = 5 };

OneCase chosen_case(const Settings *settings, const Machine *machine, const char *command) {
    const Book book = read_book(setting(settings, "BOOK"));
    const Exercise *exercise = chosen_exercise(settings, &book, command);
    const char *folder = answers_folder(&book, setting(settings, "FROM"));
    Request request = {.exercise = exercise, .source = read_source(answer_path(folder, exercise))};
    const KeptResult *latest = latest_result(settings->build, exercise, request.source.path);
    request.options.seed =
        (uint32_t)setting_number(settings, "SEED", 0, UINT32_MAX, latest ? latest->result.seed : 1);
    Grader *grader = allocate(1, sizeof *grader);
    grader->machine = machine;
    return open_one_case(grader, &request, setting(settings, "SIZE"));
}

static void print_verdict(const OneCase *one) {
    const Verdict verdict = one->verdict;
    if (verdict.status == PASSED) {
        printf("Right for %s (seed %u), and no fault was found.\n", one->label,
               one->grading.options.seed);
        return;
    }
    List lines = list_of(verdict.message);
    list_add(&lines, verdict.cause_is_a_guess && verdict.findings.count ? NULL : verdict.cause);
    for (size_t i = 0; i < verdict.findings.count && i < SHOWN_FINDINGS; i++) {
        list_add(&lines, placed_message(&verdict.findings.items[i]));
    }
    puts(list_join(lines, "\n"));
    fputs(verdict.numbers ? verdict.numbers : "", stdout);
    if (one->suite.job.cases.count > 0) { // only SIZE= brings cases of its own
        printf("This is a mistake of yours only if the contract, in %s, allows this size.\n",
               one->grading.exercise->chapter->header);
    }
}

int run_one_case(const Settings *settings) {
    OneCase one = chosen_case(settings, chosen_machine(settings), "run");
    const List calls = output_of_each_call(&one);
    const bool has_printed = *list_join(calls, "");
    if (!has_printed) {
        puts("It printed nothing.");
    }
    for (size_t i = 0; has_printed && i < calls.count; i++) {
        const char *printed = calls.items[i];
        printf("--- call %zu of %s, for %s\n%s%s", i + 1, one.grading.exercise->name, one.label,
               printed, !*printed || ends_with(printed, "\n") ? "" : "\n");
    }
    putchar('\n');
    print_verdict(&one);
    return one.verdict.status == PASSED ? 0 : EXIT_NOT_PASSED;
}

int command_debug(const Settings *settings) {
    require_debugger();
    const Machine machine = inspect_machine(settings->build, "simulator", "none");
    OneCase one = chosen_case(settings, &machine, "debug");
    print_verdict(&one);
    putchar('\n');
    debug_case(&one);
    return 0;
}
