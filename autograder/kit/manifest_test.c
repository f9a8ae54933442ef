// The Criterion test that runs the cases under one key of the manifest, such as `correct`.
#include "job.h"
#include "problem_axes.h"
#include "problem_case.h"
#include "questions.h"

#include <stdlib.h>
#include <string.h>

// Checking the manifest --------------------------------------------------------------------------

static const Shape *workload_without_step; // a case of `fast`, if the test has no `workload`

static bool is_of_stage(const char *test, const char *stage) {
    return strcspn(test, ".") == strlen(stage) && strncmp(test, stage, strlen(stage)) == 0;
}

static void allow_only_if(bool is_allowed, const Shape *shape, const char *word,
                          const char *where) {
    if (!is_allowed && shape_value(shape, word)) {
        shape_reject(shape, "`%s` has a meaning only %s.", word, where);
    }
}

static void check_words_suit_stage(const char *test, const Shape *shape) {
    const bool grows = shape_range(shape).name, is_axis = is_of_stage(test, "scale");
    const bool is_timed = is_of_stage(test, "fast"), is_drawn = is_of_stage(test, "picture");
    const bool is_plain = !is_axis && !is_timed && !is_drawn;
    if (is_axis ? !grows : grows && !is_plain) {
        shape_reject(shape, is_axis ? "a case of `scale` needs a range, such as 4097..2^30."
                                    : "a workload or a picture cannot have a range.");
    }
    if (is_drawn && !problem_test()->draw) {
        shape_reject(shape, "a picture needs the test's `draw`.");
    }
    if (is_timed && !problem_test()->workload) {
        workload_without_step = memcpy(require_memory(sizeof *shape), shape, sizeof *shape);
    }
    const char *check = shape_value(shape, "check");
    if (check && !is_of_stage(test, "safe") &&
        (strcmp(check, "shared_work") == 0 || strcmp(check, "several_threads") == 0)) {
        shape_reject(shape, "`check=%s` can see the threads only in `safe`.", check);
    }
    if (is_axis && shape_whole(shape, "gpu", 0) > shape_range(shape).most) {
        shape_reject(shape, "`gpu` lies past the end of the range, which is the contract's limit.");
    }
    allow_only_if(is_axis, shape, "gpu", "in `scale`");
    allow_only_if(is_axis, shape, "unjudged", "in `scale`");
    allow_only_if(is_timed, shape, "calls", "in `fast`");
    allow_only_if(is_of_stage(test, "safe"), shape, "idea", "in `safe`");
    allow_only_if(is_plain && grows, shape, "cost", "for a case that grows");
    const char *const plain_words[] = {"check", "teams", "untouched", "headroom"};
    for (size_t i = 0; i < COUNT_OF(plain_words); i++) {
        allow_only_if(is_plain, shape, plain_words[i],
                      "in `correct`, `large`, `safe` and `profile`");
    }
}

// Each of these calls rejects a value that it cannot read.
static void check_values(const Shape *shape) {
    const Range range = shape_range(shape);
    const Shape smallest = shape_at(shape, range.least), largest = shape_at(shape, range.most);
    free(problem_from(&smallest));
    free(problem_from(&largest));
    const char *const numbers[] = {"gpu", "calls", "cost", "headroom"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        shape_whole(shape, numbers[i], 0);
    }
    const char *const flags[] = {"once", "teams", "untouched", "unjudged"};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        shape_has_flag(shape, flags[i]);
    }
    shape_applies(shape);
    memory_of(shape);
    check_of(shape);
    idea_of(shape);
    const DataKind *kind = data_kind_of(shape);
    const Group controls = kind->cause ? controls_of(&smallest, kind->control) : (Group){0};
    for (size_t i = 0; i < controls.count; i++) {
        free(problem_from(&controls.shapes[i]));
    }
    free(controls.shapes);
}

// Every line is checked at every stage, so that a mistake in what only a GPU runs shows anywhere.
static void check_manifest(Groups groups) {
    for (const Group *group = groups.items; group < groups.items + groups.count; group++) {
        for (size_t i = 0; i < group->count; i++) {
            check_values(&group->shapes[i]);
            check_words_suit_stage(group->test, &group->shapes[i]);
        }
    }
}

