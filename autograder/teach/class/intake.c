// Which file is the answer to each exercise, in the version that counts.
#include "intake.h"

#include "base/digest.h"
#include "base/encoding.h"
#include "base/error.h"
#include "book/marks.h"
#include "file_names.h"
#include "teach/term/written.h"
#include "versions.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_ANSWER = 1 << 20, LARGEST_DOCUMENT = 64 << 20, MOST_DOCUMENTS = 100 };

// From the least like an answer to the most.
typedef enum { NOTHING, LINK, BLANK, STARTER, NOT_CODE, UNREADABLE, ANSWER } Worth;

typedef struct {
    Worth worth;
    const char *from, *problem;
    Contents raw, code;
} File;

static File examine(const Candidate *candidate) {
    File file = {.worth = LINK, .from = candidate->from};
    if (candidate->entry.kind == ENTRY_LINK) {
        file.problem = "is a link, and links are not followed";
        return file;
    }
    file.raw = read_entry(&candidate->entry, LARGEST_ANSWER, &file.problem);
    file.code = file.raw.bytes ? as_plain_text(file.raw) : file.raw;
    if (!file.raw.bytes) {
        file.worth = candidate->entry.size > LARGEST_ANSWER ? NOT_CODE : UNREADABLE;
    } else if (!file.code.bytes) {
        file.worth = NOT_CODE;
        file.problem = "is not a text file";
    } else if (strspn(file.code.bytes, " \t\n") == file.code.length) {
        file.worth = BLANK;
        file.problem = "is empty";
    } else {
        const Source source = source_from_code(file.from, file.code.bytes);
        file.worth = is_untouched_starter(candidate->exercise, &source) ? STARTER : ANSWER;
    }
    return file;
}

// Comments do not count, since the student's copy may be of another release.
static bool is_our_solution(const Exercise *exercise, const File *file) {
    const char *ours = read_source(exercise->solution).code;
    return ours && same_text(bare_code(ours), bare_code(file->code.bytes));
}

typedef struct {
    File best;
    List rivals;    // where the different answers are
    List misplaced; // work that is not ours, in a folder that is
} Choice;

static Choice choose(const Submission *submission, const Exercise *exercise) {
    Choice choice = {0};
    List seen = {0};
    FOR_EACH(candidate, submission->candidates) {
        if (candidate->exercise != exercise) {
            continue;
        }
        const File file = examine(candidate);
        if (candidate->is_in_our_folder) {
            if (file.worth == ANSWER && !is_our_solution(exercise, &file)) {
                list_add(&choice.misplaced, file.from);
            }
            continue;
        }
        if (file.worth >= UNREADABLE && !list_has(seen, file.code.bytes)) {
            list_add(&seen, file.code.bytes);
            list_add(&choice.rivals, file.from);
        }
        choice.best = file.worth > choice.best.worth ? file : choice.best;
    }
    return choice;
}

// Why no mark can be given without a person's decision, or NULL.
static const char *doubt_about(const Submission *submission, const Exercise *exercise,
                               const Choice *choice) {
    if (submission->refusal) {
        return submission->refusal;
    }
    if (choice->rivals.count > 1) {
        return text("%zu different files could be the answer to %s: %s.", choice->rivals.count,
                    exercise->name, some_of(choice->rivals));
    }
    if (choice->best.worth == UNREADABLE) {
        return text("%s %s.", choice->best.from, choice->best.problem);
    }
    if (choice->best.worth != ANSWER && choice->misplaced.count) {
        return text("%s differs from the workbook's own, but no answer is taken from that folder.",
                    some_of(choice->misplaced));
    }
    return choice->best.worth != ANSWER && submission->unopened.count
               ? submission->unopened.items[0]
               : NULL;
}

