// Which of a student's versions counts, and what the instructor should know of the others.
#include "versions.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/times.h"
#include "file_names.h"

#include <glib.h>

// From the worst claim to count to the best.
typedef enum { NO_ANSWERS, STAMPED_FOR_ANOTHER_LAB, DRAFT, UNTIMED, NOT_ON_TIME, ON_TIME } Claim;

typedef struct {
    const Version *version;
    Submission submission;
    Claim claim;
} Contender;
typedef ARRAY_OF(Contender) Contenders;

// Moodle's download says nothing of time, so there only the worksheet can show that work is on
// time.
static Claim claim_by_time(const Student *student, Receipt receipt, Deadline deadline) {
    if (deadline.last_second && receipt.time) {
        return receipt.time <= deadline.last_second ? ON_TIME : NOT_ON_TIME;
    }
    if (deadline.last_second && student->system == MOODLE) {
        return UNTIMED;
    }
    return receipt.late && !deadline.forgives_label ? NOT_ON_TIME : ON_TIME;
}

static Contender contender(const Student *student, const Version *version, Deadline deadline) {
    const Submission submission = search_submission(student->class, files_of(student, version));
    const Claim claim = !may_hold_answers(&submission)      ? NO_ANSWERS
                        : submission.mismatch.is_other_work ? STAMPED_FOR_ANOTHER_LAB
                        : version->receipt.draft
                            ? DRAFT
                            : claim_by_time(student, version->receipt, deadline);
    return (Contender){version, submission, claim};
}

static bool is_later(const Version *one, const Version *other) {
    const Receipt a = one->receipt, b = other->receipt;
    if (a.time && b.time && a.time != b.time) {
        return a.time > b.time;
    }
    if (a.attachment && b.attachment && a.attachment != b.attachment) {
        return a.attachment > b.attachment;
    }
    return one->number > other->number;
}

static bool is_better(const Contender *one, const Contender *other) {
    if (one->claim != other->claim) {
        return one->claim > other->claim;
    }
    // Late work loses no more for being handed in a second time.
    const bool is_repeat = one->version->receipt.time && other->version->receipt.time &&
                           same_text(one->version->digest, other->version->digest);
    return is_later(one->version, other->version) != is_repeat;
}

// NULL if the instructor has chosen none.
static const Contender *chosen_by_instructor(const Student *student, Contenders all) {
    const char *path = student_path(student, "chosen/version");
    if (!file_exists(path)) {
        return NULL;
    }
    const char *said = as_text(must_read_file(path)).bytes;
    FOR_EACH(each, all) {
        if (said && same_text(g_strstrip(text("%s", said)), text("%ld", each->version->number))) {
            return each;
        }
    }
    die("%s must hold the number of one of the folders in %s.", path,
        student_path(student, "versions"));
}

static const char *why_passed_over(const Student *student, const Contender *latest) {
    const Receipt receipt = latest->version->receipt;
    const Submission *submission = &latest->submission;
    const Lab *lab = chosen_lab(&student->class->book);
    if (latest->claim == NO_ANSWERS && submission->other_exercises.count) {
        return text("is for other exercises (%s)", some_of(submission->other_exercises));
    }
    if (latest->claim == NO_ANSWERS) {
        List names = {0};
        FOR_EACH(document, submission->documents) {
            list_add(&names, document->from);
        }
        return text("has no exercise file%s",
                    names.count ? text(" (only %s)", some_of(names)) : "");
    }
    return latest->claim == STAMPED_FOR_ANOTHER_LAB ? "was made for another lab"
           : latest->claim == DRAFT                 ? "is a draft"
           : latest->claim == UNTIMED ? "is newer than the worksheet, which has no time for it"
           : receipt.time
               ? text("came late (%s)", time_text(receipt.time, lab ? lab->time_zone : NULL))
               : "came late";
}

// Notes on work that might have a better claim, if only its time or its files were here.
static void tell_of_gaps(const Student *student, Contenders all, const Contender *best,
                         Deadline deadline, List *notes) {
    const Receipt newest = student->on_worksheet;
    bool is_newest_missing = newest.time && !newest.draft && best->version->receipt.time &&
                             claim_by_time(student, newest, deadline) == ON_TIME;
    FOR_EACH(each, all) {
        is_newest_missing &= each->version->receipt.time < newest.time;
        if (each->claim == UNTIMED && best->claim == NOT_ON_TIME &&
            is_later(best->version, each->version)) {
            list_add(notes, text("Version %ld has no time, and may have been on time.",
                                 each->version->number));
        }
    }
    if (is_newest_missing) {
        list_add(notes, "The worksheet shows a later upload. Unless it had the same files, "
                        "download the submissions again.");
    }
}

Counted choose_version(const Student *student, Versions versions, Deadline deadline) {
    Contenders all = {0};
    FOR_EACH(version, versions) {
        array_add(&all, contender(student, version, deadline));
    }
    const Contender *best = first_of(all), *latest = best;
    if (!best) {
        return (Counted){0};
    }
    FOR_EACH(each, all) {
        best = is_better(each, best) ? each : best;
        latest = is_later(each->version, latest->version) ? each : latest;
    }
    const Contender *chosen = chosen_by_instructor(student, all);
    best = chosen ? chosen : best;
    const Version *version = best->version;
    Counted counted = {version->number, versions.items[versions.count - 1].number, version->receipt,
                       best->submission, .is_chosen = chosen};
    FOR_EACH(each, all) {
        if (!each->submission.mismatch.is_other_work && is_later(version, each->version)) {
            array_add(&counted.earlier, (EarlierVersion){each->version->number, each->submission});
        }
    }
    counted.precedes_late_work =
        best->claim == ON_TIME &&
        claim_by_time(student, latest->version->receipt, deadline) != ON_TIME;
    if (chosen) {
        list_add(&counted.notes, text("Version %ld is the instructor's choice.", version->number));
    } else if (!same_text(version->digest, latest->version->digest)) {
        list_add(&counted.notes,
                 text("Version %ld %s, so version %ld counts.", latest->version->number,
                      why_passed_over(student, latest), version->number));
    }
    if (!chosen) {
        tell_of_gaps(student, all, best, deadline, &counted.notes);
    }
    list_add(&counted.notes,
             version->receipt.draft ? "It is a draft, which was never submitted in Moodle." : NULL);
    return counted;
}
