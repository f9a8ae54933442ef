// From the kept marks to each student's total, result file and page, and to the class's files.
#include "class.h"

#include "base/error.h"
#include "changes.h"
#include "feedback.h"
#include "file_names.h"
#include "gradebook.h"
#include "marks.h"
#include "moodle.h"
#include "process/workers.h"
#include "report/html.h"
#include "report/wording.h"
#include "teach/similar/similar.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const Class *class;
    Students students;
    const LabRules *rules;
    Worksheet *sheet; // or NULL
    const Uploads *uploads;
    bool hides_seed;
    const Standings *standings; // once every student is done
} Reporting;

typedef struct {
    Standing standing;
    const Change *change; // or NULL
} Report;
static const Layout REPORT = LAYOUT(Report, {STRUCT_FIELD(Report, standing, STANDING)},
                                    {POINTER_FIELD(Report, change, CHANGE)});

static Result result_without_a_mark(const Work *work) {
    return work->file.message ? result_of_intake(work)
                              : ungraded_result(&work->student->class->grader, &work->request,
                                                NOT_RUN, "Not graded yet: run make class again.");
}

// Also gives the account an item for each exercise.
static ResultFile file_of_marks(const Class *class, const Student *student, Account *account) {
    const KeptResult *latest = NULL;
    Results results = {0};
    for (size_t i = 0; i < class->selection.count; i++) {
        const Work work = work_of(student, i);
        const KeptResult *mark = agreed_mark(&work);
        Result result = mark ? mark->result : result_without_a_mark(&work);
        result.submitted_as = work.file.from;
        array_add(&results, result);
        const bool is_measured = unmeasured_in(class, work.request.exercise, &result) == 0;
        array_add(&account->items, (AccountItem){result.name, is_measured ? result.points : NAN,
                                                 work.file.sha256 ? work.file.sha256 : "",
                                                 mark ? grounds_in(mark) : ""});
        if (mark && (!latest || strcmp(mark->graded_at, latest->graded_at) > 0)) {
            latest = mark;
        }
    }
    // The report may be written on another machine and day than the marks were given.
    ResultFile file = new_result_file(class->grader.machine, class->options, &class->book, results);
    file.target = class->target->name;
    if (latest) {
        file.machine = latest->machine;
        file.release = latest->release ? latest->release : "1.0";
        file.workbook_version = latest->workbook_version;
        file.sandbox = latest->sandbox;
        file.graded_at = latest->graded_at;
    }
    return file;
}

// `listed` is the student with what the worksheet says of them.
static LabTotal total_of(const Reporting *reporting, const Student *listed, const Account *account,
                         Standing *standing) {
    const LabRules *rules = reporting->rules;
    const Person person = person_of(listed);
    const Worksheet *sheet = reporting->sheet;
    const bool is_timed_by_moodle = !listed->absent && listed->system == MOODLE && sheet &&
                                    sheet->submitted_at < sheet->rows[0].count;
    Earned earned = {.handed_in = !listed->absent,
                     .version = listed->version,
                     .newest_version = listed->newest_version,
                     .handed_in_at = listed->handed_in_at,
                     .lms_says_late = listed->late,
                     .lms_would_say_late = listed->system == CANVAS,
                     .time_is_awaited = is_timed_by_moodle && !listed->handed_in_at,
                     .precedes_late_work = listed->precedes_late_work,
                     .documents = student_path(listed, WRITTEN_FOLDER)};
    FOR_EACH(item, account->items) {
        array_add(&earned.points, item->points);
    }
    LabTotal total = lab_total(rules, person, earned);
    const double part = listed->row
                            ? part_given_by_hand(reporting->uploads, reporting->sheet, listed->row,
                                                 total.total / lab_out_of(rules))
                            : NAN;
    if (!isnan(part)) {
        standing->by_hand = earned.has_lms_grade = true;
        earned.lms_grade = part * lab_out_of(rules);
        total = lab_total(rules, person, earned);
        list_add(&total.notes, total.excused ? NULL : "The total was given by hand in Moodle.");
    }
    if (is_timed_by_moodle && total.is_penalised && listed->handed_in_at && !listed->late) {
        list_add(&total.notes, "Moodle does not call it late. Check MOODLE_TIME_ZONE, and whether "
                               "an override gives them more time there.");
    }
    keep_total(rules, person, earned, &total);
    return total;
}

