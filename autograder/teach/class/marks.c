#include "marks.h"

#include "base/digest.h"
#include "book/version.h"

#include <unistd.h>

Work work_of(const Student *student, size_t exercise) {
    const Class *class = student->class;
    const TakenFile file = student->files[exercise];
    Request request = {.exercise = class->selection.items[exercise], .options = class->options};
    request.source = file.sha256 ? read_source(taken_file(student, request.exercise))
                                 : (Source){.state = SOURCE_MISSING};
    // The answer can read its own name, so that says nothing of OUT or of who wrote it.
    request.source.path = request.exercise->file;
    return (Work){student, file, request, class->grounds[exercise]};
}

static const char *mark_path(const Work *work) {
    return student_state_path(work->student, text("%s.json", work->request.exercise->name));
}

// Named by its grounds too, so that undoing a change brings back the mark from before it. Line ends
// and encodings make no difference to the code.
const char *path_of_the_files_mark(const Work *work) {
    const char *digest = digest_of_text(
        text("%s\n%s\n%s", work->grounds.settings, work->grounds.tests, work->request.source.code));
    return state_path(work->student->class->out,
                      text("marks/%s/%.32s.json", work->request.exercise->name, digest));
}

static const KeptResult *last_mark_for_this_file(const Work *work) {
    const KeptResult *mark = read_kept_result(mark_path(work));
    const bool is_of_this_file =
        mark &&
        (work->file.sha256 ? same_text(mark->result.source_sha256, work->request.source.sha256)
                           : same_text(mark->result.message, work->file.message));
    return is_of_this_file ? mark : NULL;
}

const KeptResult *kept_mark(const Work *work) {
    const KeptResult *mark = last_mark_for_this_file(work);
    return mark && (work->student->class->is_appeal ||
                    (same_text(mark->conditions, work->grounds.settings) &&
                     same_text(mark->terms, work->grounds.tests)))
               ? mark
               : NULL;
}

const char *grounds_in(const KeptResult *mark) {
    return *mark->terms
               ? text("%s\n%s\n%s", mark->conditions, mark->terms, header_grounds(&mark->result))
               : "";
}

const char *why_mark_lapsed(const Work *work) {
    const KeptResult *mark = last_mark_for_this_file(work);
    if (!mark) {
        return NULL;
    }
    if (!kept_mark(work)) {
        return what_changed(grounds_in(mark),
                            text("%s\n%s\n%s", work->grounds.settings, work->grounds.tests,
                                 header_grounds(&mark->result)));
    }
    return mark->result.origin && !headers_are_unchanged(&mark->result)
               ? "a header that the answer includes has changed"
               : NULL;
}

const KeptResult *mark_of_the_file(const Work *work) {
    return work->request.source.state == SOURCE_READ
               ? read_kept_result(path_of_the_files_mark(work))
               : NULL;
}

bool was_fully_checked(const Result *result) {
    return result->status != NOT_RUN && result->doubt != CHECK_SKIPPED;
}

bool is_final(const Result *result) {
    return was_fully_checked(result) && !awaits_timing(result);
}

void keep_mark(const Work *work, const Result *result) {
    const Class *class = work->student->class;
    const KeptResult mark = {.terms = work->grounds.tests,
                             .conditions = work->grounds.settings,
                             .result = *result,
                             .machine = machine_facts(class->grader.machine),
                             .release = release_version(),
                             .workbook_version = workbook_version(&class->book),
                             .sandbox = sandbox_name(class->grader.sandbox),
                             .graded_at = time_now()};
    if (work->request.source.state == SOURCE_READ && result->status != TODO) {
        write_kept_result(path_of_the_files_mark(work), &mark);
    }
    write_kept_result(mark_path(work), &mark);
}

void take_the_files_mark(const Work *work) {
    KeptResult *mark = read_kept_result(path_of_the_files_mark(work));
    if (mark) {
        mark->result.source_sha256 = work->request.source.sha256;
        write_kept_result(mark_path(work), mark);
    }
}

const KeptResult *agreed_mark(const Work *work) {
    const KeptResult *own = kept_mark(work);
    const KeptResult *shared =
        own && !work->student->class->is_appeal ? mark_of_the_file(work) : NULL;
    if (!shared || !is_final(&shared->result) || own->result.status == TODO ||
        (shared->result.status == own->result.status &&
         shared->result.points == own->result.points)) {
        return own;
    }
    take_the_files_mark(work);
    return kept_mark(work);
}

static bool has_other_points(const Student *one, const Student *other, size_t exercise) {
    if (!same_text(one->files[exercise].sha256, other->files[exercise].sha256)) {
        return false;
    }
    const KeptResult *a = kept_mark((Work[]){work_of(one, exercise)});
    const KeptResult *b = kept_mark((Work[]){work_of(other, exercise)});
    return a && b && a->result.points != b->result.points;
}

List others_with_another_mark(const Student *student) {
    const Class *class = student->class;
    const List keys = read_state(class->out, KEPT_KEYS);
    List others = {0};
    FOR_VALUES(key, keys) {
        const Student *other = read_intake(class, key);
        bool differs = false;
        for (size_t i = 0; i < class->selection.count; i++) {
            differs = differs || has_other_points(student, other, i);
        }
        list_add(&others, differs ? key : NULL);
    }
    return others;
}

void forget_mark(const Work *work) {
    if (work->request.source.state == SOURCE_READ) {
        unlink(path_of_the_files_mark(work));
    }
    unlink(mark_path(work));
}

Result result_of_intake(const Work *work) {
    return ungraded_result(&work->student->class->grader, &work->request, work->file.status,
                           work->file.message);
}
