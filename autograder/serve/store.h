// The server's memory: one SQLite database in OUT, whose tables are at the top of store.c.
//
//     json_auto_t *rows = store_rows(store, "SELECT id FROM requests WHERE student = ?", "I", id);
//     store_change(store, "UPDATE students SET name = ? WHERE id = ?", "sI", name, id);
//
// The letters give the type of each `?`, as for json_pack: s text, s? text or NULL, I long or
// json_int_t, i int, b bool, f double. Values are never pasted into SQL.
//
// A statement that fails, as on a full disk, gives no rows and spoils its transaction. So callers
// check nothing: store_commit undoes all of it and says so. Each HTTP call is one transaction.
#ifndef SERVE_STORE_H
#define SERVE_STORE_H

#include <jansson.h>
#include <stdbool.h>

typedef struct Store Store;

// Makes it if it is missing. Dies, saying why, if it cannot be used.
Store *open_store(const char *out);
void close_store(Store *store); // after which its one file holds all of it
const char *store_path(const char *out);

// An array with an object for each row, keyed by the columns' names. The caller frees it.
json_t *store_rows(Store *store, const char *sql, const char *types, ...);
// The first of those objects, or NULL. The caller frees it.
json_t *store_row(Store *store, const char *sql, const char *types, ...);
// The first column of the first row, or 0.
long store_number(Store *store, const char *sql, const char *types, ...);
// Gives the number of rows that were changed.
long store_change(Store *store, const char *sql, const char *types, ...);
// Several statements without values, such as CREATE TABLE IF NOT EXISTS.
void store_script(Store *store, const char *sql);

void store_begin(Store *store);
// For a step outside the database that failed, such as writing a file: the commit will fail too.
void store_spoil(Store *store, const char *problem);
bool store_is_spoilt(const Store *store);
// NULL once the changes are on the disk. Otherwise none was made, and this is why.
const char *store_commit(Store *store);

// Seconds since 1970, as every time in the store is.
double store_time(void);

#endif