// The groups of this test, with only those shapes that apply. None is empty.
static Groups groups_to_run(void) {
    const Groups all = manifest_groups();
    check_manifest(all);
    const json_int_t only_case = json_integer_value(job_setting("only_case"));
    json_int_t place = 0;
    Groups chosen = {all.items, 0};
    for (size_t g = 0; g < all.count; g++) {
        const Group whole = all.items[g];
        Group group = {whole.test, whole.shapes, 0};
        for (size_t i = 0; strcmp(whole.test, job.test) == 0 && i < whole.count; i++) {
            if (shape_applies(&whole.shapes[i]) && (only_case == 0 || ++place == only_case)) {
                group.shapes[group.count++] = whole.shapes[i];
            }
        }
        if (group.count > 0) {
            chosen.items[chosen.count++] = group;
        }
    }
    return chosen;
}

// Running the cases ------------------------------------------------------------------------------

static double latest_headroom;

// Only a GPU would show this mistake, by failing a right answer that rounds in another way.
static void check_tolerance_reaches_workloads(const Case *c) {
    for (size_t i = 0; workload_without_step && i < c->buffer_count; i++) {
        const Buffer *output = &c->buffers[i];
        if (output->oracle && !output->length && output->array.count > 0 &&
            output->oracle(c->problem, 0).tolerance > 0) {
            shape_reject(workload_without_step,
                         "%s has a tolerance, so the test needs a `workload` step that sets its "
                         "`agreement`.",
                         output->array.layout.name);
        }
    }
}

// Runs the shape, at growing sizes if it has a range. True once its questions are settled.
static bool run_shape(const Shape *shape, bool ends_group) {
    const Range range = shape_range(shape);
    size_t size = range.least;
    bool is_settled;
    do {
        const Shape sized = shape_at(shape, size);
        Case *c = problem_open(&sized);
        problem_judge(c);
        if (!shape_has_flag(shape, "untouched")) {
            check_tolerance_reaches_workloads(c);
        }
        latest_headroom = case_headroom(c);
        size = kit_next_size(size, range.most, latest_headroom, (int)shape_whole(shape, "cost", 1));
        c->is_last = ends_group && size == 0;
        is_settled = questions_are_settled(c);
        case_close(c);
    } while (size != 0 && !is_settled);
    return is_settled;
}

static void run_groups(const void *data) {
    const Groups *groups = data;
    for (const Group *group = groups->items; group < groups->items + groups->count; group++) {
        for (size_t i = 0; i < group->count; i++) {
            const Shape *shape = &group->shapes[i];
            if (latest_headroom < (double)shape_whole(shape, "headroom", 0) ||
                run_shape(shape, i + 1 == group->count)) {
                break;
            }
        }
    }
}

static bool is_for_teams(Groups groups, size_t index) {
    return index < groups.count && shape_has_flag(groups.items[index].shapes, "teams");
}

// Neighbouring groups with `teams` all run on one team before the next, which blame_team relies on.
static void judge_groups(Groups groups) {
    latest_headroom = INFINITY;
    for (size_t first = 0; first < groups.count;) {
        Groups some = {groups.items + first, 1};
        if (is_for_teams(groups, first)) {
            while (is_for_teams(groups, first + some.count)) {
                some.count++;
            }
            kit_on_each_team(run_groups, &some);
        } else {
            run_groups(&some);
        }
        first += some.count;
    }
}

static Group joined(Groups groups) {
    Group all = {0};
    for (size_t g = 0; g < groups.count; g++) {
        const Group more = groups.items[g];
        all.shapes = require_more(all.shapes, (all.count + more.count) * sizeof *all.shapes);
        memcpy(all.shapes + all.count, more.shapes, more.count * sizeof *all.shapes);
        all.count += more.count;
    }
    return all;
}

static void run_manifests_cases(void) {
    const Groups groups = groups_to_run();
    if (job.stage != SCALE && job.stage != FAST && job.stage != PICTURE) {
        judge_groups(groups);
        return;
    }
    const Group all = joined(groups);
    if (job.stage == SCALE && all.count > 0) {
        check_shapes_at_scale(all);
    }
    for (size_t i = 0; job.stage != SCALE && i < all.count; i++) {
        Case *c = problem_open(&all.shapes[i]);
        if (job.stage == FAST) {
            problem_time(c);
        } else {
            problem_draw(c);
            case_close(c);
        }
    }
    free(all.shapes);
}

Test(manifest, cases, .data = run_manifests_cases) {
    kit_run_test(run_manifests_cases);
}
