#include "roster.h"

#include "base/error.h"
#include "base/sheet.h"

#include <glib.h>
#include <string.h>

static const char FIRST_NAME[] = "first name|firstname|given name";
static const char LAST_NAME[] = "last name|lastname|surname|family name";
static const char FULL_NAME[] = "full name|name|student name";
static const char EMAIL[] = "email|email address|e mail|e mail address";
static const char LOGIN[] = "login|username|sis login id|login id";

// Unicode's numbers for the accents that combine with Latin letters, and for a typeset apostrophe.
enum { FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36F, CURLY_APOSTROPHE = 0x2019 };

// Each table leads from a key to its Matches.
struct RosterIndex {
    GHashTable *by_identity, *by_label, *by_canvas_name, *by_group;
};

const char *label_key(const char *label) {
    const char *key = folded(label);
    const bool is_number = !key[strspn(key, "0123456789")];
    while (is_number && key[0] == '0' && key[1]) {
        key++;
    }
    return key;
}

static bool is_header(List cells) {
    return has_column(cells, "student|full name|canvas user id") || has_column(cells, EMAIL) ||
           (has_column(cells, FIRST_NAME) && has_column(cells, LAST_NAME));
}

static bool is_from_canvas(List header) {
    return has_column(header, "student|lastname") && has_column(header, "id") &&
           has_column(header, "section");
}

static const char *cell_or_null(const Sheet *sheet, List row, const char *names) {
    const char *cell =
        list_join(split(printable_text(cell_under(sheet, row, names)), " \t\n"), " ");
    return *cell ? cell : NULL;
}

// A spreadsheet may save 101 as 101.0, and a long number as 1.23457E+11, which has lost digits.
static const char *number_or_null(const Sheet *sheet, List row, const char *names) {
    const char *cell = cell_or_null(sheet, row, names);
    if (cell && g_regex_match_simple("^\\d[.,]\\d+E\\+\\d+$", cell, G_REGEX_RAW, 0)) {
        reject_row(sheet, row, "a spreadsheet has rounded %s. Export the list again.", cell);
    }
    return cell && g_regex_match_simple("^\\d+[.,]00?$", cell, G_REGEX_RAW, 0)
               ? text("%.*s", (int)strcspn(cell, ".,"), cell)
               : cell;
}

static Enrolled enrolled_in(const Sheet *sheet, List row) {
    const bool is_canvas = is_from_canvas(sheet->header);
    Enrolled enrolled = {
        .student = number_or_null(sheet, row, "student"),
        .name = cell_or_null(sheet, row, FULL_NAME),
        .email = cell_or_null(sheet, row, EMAIL),
        .login = cell_or_null(sheet, row, LOGIN),
        .id_number = number_or_null(sheet, row, is_canvas ? "sis user id" : "id number|id"),
        .canvas_id = number_or_null(sheet, row, is_canvas ? "id" : "canvas id|canvas user id"),
        .group = cell_or_null(sheet, row, "group|group name"),
        .section = cell_or_null(sheet, row, "section")};
    List parts = list_of(cell_or_null(sheet, row, FIRST_NAME));
    list_add(&parts, cell_or_null(sheet, row, LAST_NAME));
    if (!enrolled.name) {
        enrolled.name = parts.count        ? list_join(parts, " ")
                        : enrolled.student ? enrolled.student
                                           : enrolled.email;
    }
    if (!has_column(sheet->header, "student")) {
        enrolled.student = enrolled.name;
    }
    return enrolled;
}

// Canvas's export has rows about the assignments, which have no ID, and one for its own preview.
static bool is_canvas_filler(const Sheet *sheet, const Enrolled *row) {
    return is_from_canvas(sheet->header) &&
           ((!row->canvas_id && (!row->student || same_text(row->student, "Points Possible"))) ||
            ((same_text(row->name, "Student, Test") || same_text(row->name, "Test Student")) &&
             !row->id_number));
}

static Matches matches_in(GHashTable *table, const char *key) {
    const Matches *matches = g_hash_table_lookup(table, key);
    return matches ? *matches : (Matches){0};
}

static void add_match(GHashTable *table, const char *key, const Enrolled *enrolled) {
    Matches *matches = g_hash_table_lookup(table, key);
    if (!matches) {
        matches = allocate(1, sizeof *matches);
        g_hash_table_insert(table, (char *)key, matches);
    }
    if (matches->count == 0 || *last_of(*matches) != enrolled) {
        array_add(matches, enrolled);
    }
}