static TakenFile settle(const Student *student, const Submission *submission,
                        const Exercise *exercise, List *notes) {
    const char *name = base_name(exercise->file), *copy = taken_file(student, exercise);
    const Choice choice = choose(submission, exercise);
    const char *doubt = doubt_about(submission, exercise, &choice);
    const char *chosen = student_path(student, text("chosen/%s", name));
    File file = choice.best;
    if ((doubt || file.worth != ANSWER) && file_exists(chosen)) {
        file = examine(&(Candidate){exercise, text("chosen/%s", name), {.on_disk = chosen}, false});
        doubt = file.worth == UNREADABLE ? text("%s %s.", file.from, file.problem) : NULL;
        list_add(notes, text("%s is the instructor's choice.", name));
    } else if (file_exists(chosen)) {
        list_add(notes, text("chosen/%s was not used, because %s was handed in.", name, file.from));
    }
    if (!doubt && (file.worth == STARTER || file.worth == ANSWER)) {
        if (!same_contents(read_file(copy, LARGEST_ANSWER), file.raw)) {
            write_file(copy, file.raw.bytes, file.raw.length);
        }
        return (TakenFile){.from = file.from,
                           .sha256 = digest_of_bytes(file.raw.bytes, file.raw.length)};
    }
    unlink(copy);
    if (!doubt && file.worth == NOTHING) {
        const char *hint =
            submission->strays.count
                ? text(" These are named as no exercise is: %s.", some_of(submission->strays))
                : "";
        return (TakenFile){.status = MISSING,
                           .message = text("The submission has no %s.%s", name, hint)};
    }
    const char *message = doubt ? doubt : text("%s %s.", file.from, file.problem);
    if (!list_has(*notes, message)) {
        list_add(notes, message);
    }
    return (TakenFile){.status = doubt                    ? NOT_RUN
                                 : file.worth == NOT_CODE ? BUILD_ERROR
                                                          : MISSING,
                       .message = doubt ? text("Not graded. %s", doubt) : message};
}

// Copies out what is no answer, so that the marker need not open a zip to see it.
static void lay_out_documents(const Student *student, const Submission *submission, List *notes) {
    remove_tree(student_path(student, WRITTEN_FOLDER));
    remove_tree(student_path(student, OTHER_FOLDER));
    List paths = {0}, told = {0}, left = {0};
    size_t written = 0, others = 0;
    FOR_EACH(document, submission->documents) {
        const char *problem, *name = safe_name(base_name(document->from));
        const char *folder = is_written_work(document->from) ? WRITTEN_FOLDER : OTHER_FOLDER;
        // Each kind has its own room, so that clutter cannot crowd out the written work.
        size_t *count = is_written_work(document->from) ? &written : &others;
        const Contents contents = ++*count <= MOST_DOCUMENTS
                                      ? read_entry(&document->entry, LARGEST_DOCUMENT, &problem)
                                      : (Contents){0};
        if (!contents.bytes) {
            list_add(&left, document->from);
            continue;
        }
        const char *path = text("%s/%s", folder, name);
        const char *dot = strrchr(name, '.'), *ending = dot ? dot : "";
        for (int copy = 2; list_has(paths, path); copy++) {
            path = text("%s/%.*s-%d%s", folder, (int)(strlen(name) - strlen(ending)), name, copy,
                        ending);
        }
        write_file(student_path(student, path), contents.bytes, contents.length);
        free(contents.bytes);
        list_add(&paths, path);
        list_add(&told,
                 is_written_work(document->from) || list_has(submission->strays, document->from)
                     ? NULL
                     : name);
    }
    list_add(notes, told.count
                        ? text("Also handed in, and kept in " OTHER_FOLDER "/: %s.", some_of(told))
                        : NULL);
    list_add(notes, left.count ? text("Too large, too many or unreadable, and so not copied out of "
                                      "versions/%ld: %s.",
                                      student->version, some_of(left))
                               : NULL);
}

static bool has_written_work(const Submission *submission) {
    FOR_EACH(document, submission->documents) {
        if (is_written_work(document->from)) {
            return true;
        }
    }
    return false;
}

