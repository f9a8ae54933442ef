// Whose files are whose, in a folder of submissions or in a download from Canvas or Moodle.
#include "download.h"

#include "base/error.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static GHashTable *new_table(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

static char *top_of(const Entry *entry) {
    return text("%.*s", (int)strcspn(entry->path, "/"), entry->path);
}

static const char *below_top(const Entry *entry) {
    const char *slash = strchr(entry->path, '/');
    return slash ? slash + 1 : "";
}

static bool is_in_a_folder(const Entry *entry) {
    return entry->kind == ENTRY_FOLDER || strchr(entry->path, '/');
}

static bool is_folder_or_archive(const Entry *entry) {
    return is_in_a_folder(entry) || archive_ending(top_of(entry));
}

// A name that is found at the top of one student's work, and so is no student.
static bool is_part_of_a_submission(const Book *book, const char *name) {
    for (size_t i = 0; i < book->chapter_count; i++) {
        if (same_text(name, book->chapters[i].name)) {
            return true;
        }
    }
    return same_text(name, "work") || exercise_of_file(book, name);
}

static bool is_top_litter(const char *name) {
    return is_litter(name) && !read_lms_name(name).system;
}

// Zipping a folder of submissions puts that folder around them. On disk a lone folder is as likely
// a class of one, so there only a download's names tell.
static Entries without_wrapper(Entries entries, const Book *book) {
    const char *wrapper = NULL;
    Entries inside = {0};
    FOR_VALUES(entry, entries) {
        const char *top = top_of(&entry);
        if (is_top_litter(top)) {
            continue;
        }
        if (!is_in_a_folder(&entry) || read_lms_name(top).system ||
            (wrapper && !same_text(top, wrapper))) {
            return entries;
        }
        wrapper = top;
        entry.path = below_top(&entry);
        if (entry.on_disk) {
            inside = list_top_of_folder(entry.on_disk);
        } else if (*entry.path) {
            array_add(&inside, entry);
        }
    }
    const char *first = NULL;
    bool is_class = false;
    FOR_EACH(entry, inside) {
        const char *top = top_of(entry);
        if (is_part_of_a_submission(book, top)) {
            return entries;
        }
        if (!is_litter(top) && entry->zip && is_folder_or_archive(entry)) {
            first = first ? first : top;
            is_class = is_class || !same_text(first, top);
        }
        is_class = is_class || read_lms_name(top).system;
    }
    return is_class ? inside : entries;
}

static char *numbers_in(LmsName name) {
    return text("%s_%s", name.id, name.attachment);
}

// "ann_2025_10_lab.zip" has the form of Canvas's names, but Canvas numbers every file differently.
static GHashTable *numbers_that_repeat(Entries entries) {
    GHashTable *owners = new_table(), *repeated = new_table();
    FOR_EACH(entry, entries) {
        const LmsName name = read_lms_name(top_of(entry));
        if (!name.attachment) {
            continue;
        }
        char *owner = text("%s/%.*s", name.student, (int)strcspn(name.file, "."), name.file);
        const char *earlier = g_hash_table_lookup(owners, numbers_in(name));
        if (earlier && !same_text(earlier, owner)) {
            g_hash_table_add(repeated, numbers_in(name));
        }
        g_hash_table_insert(owners, numbers_in(name), owner);
    }
    return repeated;
}

// The LMS takes feedback back under a name like the one that it gave the submission.
static const char *name_for_feedback(LmsName name, const char *top) {
    if (name.system == MOODLE) {
        const bool is_older_form = !*name.file && ends_with(top, "_"); // before Moodle 4.1
        return text("%s_%s_assignsubmission_file%s", shown_name(name.student), name.id,
                    is_older_form ? "_" : "");
    }
    return name.attachment ? shown_name(top) : NULL;
}

// The student whose entry this is, with no key if there is none. Leaves the entry's path as the
// student would know it.
static Student owner_of(Entry *entry, GHashTable *repeated, bool is_plain) {
    const char *top = top_of(entry);
    const bool in_folder = is_in_a_folder(entry);
    LmsName name = read_lms_name(top);
    if ((is_plain && name.system == CANVAS) ||
        (name.attachment && g_hash_table_contains(repeated, numbers_in(name)))) {
        name = (LmsName){0};
    }
    if (!name.system && (!*top || !is_folder_or_archive(entry))) {
        return (Student){0};
    }
    if (!name.system) {
        name.student =
            text("%.*s", (int)(strlen(top) - (in_folder ? 0 : archive_ending(top))), top);
        name.file = in_folder ? "" : top;
    }
    entry->path =
        text("%s%s%s", name.file, *name.file && *below_top(entry) ? "/" : "", below_top(entry));
    Student owner = {.key = key_for(name.student, name.id),
                     .name = shown_name(*name.student ? name.student : name.id),
                     .system = name.system,
                     .id = name.id ? shown_name(name.id) : NULL,
                     .return_as = name_for_feedback(name, top)};
    const long attachment = name.attachment ? strtol(name.attachment, NULL, 10) : 0;
    array_add(&owner.uploads, (Upload){.receipt = {.attachment = attachment, .late = name.late}});
    return owner;
}

