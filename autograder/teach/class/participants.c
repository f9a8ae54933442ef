// Which rows of Moodle's worksheet a submission belongs to, and what those rows say of it.
//
// Moodle names a folder "Student A_12_...", where 12 is a participant, or "Team A_12_...", where 12
// is a group. So a number alone proves nothing, and the name has to fit too.
#include "worksheet.h"

#include "base/error.h"
#include "base/sheet.h"
#include "base/times.h"
#include "file_names.h"

#include <glib.h>
#include <string.h>

static const char EXTENSION[] = "Extension granted until: ";

typedef ARRAY_OF(size_t) Places;

static void add_place(GHashTable *table, const char *label, size_t place) {
    Places *places = g_hash_table_lookup(table, label);
    if (!places) {
        places = allocate(1, sizeof *places);
        g_hash_table_insert(table, (char *)label, places);
    }
    if (!places->count || *last_of(*places) != place) {
        array_add(places, place);
    }
}

static Places places_of(GHashTable *table, const char *label) {
    const Places *places = g_hash_table_lookup(table, label);
    return places ? *places : (Places){0};
}

// Moodle leaves some punctuation out of a folder's name, and turns "_" into a space. A group's
// "&" is first written as in HTML, which leaves "amp;".
static const char *as_in_a_folder(const char *name) {
    name = replace_all(name, "amp;", "");
    char *kept = text("%s", name), *end = kept;
    for (; *name; name++) {
        if (!strchr("&<>\"`|':\\/", *name)) {
            *end++ = (char)(*name == '_' ? ' ' : *name);
        }
    }
    *end = '\0';
    return folded(kept);
}

static GHashTable *rows_by_name(const Worksheet *sheet, size_t column) {
    GHashTable *rows = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 1; row < sheet->count; row++) {
        if (*cell_at(sheet, row, column)) {
            add_place(rows, as_in_a_folder(cell_at(sheet, row, column)), row);
        }
    }
    return rows;
}

static bool may_be_a_group(const Student *student) {
    return student->system == MOODLE && !student->group && !student->absent;
}

// In another language, it is a column between the name and the grade that holds a folder's name.
static void find_group_column(Worksheet *sheet, Students students) {
    const size_t none = sheet->rows[0].count;
    if (sheet->group < none || has_column(sheet->rows[0], "full name")) {
        return;
    }
    for (size_t column = sheet->identifier + 2; column < sheet->grade; column++) {
        GHashTable *rows = rows_by_name(sheet, column);
        FOR_EACH(student, students) {
            const char *name = student->shares_folder    ? student->group
                               : may_be_a_group(student) ? student->name
                                                         : NULL;
            if (name && places_of(rows, as_in_a_folder(name)).count) {
                sheet->group = column;
            }
        }
    }
}

static Student participant(const Class *class, const Worksheet *sheet, size_t row) {
    const char *id = participant_in(sheet, row), *name = cell_at(sheet, row, sheet->name);
    const char *group = cell_at(sheet, row, sheet->group);
    // Under blind marking the worksheet has no names, and a folder is "Participant_12_...".
    const char *identifier = cell_at(sheet, row, sheet->identifier);
    const char *word = g_strstrip(text("%.*s", (int)(strlen(identifier) - strlen(id)), identifier));
    return (Student){.class = class,
                     .key = key_for(*name ? name : word, id),
                     .name = shown_name(*name ? name : identifier),
                     .system = MOODLE,
                     .id = id,
                     .group = *group ? shown_name(group) : NULL};
}

// None, unless they all spell their group alike: "Team_A" and "Team A" give one folder name.
static Places members_in(const Worksheet *sheet, Places rows) {
    FOR_VALUES(row, rows) {
        if (!same_text(cell_at(sheet, row, sheet->group),
                       cell_at(sheet, rows.items[0], sheet->group))) {
            return (Places){0};
        }
    }
    return rows;
}

Students with_groups_split(Worksheet *sheet, Students students) {
    find_group_column(sheet, students);
    GHashTable *groups = rows_by_name(sheet, sheet->group);
    GHashTable *folders = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < students.count; i++) {
        if (may_be_a_group(&students.items[i])) {
            add_place(folders, as_in_a_folder(students.items[i].name), i);
        }
    }
    Students people = {0};
    FOR_EACH(student, students) {
        const char *name = as_in_a_folder(student->name);
        const Places members = may_be_a_group(student) && places_of(folders, name).count == 1
                                   ? members_in(sheet, places_of(groups, name))
                                   : (Places){0};
        FOR_VALUES(row, members) {
            Student member = participant(student->class, sheet, row);
            member.uploads = student->uploads;
            member.return_as = student->return_as;
            member.group_key = student->key;
            member.shares_folder = true;
            array_add(&people, member);
        }
        if (!members.count) {
            array_add(&people, *student);
        }
    }
    return people;
}

static List words_of(const char *name) {
    return split(as_in_a_folder(name), " ,.-");
}

