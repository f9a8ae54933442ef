#include "gradebook.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

const char *points_cell(double points) {
    return isnan(points) ? "" : text("%.10g", points);
}

const char *grades_csv(const Standings *class) {
    List lines = {0}, header = list_of("student");
    for (size_t i = 0; i < class->selection.count; i++) {
        list_add(&header, text_cell(class->selection.items[i]->name));
    }
    bool has_groups = false;
    FOR_EACH(standing, class->students) {
        has_groups = has_groups || standing->group;
    }
    list_add(&header, class->has_questions ? "written" : NULL);
    list_add(&header, "total", "out_of", "unmeasured", "id", "late", "notes",
             has_groups ? "group" : NULL);
    list_add(&lines, csv_line(header));
    FOR_EACH(standing, class->students) {
        const StudentTotal *student = &standing->student;
        List cells = list_of(text_cell(student->name));
        FOR_EACH(mark, standing->marks) {
            list_add(&cells, points_cell(mark->points));
        }
        list_add(&cells, class->has_questions ? points_cell(standing->written) : NULL);
        list_add(&cells, points_cell(student->total), points_cell(class->out_of),
                 points_cell(student->unmeasured), student->id ? text_cell(student->id) : "",
                 student->late ? "late" : "", text_cell(student->notes));
        list_add(&cells, has_groups ? text_cell(standing->group ? standing->group : "") : NULL);
        list_add(&lines, csv_line(cells));
    }
    return list_join(lines, "");
}

// Canvas reads "EX" as excused.
static const char *canvas_line(const char *name, const char *id, double points) {
    return csv_line(list_of(text_cell(name), text_cell(id ? id : ""), "",
                            isnan(points) ? "EX" : text("%.2f", points)));
}

const char *canvas_csv(const Standings *class) {
    List lines = {0}, header = {0};
    list_add(&header, "Student", "ID", "Section", text_cell(class->title));
    list_add(&lines, csv_line(header), canvas_line("Points Possible", "", class->out_of));
    FOR_EACH(standing, class->students) {
        const StudentTotal *student = &standing->student;
        if (!standing->lacks_number && (standing->excused || !isnan(student->total))) {
            list_add(&lines, canvas_line(student->name, standing->canvas_id, student->total));
        }
    }
    return list_join(lines, "");
}

void check_assignment_name(const char *name) {
    const List reserved =
        split("Current Score,Current Points,Current Grade,Final Score,Final Points,Final Grade,"
              "Override Score,Override Grade",
              ",");
    for (size_t i = 0; i < reserved.count; i++) {
        if (strcasestr(name, reserved.items[i])) {
            die("Canvas ignores a column whose name holds \"%s\". Give another ASSIGNMENT=.",
                reserved.items[i]);
        }
    }
}
