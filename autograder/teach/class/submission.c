#include "submission.h"

#include "base/encoding.h"
#include "file_names.h"
#include "remote/invitation.h"

#include <glib.h>
#include <string.h>

enum { DEEPEST_ZIP = 4, MOST_ZIPS = 100, MOST_CANDIDATES = 500, LONGEST_PATH = 1024 };
// A whole checkout with its build folder is far below the first limit. Past the second, only
// what was made to do so expands as many times over as the third.
static const double MOST_BYTES = 1 << 30, HARMLESS_BYTES = 32 << 20, MOST_EXPANSION = 100;

typedef struct {
    const Class *class;
    Submission found;
    size_t entries, zips;
    double bytes;
} Search;

static const char *joined(const char *folder, const char *path) {
    return text("%s%s%s", folder, *folder && *path ? "/" : "", path);
}

static const char *reason_to_refuse(Search *search, Entries entries) {
    double bytes = 0, packed = 0;
    FOR_EACH(entry, entries) {
        if (!entry->zip) {
            continue;
        }
        if (strlen(entry->path) > LONGEST_PATH) {
            return text("holds a path of more than %d bytes", LONGEST_PATH);
        }
        if (*entry->path == '/' || strstr(text("/%s/", entry->path), "/../")) {
            return text("holds a path that leads outside it (%s)", shown_name(entry->path));
        }
        if (entry->kind == ENTRY_LINK) {
            return text("holds a link (%s)", shown_name(entry->path));
        }
        bytes += (double)entry->size;
        packed += (double)entry->packed_size;
    }
    search->bytes += bytes;
    search->entries += entries.count;
    if (search->bytes > MOST_BYTES || (bytes > HARMLESS_BYTES && bytes > MOST_EXPANSION * packed)) {
        return text("would expand to %.0f MB", search->bytes / (1 << 20));
    }
    return search->entries > MOST_ENTRIES ? text("holds more than %d files", MOST_ENTRIES) : NULL;
}

// The folders that are copies of the workbook. Only there does a folder named solutions hold ours
// and not the student's.
static GHashTable *find_checkouts(Entries entries) {
    GHashTable *checkouts = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH(entry, entries) {
        const char *path = text("/%s/", entry->path);
        const char *const signs[] = {strstr(path, "/autograder/"), strstr(path, "/starter/")};
        for (size_t s = 0; s < G_N_ELEMENTS(signs); s++) {
            if (signs[s]) {
                g_hash_table_add(checkouts, text("%.*s", (int)(signs[s] - path), path));
            }
        }
    }
    return checkouts;
}

typedef enum {
    STUDENTS_OWN,
    LITTER,
    THE_WORKBOOKS, // in a folder of a checkout where students do not work
    AS_HANDED_OUT, // in a checkout's starter/, or among its top files
} Place;

static bool is_handed_out(const char *name) {
    static const char NAMES[] = "starter Makefile README.md GUIDE.md LICENSE " HANDOUT_LIST
                                " " HANDOUT_STAMP " " HANDOUT_ADDRESS " " DEFAULT_COURSE_FILE;
    return list_has(split(NAMES, " "), name);
}

static Place place_of(const char *path, GHashTable *checkouts) {
    static const char OURS[] =
        " autograder bench chapters corpus datasets docs references solutions ";
    const List parts = split(path, "/");
    const char *folder = "";
    Place place = STUDENTS_OWN;
    for (size_t i = 0; i < parts.count; i++) {
        if (is_litter(parts.items[i]) && !same_text(parts.items[i], ".")) {
            return LITTER;
        }
        if (g_hash_table_contains(checkouts, folder) &&
            strstr(OURS, text(" %s ", parts.items[i]))) {
            return THE_WORKBOOKS;
        }
        if (g_hash_table_contains(checkouts, folder) && is_handed_out(parts.items[i])) {
            place = AS_HANDED_OUT;
        }
        folder = text("%s/%s", folder, parts.items[i]);
    }
    return place;
}

static void consider_other_file(Search *search, const Candidate *file) {
    Submission *found = &search->found;
    const Entry *entry = &file->entry;
    if (entry->kind == ENTRY_FILE && same_text(base_name(entry->path), STAMP_FILE)) {
        const Contents raw = read_entry(entry, LARGEST_STAMP, &(const char *){NULL});
        const Mismatch mismatch =
            check_stamp(&search->class->book, raw.bytes ? as_text(raw).bytes : NULL);
        found->mismatch = found->mismatch.is_other_work ? found->mismatch : mismatch;
    } else if (entry->kind == ENTRY_FILE) {
        array_add(&found->documents, *file);
    }
}