// People change their names, and sites show them in different forms, so one word in common will do
// where the worksheet has no groups.
static bool name_fits(const Worksheet *sheet, size_t row, const Student *student) {
    const char *name = as_in_a_folder(participant(NULL, sheet, row).name);
    const char *folder = as_in_a_folder(student->name);
    const bool is_blind = strstr(folder, words_of(cell_at(sheet, row, sheet->identifier)).items[0]);
    if (student->shares_folder || student->absent || is_blind || strstr(folder, name)) {
        return true;
    }
    if (sheet->group < sheet->rows[0].count) {
        return false;
    }
    const List words = words_of(name);
    bool shares_a_word = false;
    FOR_VALUES(word, words) {
        shares_a_word = shares_a_word || (word[1] && list_has(words_of(folder), word));
    }
    // Only an English header makes sure that the column holds names.
    return shares_a_word || !has_column(sheet->rows[0], "full name");
}

// Each participant's number is under "/123", which no folder's name can be.
static GHashTable *rows_by_label(const Worksheet *sheet) {
    GHashTable *rows = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 1; row < sheet->count; row++) {
        add_place(rows, text("/%s", participant_in(sheet, row)), row);
        for (size_t column = sheet->identifier + 1; column < sheet->grade; column++) {
            if (column != sheet->group) {
                add_place(rows, cell_at(sheet, row, column), row);
            }
        }
    }
    return rows;
}

static long time_in(const Class *class, const Worksheet *sheet, size_t row, const char *cell) {
    const Lab *lab = chosen_lab(&class->book);
    if (!lab || !lab->deadline) {
        return 0;
    }
    if (!class->time_zone && !zone_in(cell)) {
        die("%s gives times in the zone of whoever downloaded it, and %s has a deadline. Add that "
            "zone, as in MOODLE_TIME_ZONE=%s.",
            sheet->path, lab->name, lab->time_zone ? lab->time_zone : "Europe/London");
    }
    int64_t when;
    const char *problem = parse_time(cell, class->time_zone, &when);
    if (problem) {
        die("%s, %s: %s\nMend that cell, or download the worksheet with Moodle set to English.",
            sheet->path, shown_name(cell_at(sheet, row, sheet->identifier)), shown_name(problem));
    }
    return when;
}

bool grants_extension(const Worksheet *sheet, size_t row) {
    return strstr(cell_at(sheet, row, sheet->status), EXTENSION);
}

// Under blind marking a folder is "Participant_12_...", and only the worksheet can say more.
static void identify(const Worksheet *sheet, Student *student) {
    student->identifier = shown_name(cell_at(sheet, student->row, sheet->identifier));
    const char *hidden = as_in_a_folder(student->identifier);
    if (student->system == MOODLE && starts_with(hidden, as_in_a_folder(student->name))) {
        const char *name = cell_at(sheet, student->row, column_of(sheet->rows[0], "full name"));
        student->name = *name ? shown_name(name) : student->identifier;
    }
    student->is_identified = !starts_with(as_in_a_folder(student->name), hidden);
}

// A status reads like "Submitted for grading - 2 hours late - Extension granted until: ...".
static void read_row(const Class *class, const Worksheet *sheet, Student *student) {
    const size_t row = student->row;
    const char *status = cell_at(sheet, row, sheet->status), *extension = strstr(status, EXTENSION);
    const char *email = cell_at(sheet, row, sheet->email);
    const char *when = folded(cell_at(sheet, row, sheet->submitted_at));
    identify(sheet, student);
    student->email = *email ? shown_name(email) : student->email;
    if (strpbrk(when, "0123456789") && !student->has_left_group) {
        student->on_worksheet = (Receipt){.time = time_in(class, sheet, row, when),
                                          .moodle_time = when,
                                          .late = strstr(text("%s ", status), " late "),
                                          .draft = starts_with(status, "Draft")};
    }
    if (extension) {
        const char *until = first_line(replace_all(extension + strlen(EXTENSION), " - ", "\n"));
        student->extended_to =
            time_in(class, sheet, row, folded(replace_pattern(until, " -$", "")));
    }
}

Students match_to_rows(const Class *class, Worksheet *sheet, Students students) {
    find_group_column(sheet, students);
    GHashTable *rows = rows_by_label(sheet);
    size_t *claims = allocate(sheet->count, sizeof *claims);
    bool *is_in_doubt = allocate(sheet->count, sizeof *is_in_doubt);
    FOR_EACH(student, students) {
        const bool has_number = student->system == MOODLE;
        const Places found = has_number        ? places_of(rows, text("/%s", student->id))
                             : student->absent ? (Places){0}
                                               : places_of(rows, student->name);
        const bool fits =
            found.count == 1 && (!has_number || name_fits(sheet, found.items[0], student));
        student->row = fits ? found.items[0] : 0;
        claims[student->row]++;
        // Where there are groups, a number that does not fit is a group's and nobody else's.
        FOR_VALUES(row, found) {
            is_in_doubt[row] |= !fits && (!has_number || sheet->group == sheet->rows[0].count);
        }
    }
    FOR_EACH(student, students) {
        student->row = claims[student->row] == 1 ? student->row : 0;
        if (student->row) {
            read_row(class, sheet, student);
        }
    }
    Students others = {0};
    for (size_t row = 1; row < sheet->count; row++) {
        if (!claims[row] && !is_in_doubt[row]) {
            Student other = participant(class, sheet, row);
            other.absent = true;
            other.row = row;
            read_row(class, sheet, &other);
            array_add(&others, other);
        }
    }
    return others;
}
