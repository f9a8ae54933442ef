#include "changes.h"

#include "base/error.h"
#include "base/json.h"
#include "gradebook.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char LAST[] = "account", PENDING[] = "account.new";

static const Layout ITEM = LAYOUT(AccountItem, {FIELD(AccountItem, exercise)},
                                  {FIELD(AccountItem, points), .nullable = true},
                                  {FIELD(AccountItem, file)}, {FIELD(AccountItem, grounds)});
static const Layout ACCOUNT =
    LAYOUT(Account, {FIELD(Account, total), .nullable = true}, {FIELD(Account, out_of)},
           {FIELD(Account, excused)}, {FIELD(Account, version)}, {FIELD(Account, steps)},
           {ARRAY_FIELD(Account, items, ITEM)});
const Layout CHANGE =
    LAYOUT(Change, {FIELD(Change, student)}, {FIELD(Change, key)}, {FIELD(Change, before)},
           {FIELD(Change, after)}, {FIELD(Change, out_of)}, {FIELD(Change, why)});

// Release 1.0 left only the result file.
static const Account *account_in_result_file(const Student *student) {
    const ResultFile *file = peek_at_result_file(student_path(student, "grade.json"));
    if (!file || !file->student || file->release) {
        return NULL;
    }
    Account *account = allocate(1, sizeof *account);
    *account = (Account){.total = file->student->total, .out_of = file->student->out_of};
    FOR_EACH(result, file->exercises) {
        const bool is_unmeasured =
            result->status == NOT_RUN || (file->options.speed && result->unmeasured_points > 0);
        array_add(&account->items,
                  (AccountItem){result->name, is_unmeasured ? NAN : result->points,
                                result->source_sha256 ? result->source_sha256 : "", ""});
    }
    write_json(student_state_path(student, LAST), to_json(&ACCOUNT, account));
    return account;
}

static const Account *last_account(const Student *student) {
    const json_t *json = json_load_file(student_state_path(student, LAST), 0, NULL);
    return json ? from_json(&ACCOUNT, json) : account_in_result_file(student);
}

static const char *points_word(double points) {
    return isnan(points) ? "blank" : points_cell(points);
}

static const char *total_word(const Account *account) {
    return !account ? "" : account->excused ? "excused" : points_word(account->total);
}

static const AccountItem *item_for(const Account *account, const char *exercise) {
    FOR_EACH(item, account->items) {
        if (same_text(item->exercise, exercise)) {
            return item;
        }
    }
    return NULL;
}

static const char *why_points_changed(const Student *student, const Account *earlier,
                                      const AccountItem *before, const AccountItem *now) {
    const bool is_appeal = student->class->is_appeal;
    if (!same_text(before->file, now->file) || !*now->file) {
        return student->version != earlier->version && student->version
                   ? text("version %ld of the submission counts now", student->version)
                   : "the file that counts has changed";
    }
    if (!*now->grounds) {
        return "it has not been graded again yet";
    }
    const char *changed = isnan(before->points) && !*before->grounds
                              ? NULL
                              : what_changed(before->grounds, now->grounds);
    return changed     ? text("%s%s", is_appeal ? "it was graded on appeal, and " : "", changed)
           : is_appeal ? "it was graded again on appeal"
           : isnan(before->points) ? "it has now been measured"
                                   : "this file, or an identical one, was graded again";
}

static const char *why_total_changed(const Student *student, const Account *before,
                                     const Account *now) {
    List reasons = {0};
    FOR_EACH(item, now->items) {
        const AccountItem *old = item_for(before, item->exercise);
        if (!old) {
            list_add(&reasons, text("%s is now part of the lab.", item->exercise));
        } else if (!same_text(points_word(old->points), points_word(item->points))) {
            list_add(&reasons, text("%s went from %s to %s, because %s.", item->exercise,
                                    points_word(old->points), points_word(item->points),
                                    why_points_changed(student, before, old, item)));
        }
    }
    FOR_EACH(old, before->items) {
        list_add(&reasons, item_for(now, old->exercise)
                               ? NULL
                               : text("%s is no longer part of the lab.", old->exercise));
    }
    if (before->out_of != now->out_of) {
        list_add(&reasons, text("The lab is now out of %g, not %g.", now->out_of, before->out_of));
    }
    FOR_VALUES(step, now->steps) {
        list_add(&reasons, list_has(before->steps, step) ? NULL : step);
    }
    // What a blank total waited for is no news, once something has taken its place.
    const bool is_explained = isnan(before->total) && !before->excused && reasons.count;
    FOR_VALUES(step, before->steps) {
        list_add(&reasons, is_explained || list_has(now->steps, step)
                               ? NULL
                               : text("No longer so: %s", step));
    }
    return reasons.count ? list_join(reasons, " ") : "The lab's rules have changed.";
}

static const Change *new_change(const Student *student, const char *name, const Account *before,
                                const Account *now, const char *why) {
    Change *change = allocate(1, sizeof *change);
    *change = (Change){.student = name,
                       .key = student->key,
                       .before = total_word(before),
                       .after = total_word(now),
                       .out_of = points_cell(now      ? now->out_of
                                             : before ? before->out_of
                                                      : NAN),
                       .why = why};
    return change;
}

const Change *change_since_last_run(const Student *student, const char *name, const Account *now) {
    const Account *before = last_account(student);
    write_json(student_state_path(student, PENDING), to_json(&ACCOUNT, now));
    if (!before) {
        const bool is_first_run = !file_exists(text("%s/grades.csv", student->class->out));
        return is_first_run ? NULL
                            : new_change(student, name, NULL, now,
                                         student->absent ? "Enrolled, and handed in nothing."
                                                         : "Marked for the first time.");
    }
    return same_text(total_word(before), total_word(now)) && before->out_of == now->out_of
               ? NULL
               : new_change(student, name, before, now, why_total_changed(student, before, now));
}

const Change *departure_of(const Student *student, const char *why) {
    const Account *before = last_account(student);
    remove(student_state_path(student, LAST));
    return before ? new_change(student, name_in_tables(student), before, NULL, why) : NULL;
}

void carry_account_over(const Student *from, const Student *to) {
    if (!last_account(to)) {
        rename(student_state_path(from, LAST), student_state_path(to, LAST));
    }
}

void log_changes(const Class *class, Changes changes) {
    if (!changes.count) {
        return;
    }
    const char *path = text("%s/changes.csv", class->out), *when = time_now();
    const char *header =
        csv_line(list_of("when", "student", "before", "after", "out_of", "why", "folder"));
    List lines = list_of(file_exists(path) ? must_read_file(path).bytes : header);
    FOR_EACH(change, changes) {
        printf("%s: %s %s %s%s. %s\n", change->student, *change->before ? change->before : "no row",
               class->is_preview ? "would become" : "became",
               *change->after ? change->after : "no row",
               strpbrk(change->after, "0123456789") ? text(" of %s", change->out_of) : "",
               change->why);
        list_add(&lines,
                 csv_line(list_of(when, text_cell(change->student), change->before, change->after,
                                  change->out_of, text_cell(change->why), text_cell(change->key))));
    }
    write_text(path, list_join(lines, ""));
}

void accept_account(const Student *student) {
    if (rename(student_state_path(student, PENDING), student_state_path(student, LAST)) != 0) {
        die("Cannot write %s: %m.", student_state_path(student, LAST));
    }
}