// "lab_3_1234567_ann.zip" and "lab_3_7654321_bob.zip" read as two files of Canvas's user 3, and no
// name can prove otherwise. Loose files of one user are usual, unless that user is the whole class.
static void refuse_doubtful_merges(Entries entries, GHashTable *repeated, bool is_class_of_one) {
    GHashTable *earlier = new_table(); // a name from each student
    FOR_VALUES(entry, entries) {
        char *top = top_of(&entry);
        const bool could_be_a_student = is_folder_or_archive(&entry);
        const Student owner = owner_of(&entry, repeated, false);
        if (owner.system != CANVAS || !(could_be_a_student || is_class_of_one)) {
            continue;
        }
        const char *first = g_hash_table_lookup(earlier, owner.key);
        if (first && !same_text(first, top)) {
            die("%s and %s may be from two students, or both from Canvas's user %s. Nothing was "
                "graded.\nAdd NAMES=plain if each folder or zip is a student, or NAMES=canvas if "
                "Canvas named these files.",
                shown_name(first), shown_name(top), owner.id);
        }
        g_hash_table_insert(earlier, (char *)owner.key, top);
    }
}

// A folder that holds only "lab_3_1234567_ann.zip" is more likely a trial than an unpacked
// download, and Canvas's import would give the mark to its user 3.
static void refuse_doubtful_name(Entries entries, const Student *only) {
    for (size_t i = 0; i < entries.count && only->system == CANVAS; i++) {
        const Entry *entry = &entries.items[i];
        const char *top = top_of(entry);
        if (entry->on_disk && read_lms_name(top).system && is_folder_or_archive(entry)) {
            die("%s may be a student's own name for it, or from Canvas's user %s, called %s. "
                "Nothing was graded.\nAdd NAMES=plain to name the student after it, or "
                "NAMES=canvas if Canvas named it.",
                shown_name(top), only->id, only->name);
        }
    }
}

// All of a student's entries in one download are one upload.
static void add_entry(Student *student, const Student *owner, Entry entry) {
    Upload *upload = student->uploads.items;
    const Receipt receipt = owner->uploads.items->receipt;
    upload->receipt.late = upload->receipt.late || receipt.late;
    upload->receipt.attachment = MAX(upload->receipt.attachment, receipt.attachment);
    array_add(&upload->entries, entry);
    student->system = student->system ? student->system : owner->system;
    student->name = owner->system ? owner->name : student->name;
    student->id = student->id ? student->id : owner->id;
    if (!student->return_as || (owner->return_as && is_zip_name(owner->return_as))) {
        student->return_as = owner->return_as;
    }
}

static Entries top_entries(const char *submissions) {
    const Entries entries = is_folder(submissions) ? list_top_of_folder(submissions)
                                                   : list_zip(&(Entry){.on_disk = submissions});
    if (entries.problem) {
        die("SUBMISSIONS=%s %s. Give a folder or a zip.", shown_name(submissions), entries.problem);
    }
    return entries;
}

Download read_download(const Class *class, const char *submissions, const char *names) {
    const Book *book = &class->book;
    const bool is_plain = same_text(names, "plain");
    if (names && !is_plain && !same_text(names, "canvas")) {
        die("NAMES must be plain or canvas, not `%s`.", shown_name(names));
    }
    if (folder_of_hand_ins(submissions)) {
        return read_hand_ins(class, folder_of_hand_ins(submissions));
    }
    const Entries entries = without_wrapper(top_entries(submissions), book);
    GHashTable *repeated = numbers_that_repeat(entries);
    GHashTable *students = new_table();
    Download download = {.students.items = allocate(entries.count, sizeof(Student)),
                         .students.capacity = entries.count};
    FOR_VALUES(entry, entries) {
        const char *top = top_of(&entry);
        if (is_top_litter(top) && !same_text(top, "..")) {
            continue;
        }
        if (is_in_a_folder(&entry) && is_part_of_a_submission(book, top)) {
            die("SUBMISSIONS=%s holds %s/, as one student's work does. Give the folder or zip that "
                "has a folder or zip for each student.",
                shown_name(submissions), shown_name(top));
        }
        const Student owner =
            same_text(top, "..") ? (Student){0} : owner_of(&entry, repeated, is_plain);
        if (!owner.key) {
            list_add(&download.skipped, shown_name(entry.path));
            continue;
        }
        Student *student = g_hash_table_lookup(students, owner.key);
        if (!student) {
            student = &download.students.items[download.students.count++];
            *student = owner;
            student->class = class;
            g_hash_table_insert(students, (char *)owner.key, student);
        }
        add_entry(student, &owner, entry);
    }
    if (download.students.count == 0) {
        die("SUBMISSIONS=%s holds no submission. It should have a folder or a zip for each "
            "student, or be a Canvas or Moodle download.",
            shown_name(submissions));
    }
    if (!names) {
        refuse_doubtful_merges(entries, repeated, download.students.count == 1);
    }
    const List known = read_state(class->out, KEPT_KEYS);
    if (!names && download.students.count == 1 &&
        !list_has(known, download.students.items[0].key)) {
        refuse_doubtful_name(entries, &download.students.items[0]);
    }
    return download;
}
