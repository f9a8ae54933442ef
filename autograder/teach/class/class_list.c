#include "class_list.h"

#include "base/error.h"
#include "book/roster.h"
#include "file_names.h"
#include "versions.h"

#include <stdlib.h>
#include <string.h>

GHashTable *by_key(Students students) {
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH(student, students) {
        g_hash_table_insert(table, (char *)student->key, student);
    }
    return table;
}

// A group's number may be a participant's too, so the two are kept apart.
static char *number_of(const Student *student) {
    return student->id ? text("%d %d %d %s", student->system, is_anonymous(student),
                              student->shares_folder, student->id)
                       : NULL;
}

// Canvas gives a file the same number whether or not it shows who sent it.
static GHashTable *anonymous_by_attachment(Students students) {
    GHashTable *table = g_hash_table_new(g_int64_hash, g_int64_equal);
    FOR_EACH(student, students) {
        const Versions versions = is_anonymous(student) ? read_versions(student) : (Versions){0};
        FOR_EACH(version, versions) {
            if (version->receipt.attachment) {
                g_hash_table_insert(table, &version->receipt.attachment, student);
            }
        }
    }
    return table;
}

static Student *anonymous_self(GHashTable *by_attachment, const Student *student) {
    Student *self =
        student->system == CANVAS && student->uploads.count && !student->shares_folder
            ? g_hash_table_lookup(by_attachment, &student->uploads.items->receipt.attachment)
            : NULL;
    return self && is_anonymous(self) && !is_anonymous(student) ? self : NULL;
}

Students merged(Students kept, Students newer) {
    Students all = {allocate(kept.count + newer.count, sizeof(Student)),
                    .capacity = kept.count + newer.count};
    GHashTable *keys = g_hash_table_new(g_str_hash, g_str_equal), *new_keys = by_key(newer);
    GHashTable *renamed = g_hash_table_new(g_str_hash, g_str_equal); // by number
    FOR_EACH(student, kept) {
        Student *place = &all.items[all.count++];
        *place = *student;
        g_hash_table_insert(keys, (char *)place->key, place);
        if (place->id && !g_hash_table_contains(new_keys, place->key)) {
            g_hash_table_insert(renamed, number_of(place), place);
        }
    }
    GHashTable *by_attachment = anonymous_by_attachment(all);
    FOR_VALUES(student, newer) {
        Student *place = g_hash_table_lookup(keys, student.key);
        if (!place && student.id) {
            place = g_hash_table_lookup(renamed, number_of(&student));
            g_hash_table_remove(renamed, number_of(&student));
        }
        place = place ? place : anonymous_self(by_attachment, &student);
        if (place) {
            student.is_identified = place->is_identified;
            student.key = place->key;
            student.email = place->email;
        }
        *(place ? place : &all.items[all.count++]) = student;
    }
    return all;
}

static Student member_of(const Student *group, const Enrolled *enrolled) {
    Student member = *group;
    member.id = group->system == CANVAS ? enrolled->canvas_id : NULL;
    member.key = key_for(enrolled->student, member.id);
    member.name = enrolled->student;
    member.email = enrolled->email;
    member.group = enrolled->group;
    member.group_key = group->key;
    member.shares_folder = true;
    return member;
}

Students with_roster_groups_split(const Enrolment *enrolment, Students students) {
    GHashTable *keys = by_key(students);
    Students people = {0};
    FOR_EACH(student, students) {
        const Matches members = student->system == MOODLE || student->shares_folder
                                    ? (Matches){0}
                                    : group_called(enrolment, student->name);
        const size_t before = people.count;
        FOR_VALUES(enrolled, members) {
            const Student member = member_of(student, enrolled);
            if (g_hash_table_add(keys, (char *)member.key)) {
                array_add(&people, member);
            }
        }
        if (people.count == before) {
            array_add(&people, *student);
        }
    }
    return people;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const Student *)a)->key, ((const Student *)b)->key);
}

void put_in_order(Students students) {
    qsort(students.items, students.count, sizeof(Student), compare_keys);
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *numbers = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH(student, students) {
        Student *namesake = g_hash_table_lookup(names, student->name);
        g_hash_table_insert(names, (char *)student->name, student);
        student->shares_name = namesake;
        if (namesake) {
            namesake->shares_name = true;
        }
        student->shares_id = false;
        if (student->id && !student->absent) {
            Student *other = g_hash_table_lookup(numbers, number_of(student));
            g_hash_table_insert(numbers, number_of(student), student);
            if (other) {
                student->shares_id = other->shares_id = true;
            }
        }
    }
}

static bool is_called(const Student *student, const char *name, const Enrolment *enrolment) {
    List labels = list_of(student->name);
    list_add(&labels, student->id);
    list_add(&labels, student->email);
    list_extend(&labels, person_of(student).aliases);
    list_add(&labels, student->shares_folder ? student->group : NULL);
    const Enrolled *enrolled = enrolled_as(student, enrolment);
    list_extend(&labels, enrolled ? labels_of(enrolled) : (List){0});
    FOR_VALUES(label, labels) {
        if (same_text(label_key(label), label_key(name))) {
            return true;
        }
    }
    return false;
}

static bool handed_in_together(const Student *one, const Student *other) {
    return one == other ||
           (one->shares_folder && other->shares_folder && same_text(one->group, other->group));
}

static const Student *student_called(Students students, const char *name, const char *roster) {
    const Student *found = g_hash_table_lookup(by_key(students), name);
    if (found) {
        return found;
    }
    const Enrolment *enrolment = roster ? read_enrolment(roster) : NULL;
    List fitting = {0};
    FOR_EACH(student, students) {
        if (is_called(student, name, enrolment) && !(found && handed_in_together(found, student))) {
            found = student;
            list_add(&fitting, student->key);
        }
    }
    if (fitting.count > 1) {
        die("STUDENT=%s fits %zu students. Give one of: %s.", shown_name(name), fitting.count,
            list_join(fitting, "; "));
    }
    return found;
}

Students appellants_among(Students students, const char *name, const char *roster) {
    // The nearest name is not suggested: it is most likely someone else's.
    const Student *found = student_called(students, name, roster);
    if (!found) {
        die("No submission is from `%s`, so nothing was graded. Check the name in grades.csv. For "
            "work that came in late, give SUBMISSIONS= too.",
            shown_name(name));
    }
    if (found->absent) {
        die("%s handed in nothing, so there is nothing to grade again. For work that came in late, "
            "give SUBMISSIONS= too. adjustments.csv sets a mark by hand.",
            found->name);
    }
    Students group = {0};
    FOR_EACH(student, students) {
        if (handed_in_together(found, student)) {
            array_add(&group, *student);
        }
    }
    return group;
}
