#include "one_case.h"

#include "base/error.h"
#include "base/files.h"
#include "base/progress.h"

#include <glib.h>
#include <string.h>

static const double CASE_SECONDS = 20;
static const char FIRST_CASE[] = "";

static Grading built_grading(const Grader *grader, const Request *request) {
    const Exercise *exercise = request->exercise;
    if (request->source.state != SOURCE_READ) {
        die("%s", request->source.problem);
    }
    const char *folder = scratch_folder(text("%s/scratch", grader->machine->tools.build));
    Grading grading = {.grader = grader,
                       .machine = grader->machine,
                       .target = target_for(grader->machine, exercise),
                       .exercise = exercise,
                       .answer = {exercise, request->source, folder},
                       .options = {.seed = request->options.seed},
                       .cores = grader->machine->cores};
    progress("Building %s", request->source.path);
    const Verdict verdict = build_stage(&grading);
    if (verdict.status != PASSED) {
        die("%s %s:\n%s", exercise->name,
            verdict.status == BUILD_ERROR ? "does not build" : "cannot be run here",
            verdict.message);
    }
    return grading;
}

// "rows = 2, cols = 3", as a failure names a case, is "rows=2 cols=3" in the manifest's notation.
static const char *in_notation(const char *size) {
    return replace_pattern(replace_pattern(size, "\\s+=\\s*", "="), ",\\s*(?=\\w+=)", " ");
}

// The manifest's lines about all cases, and `size` in place of the cases themselves.
static CaseLines lines_with_size(const Exercise *exercise, const char *size) {
    static const char SEVERAL_OR_NONE[] = "[,|]|\\.\\.|(^|\\s)\\d.*\\s\\d|^\\s*$";
    if (g_regex_match_simple(SEVERAL_OR_NONE, size, G_REGEX_RAW, 0)) {
        die("SIZE must be one case, such as 1000 or 6x7, and not a list or a range.");
    }
    CaseLines lines = {0};
    FOR_EACH(line, exercise->cases) {
        if (list_has(split("sizes with only", " "), line->key)) {
            array_add(&lines, *line);
        }
    }
    array_add(&lines, (CaseLine){STAGE_NAMES[CORRECT], size, "SIZE"});
    return lines;
}

static const char *advice_on_size(const Exercise *exercise) {
    const char *names = NULL, *example = NULL;
    FOR_EACH(line, exercise->cases) {
        const List words = split(line->text, " ,");
        names = same_text(line->key, "sizes") ? line->text : names;
        FOR_VALUES(word, words) {
            const bool is_size = g_regex_match_simple("^\\d+(x\\d+)*$", word, G_REGEX_RAW, 0);
            example = !example && is_size && starts_with(line->key, "correct") ? word : example;
        }
    }
    return names && example
               ? text("For %s, SIZE gives %s, as in SIZE=%s.", exercise->name, names, example)
               : text("The cases of %s have no size to choose.", exercise->name);
}

// The case in which the suite stops. Its label is NULL if none began.
static OneCase stop_of(const Grading *grading, Suite suite, Checker checker) {
    OneCase one = {.grading = *grading, .suite = suite};
    one.suite.job.until_finding = true;
    const SuiteRun run = run_suite(&one.grading, &one.suite);
    const CaseFailure *failed = last_of(run.kit.failure);
    one.label = failed ? failed->label : run.kit.cases.count ? last_of(run.kit.cases)->label : NULL;
    one.suite.job.test = run.test;
    one.suite.job.watched_case = one.label;
    one.suite.job.until_finding = false;
    one.verdict = run.verdict;
    one.verdict.findings = findings_of_checker(grading, checker, &run);
    if (one.verdict.status == PASSED && one.verdict.findings.count > 0) {
        one.verdict.status = UNSAFE;
        one.verdict.message = text("unsafe for %s (seed %u): the results are right, but %s found a "
                                   "fault",
                                   one.label, grading->options.seed, checker_name(checker));
    }
    return one;
}

// The grader forgives a read of unset memory if no result depends on its value.
static bool is_forgiven(const OneCase *one, Checker checker) {
    const Findings findings = one->verdict.findings;
    if (one->verdict.status != UNSAFE || findings.count == 0 ||
        !same_text(findings.items[0].kind, KIND_UNSET_MEMORY)) {
        return false;
    }
    Grading grading = one->grading;
    return consult(&grading, checker, CASE_SECONDS).status == PASSED;
}