static GHashTable *new_table(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

// Two people of one name are usual in an export. In a `student` column of the instructor's own,
// which is there to tell people apart, they are a mistake.
static void tell_namesakes_apart(Enrolment *enrolment) {
    GHashTable *names = new_table();
    FOR_EACH(enrolled, enrolment->students) {
        add_match(names, label_key(enrolled->student), enrolled);
    }
    FOR_EACH(enrolled, enrolment->students) {
        const char *mark = enrolled->email       ? enrolled->email
                           : enrolled->canvas_id ? enrolled->canvas_id
                           : enrolled->id_number ? enrolled->id_number
                                                 : enrolled->login;
        if (mark && matches_in(names, label_key(enrolled->student)).count > 1) {
            enrolled->student = text("%s (%s)", enrolled->student, mark);
        }
    }
}

// "Doe, Jo" as "Jo Doe", and "Jo Doe" as "Doe, Jo".
static const char *turned_round(const char *name) {
    const char *comma = strchr(name, ','), *space = strrchr(name, ' ');
    return comma   ? text("%s %.*s", comma + 1, (int)(comma - name), name)
           : space ? text("%s, %.*s", space + 1, (int)(space - name), name)
                   : name;
}

// Canvas names a download's files after the letters and digits of "Doe, Jo": doejo. Accents go too,
// since people leave them out of a folder's name.
static const char *letters_of(const char *name) {
    g_autofree char *apart = g_utf8_normalize(folded(name), -1, G_NORMALIZE_NFD);
    GString *letters = g_string_new("");
    for (const char *at = apart; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        const bool is_accent = letter >= FIRST_ACCENT && letter <= LAST_ACCENT;
        if (!is_accent && !g_unichar_isspace(letter) && !g_unichar_iscntrl(letter) &&
            (letter < 0x80 ? g_unichar_isalnum(letter) : letter != CURLY_APOSTROPHE)) {
            g_string_append_unichar(letters, letter);
        }
    }
    return g_string_free(letters, false);
}

List labels_of(const Enrolled *enrolled) {
    const char *const cells[] = {enrolled->student,  enrolled->name,  turned_round(enrolled->name),
                                 enrolled->email,    enrolled->login, enrolled->id_number,
                                 enrolled->canvas_id};
    List labels = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        list_add(&labels, cells[i] ? label_key(cells[i]) : NULL);
    }
    return labels;
}

static void refuse_repeat(const Enrolment *enrolment, GHashTable *seen, const char *kind,
                          const char *value) {
    if (value && !g_hash_table_add(seen, text("%s/%s", kind, label_key(value)))) {
        die("%s lists the %s `%s` twice. Each student needs one row, and a `student` cell that "
            "nobody else has.",
            printable_text(enrolment->path), kind, value);
    }
}

static void index_students(Enrolment *enrolment) {
    struct RosterIndex *index = enrolment->index = allocate(1, sizeof *index);
    *index = (struct RosterIndex){new_table(), new_table(), new_table(), new_table()};
    GHashTable *seen = new_table();
    FOR_EACH(enrolled, enrolment->students) {
        refuse_repeat(enrolment, seen, "student", enrolled->student);
        refuse_repeat(enrolment, seen, "address", enrolled->email);
        refuse_repeat(enrolment, seen, "Canvas number", enrolled->canvas_id);
        add_match(index->by_identity, label_key(enrolled->student), enrolled);
        const List labels = labels_of(enrolled);
        FOR_VALUES(label, labels) {
            add_match(index->by_label, label, enrolled);
        }
        add_match(index->by_canvas_name, letters_of(enrolled->name), enrolled);
        add_match(index->by_canvas_name, letters_of(turned_round(enrolled->name)), enrolled);
        if (enrolled->group) {
            add_match(index->by_group, letters_of(enrolled->group), enrolled);
        }
    }
}

const Enrolment *read_enrolment(const char *path) {
    const Sheet sheet = read_sheet(path, is_header,
                                   "a `student` column, or the English columns of an export from "
                                   "Moodle or Canvas");
    Enrolment *enrolment = allocate(1, sizeof *enrolment);
    enrolment->path = path;
    FOR_VALUES(row, sheet.rows) {
        const Enrolled enrolled = enrolled_in(&sheet, row);
        if (is_canvas_filler(&sheet, &enrolled)) {
            continue;
        }
        if (!enrolled.student) {
            reject_row(&sheet, row, "it names no student.");
        }
        array_add(&enrolment->students, enrolled);
    }
    if (enrolment->students.count == 0) {
        die("%s lists no student.", printable_text(path));
    }
    if (is_from_canvas(sheet.header) || !has_column(sheet.header, "student")) {
        tell_namesakes_apart(enrolment);
    }
    index_students(enrolment);
    return enrolment;
}

