#include "kept_lab.h"

#include "adjustments.h"
#include "base/digest.h"
#include "base/files.h"
#include "base/json.h"
#include "written.h"

#include <inttypes.h>

static const Layout RULING =
    LAYOUT(Ruling, {FIELD(Ruling, subject)}, {FIELD(Ruling, verdict)}, {FIELD(Ruling, version)});

static const Layout TOTAL = LAYOUT(
    KeptTotal, {FIELD(KeptTotal, key)}, {FIELD(KeptTotal, name)},
    {FIELD(KeptTotal, identity), .optional = true}, {FIELD(KeptTotal, email), .optional = true},
    {FIELD(KeptTotal, canvas_id), .optional = true}, {FIELD(KeptTotal, group), .optional = true},
    {FIELD(KeptTotal, documents), .optional = true}, {FIELD(KeptTotal, handed_in)},
    {FIELD(KeptTotal, excused)}, {FIELD(KeptTotal, late)}, {FIELD(KeptTotal, lacks_time)},
    {FIELD(KeptTotal, is_penalised)}, {FIELD(KeptTotal, total), .nullable = true},
    {FIELD(KeptTotal, steps)}, {FIELD(KeptTotal, notes)},
    {ARRAY_FIELD(KeptTotal, rulings, RULING)});

static const Layout LAB = LAYOUT(
    KeptLab, {FIELD(KeptLab, lab), .nullable = true}, {FIELD(KeptLab, course), .nullable = true},
    {FIELD(KeptLab, roster), .nullable = true}, {FIELD(KeptLab, out_of)}, {FIELD(KeptLab, inputs)},
    {FIELD(KeptLab, terms), .optional = true}, {ARRAY_FIELD(KeptLab, totals, TOTAL)});

// Of the contents alone, so that a copy of OUT gives the same. A missing file counts as the empty
// one that finish_lab puts in its place.
static const char *digest_of_input(const char *out, const char *name, const char *if_missing) {
    const char *path = text("%s/%s", out, name);
    if (!file_exists(path)) {
        return digest_of_text(if_missing);
    }
    const Contents file = must_read_file(path);
    return digest_of_bytes(file.bytes, file.length);
}

const char *digest_of_inputs(const char *out) {
    return text("%s %s", digest_of_input(out, ADJUSTMENTS_FILE, ADJUSTMENTS_HEADER),
                digest_of_input(out, WRITTEN_MARKS_FILE, ""));
}

const char *digest_of_terms(const Lab *lab) {
    const LateRule late = lab->late;
    List parts =
        list_of(text("%" PRId64 " %g %" PRId64 " %" PRId64 " %" PRId64 " %d %g", lab->deadline,
                     late.part, late.period, late.grace, late.limit, late.by_lms, lab->cap));
    FOR_VALUES(exercise, lab->exercises) {
        list_add(&parts, text("%s %g %d", exercise->name, exercise->points, exercise->bonus));
    }
    FOR_EACH(question, lab->questions) {
        list_add(&parts, text("%s %g", question->name, question->points));
    }
    return digest_of_text(list_join(parts, "\n"));
}

static const void *read_kept(const Layout *layout, const char *path) {
    json_t *json = json_load_file(path, 0, NULL);
    const void *value = json ? from_json(layout, json) : NULL;
    json_decref(json);
    return value;
}

static const char *total_path(const char *out, const char *key) {
    return text("%s/state/totals/%s.json", out, key);
}

void write_kept_total(const char *out, const KeptTotal *total) {
    write_json(total_path(out, total->key), to_json(&TOTAL, total));
}

const KeptTotal *read_kept_total(const char *out, const char *key) {
    return read_kept(&TOTAL, total_path(out, key));
}

static const char *lab_path(const char *out) {
    return text("%s/state/lab.json", out);
}

void write_kept_lab(const char *out, const KeptLab *lab) {
    write_json(lab_path(out), to_json(&LAB, lab));
}

void forget_kept_lab(const char *out) {
    remove_tree(lab_path(out));
}

const KeptLab *read_kept_lab(const char *out) {
    return read_kept(&LAB, lab_path(out));
}
