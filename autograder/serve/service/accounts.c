#include "accounts.h"

#include "base/csv_rows.h"
#include "base/digest.h"
#include "base/error.h"
#include "base/json.h"
#include "report/wording.h"

#include <glib.h>
#include <sys/random.h>

enum { TOKEN_BYTES = 16 };

// The prefix keeps a spreadsheet from taking it for a number.
static const char *issue_token(Store *store, const char *role, long student) {
    unsigned char bytes[TOKEN_BYTES];
    if (getrandom(bytes, sizeof bytes, 0) != sizeof bytes) {
        die("The system gives no random numbers: %m.");
    }
    const char *token = "gw";
    for (size_t i = 0; i < sizeof bytes; i++) {
        token = text("%s%02x", token, bytes[i]);
    }
    store_change(store, "DELETE FROM tokens WHERE role = ? AND student IS nullif(?, 0)", "sI", role,
                 student);
    store_change(store, "INSERT INTO tokens VALUES (?, ?, ?, nullif(?, 0))", "sssI",
                 digest_of_text(token), token, role, student);
    return token;
}

static void write_tokens(const char *path, const char *column, const json_t *rows) {
    List lines = list_of(csv_line(list_of(column, "token")));
    const json_t *row;
    size_t index;
    json_array_foreach(rows, index, row) {
        list_add(&lines,
                 csv_line(list_of(text_cell(get_text(row, column)), get_text(row, "token"))));
    }
    GError *error = NULL;
    if (!g_file_set_contents_full(path, list_join(lines, ""), -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                  0600, &error)) {
        die("Cannot write %s: %s.", path, error->message);
    }
}

// The files are written while the store is locked, so that of two writers the later one wins.
static void commit_and_write(Store *store, const char *out) {
    const char *problem = store_commit(store);
    if (!problem) {
        store_begin(store);
        const json_t *students = store_rows(store,
                                            "SELECT students.student, token FROM students"
                                            " JOIN tokens ON tokens.student = id"
                                            " WHERE enrolled ORDER BY id",
                                            "");
        const json_t *roles = store_rows(
            store, "SELECT role, token FROM tokens WHERE student IS NULL ORDER BY role DESC", "");
        if (!store_is_spoilt(store)) {
            write_tokens(text("%s/tokens.csv", out), "student", students);
            write_tokens(text("%s/staff-tokens.csv", out), "role", roles);
        }
        problem = store_commit(store);
    }
    if (problem) {
        die("Cannot use %s: %s.", store_path(out), problem);
    }
}

// Each row, under the label_key of its student.
static json_t *students_by_key(Store *store) {
    json_t *rows = store_rows(store, "SELECT id, student, enrolled FROM students", "");
    json_t *index = json_object(), *row;
    size_t place;
    json_array_foreach(rows, place, row) {
        json_object_set(index, label_key(get_text(row, "student")), row);
    }
    return index;
}

static long add_student(Store *store, const char *student) {
    store_change(store, "INSERT INTO students (student, name, enrolled) VALUES (?1, ?1, 0)", "s",
                 student);
    return store_number(store, "SELECT last_insert_rowid()", "");
}

long id_of_student(Store *store, const char *student) {
    long id = store_number(store, "SELECT id FROM students WHERE student = ?", "s", student);
    if (!id) {
        id = (long)get_number(json_object_get(students_by_key(store), label_key(student)), "id");
    }
    return id ? id : add_student(store, student);
}

static long count_enrolled(Store *store) {
    return store_number(store, "SELECT count(*) FROM students WHERE enrolled", "");
}

const char *enrol(Store *store, const char *out, const Enrolment *enrolment) {
    store_begin(store);
    const json_t *known = students_by_key(store);
    const long before = count_enrolled(store);
    long added = 0;
    store_script(store, "UPDATE students SET enrolled = 0");
    FOR_EACH(enrolled, enrolment->students) {
        const json_t *row = json_object_get(known, label_key(enrolled->student));
        added += get_number(row, "enrolled") == 0;
        const long id = row ? (long)get_number(row, "id") : add_student(store, enrolled->student);
        store_change(store, "UPDATE students SET student = ?, name = ?, enrolled = 1 WHERE id = ?",
                     "ssI", enrolled->student, enrolled->name, id);
        if (!store_number(store, "SELECT count(*) FROM tokens WHERE student = ?", "I", id)) {
            issue_token(store, "student", id);
        }
    }
    const List roles = list_of("staff", "projector");
    FOR_VALUES(role, roles) {
        if (!store_number(store, "SELECT count(*) FROM tokens WHERE role = ?", "s", role)) {
            issue_token(store, role, 0);
        }
    }
    const long now = count_enrolled(store);
    commit_and_write(store, out);
    return text("%s lists %s: %ld added, %ld dropped. Their tokens are in %s/tokens.csv.",
                enrolment->path, counted((size_t)now, "student"), added, before + added - now, out);
}

const char *replace_students_token(Store *store, const char *out, const char *student) {
    store_begin(store);
    json_t *known = students_by_key(store);
    const json_t *row = json_object_get(known, label_key(student));
    if (get_number(row, "enrolled") == 0) {
        List names = {0};
        const char *key;
        json_object_foreach(known, key, row) {
            list_add(&names, get_number(row, "enrolled") != 0 ? get_text(row, "student") : NULL);
        }
        const char *near = nearest(student, names);
        die("`%s` is not in %s/tokens.csv. %sTo add a student, add a row to the roster: the server "
            "reads it again when it changes.",
            printable_text(student), out, near ? text("Did you mean `%s`? ", near) : "");
    }
    const char *token = issue_token(store, "student", (long)get_number(row, "id"));
    commit_and_write(store, out);
    return token;
}

const char *replace_roles_token(Store *store, const char *out, const char *role) {
    store_begin(store);
    const char *token = issue_token(store, role, 0);
    commit_and_write(store, out);
    return token;
}
