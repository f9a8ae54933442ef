#include "versions.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/json.h"
#include "file_names.h"

#include <glib.h>
#include <stdlib.h>

static const size_t LARGEST_VERSION = 1 << 30;
static const char INDEX[] = "versions/index.json";

typedef struct {
    Versions versions;
} Index;

static const char *const KIND_NAMES[] = {"file", "folder", "link", NULL};
static const Layout KEPT_FILE =
    LAYOUT(KeptFile, {FIELD(KeptFile, path)}, {FIELD(KeptFile, kept_as), .optional = true},
           {FIELD(KeptFile, problem), .optional = true}, {ENUM_FIELD(KeptFile, kind, KIND_NAMES)},
           {FIELD(KeptFile, size)});
static const Layout RECEIPT =
    LAYOUT(Receipt, {FIELD(Receipt, time)}, {FIELD(Receipt, moodle_time), .optional = true},
           {FIELD(Receipt, attachment)}, {FIELD(Receipt, late)}, {FIELD(Receipt, draft)});
static const Layout VERSION = LAYOUT(
    Version, {FIELD(Version, number)}, {FIELD(Version, digest)}, {FIELD(Version, first_seen)},
    {STRUCT_FIELD(Version, receipt, RECEIPT)}, {FIELD(Version, refusal), .optional = true},
    {FIELD(Version, problem), .optional = true}, {ARRAY_FIELD(Version, files, KEPT_FILE)});
static const Layout VERSIONS = LAYOUT(Index, {ARRAY_FIELD(Index, versions, VERSION)});

static const char *folder_of_version(const Student *student, long number) {
    return student_path(student, text("versions/%ld", number));
}

// Reads a file if the version still has room for it. The caller frees the bytes.
static Contents read_within(const Entry *entry, size_t *room, const char **problem) {
    *problem = NULL;
    if (entry->kind != ENTRY_FILE) {
        return (Contents){0};
    }
    if (entry->size > *room) {
        *problem = text("takes the submission past %zu MB", LARGEST_VERSION >> 20);
        return (Contents){0};
    }
    *room -= entry->size;
    return read_entry(entry, LARGEST_VERSION, problem);
}

static int by_bytes(const void *a, const void *b) {
    return g_strcmp0(*(const char *const *)a, *(const char *const *)b);
}

static const char *digest_of(Keepable kept) {
    List lines = list_of(kept.refusal ? kept.refusal : "");
    size_t room = LARGEST_VERSION;
    FOR_EACH(entry, kept.entries) {
        const char *problem;
        const Contents contents = read_within(entry, &room, &problem);
        list_add(&lines,
                 text("%s %d %s", entry->path, entry->kind,
                      contents.bytes ? digest_of_bytes(contents.bytes, contents.length) : ""));
        free(contents.bytes);
    }
    qsort((void *)lines.items, lines.count, sizeof(char *), by_bytes);
    return digest_of_text(list_join(lines, "\n"));
}

// A zip may have two files of one name, or a file and a folder. `taken` has every path so far, and
// its value is not NULL for a folder.
static const char *free_path(GHashTable *taken, const char *path) {
    const List parts = split(path, "/");
    char *found = NULL;
    for (size_t i = 0; i == 0 || i < parts.count; i++) {
        const bool is_folder = i + 1 < parts.count;
        const char *name = parts.count ? safe_name(parts.items[i]) : "_";
        const char *above = found ? text("%s/", found) : "";
        found = text("%s%s", above, name);
        for (unsigned copy = g_hash_table_size(taken);
             g_hash_table_contains(taken, found) &&
             !(is_folder && g_hash_table_lookup(taken, found));
             copy++) {
            found = text("%s%u-%s", above, copy, name);
        }
        g_hash_table_insert(taken, found, is_folder ? found : NULL);
    }
    return found;
}

static void add_version(const Student *student, Versions *versions, Keepable kept,
                        Version version) {
    version.number = versions->count ? last_of(*versions)->number + 1 : 1;
    version.first_seen = time_now();
    version.refusal = kept.refusal;
    version.problem = kept.entries.problem;
    const char *folder = folder_of_version(student, version.number);
    remove_tree(folder); // what a killed run left
    GHashTable *taken = g_hash_table_new(g_str_hash, g_str_equal);
    size_t room = LARGEST_VERSION;
    FOR_EACH(entry, kept.entries) {
        KeptFile file = {shown_name(entry->path), .kind = entry->kind, .size = (long)entry->size};
        const Contents contents = read_within(entry, &room, &file.problem);
        if (contents.bytes) {
            file.kept_as = free_path(taken, entry->path);
            write_file(text("%s/%s", folder, file.kept_as), contents.bytes, contents.length);
            free(contents.bytes);
        }
        array_add(&version.files, file);
    }
    array_add(versions, version);
}

Keepable files_of(const Student *student, const Version *version) {
    Keepable kept = {.entries.problem = version->problem, .refusal = version->refusal};
    const char *folder = folder_of_version(student, version->number);
    FOR_EACH(file, version->files) {
        array_add(&kept.entries,
                  (Entry){file->path, file->kind, .size = (uint64_t)file->size,
                          .on_disk = file->kept_as ? text("%s/%s", folder, file->kept_as) : NULL,
                          .problem = file->problem});
    }
    return kept;
}