static void consider_file(Search *search, const Entry *entry, const char *from, Place place) {
    Submission *found = &search->found;
    const Exercise *exercise = exercise_of_file(&search->class->book, base_name(entry->path));
    if (!exercise && (place == STUDENTS_OWN || place == AS_HANDED_OUT) &&
        is_source_name(entry->path)) {
        list_add(&found->strays, from);
    }
    if (!selection_has(search->class->selection, exercise)) {
        if (place == STUDENTS_OWN && exercise) {
            list_add(&found->other_exercises, from);
        } else if (place == STUDENTS_OWN) {
            consider_other_file(search, &(Candidate){.from = from, .entry = *entry});
        }
        return;
    }
    if (found->candidates.count == MOST_CANDIDATES) {
        found->refusal = text("The submission was refused: more than %d of its files are named as "
                              "exercises.",
                              MOST_CANDIDATES);
        return;
    }
    array_add(&found->candidates, (Candidate){exercise, from, *entry, place == THE_WORKBOOKS});
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as zips may nest
static void search_entries(Search *search, Entries entries, const char *container, int depth) {
    Submission *found = &search->found;
    const char *subject = *container ? container : "The submission";
    const char *reason = depth > DEEPEST_ZIP        ? "lies inside too many other zips"
                         : search->zips > MOST_ZIPS ? text("is one of over %d zips", MOST_ZIPS)
                                                    : reason_to_refuse(search, entries);
    if (reason) {
        found->refusal = text("%s was refused: it %s.", subject, reason);
    } else if (entries.problem) {
        list_add(&found->unopened, text("%s %s.", subject, entries.problem));
    }
    GHashTable *checkouts = find_checkouts(entries);
    for (size_t i = 0; i < entries.count && !found->refusal; i++) {
        const Entry *entry = &entries.items[i];
        const Place place = place_of(entry->path, checkouts);
        if (entry->kind == ENTRY_FOLDER || place == LITTER) {
            continue;
        }
        const char *from = joined(container, shown_name(entry->path));
        if (place == THE_WORKBOOKS || !archive_ending(entry->path)) {
            consider_file(search, entry, from, place);
        } else if (entry->kind == ENTRY_LINK || !is_zip_name(entry->path)) {
            list_add(&found->unopened, text("%s was not opened: it is %s.", from,
                                            entry->kind == ENTRY_LINK ? "a link" : "not a zip"));
        } else {
            search->zips++;
            search_entries(search, list_zip(entry), from, depth + 1);
        }
    }
}

static Entries with_folders_listed(Entries handed_in) {
    Entries all = {0};
    FOR_EACH(entry, handed_in) {
        array_add(&all, *entry);
        if (entry->on_disk && entry->kind == ENTRY_FOLDER) {
            const Entries inside = list_folder(entry->on_disk);
            all.problem = all.problem ? all.problem : inside.problem;
            FOR_EACH(below, inside) {
                below->path = joined(entry->path, below->path);
            }
            array_extend(&all, inside);
        }
    }
    return all;
}

Keepable worth_keeping(const Class *class, Entries handed_in) {
    const Entries all = with_folders_listed(handed_in);
    const char *reason = reason_to_refuse(&(Search){0}, all);
    if (reason) {
        return (Keepable){.refusal = text("The submission was refused: it %s.", reason)};
    }
    GHashTable *checkouts = find_checkouts(all);
    Keepable kept = {.entries.problem = all.problem};
    FOR_EACH(entry, all) {
        const Place place = place_of(entry->path, checkouts);
        if (entry->kind != ENTRY_FOLDER && place != LITTER &&
            (place != THE_WORKBOOKS || exercise_of_file(&class->book, base_name(entry->path)))) {
            array_add(&kept.entries, *entry);
        }
    }
    // So that each checkout is still known for one.
    const char **tops = (const char **)g_hash_table_get_keys_as_array(checkouts, NULL);
    for (; *tops; tops++) {
        array_add(&kept.entries,
                  (Entry){joined(*tops + (**tops == '/'), "autograder"), .kind = ENTRY_FOLDER});
    }
    return kept;
}

Submission search_submission(const Class *class, Keepable kept) {
    Search search = {.class = class, .found.refusal = kept.refusal};
    search_entries(&search, kept.entries, "", 0);
    return search.found.refusal ? (Submission){.refusal = search.found.refusal} : search.found;
}

bool is_for_another_lab(const Submission *submission) {
    return submission->mismatch.is_other_work ||
           (submission->other_exercises.count && !may_hold_answers(submission));
}

bool may_hold_answers(const Submission *submission) {
    return submission->candidates.count || submission->refusal || submission->unopened.count;
}
