// Writing the course file that a handout carries.
#include "course.h"

#include "base/times.h"

static const char *entry(const char *key, const char *value) {
    return value ? text("%s = %s\n", key, value) : "";
}

static const char *number_entry(const char *key, double number) {
    return entry(key, text("%.15g", number));
}

static const char *exercises_entry(Selection selection) {
    List lines = list_of("exercises =\n");
    FOR_VALUES(exercise, selection) {
        list_add(&lines, text("    %s\n", exercise->name));
    }
    return list_join(lines, "");
}

static const char *course_section(const Course *course, Selection selection) {
    return list_join(
        list_of("[course]\n", entry("format", "1"), entry("title", course->title),
                entry("large", course->large ? "yes" : "no"),
                entry("speed", course->speed ? NULL : "off"),
                course->credit.unsafe > 0 ? number_entry("unsafe", course->credit.unsafe) : "",
                course->credit.partly_right > 0
                    ? number_entry("partly_right", course->credit.partly_right)
                    : "",
                exercises_entry(selection)),
        "");
}

static const char *exercise_section(const Exercise *exercise) {
    return text("[exercise %s]\n%s%s%s", exercise->name, number_entry("points", exercise->points),
                entry("bonus", exercise->bonus ? "yes" : "no"),
                exercise->timed ? number_entry("share", exercise->share) : "");
}

// Nothing on a student's machine judges lateness or adds up a term, so those rules stay behind.
static void add_lab_sections(List *sections, const Lab *lab, Selection selection) {
    Selection handed_out = {0};
    FOR_VALUES(exercise, lab->exercises) {
        if (selection_has(selection, exercise)) {
            array_add(&handed_out, exercise);
        }
    }
    if (handed_out.count == 0) {
        return;
    }
    const char *deadline = lab->deadline ? exact_time_text(lab->deadline, lab->time_zone) : NULL;
    list_add(sections, text("[lab %s]\n%s%s%s%s", lab->name, entry("title", lab->title),
                            entry("deadline", deadline), entry("corrected", lab->corrected),
                            exercises_entry(handed_out)));
    FOR_EACH(question, lab->questions) {
        list_add(sections,
                 text("[question %s]\n%s%s%s", question->name, entry("lab", lab->name),
                      number_entry("points", question->points), entry("text", question->text)));
    }
}

const char *course_for_students(const Book *book, Selection selection) {
    const Course *course = book->course ? book->course : &(Course){.speed = true};
    List sections = list_of(course_section(course, selection));
    FOR_EACH(lab, course->labs) {
        add_lab_sections(&sections, lab, selection);
        if (lab == course->lab) {
            break; // a later lab may set one of these exercises again
        }
    }
    FOR_VALUES(exercise, selection) {
        list_add(&sections, exercise_section(exercise));
    }
    return list_join(sections, "\n");
}
