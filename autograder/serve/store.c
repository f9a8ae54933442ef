#include "store.h"

#include "base/error.h"
#include "base/text.h"

#include <fcntl.h>
#include <glib.h>
#include <sqlite3.h>
#include <unistd.h>

enum { STORE_FORMAT = 1, LOCK_MILLISECONDS = 5000 };

// The board adds tables of its own. Nothing here needs a later SQLite than 3.25.
static const char SCHEMA[] =
    "CREATE TABLE IF NOT EXISTS students ("
    "  id INTEGER PRIMARY KEY,"
    "  student TEXT NOT NULL UNIQUE,"        // as in tokens.csv and hand-ins.csv
    "  name TEXT NOT NULL,"                  // to show to staff
    "  enrolled INTEGER NOT NULL DEFAULT 1," // 0 once the roster has dropped the student
    "  served_at REAL NOT NULL DEFAULT 0);"  // when a request of theirs last started

    "CREATE TABLE IF NOT EXISTS tokens ("
    "  sha256 TEXT PRIMARY KEY," // looked up by digest, so that timing tells nothing of a token
    "  token TEXT NOT NULL,"
    "  role TEXT NOT NULL," // student, staff or projector
    "  student INTEGER UNIQUE REFERENCES students);"

    // An id is never used again, though ended requests are deleted in time.
    "CREATE TABLE IF NOT EXISTS requests ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  student INTEGER NOT NULL REFERENCES students,"
    "  kind TEXT NOT NULL,"     // grade, profile or run
    "  exercise TEXT NOT NULL," // '' for a run
    "  state TEXT NOT NULL,"    // waiting, running; finished, cancelled, replaced or failed
    "  digest TEXT NOT NULL,"   // of what was asked, to know it if it is sent again
    "  received_at REAL NOT NULL,"
    "  queued_at REAL NOT NULL," // earlier, if it took the place of an older save
    "  started_at REAL, ended_at REAL,"
    "  station TEXT," // where it was sent, such as 'GPU 0'
    "  is_second_try INTEGER NOT NULL DEFAULT 0,"
    "  mishaps INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX IF NOT EXISTS requests_by_state ON requests (state, student);"
    "CREATE INDEX IF NOT EXISTS requests_by_student ON requests (student, kind, exercise);"
    // The bulky parts, as JSON: the job until it has ended, and then its outcome.
    "CREATE TABLE IF NOT EXISTS contents ("
    "  request INTEGER PRIMARY KEY REFERENCES requests ON DELETE CASCADE,"
    "  job TEXT, outcome TEXT);"

    "CREATE TABLE IF NOT EXISTS hand_ins ("
    "  id INTEGER PRIMARY KEY,"
    "  student INTEGER NOT NULL REFERENCES students,"
    "  received TEXT NOT NULL," // ISO 8601, in UTC
    "  file TEXT NOT NULL, sha256 TEXT NOT NULL, lab TEXT NOT NULL, bytes INTEGER NOT NULL,"
    "  answers TEXT NOT NULL DEFAULT '');" // the exercises in it, by the client's word: 'a,b'

    // These two are kept in memory. A waiting request's place counts from 1, and a running one's
    // event is its latest (docs/requests.md), as JSON.
    "CREATE TEMP TABLE places (request INTEGER PRIMARY KEY, place INTEGER NOT NULL);"
    "CREATE TEMP TABLE progress (request INTEGER PRIMARY KEY, event TEXT NOT NULL);";

struct Store {
    sqlite3 *database;
    char problem[200]; // the first in this transaction, or ""
};

void store_spoil(Store *store, const char *problem) {
    if (!*store->problem) {
        g_strlcpy(store->problem, problem, sizeof store->problem);
    }
}

bool store_is_spoilt(const Store *store) {
    return *store->problem;
}

static int bind_value(sqlite3_stmt *statement, int place, const json_t *value) {
    switch (json_typeof(value)) {
    case JSON_STRING:
        return sqlite3_bind_text(statement, place, json_string_value(value), -1, SQLITE_STATIC);
    case JSON_INTEGER:
        return sqlite3_bind_int64(statement, place, json_integer_value(value));
    case JSON_REAL:
        return sqlite3_bind_double(statement, place, json_real_value(value));
    case JSON_TRUE:
    case JSON_FALSE:
        return sqlite3_bind_int(statement, place, json_is_true(value));
    default:
        return sqlite3_bind_null(statement, place);
    }
}