// Adds the marks, and returns notes on the points that are still unmeasured after adjustments.
static List add_marks(const Class *class, const ResultFile *file, const LabTotal *total,
                      Standing *standing) {
    List notes = {0}, ungraded = {0}, not_timed = {0};
    const char *reason = NULL;
    double unmeasured = 0;
    for (size_t i = 0; i < file->exercises.count; i++) {
        const Result *result = &file->exercises.items[i];
        Mark mark = mark_of(result);
        if (!isnan(total->points.items[i])) {
            mark.points = total->points.items[i];
        } else if (isnan(total->total) && !total->excused) {
            unmeasured += unmeasured_in(class, class->selection.items[i], result);
            list_add(result->status == NOT_RUN ? &ungraded : &not_timed, result->name);
            reason = reason ? reason : result->speed_not_measured;
        }
        array_add(&standing->marks, mark);
    }
    if (ungraded.count) {
        list_add(&notes, ungraded.count == class->selection.count
                             ? "Nothing was graded."
                             : text("Not graded: %s.", list_join(ungraded, ", ")));
    }
    if (not_timed.count) {
        list_add(&notes, text("Speed not measured for %s: %s.", list_join(not_timed, ", "),
                              first_line(reason ? reason : "")));
    }
    standing->untimed = not_timed.count > 0;
    standing->student.unmeasured = in_hundredths(unmeasured);
    return notes;
}

static void report_student(size_t index, void *context, void *answer) {
    const Reporting *reporting = context;
    const Class *class = reporting->class;
    const Student *listed = &reporting->students.items[index];
    const Student *student = read_intake(class, listed->key);
    Account account = {.out_of = lab_out_of(reporting->rules), .version = student->version};
    ResultFile file = file_of_marks(class, student, &account);

    Report *report = answer;
    Standing *standing = &report->standing;
    *standing = (Standing){student->key, .system = student->system, .group = listed->group,
                           .lacks_number = student->shares_id || is_anonymous(student)};
    const LabTotal total = total_of(reporting, listed, &account, standing);
    standing->student =
        (StudentTotal){.name = total.identity ? total.identity : name_in_tables(student),
                       .id = student->id,
                       .late = total.late,
                       .total = total.total,
                       .out_of = account.out_of};
    List notes = add_marks(class, &file, &total, standing);
    list_add(&notes, *student->notes ? student->notes : NULL);
    list_extend(&notes, total.notes);
    standing->student.notes = list_join(notes, " ");
    standing->canvas_id = total.canvas_id;
    standing->written = total.written;
    standing->excused = account.excused = total.excused;

    account.total = total.total;
    account.steps = total.steps;
    report->change = change_since_last_run(student, standing->student.name, &account);
    file.student = &standing->student;
    write_result_file(student_path(student, "grade.json"), &file);
    write_feedback(student, &file, total.steps, reporting->hides_seed);
}

static void compare_answers_of(const Class *class, Students students, const Standings *standings) {
    Authors authors = {0};
    for (size_t i = 0; i < students.count; i++) {
        const Student *student = &students.items[i];
        Author author = {standings->students.items[i].student.name, .group = student->group};
        FOR_VALUES(exercise, class->selection) {
            const char *path = taken_file(student, exercise);
            list_add(&author.files, file_exists(path) ? path : "");
        }
        array_add(&authors, author);
    }
    write_similarity(class->out, &class->book, class->selection, authors);
}

static void print_files(const Reporting *reporting) {
    const char *out = reporting->class->out;
    bool lacks_worksheet = false;
    size_t anonymous = 0;
    FOR_EACH(student, reporting->students) {
        lacks_worksheet = lacks_worksheet || (student->system == MOODLE && !reporting->sheet);
        anonymous += is_anonymous(student);
    }
    if (lacks_worksheet) {
        puts("Add MOODLE=worksheet.csv to have Moodle's grading worksheet filled in. Only it tells "
             "of groups, drafts and lateness.");
    }
    if (anonymous) {
        printf(
            "Canvas imports nothing under an anonymous id, so canvas.csv leaves out %s. "
            "grades.csv has their marks and ids. Once Canvas shows names, give a new download as "
            "SUBMISSIONS=.\n",
            counted(anonymous, "student"));
    }
    if (reporting->hides_seed) {
        puts("The deadline or an extension is still open, so the feedback does not show the seed.");
    }
    printf("In %s: grades.csv, canvas.csv, %s%soverview.html and students/*/feedback.html.\n", out,
           reporting->sheet ? "moodle.csv, " : "",
           file_exists(text("%s/feedback.zip", out)) ? "feedback.zip, " : "");
}

