#include "regrouping.h"

#include "base/error.h"
#include "file_names.h"

#include <glib.h>
#include <stdio.h>

static GHashTable *new_table(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

// The same for a folder and for the members who have its work. In Moodle it is the group's number,
// which outlasts a change of the group's name.
static char *origin_of(const Student *student) {
    if (student->system == MOODLE && student->return_as) {
        return text("/%s", read_lms_name(student->return_as).id);
    }
    return text("%s", student->group_key ? student->group_key : student->key);
}

// An absentee from Canvas has no number yet, and so is found by name.
static char *identity_of(const Student *student) {
    return student->id ? text("/%s", student->id) : text("%s", student->name);
}

static const Student *record_of(GHashTable *records, const Student *member) {
    const Student *record = g_hash_table_lookup(records, identity_of(member));
    return record ? record : g_hash_table_lookup(records, member->name);
}

// A group's name will do too, since Canvas may name its files after another member next time.
static bool is_same_group(const Student *one, const Student *other) {
    return same_text(origin_of(one), origin_of(other)) || same_text(one->group, other->group);
}

typedef struct {
    GHashTable *records; // from an identity to a member or an absentee who has been marked
    GHashTable *origins; // of those members
    GHashTable *placed;  // the records of those who are in the result so far
    Students result;
} Placing;

static Placing placing_from(Students before) {
    Placing placing = {new_table(), new_table(), .placed = g_hash_table_new(NULL, NULL)};
    FOR_EACH(student, before) {
        if ((student->shares_folder || student->absent) && is_folder(student_path(student, ""))) {
            g_hash_table_insert(placing.records, identity_of(student), student);
            if (student->shares_folder) {
                g_hash_table_add(placing.origins, origin_of(student));
            }
        }
    }
    return placing;
}

static bool has_moved(const Placing *placing, const Student *member) {
    const Student *record = member->shares_folder ? record_of(placing->records, member) : NULL;
    return record && !record->absent && !is_same_group(record, member);
}

// Returns the keys of those who are left out, since they now belong to another group.
static List place_those_who_stay(Placing *placing, Students members) {
    bool is_regrouped = false;
    FOR_EACH(member, members) {
        is_regrouped |= has_moved(placing, member);
    }
    List moved = {0};
    FOR_VALUES(member, members) {
        const Student *record = member.shares_folder ? record_of(placing->records, &member) : NULL;
        const bool was_marked = g_hash_table_contains(placing->origins, origin_of(&member));
        // An absentee who is the only one to move was most likely left out of their group by
        // mistake.
        if (has_moved(placing, &member) ||
            (is_regrouped && was_marked && record && record->absent)) {
            list_add(&moved, record->key);
        } else if (member.shares_folder || !was_marked) {
            member.group = record && !record->absent ? record->group : member.group;
            g_hash_table_add(placing->placed, (void *)record);
            array_add(&placing->result, member);
        }
    }
    return moved;
}

MarkedGroups in_marked_groups(Students before, Students folders, Students members) {
    Placing placing = placing_from(before);
    const List moved = place_those_who_stay(&placing, members);
    GHashTable *by_origin = new_table();
    FOR_EACH(folder, folders) {
        g_hash_table_insert(by_origin, origin_of(folder), folder);
    }
    FOR_EACH(record, before) {
        const Student *folder = g_hash_table_lookup(by_origin, origin_of(record));
        if (folder && record->shares_folder && record_of(placing.records, record) == record &&
            !g_hash_table_contains(placing.placed, record)) {
            Student member = *record;
            member.uploads = folder->uploads;
            member.has_left_group = true;
            array_add(&placing.result, member);
        }
    }
    if (moved.count) {
        printf("Now in another group, but kept as they were for this lab: %s. To give someone "
               "their new group's mark, delete their folder in students/.\n",
               some_of(moved));
    }
    return (MarkedGroups){placing.result, moved};
}