static json_t *column_value(sqlite3_stmt *statement, int column) {
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(statement, column));
    case SQLITE_FLOAT:
        return json_real(sqlite3_column_double(statement, column));
    case SQLITE_NULL:
        return json_null();
    default:
        return json_string((const char *)sqlite3_column_text(statement, column));
    }
}

static json_t *current_row(sqlite3_stmt *statement) {
    json_t *row = json_object();
    for (int column = 0; column < sqlite3_column_count(statement); column++) {
        json_object_set_new(row, sqlite3_column_name(statement, column),
                            column_value(statement, column));
    }
    return row;
}

static json_t *run_statement(Store *store, const char *sql, const char *types, va_list arguments) {
    g_autofree char *format = g_strdup_printf("[%s]", types);
    json_error_t error;
    json_auto_t *values = json_vpack_ex(&error, 0, format, arguments);
    json_t *rows = json_array();
    if (!values) {
        store_spoil(store, error.text);
    }
    // SQLite may have ended a spoilt transaction, and would then keep this statement's change.
    if (*store->problem) {
        return rows;
    }
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL);
    for (size_t i = 0; status == SQLITE_OK && i < json_array_size(values); i++) {
        status = bind_value(statement, (int)i + 1, json_array_get(values, i));
    }
    if (status == SQLITE_OK) {
        while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
            json_array_append_new(rows, current_row(statement));
        }
    }
    if (status != SQLITE_DONE) {
        store_spoil(store, sqlite3_errmsg(store->database));
    }
    sqlite3_finalize(statement);
    return rows;
}

json_t *store_rows(Store *store, const char *sql, const char *types, ...) {
    va_list arguments;
    va_start(arguments, types);
    json_t *rows = run_statement(store, sql, types, arguments);
    va_end(arguments);
    return rows;
}

json_t *store_row(Store *store, const char *sql, const char *types, ...) {
    va_list arguments;
    va_start(arguments, types);
    json_auto_t *rows = run_statement(store, sql, types, arguments);
    va_end(arguments);
    return json_incref(json_array_get(rows, 0));
}

long store_number(Store *store, const char *sql, const char *types, ...) {
    va_list arguments;
    va_start(arguments, types);
    json_auto_t *rows = run_statement(store, sql, types, arguments);
    va_end(arguments);
    void *first_column = json_object_iter(json_array_get(rows, 0));
    return (long)json_number_value(json_object_iter_value(first_column));
}

long store_change(Store *store, const char *sql, const char *types, ...) {
    va_list arguments;
    va_start(arguments, types);
    json_decref(run_statement(store, sql, types, arguments));
    va_end(arguments);
    return *store->problem ? 0 : sqlite3_changes(store->database);
}

void store_script(Store *store, const char *sql) {
    if (!*store->problem && sqlite3_exec(store->database, sql, NULL, NULL, NULL) != SQLITE_OK) {
        store_spoil(store, sqlite3_errmsg(store->database));
    }
}

// IMMEDIATE, since `make token` writes too, and a reader that turns writer cannot wait for it.
void store_begin(Store *store) {
    *store->problem = '\0';
    store_script(store, "BEGIN IMMEDIATE");
}

const char *store_commit(Store *store) {
    store_script(store, "COMMIT");
    if (!sqlite3_get_autocommit(store->database)) {
        sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
    }
    return *store->problem ? store->problem : NULL;
}

double store_time(void) {
    return 1e-6 * (double)g_get_real_time();
}

const char *store_path(const char *out) {
    return text("%s/server.db", out);
}

Store *open_store(const char *out) {
    const char *path = store_path(out);
    // It holds the tokens. SQLite gives its other files the mode of this one.
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0) {
        die("Cannot open %s: %m.", path);
    }
    close(file);

    Store *store = allocate(1, sizeof *store);
    sqlite3_open(path, &store->database);
    sqlite3_busy_timeout(store->database, LOCK_MILLISECONDS);
    store_script(store, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                        "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;");
    if (store_number(store, "PRAGMA user_version", "") > STORE_FORMAT) {
        die("%s was written by a later release of the workbook. Use that release, or another OUT=.",
            path);
    }
    store_script(store,
                 text("BEGIN IMMEDIATE; %s PRAGMA user_version = %d;", SCHEMA, STORE_FORMAT));
    if (store_commit(store)) {
        die("Cannot use %s: %s.", path, store->problem);
    }
    return store;
}

void close_store(Store *store) {
    sqlite3_close(store->database);
}
