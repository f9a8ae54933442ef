#include "written.h"

#include "base/csv_rows.h"
#include "base/error.h"
#include "base/files.h"

static const char COLUMNS[] = "student question points comment version";

static bool is_header(List cells) {
    return has_column(cells, "student") && has_column(cells, "question") &&
           has_column(cells, "points");
}

// With every one of our columns, and any of the marker's own.
static Sheet sheet_at(const char *path) {
    Sheet sheet = file_exists(path)
                      ? read_sheet(path, is_header, "the columns student, question and points")
                      : (Sheet){.path = path};
    const List columns = split(COLUMNS, " ");
    FOR_VALUES(column, columns) {
        if (!has_column(sheet.header, column)) {
            list_add(&sheet.header, column);
            FOR_EACH(row, sheet.rows) {
                list_add(row, "");
            }
        }
    }
    return sheet;
}

static bool is_marked(const Sheet *sheet, List row) {
    return *cell_under(sheet, row, "points");
}

static size_t question_in(const Sheet *sheet, List row, Items questions) {
    const char *name = cell_under(sheet, row, "question");
    const size_t question = item_named(questions, name);
    if (question == questions.count) {
        reject_row(sheet, row, "the course file gives this lab no question `%s`.", name);
    }
    return question;
}

const WrittenMark *read_written_marks(const char *path, const Members *members, Items questions) {
    WrittenMark *marks = allocate(members->all.count * questions.count, sizeof *marks);
    const Sheet sheet = sheet_at(path);
    FOR_VALUES(row, sheet.rows) {
        if (!is_marked(&sheet, row)) {
            continue;
        }
        const Named named = members_named(members, &sheet, row);
        const size_t question = question_in(&sheet, row, questions);
        refuse_split_number(&sheet, row);
        const WrittenMark given = {named.reach, points_for(&questions.items[question], &sheet, row),
                                   printable_text(cell_under(&sheet, row, "comment")),
                                   folded(cell_under(&sheet, row, "version"))};
        if (named.reach == REACHES_EVERYONE) {
            reject_row(&sheet, row, "a mark for everyone belongs in adjustments.csv.");
        }
        FOR_VALUES(member, named.members) {
            WrittenMark *held = &marks[member->place * questions.count + question];
            if (given.reach == held->reach && given.points != held->points) {
                reject_row(&sheet, row,
                           "an earlier row gives %s other points. Keep one of the two.",
                           member->person.name);
            }
            *held = given.reach > held->reach ? given : *held;
        }
    }
    return marks;
}

static void set_cell(const Sheet *sheet, List row, const char *column, const char *value) {
    row.items[column_of(sheet->header, column)] = value;
}

static void write_sheet(const Sheet *sheet) {
    List lines = list_of(csv_line(sheet->header));
    FOR_VALUES(row, sheet->rows) {
        FOR_EACH(cell, row) {
            *cell = text_cell(*cell);
        }
        list_add(&lines, csv_line(row));
    }
    write_text(sheet->path, list_join(lines, ""));
}

// For each member in turn, the row for each question, or an empty List. A row without a mark that
// fits nobody or no question is passed over: we wrote it, and it holds nothing yet.
static List *rows_by_answer(const Sheet *sheet, const Members *members, Items questions) {
    List *rows = allocate(members->all.count * questions.count, sizeof *rows);
    FOR_VALUES(row, sheet->rows) {
        const size_t question = item_named(questions, cell_under(sheet, row, "question"));
        const Named named = members_called(members, cell_under(sheet, row, "student"));
        FOR_VALUES(member, named.members) {
            if (question < questions.count) {
                List *held = &rows[member->place * questions.count + question];
                *held = held->count && named.reach < REACHES_ONE ? *held : row;
            }
        }
    }
    return rows;
}

static List new_row(Sheet *sheet, const char *student, const char *question) {
    List row = list_of("");
    while (row.count < sheet->header.count) {
        list_add(&row, "");
    }
    set_cell(sheet, row, "student", student);
    set_cell(sheet, row, "question", question);
    array_add(&sheet->rows, row);
    return row;
}

void add_rows_to_mark(const char *path, const Members *members, Items questions, Scripts scripts) {
    Sheet sheet = sheet_at(path);
    const List *rows = rows_by_answer(&sheet, members, questions);
    bool has_changed = false;
    for (size_t question = 0; question < questions.count; question++) {
        FOR_EACH(script, scripts) {
            const char *version = version_of_answer(&script->work, question);
            if (!version) {
                continue;
            }
            List row = rows[script->member->place * questions.count + question];
            row = row.count ? row : new_row(&sheet, script->label, questions.items[question].name);
            const char *held = cell_under(&sheet, row, "version");
            if (!*held || (!is_marked(&sheet, row) && !same_text(held, version))) {
                set_cell(&sheet, row, "version", version);
                has_changed = true;
            }
        }
    }
    if (has_changed) {
        write_sheet(&sheet);
    }
}
