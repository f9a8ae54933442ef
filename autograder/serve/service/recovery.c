#include "recovery.h"

#include "accounts.h"

#include "base/csv_rows.h"
#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/sheet.h"
#include "report/wording.h"

#include <stdint.h>
#include <stdio.h>

void refuse_to_lose_tokens(const char *out) {
    if (!file_exists(store_path(out)) && file_exists(text("%s/tokens.csv", out))) {
        die("%s is missing, so none of the tokens in tokens.csv would work. Put it back, or delete "
            "tokens.csv to give everyone a new token. The hand-ins are kept either way.",
            store_path(out));
    }
}

static bool is_header(List cells) {
    return has_column(cells, "receipt") && has_column(cells, "student") &&
           has_column(cells, "received") && has_column(cells, "file") &&
           has_column(cells, "sha256") && has_column(cells, "bytes");
}

static long number_under(const Sheet *sheet, List row, const char *column) {
    long long number;
    if (!parse_whole_number(cell_under(sheet, row, column), 1, INT32_MAX, &number)) {
        reject_row(sheet, row, "Its `%s` is not a whole number.", column);
    }
    return (long)number;
}

// False if the store has it already.
static bool recover_row(Store *store, const Sheet *sheet, List row) {
    const long receipt = number_under(sheet, row, "receipt");
    const char *sha256 = cell_under(sheet, row, "sha256");
    json_auto_t *known = store_row(store, "SELECT sha256 FROM hand_ins WHERE id = ?", "I", receipt);
    if (known && !same_text(get_text(known, "sha256"), sha256)) {
        reject_row(sheet, row,
                   "server.db has another zip under this receipt, so the two are of different "
                   "servers. Nothing was changed.");
    }
    if (!known) {
        const char *cell = cell_under(sheet, row, "student");
        const char *student = *cell == '\'' && looks_like_formula(cell + 1) ? cell + 1 : cell;
        store_change(store,
                     "INSERT INTO hand_ins (id, student, received, file, sha256, lab, bytes,"
                     " answers) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                     "IIssssIs", receipt, id_of_student(store, student),
                     cell_under(sheet, row, "received"), cell_under(sheet, row, "file"), sha256,
                     cell_under(sheet, row, "lab"), number_under(sheet, row, "bytes"),
                     cell_under(sheet, row, "answers"));
    }
    return !known;
}

void recover_hand_ins(Store *store, const char *out) {
    const char *path = text("%s/hand-ins/hand-ins.csv", out);
    if (!file_exists(path)) {
        return;
    }
    const Sheet sheet = read_sheet(path, is_header, "the columns that the server wrote");
    size_t recovered = 0;
    store_begin(store);
    FOR_VALUES(row, sheet.rows) {
        recovered += recover_row(store, &sheet, row);
    }
    const char *problem = store_commit(store);
    if (problem) {
        die("Cannot use %s: %s.", store_path(out), problem);
    }
    if (recovered > 0) {
        printf("Took %s from %s, which server.db lacked. If that is an older copy, tokens that "
               "were made since then no longer work, and those that they replaced do.\n",
               counted(recovered, "hand-in"), path);
    }
}
