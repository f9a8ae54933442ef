#include "members.h"

#include "base/error.h"
#include "base/names.h"

#include <glib.h>
#include <string.h>

// `by_key` leads to a Member. The others lead from a label_key to a Named.
struct MemberIndex {
    GHashTable *by_key, *by_own_name, *by_label;
};

static Member member_for(const Members *members, Person person, bool handed_in) {
    const Clues clues = {person.name, person.email, person.canvas_id};
    return (Member){person, .handed_in = handed_in,
                    .enrolled =
                        members->enrolment ? find_enrolled(members->enrolment, clues) : NULL};
}

static void add_member(Members *members, Member member) {
    member.place = members->all.count;
    Member *added = &members->all.items[members->all.count++];
    *added = member;
    g_hash_table_insert(members->index->by_key, (char *)member.person.key, added);
}

// Only a name that is written "Last, First" is surely spelt as Canvas has it.
bool may_be_a_groups_work(const Member *member) {
    const Enrolled *enrolled = member->enrolled;
    const Person *person = &member->person;
    return enrolled && strchr(enrolled->name, ',') && person->canvas_id && member->handed_in &&
           !person->group && !is_canvas_name_of(enrolled, person->name);
}

// For each row of the roster, some work that is not placed there but may belong to it.
static const Member **unclaimed_work(const Members *members) {
    const Enrolment *enrolment = members->enrolment;
    const Member **work = allocate(enrolment->students.count, sizeof(Member *)), *anyones = NULL;
    FOR_EACH(member, members->all) {
        const Matches alike =
            member->enrolled ? (Matches){0} : named_like(enrolment, member->person.name);
        FOR_VALUES(enrolled, alike) {
            work[enrolled - enrolment->students.items] = member;
        }
        if ((member->person.may_be_anyones && !member->enrolled) || may_be_a_groups_work(member)) {
            anyones = member;
        }
    }
    for (size_t i = 0; i < enrolment->students.count; i++) {
        work[i] = work[i] ? work[i] : anyones;
    }
    return work;
}

static void add_absentees(Members *members, People listed) {
    const Enrolment *enrolment = members->enrolment;
    Member **present = allocate(enrolment->students.count, sizeof(Member *));
    FOR_EACH(member, members->all) {
        if (!member->enrolled) {
            continue;
        }
        Member **first = &present[member->enrolled - enrolment->students.items];
        if (*first) {
            member->twin = (*first)->person.key;
            (*first)->twin = member->person.key;
        } else {
            *first = member;
        }
    }
    const Member **unclaimed = unclaimed_work(members);
    Person *as_listed = allocate(enrolment->students.count, sizeof *as_listed);
    FOR_VALUES(person, listed) {
        const Enrolled *enrolled = member_for(members, person, false).enrolled;
        if (enrolled) {
            as_listed[enrolled - enrolment->students.items] = person;
        }
    }
    for (size_t i = 0; i < enrolment->students.count; i++) {
        const Enrolled *enrolled = &enrolment->students.items[i];
        Person person = as_listed[i].key ? as_listed[i]
                                         : (Person){key_for(enrolled->student, NULL),
                                                    enrolled->student, .email = enrolled->email};
        while (g_hash_table_contains(members->index->by_key, person.key)) {
            person.key = text("%s-absent", person.key);
        }
        if (!present[i]) {
            add_member(members, (Member){person, .enrolled = enrolled, .unclaimed = unclaimed[i]});
        }
    }
}

static void add_name(GHashTable *table, const char *label, const Member *member, Reach reach) {
    if (!label || !*label) {
        return;
    }
    Named *named = g_hash_table_lookup(table, label_key(label));
    if (!named) {
        named = allocate(1, sizeof *named);
        g_hash_table_insert(table, (char *)label_key(label), named);
    }
    named->reach = MAX(named->reach, reach);
    if (named->members.count == 0 || *last_of(named->members) != member) {
        array_add(&named->members, member);
    }
}

