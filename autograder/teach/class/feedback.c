#include "feedback.h"

#include "file_names.h"
#include "process/workers.h"
#include "report/html.h"
#include "teach/handout/handout.h"

#include <glib.h>
#include <math.h>

static const char PAGE[] = "feedback.html";
// Moodle shows one file to the whole group, so this one has nobody's adjustments or their reasons.
static const char GROUP_PAGE[] = "group.html";

double unmeasured_in(const Class *class, const Exercise *exercise, const Result *result) {
    return result->status == NOT_RUN ? points_on_offer(exercise, class->options.speed)
           : class->options.speed    ? result->unmeasured_points
                                     : 0;
}

// The page counts only the points that the total is over, so that the two agree. A student's files
// are in work/, and the instructor's folders and settings mean nothing to them.
static void put_in_students_terms(const Class *class, ResultFile *file) {
    for (size_t i = 0; i < file->exercises.count; i++) {
        const Exercise *exercise = class->selection.items[i];
        Result *result = &file->exercises.items[i];
        result->max_points = points_on_offer(exercise, class->options.speed);
        result->unmeasured_points = unmeasured_in(class, exercise, result);
        result->file = text("work/%s", result->file);
    }
    add_up_points(file);
    FOR_EACH(chapter, file->chapters) {
        chapter->folder = NULL;
    }
    file->machine.why_no_gpu = "the class was graded without a GPU";
}

static void write_page(const char *path, const Class *class, const ResultFile *file,
                       const char *name, List account, bool hides_seed) {
    const char *title = text("%s: %s%s", class->assignment, name,
                             class->options.speed ? "" : " (marked for correctness alone)");
    const char *page = feedback_page(file, title, account);
    write_text(path, hides_seed ? replace_pattern(page, text("(?i)\\bseed[ =]+%u\\b", file->seed),
                                                  "seed withheld")
                                : page);
}

void write_feedback(const Student *student, ResultFile *file, List steps, bool hides_seed) {
    const Class *class = student->class;
    const StudentTotal *total = file->student;
    put_in_students_terms(class, file);
    List account = list_of(student->absent ? "Nothing was handed in." : NULL);
    list_extend(&account, steps);
    if (steps.count && !isnan(total->total)) {
        list_add(&account, text("Your total is %g of %g.", total->total, total->out_of));
    }
    write_page(student_path(student, PAGE), class, file, student->name, account, hides_seed);
    if (student->shares_folder) {
        write_page(student_state_path(student, GROUP_PAGE), class, file, student->group,
                   list_of("These are the group's automatic marks. Your own grade also counts "
                           "any written answers, adjustments and lateness."),
                   hides_seed);
    }
}

// Both systems find the student by the name that they gave the submission. Canvas may show the
// comment's file under the submission's own name, so a zip is answered with a zip.
static ZipMember member_for(const Student *student) {
    const Contents page =
        must_read_file(student->shares_folder ? student_state_path(student, GROUP_PAGE)
                                              : student_path(student, PAGE));
    if (student->system == MOODLE) {
        return (ZipMember){text("%s/%s", student->return_as, PAGE), page, false};
    }
    if (!is_zip_name(student->return_as)) {
        return (ZipMember){text("%s.html", student->return_as), page, false};
    }
    const char *inner = state_path(student->class->out, "inner.zip");
    write_zip(inner, &(ZipMember){PAGE, page, false}, 1);
    const Contents zip = must_read_file(inner);
    remove_tree(inner);
    return (ZipMember){student->return_as, zip, false};
}

typedef struct {
    const char *path;
    Students students;
} Parcel;

static void pack(size_t index, void *context, void *nothing) {
    (void)index, (void)nothing;
    const Parcel *parcel = context;
    ARRAY_OF(ZipMember) members = {0};
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH(student, parcel->students) {
        if (student->return_as && !student->shares_id && !is_anonymous(student) &&
            g_hash_table_add(names, (char *)student->return_as)) {
            array_add(&members, member_for(student));
        }
    }
    if (members.count) {
        write_zip(parcel->path, members.items, members.count);
    } else {
        remove_tree(parcel->path);
    }
}

void write_feedback_zip(const Class *class, Students students) {
    // Apart, since the zip holds every page in memory.
    run_tasks(
        &(Tasks){1, 1, pack, .context = &(Parcel){text("%s/feedback.zip", class->out), students}});
}
