// The zips that our server has taken in. Only its list counts, and never the practice results that
// lie beside it.
#include "download.h"

#include "base/csv_rows.h"
#include "base/digest.h"
#include "base/error.h"
#include "base/sheet.h"
#include "base/times.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char LIST[] = "hand-ins.csv";

const char *folder_of_hand_ins(const char *path) {
    const List folders = list_of(path, text("%s/hand-ins", path));
    FOR_VALUES(folder, folders) {
        if (file_exists(text("%s/%s", folder, LIST))) {
            return folder;
        }
    }
    return NULL;
}

static bool is_header(List cells) {
    return has_column(cells, "student") && has_column(cells, "received") &&
           has_column(cells, "file") && has_column(cells, "sha256");
}

static Upload upload_in(const Sheet *sheet, List row, const char *folder) {
    const char *file = cell_under(sheet, row, "file"), *path = text("%s/%s", folder, file);
    int64_t received;
    const char *problem = parse_time(cell_under(sheet, row, "received"), NULL, &received);
    if (problem) {
        reject_row(sheet, row, "%s", problem);
    }
    if (strstr(text("/%s/", file), "/../")) {
        reject_row(sheet, row, "Its file lies outside this folder.");
    }
    const Contents zip = must_read_file(path);
    if (strcasecmp(digest_of_bytes(zip.bytes, zip.length), cell_under(sheet, row, "sha256")) != 0) {
        reject_row(sheet, row, "%s is not the zip that the server took. Copy the folder again.",
                   shown_name(path));
    }
    free(zip.bytes);
    // The receipt's number tells apart the hand-ins of one second.
    Upload upload = {
        .receipt = {.time = received,
                    .attachment = strtol(cell_under(sheet, row, "receipt"), NULL, 10)}};
    array_add(&upload.entries, (Entry){"submission.zip", .size = zip.length, .on_disk = path});
    return upload;
}

// The list has the apostrophe that keeps a spreadsheet from taking a name for a formula.
static const char *name_in(const Sheet *sheet, List row) {
    const char *cell = cell_under(sheet, row, "student");
    if (!*cell) {
        reject_row(sheet, row, "It names no student.");
    }
    return shown_name(*cell == '\'' && same_text(text_cell(cell + 1), cell) ? cell + 1 : cell);
}

Download read_hand_ins(const Class *class, const char *folder) {
    const Sheet sheet = read_sheet(text("%s/%s", folder, LIST), is_header,
                                   "the columns `student`, `received`, `file` and `sha256`");
    const Lab *lab = chosen_lab(&class->book);
    GHashTable *students = g_hash_table_new(g_str_hash, g_str_equal);
    Download download = {
        .students = {allocate(sheet.rows.count, sizeof(Student)), .capacity = sheet.rows.count}};
    FOR_VALUES(row, sheet.rows) {
        const List labs = split(cell_under(&sheet, row, "lab"), " ,");
        if (lab && labs.count && !list_has(labs, lab->name)) {
            continue;
        }
        const char *name = name_in(&sheet, row), *key = key_for(name, NULL);
        Student *student = g_hash_table_lookup(students, key);
        if (!student) {
            student = &download.students.items[download.students.count++];
            *student = (Student){class, key, .name = name};
            g_hash_table_insert(students, (char *)key, student);
        }
        array_add(&student->uploads, upload_in(&sheet, row, folder));
    }
    if (download.students.count == 0) {
        die("%s lists no hand-in%s.", sheet.path, lab ? text(" for %s", lab->name) : "");
    }
    return download;
}
