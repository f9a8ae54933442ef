// make submit: a zip shaped like starter/, with the files that the student has changed, their
// written work, and a stamp that says what it was made for.
#include "commands.h"
#include "hand_in.h"

#include "base/encoding.h"
#include "base/error.h"
#include "book/handouts.h"
#include "book/work.h"
#include "book/written_answers.h"
#include "report/wording.h"
#include "teach/handout/handout.h"
#include "teach/term/written.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_DOCUMENT_MEGABYTES = 16 };

// What goes into the zip, and what the student is told of it.
typedef struct {
    const Book *book;
    const char *folder;
    ARRAY_OF(ZipMember) members;
    List rows; // a line for each member
    Selection started;
    List not_started, unanswered;
    List of_other_labs; // documents, going by their names
    List considered;    // the paths of the chosen exercises' files
} Parcel;

static void pack(Parcel *parcel, const char *name, Contents contents, const char *remark) {
    array_add(&parcel->members, (ZipMember){printable_text(name), contents, false});
    list_add(&parcel->rows, text("  %-*s%s\n", *remark ? 36 : 0, printable_text(name), remark));
}

// What the latest `make grade` said of this very file, or "".
static const char *latest_verdict(Results graded, const Exercise *exercise, const Source *source) {
    FOR_EACH(result, graded) {
        if (same_text(result->name, exercise->name) && same_text(result->file, source->path)) {
            return same_text(result->source_sha256, source->sha256)
                       ? text("  %s in the latest make grade", status_name(result->status))
                       : "  changed since the latest make grade";
        }
    }
    return "";
}

static void pack_answers(Parcel *parcel, Selection selection) {
    const ResultFile *latest = peek_at_result_file("build/grade.json");
    FOR_VALUES(exercise, selection) {
        const Source source = read_source(answer_path(parcel->folder, exercise));
        list_add(&parcel->considered, source.path);
        if (source.state == SOURCE_UNUSABLE) {
            die("%s No zip was written.", source.problem);
        }
        // An empty file has a digest. One that has none could not be read, and must_read_file says
        // why.
        const bool is_blank =
            source.state == SOURCE_MISSING && (source.sha256 || !file_exists(source.path));
        if (is_blank || is_untouched_starter(exercise, &source)) {
            list_add(&parcel->not_started, exercise->name);
            continue;
        }
        array_add(&parcel->started, exercise);
        pack(parcel, exercise->file, must_read_file(source.path),
             latest ? latest_verdict(latest->exercises, exercise, &source) : "");
    }
}

// The lab that the file's name mentions, as in report-lab1.pdf; or NULL. The longest name counts,
// since answers-lab1-b.md mentions lab1 too.
static const Lab *lab_in_name(const Book *book, const char *path) {
    const Lab *found = NULL;
    for (size_t i = 0; book->course && i < book->course->labs.count; i++) {
        const Lab *lab = &book->course->labs.items[i];
        if (g_regex_match_simple(text("(?<![a-z0-9])%s(?![a-z0-9])", lab->name), base_name(path),
                                 G_REGEX_RAW | G_REGEX_CASELESS, 0) &&
            (!found || strlen(lab->name) >= strlen(found->name))) {
            found = lab;
        }
    }
    return found;
}

// Whether the student has written anything in the lab's own file. Notes what they have not.
static bool has_answers(Parcel *parcel, const Lab *lab, Contents file) {
    const char *words = as_text(file).bytes;
    if (!words) {
        return true; // it is no longer text, but the marker may well be able to open it
    }
    const WrittenAnswers read = read_answers(lab, words);
    for (size_t i = 0; i < read.answers.count; i++) {
        list_add(&parcel->unanswered, *read.answers.items[i] ? NULL : lab->questions.items[i].name);
    }
    return *read.loose || *list_join(read.answers, "");
}

static void pack_written_work(Parcel *parcel, Selection selection) {
    const Book *book = parcel->book;
    List paths = files_in(parcel->folder);
    for (size_t i = 0; i < book->chapter_count; i++) {
        if (selection_touches(selection, &book->chapters[i])) {
            list_extend(&paths, files_in(text("%s/%s", parcel->folder, book->chapters[i].name)));
        }
    }
    FOR_VALUES(path, paths) {
        const Lab *lab = lab_in_name(book, path);
        const bool is_form = lab && same_text(base_name(path), answers_file_name(lab));
        // After an older handout is unpacked, the course no longer has the newer form's lab.
        const bool is_unknown_form =
            !is_form && file_exists(text("work/.originals/%s", base_name(path)));
        if (!is_written_work(path) || is_folder(path) || is_unknown_form) {
            continue;
        }
        if (lab && !is_being_handed_in(book, lab, selection)) {
            list_add(&parcel->of_other_labs, is_form ? NULL : printable_text(path));
            continue;
        }
        const Contents file = read_file(path, (size_t)LARGEST_DOCUMENT_MEGABYTES << 20);
        if (!file.bytes) {
            const char *cause = errno == EFBIG
                                    ? text("it has more than %d MB", LARGEST_DOCUMENT_MEGABYTES)
                                    : strerror(errno);
            die("Cannot pack %s: %s. No zip was written.", printable_text(path), cause);
        }
        if (!is_form || has_answers(parcel, lab, file)) {
            pack(parcel, path + strlen(parcel->folder) + 1, file, "  written work");
        }
    }
}

