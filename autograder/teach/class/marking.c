// Giving marks to the answers that have none. Of identical answers, only one is built.
#include "marks.h"

#include "base/progress.h"
#include "process/workers.h"
#include "report/terminal.h"
#include "report/wording.h"

#include <glib.h>
#include <stdio.h>

// An answer's builds stay on disk until it is timed, so the driver gets only so many at a time.
enum { WAVE_PER_CORE = 32 };

// An answer that needs a mark: places in the keys and in the class's selection.
typedef struct {
    long student, exercise;
    const char *file; // the same for identical answers; NULL if one of them has its mark already
    const char *why;  // the answer's earlier mark lapsed; or NULL
} Job;

typedef struct {
    ARRAY_OF(Job) jobs;
} Jobs;
static const Layout JOB =
    LAYOUT(Job, {FIELD(Job, student)}, {FIELD(Job, exercise)}, {FIELD(Job, file), .nullable = true},
           {FIELD(Job, why), .nullable = true});
static const Layout JOBS = LAYOUT(Jobs, {ARRAY_FIELD(Jobs, jobs, JOB)});

typedef struct {
    const Class *class;
    List keys;
    Jobs to_build, to_copy;
    size_t wave_size;
} Marking;

typedef struct {
    ARRAY_OF(Work) works;
    size_t before, total; // jobs in earlier waves, and in all
} Wave;

// The result, if the checks behind it need not be made again; or NULL.
static const Result *checked_result(const KeptResult *mark) {
    return mark && was_fully_checked(&mark->result) && headers_are_unchanged(&mark->result)
               ? &mark->result
               : NULL;
}

static bool still_stands(const KeptResult *mark) {
    return checked_result(mark) && is_final(&mark->result);
}

// Marks at once what needs no building. False if the answer may.
static bool settle_quickly(const Work *work) {
    const Class *class = work->student->class;
    const KeptResult *mark = kept_mark(work);
    if (work->request.source.state != SOURCE_READ) {
        if (work->file.message && !mark) {
            keep_mark(work, (Result[]){result_of_intake(work)});
        }
        return true;
    }
    const Result *starter = result_without_building(&class->grader, &work->request);
    if (starter && (!mark || mark->result.status != TODO)) {
        keep_mark(work, starter);
    }
    // An appeal has removed the marks that it is about, and leaves the others.
    return starter || (class->is_appeal ? mark && is_final(&mark->result) : still_stands(mark));
}

static void survey(size_t index, void *context, void *left) {
    const Marking *marking = context;
    const Student *student = read_intake(marking->class, marking->keys.items[index]);
    for (size_t i = 0; i < marking->class->selection.count; i++) {
        const Work work = work_of(student, i);
        if (!settle_quickly(&work)) {
            const char *file =
                still_stands(mark_of_the_file(&work)) ? NULL : path_of_the_files_mark(&work);
            array_add(&((Jobs *)left)->jobs,
                      (Job){(long)index, (long)i, file, why_mark_lapsed(&work)});
        }
    }
}

static Work work_for(const Marking *marking, Job job) {
    return work_of(read_intake(marking->class, marking->keys.items[job.student]),
                   (size_t)job.exercise);
}

static void keep_and_show(const Event *event, void *context) {
    const Wave *wave = context;
    const Work *work = &wave->works.items[event->request];
    if (event->result && (event->kind == EVENT_FINISHED || awaits_timing(event->result))) {
        keep_mark(work, event->result);
    }
    Event shown = *event;
    shown.exercise = text("%s of %s", event->exercise, work->student->key);
    if (event->kind == EVENT_CHECKED) {
        shown.done += (long)wave->before;
        shown.total = (long)wave->total;
    }
    if (event->kind != EVENT_STARTED && event->kind != EVENT_FINISHED &&
        progress_is_due((size_t)shown.done, (size_t)shown.total)) {
        show_event(&shown, NULL);
    }
}

static void grade_wave(size_t number, void *context, void *nothing) {
    (void)nothing;
    const Marking *marking = context;
    const Class *class = marking->class;
    Wave wave = {.before = number * marking->wave_size, .total = marking->to_build.jobs.count};
    Requests requests = {0};
    for (size_t i = wave.before; i < wave.total && requests.count < marking->wave_size; i++) {
        Work work = work_for(marking, marking->to_build.jobs.items[i]);
        work.request.checked = checked_result(mark_of_the_file(&work));
        array_add(&wave.works, work);
        array_add(&requests, work.request);
    }
    Grader grader = class->grader;
    grader.one_at_a_time = class->options.large;
    grader.on_event = keep_and_show;
    grader.context = &wave;
    grade_requests(&grader, requests);
}

static void copy_mark(size_t index, void *context, void *nothing) {
    (void)nothing;
    const Marking *marking = context;
    take_the_files_mark((Work[]){work_for(marking, marking->to_copy.jobs.items[index])});
}

static void say_why_again(const Class *class, Jobs all) {
    List reasons = {0};
    FOR_EACH(job, all.jobs) {
        list_add(&reasons, job->why && !list_has(reasons, job->why) ? job->why : NULL);
    }
    FOR_VALUES(reason, reasons) {
        List names = {0};
        size_t count = 0;
        FOR_EACH(job, all.jobs) {
            const char *name = class->selection.items[job->exercise]->name;
            if (same_text(job->why, reason)) {
                count++;
                list_add(&names, list_has(names, name) ? NULL : name);
            }
        }
        printf("Grading %s to %s again, because %s.\n", counted(count, "answer"),
               list_join(names, ", "), reason);
    }
    fflush(stdout);
}

size_t mark_students(const Class *class, List keys) {
    const size_t cores = class->grader.machine->cores;
    Marking marking = {.class = class, .keys = keys, .wave_size = WAVE_PER_CORE * cores};
    const Jobs *left = run_tasks(&(Tasks){keys.count, cores, survey, &marking, .answer = &JOBS});
    Jobs all = {0};
    for (size_t i = 0; i < keys.count; i++) {
        array_extend(&all.jobs, left[i].jobs);
    }
    say_why_again(class, all);
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_VALUES(job, all.jobs) {
        const bool is_first = job.file && g_hash_table_add(files, (char *)job.file);
        Jobs *jobs = is_first ? &marking.to_build : &marking.to_copy;
        array_add(&jobs->jobs, job);
    }
    const size_t count = marking.to_build.jobs.count;
    if (count) {
        progress("Grading %s", counted(count, "answer"));
    }
    const size_t waves = (count + marking.wave_size - 1) / marking.wave_size;
    run_tasks(&(Tasks){waves, 1, grade_wave, .context = &marking});
    run_tasks(&(Tasks){marking.to_copy.jobs.count, cores, copy_mark, .context = &marking});
    progress_clear();
    return all.jobs.count;
}
