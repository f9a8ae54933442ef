#include "student.h"

#include "base/error.h"
#include "base/json.h"

// The record also has "files": one of the next two layouts under each exercise's name.
static const Layout INTAKE =
    LAYOUT(Student, {FIELD(Student, name)}, {ENUM_FIELD(Student, system, LMS_NAMES)},
           {FIELD(Student, id), .nullable = true}, {FIELD(Student, email), .optional = true},
           {FIELD(Student, group), .optional = true}, {FIELD(Student, return_as), .optional = true},
           {FIELD(Student, shares_folder)}, {FIELD(Student, absent)}, {FIELD(Student, shares_name)},
           {FIELD(Student, shares_id)}, {FIELD(Student, version)}, {FIELD(Student, handed_in_at)},
           {FIELD(Student, newest_version)}, {FIELD(Student, late)},
           {FIELD(Student, precedes_late_work)}, {FIELD(Student, group_key), .optional = true},
           {FIELD(Student, is_identified)}, {FIELD(Student, notes)});
static const Layout AN_ANSWER =
    LAYOUT(TakenFile, {FIELD(TakenFile, from)}, {FIELD(TakenFile, sha256), .nullable = true});
static const Layout NO_ANSWER = LAYOUT(TakenFile, {ENUM_FIELD(TakenFile, status, STATUS_NAMES)},
                                       {FIELD(TakenFile, message), .nullable = true});
static const char FILES[] = "files", RECORD[] = "intake", ANONYMOUS[] = "anon ";

const char *student_path(const Student *student, const char *name) {
    return text("%s/students/%s/%s", student->class->out, student->key, name);
}

const char *student_state_path(const Student *student, const char *name) {
    return text("%s/state/students/%s/%s", student->class->out, student->key, name);
}

const char *taken_file(const Student *student, const Exercise *exercise) {
    return student_path(student, text("files/%s", exercise->file));
}

void write_intake(const Student *student) {
    const Selection selection = student->class->selection;
    json_t *record = to_json(&INTAKE, student), *files = json_object();
    for (size_t i = 0; i < selection.count; i++) {
        const TakenFile *file = &student->files[i];
        json_object_set_new(files, selection.items[i]->name,
                            to_json(file->sha256 ? &AN_ANSWER : &NO_ANSWER, file));
    }
    json_object_set_new(record, FILES, files);
    write_json(student_state_path(student, RECORD), record);
}

static Student *read_record(const Class *class, const char *key, bool with_files) {
    json_t *record =
        json_load_file(student_state_path(&(Student){class, .key = key}, RECORD), 0, NULL);
    Student *student = from_json(&INTAKE, record);
    student->class = class;
    student->key = key;
    student->files = with_files ? allocate(class->selection.count, sizeof *student->files) : NULL;
    for (size_t i = 0; with_files && i < class->selection.count; i++) {
        const json_t *file =
            json_object_get(json_object_get(record, FILES), class->selection.items[i]->name);
        const TakenFile *answer = from_json(&AN_ANSWER, file);
        student->files[i] = answer->sha256 ? *answer : *(TakenFile *)from_json(&NO_ANSWER, file);
    }
    json_decref(record);
    return student;
}

const Student *read_intake(const Class *class, const char *key) {
    return read_record(class, key, true);
}

Students kept_students(const Class *class) {
    const List keys = read_state(class->out, KEPT_KEYS);
    Students students = {allocate(keys.count, sizeof(Student)), .capacity = keys.count};
    FOR_VALUES(key, keys) {
        students.items[students.count++] = *read_record(class, key, false);
    }
    return students;
}

const char *name_in_tables(const Student *student) {
    return student->shares_name ? student->key : student->name;
}

bool is_anonymous(const Student *student) {
    return student->system == CANVAS && starts_with(student->name, ANONYMOUS);
}

// A marker who could not see the name used these, and those rows must still hold once it is known.
static List aliases_of(const Student *student) {
    List aliases = list_of(student->identifier);
    if (student->system == CANVAS && starts_with(student->key, ANONYMOUS)) {
        const char *id = replace_pattern(student->key, ".*-", "");
        list_add(&aliases, id, text("%s%s", ANONYMOUS, id));
    }
    return aliases;
}

Person person_of(const Student *student) {
    const bool is_canvas_user =
        student->system == CANVAS && !is_anonymous(student) && !student->shares_id;
    // Such a folder may be a group's, or be from blind marking.
    const bool is_unknown = student->system == MOODLE && !student->is_identified;
    return (Person){.key = student->key,
                    .name = student->name,
                    .id = student->id,
                    .canvas_id = is_canvas_user ? student->id : NULL,
                    .email = student->email,
                    .group = student->group,
                    .extended_to = student->extended_to,
                    .aliases = aliases_of(student),
                    .may_be_anyones = is_anonymous(student) || is_unknown};
}

List keys_of(Students students) {
    List keys = {0};
    FOR_EACH(student, students) {
        list_add(&keys, student->key);
    }
    return keys;
}

const Enrolled *enrolled_as(const Student *student, const Enrolment *enrolment) {
    const Person person = person_of(student);
    return enrolment
               ? find_enrolled(enrolment, (Clues){person.name, person.email, person.canvas_id})
               : NULL;
}

const LabRules *rules_for(const Class *class, const char *roster, Students students,
                          Students listed) {
    LabSetup setup = {.out = class->out,
                      .book = &class->book,
                      .selection = class->selection,
                      .speed = class->options.speed,
                      .roster = roster};
    FOR_EACH(student, students) {
        if (!student->absent) {
            array_add(&setup.handed_in, person_of(student));
        }
    }
    FOR_EACH(student, listed) {
        array_add(&setup.listed, person_of(student));
    }
    return read_lab_rules(&setup);
}