// Work that the student may be counting on, though it is not in the zip.
static void warn_of_files_left_out(const Parcel *parcel) {
    List ours = {0}, others = {0};
    FOR_VALUES(exercise, parcel->book->exercises) {
        const Source source = read_source(answer_path(parcel->folder, exercise));
        list_add(&ours, source.path);
        if (source.state == SOURCE_READ && !list_has(parcel->considered, source.path) &&
            !is_untouched_starter(exercise, &source)) {
            list_add(&others, exercise->name);
        }
    }
    const Lab *lab = chosen_lab(parcel->book);
    if (others.count && lab) {
        printf("Left out, as outside %s or your CH= and EX=: %s. LAB= chooses another lab.\n",
               lab->name, list_join(others, ", "));
    } else if (others.count) {
        printf("Left out, as outside the course or your CH= and EX=: %s.\n",
               list_join(others, ", "));
    }
    if (parcel->of_other_labs.count) {
        printf("Left out, as named after another lab: %s.\n",
               list_join(parcel->of_other_labs, ", "));
    }
    const List files = files_under(parcel->folder, ".c .cu .cpp .h .cuh");
    FOR_VALUES(file, files) {
        if (!list_has(ours, file)) {
            printf("Left out: %s, which is not an exercise's file. An answer must be one file.\n",
                   printable_text(file));
        }
    }
}

static void write_parcel(Parcel *parcel, const char *path) {
    const Stamp stamp = stamp_for(parcel->book, parcel->started);
    char *stamp_text = text("%s", stamp_as_text(&stamp));
    array_add(&parcel->members, (ZipMember){STAMP_FILE, {stamp_text, strlen(stamp_text)}, false});
    write_zip(path, parcel->members.items, parcel->members.count);
    printf("%s holds %s%s:\n%s", path, counted(parcel->rows.count, "file"),
           stamp.labs.count ? text(" for %s", list_join(stamp.labs, " and ")) : "",
           list_join(parcel->rows, ""));
    if (parcel->not_started.count) {
        printf("Not started: %s.\n", list_join(parcel->not_started, ", "));
    }
    if (parcel->unanswered.count) {
        printf("Questions with nothing written under them: %s.\n",
               list_join(parcel->unanswered, ", "));
    }
}

// Unless the student says otherwise, they hand in the lab that their handout was made for.
static Book book_to_submit(const Settings *settings) {
    Book book = chosen_book(settings);
    const bool has_chosen = setting(settings, "LAB") || setting(settings, "CH") ||
                            setting(settings, "EX") || setting(settings, "COURSE");
    if (!has_chosen && book.course && lab_of_handout()) {
        choose_lab(&book, lab_of_handout());
    }
    return book;
}

static const char *zip_path(const Settings *settings) {
    return text("%s/submission.zip", setting_or(settings, "OUT", "build"));
}

void remove_earlier_submission(char **words) {
    Settings unchecked = {0};
    for (; *words; words++) {
        list_add(&unchecked.words, *words);
    }
    unlink(zip_path(&unchecked));
}

int command_submit(const Settings *settings) {
    const char *path = zip_path(settings);
    const Book book = book_to_submit(settings);
    const Selection selection = chosen_exercises(settings, &book);
    const Lab *lab = chosen_lab(&book);
    Parcel parcel = {&book, .folder = answers_folder(&book, setting(settings, "FROM"))};
    pack_answers(&parcel, selection);
    pack_written_work(&parcel, selection);
    // A document alone is more likely left over from another week, unless the lab asks for one.
    const bool has_work =
        parcel.started.count || (parcel.rows.count && lab && lab->questions.count);
    if (has_work) {
        write_parcel(&parcel, path);
    }
    warn_of_files_left_out(&parcel);
    fflush(stdout);
    if (!has_work) {
        die("Nothing to hand in: none of %s exercises has been started in %s/. No zip was written.",
            lab ? text("%s's", lab->name) : "these", parcel.folder);
    }
    hand_in_if_joined(settings, path, &book, selection, parcel.started);
    return 0;
}
