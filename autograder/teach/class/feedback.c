#include "feedback.h"

#include "file_names.h"
#include "report/html.h"
#include "report/wording.h"
#include "teach/handout/handout.h"

#include <glib.h>
#include <math.h>

static const char PAGE[] = "feedback.html", ZIPPED_PAGE[] = "feedback.zip";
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

// Canvas may show a comment's file under the submission's own name, so a zip is answered by a zip.
static bool gets_a_zip(const Student *student) {
    return student->system == CANVAS && student->return_as && is_zip_name(student->return_as);
}

static const char *page_to_return(const Student *student) {
    return student->shares_folder ? student_state_path(student, GROUP_PAGE)
                                  : student_path(student, PAGE);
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
    if (gets_a_zip(student)) {
        write_zip_of_files(student_state_path(student, ZIPPED_PAGE), list_of(PAGE),
                           list_of(page_to_return(student)));
    }
}

// Moodle needs only the participant's number, so work that came by another way can be answered
// there too. In a group assignment it would take that number for a group's. Every release reads
// the form that ends with "_".
static const char *folder_for_moodle(const Student *student, const Worksheet *sheet) {
    if (student->system == MOODLE) {
        // Moodle's import passes over the default group, whose folder has no number.
        const bool has_number =
            student->return_as && !same_text(read_lms_name(student->return_as).id, "0");
        return has_number ? student->return_as : NULL;
    }
    return student->row && !student->return_as && sheet->group == sheet->rows[0].count
               ? text("%s_%s_assignsubmission_file_", replace_all(student->key, "_", " "),
                      participant_in(sheet, student->row))
               : NULL;
}

// Both systems find the student by the name that they gave the submission. NULL if there is none.
static const char *name_in_zip(const Student *student, const Worksheet *sheet) {
    const char *folder = folder_for_moodle(student, sheet),
               *file = student->system == MOODLE ? NULL : student->return_as;
    return student->shares_id             ? NULL
           : folder                       ? text("%s/%s", folder, PAGE)
           : !file || gets_a_zip(student) ? file
                                          : text("%s.html", file);
}

void write_feedback_zip(const Class *class, Students students, const Worksheet *sheet) {
    const char *path = text("%s/feedback.zip", class->out);
    List names = {0}, files = {0}, left_out = {0};
    GHashTable *seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH(student, students) {
        const char *name = name_in_zip(student, sheet);
        list_add(&left_out, name || student->absent ? NULL : student->key);
        if (!name || !g_hash_table_add(seen, (char *)name)) {
            continue;
        }
        list_add(&names, name);
        list_add(&files, gets_a_zip(student) ? student_state_path(student, ZIPPED_PAGE)
                                             : page_to_return(student));
    }
    if (names.count) {
        write_zip_of_files(path, names, files);
    } else {
        remove_tree(path);
    }
    if (names.count || sheet) {
        print_names("Not in feedback.zip, so return their pages from students/", left_out);
    }
}