// Without an exercise, the work in question is the written work.
static bool holds_work(const Submission *submission, const Exercise *exercise) {
    return exercise ? choose(submission, exercise).best.worth == ANSWER
                    : has_written_work(submission);
}

// Names the work and the last version that had it, if the one that counts does not. Or else NULL.
static const char *if_dropped(const Counted *counted, const Exercise *exercise, const char *name) {
    for (size_t i = counted->earlier.count; i-- > 0;) {
        const EarlierVersion *earlier = &counted->earlier.items[i];
        if (holds_work(&earlier->submission, exercise)) {
            return holds_work(&counted->submission, exercise)
                       ? NULL
                       : text("%s (in version %ld)", name, earlier->number);
        }
    }
    return NULL;
}

// Versions do not add up, but a student who uploads one more file may think that they do.
static const char *note_on_dropped_work(const Student *student, const Counted *counted) {
    List dropped = {0};
    FOR_VALUES(exercise, student->class->selection) {
        const char *name = base_name(exercise->file);
        if (!file_exists(student_path(student, text("chosen/%s", name)))) {
            list_add(&dropped, if_dropped(counted, exercise, name));
        }
    }
    list_add(&dropped, if_dropped(counted, NULL, "written work"));
    return dropped.count && !counted->is_chosen
               ? text("Version %ld counts, and lacks what was handed in earlier: %s. To use an "
                      "earlier answer, copy it to chosen/, or name its version in chosen/version.",
                      counted->number, list_join(dropped, ", "))
               : NULL;
}

// Nothing is graded, since 0 would be the wrong mark for someone who only picked the wrong file.
static const char *why_not_this_labs(const Submission *submission) {
    if (!is_for_another_lab(submission)) {
        return NULL;
    }
    return submission->other_exercises.count
               ? text("What was handed in is for other exercises than this lab's: %s.",
                      some_of(submission->other_exercises))
               : "What was handed in is for another lab.";
}

const char *take_in(Student student, Deadline deadline) {
    const Class *class = student.class;
    const Counted counted =
        student.absent ? (Counted){0} : choose_version(&student, keep_versions(&student), deadline);
    Submission submission = counted.submission;
    if (!counted.is_chosen && why_not_this_labs(&submission)) {
        submission.refusal = why_not_this_labs(&submission);
    }
    if (student.absent && student.on_worksheet.moodle_time && !student.on_worksheet.draft) {
        submission.refusal = "Moodle's worksheet shows a submission that is not in the download.";
    }
    student.version = counted.number;
    student.newest_version = counted.newest;
    student.handed_in_at = counted.receipt.time;
    student.late = counted.receipt.late;
    student.precedes_late_work = counted.precedes_late_work;
    student.files = allocate(class->selection.count, sizeof *student.files);
    List notes = list_copy(submission.unopened);
    bool lacks_an_answer = false;
    for (size_t i = 0; i < class->selection.count; i++) {
        student.files[i] = settle(&student, &submission, class->selection.items[i], &notes);
        lacks_an_answer = lacks_an_answer || student.files[i].status == MISSING;
    }
    if (lacks_an_answer && submission.strays.count) {
        list_add(&notes, text("Named as no exercise is: %s.", some_of(submission.strays)));
    } else if (notes.count == 0 && submission.candidates.count == 0 && !student.absent) {
        list_add(&notes, "No exercise file was handed in.");
    }
    list_add(&notes, student.absent && !notes.count ? "Nothing was handed in." : NULL);
    list_add(&notes, submission.mismatch.note);
    list_extend(&notes, counted.notes);
    list_add(&notes, note_on_dropped_work(&student, &counted));
    lay_out_documents(&student, &submission, &notes);
    if (student.shares_id) {
        list_add(&notes,
                 text("Another name has the number %s too, so neither is exported.", student.id));
    }
    student.notes = list_join(notes, " ");
    write_intake(&student);
    return submission.mismatch.note;
}