// The first finding of a quick checker: in this case, or if it is NULL, in the small cases.
static const OneCase *first_finding(const Grading *grading, const OneCase *within) {
    for (const Checker *checker = grading->target->checkers; *checker && *checker <= RACE_CHECKER;
         checker++) {
        Suite suite = suite_of_checker(grading, *checker, CASE_SECONDS);
        if (build_of(grading, suite.build).state != BUILT) {
            continue;
        }
        if (within) {
            suite.job = within->suite.job;
            suite.job.stage = SAFE; // whose arrays have no guards that would hide a stray access
        }
        OneCase *one = allocate(1, sizeof *one);
        *one = stop_of(grading, suite, *checker);
        if (one->label && !is_forgiven(one, *checker) &&
            (one->verdict.findings.count > 0 || (!within && is_failure(one->verdict.status)))) {
            return one;
        }
    }
    return NULL;
}

static OneCase case_to_look_at(const Grading *grading, const char *size) {
    Suite suite = {.job.stage = CORRECT, .build = grading->target->build, .seconds = CASE_SECONDS};
    if (size) {
        suite.job.cases = lines_with_size(grading->exercise, in_notation(size));
        suite.job.test = STAGE_NAMES[CORRECT];
        suite.job.watched_case = FIRST_CASE;
    }
    const OneCase plain = stop_of(grading, suite, NO_CHECKER);
    if (size && (plain.verdict.gap == WORKBOOK_FAULT || (!plain.label && !plain.verdict.status))) {
        // The kit's reason speaks of the manifest, and helps only someone who names settings.
        const char *reason = strchr(size, '=') ? plain.verdict.message : NULL;
        die("SIZE=%s is not a case of this exercise.\n%s%s", printable_text(size),
            reason ? text("%s\n", reason) : "", advice_on_size(grading->exercise));
    }
    if (plain.verdict.status == NOT_RUN || !plain.label) {
        die("%s", plain.verdict.message ? plain.verdict.message : "The tests ran no case.");
    }
    const bool has_failed = is_failure(plain.verdict.status);
    if (plain.verdict.status == TIMEOUT) { // a checker would only wait as long again
        return plain;
    }
    const OneCase *found = size || has_failed ? first_finding(grading, &plain) : NULL;
    found = found || size ? found : first_finding(grading, NULL);
    if (found && (found->verdict.findings.count > 0 || !has_failed)) {
        OneCase one = *found;
        if (has_failed && same_text(one.label, plain.label)) { // as `make grade` has described it
            one.verdict = plain.verdict;
            one.verdict.findings = found->verdict.findings;
        }
        return one;
    }
    suite.job.watched_case = FIRST_CASE;
    return size || has_failed ? plain : stop_of(grading, suite, NO_CHECKER);
}

OneCase open_one_case(const Grader *grader, const Request *request, const char *size) {
    const Grading grading = built_grading(grader, request);
    progress("Running %s", size ? printable_text(size) : "the cases");
    const OneCase one = case_to_look_at(&grading, size);
    progress_clear();
    return one;
}

OneCase case_of_size(const OneCase *one, const char *size) {
    return case_to_look_at(&one->grading, size);
}

List output_of_each_call(OneCase *one) {
    const char *path = text("%s/printed", one->grading.answer.folder);
    const PreparedTest test = prepare_test(&one->grading, &one->suite);
    Command command = test.command;
    // A child's output is cut short in the middle, and a file is not.
    command.arguments = list_of("sh", "-c", "exec \"$@\" >\"$0\" 2>&1", path);
    list_extend(&command.arguments, test.command.arguments);
    run_command(&command);
    const Contents raw = must_read_file(path);
    // AddressSanitizer's report ends the run, and the verdict has its finding.
    const char *printed = replace_pattern(printable(raw.bytes, raw.length),
                                          "(?s)={20,}\\n==\\d+==ERROR: AddressSanitizer.*", "");
    char **pieces = g_strsplit(printed, text("%s\n", test.job.token), -1);
    return *pieces ? list_append_all(&(List){0}, (const char *const *)pieces + 1) : (List){0};
}