static void write_tables(const Reporting *reporting) {
    const Class *class = reporting->class;
    const Standings *standings = reporting->standings;
    write_text(text("%s/grades.csv", class->out), grades_csv(standings));
    write_text(text("%s/canvas.csv", class->out), canvas_csv(standings));
    write_text(text("%s/overview.html", class->out), overview_page(standings));
    if (reporting->sheet) {
        fill_worksheet(class, reporting->sheet, reporting->students, standings);
    }
}

typedef enum { TABLES, FEEDBACK_ZIP, TERM_RECORD, SIMILARITY, PART_COUNT } Part;

// Each goes through the whole class, so each has a process of its own.
static void write_part(size_t part, void *context, void *nothing) {
    (void)nothing;
    const Reporting *reporting = context;
    if (part == TABLES) {
        write_tables(reporting);
    } else if (part == FEEDBACK_ZIP) {
        write_feedback_zip(reporting->class, reporting->students, reporting->sheet);
    } else if (part == TERM_RECORD) {
        finish_lab(reporting->rules);
    } else {
        compare_answers_of(reporting->class, reporting->students, reporting->standings);
    }
}

static Reporting reporting_on(const Class *class) {
    Reporting reporting = {.class = class,
                           .students = kept_students(class),
                           .sheet = kept_worksheet(class->out, class->moodle_columns),
                           .uploads = read_uploads(class->out)};
    if (reporting.sheet) {
        match_to_rows(class, reporting.sheet, reporting.students);
    }
    Students listed = {0};
    FOR_EACH(student, reporting.students) {
        if (student->absent) {
            array_add(&listed, *student);
        }
    }
    reporting.rules = rules_for(class, kept_roster(class->out), reporting.students, listed);
    reporting.hides_seed = extensions_are_open(reporting.rules);
    return reporting;
}

static void tell_of_appeal(const Class *class, const Standings *standings) {
    const List appellants = read_state(class->out, KEPT_APPELLANTS);
    FOR_EACH(standing, standings->students) {
        if (list_has(appellants, standing->key)) {
            printf("%s now has %s.\n", standing->student.name, describe_total(&standing->student));
            print_names("The same file has another mark for these, until a run without STUDENT=",
                        others_with_another_mark(read_intake(class, standing->key)));
        }
    }
}

void write_outputs(const Class *class) {
    Reporting reporting = reporting_on(class);
    const Students students = reporting.students;
    const Report *reports =
        run_tasks(&(Tasks){students.count, class->grader.machine->cores, report_student, &reporting,
                           .answer = &REPORT, .doing = "writing feedback"});
    const Lab *lab = chosen_lab(&class->book);
    Standings standings = {.title = class->assignment,
                           .selection = class->selection,
                           .out_of = lab_out_of(reporting.rules),
                           .on_gpu = class->target == &GPU_TARGET,
                           .with_speed = class->options.speed,
                           .has_questions = lab && lab->questions.count,
                           .seed = class->options.seed};
    Changes changes = {0};
    for (size_t i = 0; i < students.count; i++) {
        array_add(&standings.students, reports[i].standing);
        if (reports[i].change) {
            array_add(&changes, *reports[i].change);
        }
    }
    log_changes(class, changes);
    if (class->is_preview) {
        printf("%s would change. This was a preview, and nothing has.\n",
               changes.count ? counted(changes.count, "total") : "No total");
        return;
    }
    FOR_EACH(student, students) {
        accept_account(student);
    }
    if (changes.count) {
        printf("%s changed, as %s/changes.csv records.\n", counted(changes.count, "total"),
               class->out);
    }
    reporting.standings = &standings;
    run_tasks(&(Tasks){PART_COUNT, 1, write_part, .context = &reporting});
    print_standings(&standings);
    print_files(&reporting);
    tell_of_appeal(class, &standings);
}