// The upload has the answers that were graded, and no others.
static bool is_graded_upload(const Student *before, const Upload *upload) {
    const Class *class = before->class;
    const Submission submission = search_submission(class, worth_keeping(class, upload->entries));
    bool is_same = upload->receipt.late == before->late;
    for (size_t i = 0; i < class->selection.count; i++) {
        bool is_found = false;
        FOR_EACH(file, submission.candidates) {
            if (file->exercise == class->selection.items[i] && !file->is_in_our_folder) {
                const Contents raw =
                    read_entry(&file->entry, LARGEST_VERSION, &(const char *){NULL});
                is_found = true;
                is_same =
                    is_same && raw.bytes &&
                    same_text(digest_of_bytes(raw.bytes, raw.length), before->files[i].sha256);
                free(raw.bytes);
            }
        }
        is_same = is_same && is_found == (before->files[i].sha256 != NULL);
    }
    return is_same;
}

// A folder from before versions were kept has only the files that were graded. If the download
// still has those, they are no version apart from it.
static void adopt_graded_files(const Student *student, Versions *versions) {
    const Student *before = read_intake(student->class, student->key);
    const Selection selection = student->class->selection;
    Keepable kept = {0};
    for (size_t i = 0; i < selection.count && !before->version && !before->absent; i++) {
        const TakenFile file = before->files[i];
        const char *path = taken_file(student, selection.items[i]);
        const Contents contents = read_file(path, LARGEST_VERSION);
        if (file.sha256 && !starts_with(file.from, "chosen/") && contents.bytes) {
            array_add(&kept.entries,
                      (Entry){selection.items[i]->file, .size = contents.length, .on_disk = path});
        } else if (file.message && file.status == NOT_RUN) {
            kept.entries.problem = "was in doubt when it was first read, and was not kept whole";
        }
    }
    if (kept.entries.count && student->uploads.count &&
        is_graded_upload(before, first_of(student->uploads))) {
        return;
    }
    if (kept.entries.count || kept.entries.problem) {
        add_version(student, versions, kept,
                    (Version){.digest = digest_of(kept), .receipt.late = before->late});
    }
}

Versions read_versions(const Student *student) {
    const char *path = student_path(student, INDEX);
    const json_t *json = json_load_file(path, 0, NULL);
    if (!json && file_exists(path)) {
        die("%s is damaged. Restore it from a backup: it lists what was handed in.", path);
    }
    return ((Index *)from_json(&VERSIONS, json))->versions;
}

static Versions earlier_versions(const Student *student) {
    Versions versions = read_versions(student);
    // Until a worksheet named the members, a group was taken for one student.
    const Student group = {student->class, .key = student->group_key};
    if (!versions.count && group.key) {
        const Versions groups = read_versions(&group);
        FOR_EACH(version, groups) {
            add_version(student, &versions, files_of(&group, version),
                        (Version){.digest = version->digest, .receipt = version->receipt});
        }
    }
    if (!versions.count) {
        adopt_graded_files(student, &versions);
    }
    return versions;
}

static Version *version_timed(Versions versions, const char *moodle_time) {
    FOR_EACH(version, versions) {
        if (same_text(version->receipt.moodle_time, moodle_time)) {
            return version;
        }
    }
    return NULL;
}

// The same files may come in every download. But a student may also go back to earlier ones, and
// where nothing tells that from an old download, it is taken to be so.
static Version *version_like(Versions versions, const char *digest, Receipt receipt) {
    const bool is_from_our_server = receipt.time && !receipt.moodle_time;
    for (size_t i = versions.count; i-- > 0;) {
        Version *version = &versions.items[i];
        const bool is_same_upload =
            is_from_our_server
                ? version->receipt.time == receipt.time &&
                      version->receipt.attachment == receipt.attachment
                : version == last_of(versions) || version_timed(versions, receipt.moodle_time) ||
                      (receipt.attachment && version->receipt.attachment == receipt.attachment);
        if (is_same_upload && same_text(version->digest, digest)) {
            return version;
        }
    }
    return NULL;
}

// The LMS may have granted an extension since, or a draft may have been submitted. But handing in
// the same files again, later, does not make them late.
static void update_receipt(Versions versions, Version *version, Receipt now) {
    Receipt *kept = &version->receipt;
    const Version *timed = version_timed(versions, now.moodle_time);
    const bool is_of_this_version =
        now.moodle_time ? timed == version || (!timed && (!kept->moodle_time || kept->draft))
                        : !kept->moodle_time && kept->attachment == now.attachment;
    if (is_of_this_version) {
        *kept = now;
    }
}

static void keep_upload(const Student *student, Versions *versions, const Upload *upload) {
    Receipt receipt = student->on_worksheet.moodle_time ? student->on_worksheet : upload->receipt;
    const Keepable kept = worth_keeping(student->class, upload->entries);
    const char *digest = digest_of(kept);
    Version *known = version_like(*versions, digest, receipt);
    if (known) {
        update_receipt(*versions, known, receipt);
        return;
    }
    // A worksheet that is older than the download has the time of the version before this one.
    receipt = version_timed(*versions, receipt.moodle_time) ? (Receipt){0} : receipt;
    add_version(student, versions, kept, (Version){.digest = digest, .receipt = receipt});
}

Versions keep_versions(const Student *student) {
    Versions versions = earlier_versions(student);
    FOR_EACH(upload, student->uploads) {
        keep_upload(student, &versions, upload);
    }
    if (!student->uploads.count && versions.count && student->on_worksheet.moodle_time) {
        update_receipt(versions, &versions.items[versions.count - 1], student->on_worksheet);
    }
    if (versions.count) {
        write_json(student_path(student, INDEX), to_json(&VERSIONS, &(Index){versions}));
    }
    return versions;
}