static void index_names(const Members *members) {
    const struct MemberIndex *index = members->index;
    FOR_EACH(member, members->all) {
        const Person *person = &member->person;
        add_name(index->by_own_name, person->key, member, REACHES_ONE);
        List labels = member->enrolled ? labels_of(member->enrolled) : (List){0};
        list_add(&labels, person->name, person->id);
        list_add(&labels, person->email);
        list_extend(&labels, person->aliases);
        FOR_VALUES(label, labels) {
            add_name(index->by_label, label, member, REACHES_ONE);
        }
        add_name(index->by_label, person->group, member, REACHES_GROUP);
    }
    // A folder's name comes first, since it alone tells two submissions of one student apart.
    FOR_EACH(member, members->all) {
        const char *identity = member->enrolled && !member->twin ? member->enrolled->student : NULL;
        if (identity && !g_hash_table_contains(index->by_own_name, label_key(identity))) {
            add_name(index->by_own_name, identity, member, REACHES_ONE);
        }
    }
}

const Members *members_of(const LabSetup *setup) {
    Members *members = allocate(1, sizeof *members);
    members->enrolment = setup->roster ? read_enrolment(setup->roster) : NULL;
    members->index = allocate(1, sizeof *members->index);
    *members->index = (struct MemberIndex){g_hash_table_new(g_str_hash, g_str_equal),
                                           g_hash_table_new(g_str_hash, g_str_equal),
                                           g_hash_table_new(g_str_hash, g_str_equal)};
    // Room for all at once, since the index points into the array.
    const size_t most_absent =
        members->enrolment ? members->enrolment->students.count : setup->listed.count;
    members->all.items = allocate(setup->handed_in.count + most_absent, sizeof(Member));
    FOR_VALUES(person, setup->handed_in) {
        add_member(members, member_for(members, person, true));
    }
    if (members->enrolment) {
        add_absentees(members, setup->listed);
    }
    FOR_VALUES(person, setup->listed) {
        if (!members->enrolment && !g_hash_table_contains(members->index->by_key, person.key)) {
            add_member(members, (Member){.person = person});
        }
    }
    index_names(members);
    return members;
}

const Member *member_with_key(const Members *members, const char *key) {
    const Member *member = g_hash_table_lookup(members->index->by_key, key);
    if (!member) {
        die("%s is not among this lab's students. Run make class again.", key);
    }
    return member;
}

__attribute__((noreturn)) static void reject_stranger(const Members *members, const Sheet *sheet,
                                                      List row, const char *label) {
    List names = {0};
    FOR_EACH(member, members->all) {
        list_add(&names, member->enrolled ? member->enrolled->student : member->person.name);
        list_add(&names, member->person.group);
    }
    // The nearest of names that are all unlike it is someone else's, who must not get the mark.
    const char *closest = names.count ? nearest(label, names) : "";
    reject_row(sheet, row, "no student or group is called `%s`.%s%s", label,
               share_a_word(label, closest) ? text(" Did you mean %s?", closest) : "",
               members->enrolment ? ""
                                  : " Someone who handed in nothing is known only by ROSTER=.");
}

Named members_called(const Members *members, const char *label) {
    const Named *named = g_hash_table_lookup(members->index->by_own_name, label_key(label));
    named = named ? named : g_hash_table_lookup(members->index->by_label, label_key(label));
    if (named || !list_has(split("* all everyone", " "), label_key(label))) {
        return named ? *named : (Named){0};
    }
    Named everyone = {.reach = REACHES_EVERYONE};
    FOR_EACH(member, members->all) {
        array_add(&everyone.members, member);
    }
    return everyone;
}

Named members_named(const Members *members, const Sheet *sheet, List row) {
    const char *label = cell_under(sheet, row, "student");
    if (!*label) {
        reject_row(sheet, row, "it names no student. For everyone, write `*`.");
    }
    const Named named = members_called(members, label);
    if (named.reach == REACHES_NOBODY) {
        reject_stranger(members, sheet, row, label);
    }
    if (named.reach == REACHES_ONE && named.members.count > 1) {
        List keys = {0};
        FOR_VALUES(member, named.members) {
            list_add(&keys, member->person.key);
        }
        reject_row(sheet, row, "`%s` fits %zu students. Write one of: %s.", label, keys.count,
                   list_join(keys, "; "));
    }
    return named;
}
