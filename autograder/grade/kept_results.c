// An exercise whose file, tests, settings and machine are unchanged keeps its result. A mark with
// measured speed is also kept with the answers, for runs that cannot measure it.
#include "forecast/card.h"
#include "forecast/history.h"
#include "grading.h"

#include "base/digest.h"
#include "base/files.h"
#include "book/work.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const Grader *grader;
    bool seed_was_chosen;
    Requests to_grade;
} Keeper;

// One file for each place that answers come from, so FROM=solutions displaces nothing.
static const char *result_path_on(const char *build, const char *target, const Exercise *exercise,
                                  const char *source) {
    return text("%s/results/%s-%s-%.12s.json", build, exercise->name, target,
                digest_of_text(source));
}

static const char *result_path(const Grader *grader, const Request *request) {
    return result_path_on(grader->machine->tools.build,
                          grader->executor ? "remote" : grader->machine->target->name,
                          request->exercise, request->source.path);
}

// A student's marks travel with work/. Another folder of answers may not be ours to write in.
static const char *mark_path(const Request *request) {
    const char *name = request->exercise->name, *source = request->source.path;
    return starts_with(source, "work/")
               ? text("work/.marks/%s.json", name)
               : text("build/marks/%s-%.12s.json", name, digest_of_text(source));
}

static const char *terms_of(const Request *request) {
    const Exercise *exercise = request->exercise;
    const PartialCredit credit = exercise->credit;
    // Without partial credit the text is what earlier releases kept their marks under.
    return digest_of_text(text("%s %g %g %d%s", request->source.sha256, exercise->points,
                               exercise->share, exercise->bonus,
                               credit.unsafe > 0 || credit.partly_right > 0
                                   ? text(" %g %g", credit.unsafe, credit.partly_right)
                                   : ""));
}

static MachineFacts facts_of(const Grader *grader) {
    return grader->executor ? grader->executor->site.machine : machine_facts(grader->machine);
}

// An origin covers only the files here. Another machine times against its own solutions, so its
// version counts too.
static const char *surroundings_of(const Grader *grader) {
    const Executor *executor = grader->executor;
    return executor ? text("%s %s %s %s", executor->name, executor->account, executor->site.sandbox,
                           executor->site.workbook_version)
                    : sandbox_name(grader->sandbox);
}

static const char *conditions_of(const Grader *grader, Options options) {
    const MachineFacts facts = facts_of(grader);
    const Card card = options.card ? card_chosen(options.card) : (Card){.name = "", .digest = ""};
    return digest_of_text(text("%s %s %d %d %d%s%s", surroundings_of(grader),
                               json_dumps(to_json(&MACHINE_FACTS, &facts), JSON_COMPACT),
                               options.speed, options.large, options.details, card.name,
                               card.digest));
}

// What the file holds, if that is a result of this answer on these terms.
static KeptResult *read_kept(const char *path, const Request *request, bool seed_must_match) {
    KeptResult *kept = read_kept_result(path);
    if (!kept || request->source.state != SOURCE_READ ||
        !same_text(kept->terms, terms_of(request)) ||
        (seed_must_match && kept->result.seed != request->options.seed)) {
        return NULL;
    }
    kept->result.kept = true;
    return kept;
}

// NULL unless there is a result for exactly this.
static const Result *recall(const Keeper *keeper, const Request *request) {
    const char *const paths[] = {result_path(keeper->grader, request), mark_path(request)};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        const KeptResult *kept = read_kept(paths[i], request, keeper->seed_was_chosen);
        if (kept && same_text(kept->conditions, conditions_of(keeper->grader, request->options)) &&
            origin_holds(&kept->result, request->exercise)) {
            return &kept->result;
        }
    }
    return NULL;
}

// Among those on the request's terms, unless it is NULL.
static const KeptResult *newest_of(List files, const Request *request) {
    const KeptResult *latest = NULL;
    FOR_VALUES(file, files) {
        const KeptResult *kept = request ? read_kept(file, request, false) : read_kept_result(file);
        latest =
            kept && (!latest || strcmp(kept->graded_at, latest->graded_at) > 0) ? kept : latest;
    }
    return latest;
}

const KeptResult *latest_result(const char *build, const Exercise *exercise, const char *path) {
    return newest_of(files_matching(result_path_on(build, "*", exercise, path)), NULL);
}

static void note_where_measured(KeptResult *kept, const Exercise *exercise) {
    kept->result.measured_on =
        exercise->language == LANGUAGE_CUDA ? kept->machine.gpu : kept->machine.cpu;
    kept->result.measured_at = kept->graded_at;
}