bool labels_differ(const char *one, const char *other) {
    return one && other && !same_text(label_key(one), label_key(other));
}

// Of those under this label, the only one whom the clues do not rule out.
static const Enrolled *only_match(GHashTable *table, const char *key, Clues clues) {
    const Matches matches = matches_in(table, key);
    const Enrolled *found = NULL;
    size_t count = 0;
    FOR_VALUES(match, matches) {
        const bool has_other_address = labels_differ(match->email, clues.email) &&
                                       (!match->login || labels_differ(match->login, clues.email));
        if (!has_other_address && !labels_differ(match->canvas_id, clues.canvas_id)) {
            found = match;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

const Enrolled *find_enrolled(const Enrolment *enrolment, Clues clues) {
    const struct RosterIndex *index = enrolment->index;
    const Matches numbered =
        clues.canvas_id ? matches_in(index->by_label, label_key(clues.canvas_id)) : (Matches){0};
    FOR_VALUES(match, numbered) {
        if (match->canvas_id && !labels_differ(match->canvas_id, clues.canvas_id)) {
            return match;
        }
    }
    const Enrolled *found =
        clues.email ? only_match(index->by_label, label_key(clues.email), clues) : NULL;
    if (!found && clues.name) {
        found = only_match(index->by_identity, label_key(clues.name), clues);
        found = found ? found : only_match(index->by_label, label_key(clues.name), clues);
    }
    // In a login such as ab1-2, the punctuation may be all that tells two people apart.
    if (!found && clues.name && (clues.canvas_id || !strpbrk(clues.name, "0123456789"))) {
        found = only_match(index->by_canvas_name, letters_of(clues.name), clues);
    }
    // Last, since a plain `id` column may hold the school's numbers and not Canvas's.
    if (!found && clues.canvas_id) {
        found = only_match(index->by_label, label_key(clues.canvas_id), clues);
    }
    return found;
}

static List words_in_name(const char *name) {
    const List words = split(folded(name), " ,");
    FOR_EACH(word, words) {
        *word = letters_of(*word);
    }
    return words;
}

bool share_a_word(const char *name, const char *other) {
    const List words = words_in_name(name), others = words_in_name(other);
    bool does = false;
    FOR_VALUES(word, words) {
        does |= *word && list_has(others, word);
    }
    return does;
}

const Enrolled *find_again(const Enrolment *enrolment, const Enrolled *earlier) {
    const Matches numbered =
        earlier->id_number ? matches_in(enrolment->index->by_label, label_key(earlier->id_number))
                           : (Matches){0};
    FOR_VALUES(match, numbered) {
        // A column called `id` may only count the rows, so the number alone is not enough.
        if (match->id_number && !labels_differ(match->id_number, earlier->id_number) &&
            !labels_differ(match->canvas_id, earlier->canvas_id) &&
            share_a_word(match->name, earlier->name)) {
            return match;
        }
    }
    return NULL;
}

Matches named_like(const Enrolment *enrolment, const char *name) {
    return matches_in(enrolment->index->by_canvas_name, letters_of(name));
}

Matches group_called(const Enrolment *enrolment, const char *name) {
    const struct RosterIndex *index = enrolment->index;
    const Matches members = matches_in(index->by_group, letters_of(name));
    bool is_in_doubt = matches_in(index->by_label, label_key(name)).count ||
                       matches_in(index->by_canvas_name, letters_of(name)).count;
    FOR_VALUES(member, members) {
        is_in_doubt |= labels_differ(member->group, members.items[0]->group);
    }
    return is_in_doubt ? (Matches){0} : members;
}

bool is_canvas_name_of(const Enrolled *enrolled, const char *name) {
    // Middle names and short forms of a first name vary from list to list.
    const char *surname = text("%.*s", (int)strcspn(enrolled->name, ","), enrolled->name);
    return starts_with(letters_of(name), letters_of(surname)) ||
           same_text(letters_of(turned_round(enrolled->name)), letters_of(name));
}
