// What a run of make class leaves for make term, and for the marker of written work.
#include "rules.h"

#include "base/files.h"
#include "kept_lab.h"
#include "report/wording.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// So that a copy of OUT finds its own files. NULL for a path that lies elsewhere.
static const char *from_out(const LabRules *rules, const char *path) {
    const char *out = text("%s/", rules->setup.out);
    return path && starts_with(path, out) ? path + strlen(out) : NULL;
}

void keep_total(const LabRules *rules, Person person, Earned earned, const LabTotal *total) {
    const Member *member = member_with_key(rules->members, person.key);
    const bool is_judged = earned.handed_in_at || earned.time_is_awaited || earned.lms_says_late ||
                           earned.lms_would_say_late ||
                           rules->adjustments[member->place].lateness.reach;
    write_kept_total(rules->setup.out, &(KeptTotal){.key = person.key,
                                                    .name = person.name,
                                                    .identity = total->identity,
                                                    .email = person.email,
                                                    .canvas_id = total->canvas_id,
                                                    .group = person.group,
                                                    .documents = from_out(rules, earned.documents),
                                                    .handed_in = earned.handed_in,
                                                    .excused = total->excused,
                                                    .late = total->late,
                                                    .lacks_time = earned.handed_in && !is_judged,
                                                    .is_penalised = total->is_penalised,
                                                    .total = total->total,
                                                    .steps = total->steps,
                                                    .notes = total->notes,
                                                    .rulings = rulings_on(rules, member, earned)});
}

// A group's work is marked once.
static Scripts scripts_in(const LabRules *rules, const KeptLab *kept) {
    Scripts scripts = {0};
    GHashTable *groups = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH(total, kept->totals) {
        if (!total->documents || total->excused) {
            continue;
        }
        const WrittenWork work =
            read_written_work(text("%s/%s", rules->setup.out, total->documents), rules->lab);
        const bool is_of_group =
            total->group && members_called(rules->members, total->group).reach == REACHES_GROUP;
        if ((work.documents.count || *list_join(work.answers, "")) &&
            (!is_of_group || g_hash_table_add(groups, (char *)total->group))) {
            array_add(&scripts, (Script){member_with_key(rules->members, total->key),
                                         is_of_group ? total->group : total->key, work});
        }
    }
    return scripts;
}

static void lay_out_written_work(const LabRules *rules, const KeptLab *kept) {
    const char *out = rules->setup.out, *page = text("%s/%s", out, WRITTEN_PAGE);
    const Scripts scripts = scripts_in(rules, kept);
    if (scripts.count == 0) {
        remove_tree(page);
        return;
    }
    write_text(page, written_page(out, rules->lab, scripts));
    add_rows_to_mark(text("%s/%s", out, WRITTEN_MARKS_FILE), rules->members, rules->questions,
                     scripts);
    printf("The written work of %s is in %s%s.\n", counted(scripts.count, "submission"), page,
           rules->questions.count ? ", and its points go in " WRITTEN_MARKS_FILE : "");
}

static void tell_of_lateness(const LabRules *rules, const KeptLab *kept) {
    size_t without_time = 0, penalised_in_canvas = 0;
    FOR_EACH(total, kept->totals) {
        without_time += total->lacks_time;
        penalised_in_canvas += total->is_penalised && total->canvas_id;
    }
    const LateRule rule = rules->lab->late;
    if (without_time && (rule.part > 0 || rule.limit)) {
        printf("No time of handing in is known for %s, who therefore count as on time. Moodle's "
               "English worksheet has the times, and a `late` row in " ADJUSTMENTS_FILE
               " gives one.\n",
               counted(without_time, "student"));
    }
    if (penalised_in_canvas) {
        printf("A late penalty was taken from %s. If Canvas's own late policy is on, it would "
               "take another: turn that off, or write `late = lms` in the course file.\n",
               counted(penalised_in_canvas, "student"));
    }
}

// A spreadsheet program offers to save in its own format, and the edits then never reach us.
static void tell_of_spreadsheets(const char *out, const char *name) {
    const List endings = split(".xlsx .xls .ods .numbers", " ");
    FOR_VALUES(ending, endings) {
        const char *path = text("%s/%s", out, replace_all(name, ".csv", ending));
        struct stat theirs, ours;
        if (stat(path, &theirs) == 0 &&
            (stat(text("%s/%s", out, name), &ours) != 0 || theirs.st_mtime > ours.st_mtime)) {
            printf("%s is not read, and is newer than %s. Save it as CSV, and run again.\n", path,
                   name);
        }
    }
}

void finish_lab(const LabRules *rules) {
    const char *out = rules->setup.out, *adjustments = text("%s/%s", out, ADJUSTMENTS_FILE);
    const Course *course = rules->setup.book->course;
    KeptLab kept = {.lab = rules->lab->name,
                    .course = course ? course->title : NULL,
                    .roster = from_out(rules, rules->setup.roster),
                    .out_of = rules->out_of,
                    .terms = digest_of_terms(rules->lab)};
    FOR_EACH(member, rules->members->all) {
        const KeptTotal *total = read_kept_total(out, member->person.key);
        if (total) {
            array_add(&kept.totals, *total);
        }
    }
    tell_of_spreadsheets(out, ADJUSTMENTS_FILE);
    tell_of_spreadsheets(out, WRITTEN_MARKS_FILE);
    // The rows that we add change no total. An edit that was saved during the run would.
    const bool was_edited = !same_text(rules->inputs, digest_of_inputs(out));
    if (!file_exists(adjustments)) {
        write_text(adjustments, ADJUSTMENTS_HEADER);
    }
    lay_out_written_work(rules, &kept);
    kept.inputs = was_edited ? rules->inputs : digest_of_inputs(out);
    write_kept_lab(out, &kept);
    tell_of_lateness(rules, &kept);
    if (was_edited) {
        puts(ADJUSTMENTS_FILE " or " WRITTEN_MARKS_FILE " was saved during this run. Run again.");
    }
}