const KeptResult *result_that_holds(const char *build, const Request *request) {
    const Exercise *exercise = request->exercise;
    const KeptResult *kept = newest_of(
        files_matching(result_path_on(build, "*", exercise, request->source.path)), request);
    kept = kept && origin_holds_in_this_folder(&kept->result, exercise) ? kept : NULL;
    KeptResult *mark = read_kept(mark_path(request), request, false);
    if (!mark || (kept && kept->result.gap == ALL_MEASURED) ||
        !origin_holds_in_this_folder(&mark->result, exercise)) {
        return kept;
    }
    note_where_measured(mark, exercise);
    return mark;
}

// It takes the very same inputs, failing on the real thing and not in the simulator.
static bool disproves_the_mark(const Target *target, const Request *request, Status status) {
    if (!is_failure(status) || status == BUILD_ERROR || !target->is_real) {
        return false;
    }
    const KeptResult *kept = read_kept(mark_path(request), request, false);
    return kept && origin_holds(&kept->result, request->exercise);
}

// A server marks on its own course's terms, which need not be those that were asked for.
static bool is_on_the_terms_of(const Exercise *exercise, const Result *result) {
    return fabs(result->max_points - exercise->points) < 1e-6 && result->bonus == exercise->bonus &&
           (!result->speed || fabs(result->speed->share - exercise->share) < 1e-6);
}

// Keeps nothing that another try could change through no fault of the answer.
static void keep(const Grader *grader, const Request *request, const Result *result) {
    if (request->source.state != SOURCE_READ || result->status == TODO ||
        result->status == TIMEOUT || could_be_the_machines_fault(result) || awaits_timing(result) ||
        (result->remote && !is_on_the_terms_of(request->exercise, result))) {
        return;
    }
    note_forecast(grader->machine->tools.build, result);
    const Target *target = target_for(grader->machine, request->exercise);
    const KeptResult kept = {.terms = terms_of(request),
                             .conditions = conditions_of(grader, request->options),
                             .result = *result,
                             .machine = facts_of(grader),
                             .graded_at = time_now()};
    write_kept_result(result_path(grader, request), &kept);
    // An answer that only a GPU can run has no mark at all elsewhere, timed or not.
    if (result->speed ||
        (target == &GPU_TARGET && result->status == PASSED && result->gap == ALL_MEASURED)) {
        write_kept_result(mark_path(request), &kept);
    } else if (disproves_the_mark(target, request, result->status)) {
        unlink(mark_path(request));
    }
}

// The mark that this very answer was measured to earn, if `result` found nothing wrong and left
// points unmeasured. Otherwise `result`.
static Result best_known(const Keeper *keeper, const Request *request, Result result) {
    if (result.gap == ALL_MEASURED || (result.status == NOT_RUN && result.gap != NEEDS_GPU)) {
        return result;
    }
    KeptResult *kept = read_kept(mark_path(request), request, keeper->seed_was_chosen);
    if (!kept) {
        return result;
    }
    const MachineFacts here = machine_facts(keeper->grader->machine), there = kept->machine;
    const bool is_from_here =
        same_text(there.system, here.system) && same_text(there.cpu, here.cpu);
    if (!(is_from_here ? origin_holds : origin_holds_in_this_folder)(&kept->result,
                                                                     request->exercise)) {
        return result;
    }
    note_where_measured(kept, request->exercise);
    return kept->result;
}

// Each is kept as it finishes, so that an interrupted run loses none.
static void keep_and_pass_on(const Event *event, void *context) {
    const Keeper *keeper = context;
    if (event->kind == EVENT_FINISHED) {
        keep(keeper->grader, &keeper->to_grade.items[event->request], event->result);
    }
    if (keeper->grader->on_event) {
        keeper->grader->on_event(event, keeper->grader->context);
    }
}

Results grade_folder(const Grader *grader, Options options, Selection selection, const char *folder,
                     bool seed_was_chosen) {
    Keeper keeper = {.grader = grader, .seed_was_chosen = seed_was_chosen};
    Requests requests = {0};
    ARRAY_OF(const Result *) recalled = {0};
    for (size_t i = 0; i < selection.count; i++) {
        const Exercise *exercise = selection.items[i];
        const Request request = {exercise, read_source(answer_path(folder, exercise)),
                                 .options = options};
        array_add(&requests, request);
        array_add(&recalled, recall(&keeper, &request));
        if (!recalled.items[i]) {
            array_add(&keeper.to_grade, request);
        }
    }
    Grader keeping = *grader;
    keeping.on_event = keep_and_pass_on;
    keeping.context = &keeper;
    const Result *fresh = grade_requests(&keeping, keeper.to_grade).items;
    Results results = {0};
    for (size_t i = 0; i < requests.count; i++) {
        array_add(&results, best_known(&keeper, &requests.items[i],
                                       recalled.items[i] ? *recalled.items[i] : *fresh++));
    }
    return results;
}
