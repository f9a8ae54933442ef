#include "case.h"

#include "failure.h"
#include "job.h"
#include "problem.h"
#include "teams.h"
#include "watching.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Case *case_new(void) {
    Case *c = require_memory(sizeof *c);
    c->rounds = job.stage == PROFILE || job.stage == PICTURE ? 1 : 2;
    return c;
}

void case_extend_label(Case *c, const char *more) {
    const size_t length = strlen(c->label);
    snprintf(c->label + length, sizeof c->label - length, "%s", more);
}

void case_begin(Case *c) {
    case_extend_label(c, team_label());
    c->random_state = job.seed;
    for (const char *letter = c->label; *letter; letter++) {
        c->random_state = case_random(c) ^ (uint8_t)*letter;
    }
    job_record("case", json_pack("{so}", "label", job_text(c->label)));
    watching_begin_case(c);
}

static Case *open_case(const char *label_format, va_list arguments) {
    Case *c = case_new();
    vsnprintf(c->label, sizeof c->label, label_format, arguments);
    case_begin(c);
    return c;
}

Case *case_open(const char *label_format, ...) {
    if (job.stage == FAST) {
        kit_cannot_run("a fast test must use workload_open");
    }
    va_list arguments;
    va_start(arguments, label_format);
    Case *c = open_case(label_format, arguments);
    va_end(arguments);
    return c;
}

Case *workload_open(const char *label_format, ...) {
    if (job.stage != FAST) {
        kit_cannot_run("only a fast test may use workload_open");
    }
    va_list arguments;
    va_start(arguments, label_format);
    Case *c = open_case(label_format, arguments);
    va_end(arguments);
    return c;
}

static Array *add_array(Case *c, Layout layout, Role role) {
    if (c->buffer_count == MOST_ARRAYS) {
        kit_cannot_run("a case may have %d arrays", MOST_ARRAYS);
    }
    Buffer *buffer = &c->buffers[c->buffer_count++];
    layout.memory = layout.memory == DEFAULT_MEMORY ? c->memory : layout.memory;
    *buffer = buffer_described(layout, role);
    if (!c->is_sketch) {
        buffer_open(buffer);
    }
    return &buffer->array;
}

Array *case_input(Case *c, Layout layout) {
    return add_array(c, layout, INPUT_ARRAY);
}

Array *case_output(Case *c, Layout layout) {
    return add_array(c, layout, OUTPUT_ARRAY);
}

Array *case_input_output(Case *c, Layout layout) {
    return add_array(c, layout, IN_PLACE_ARRAY);
}

void case_set_length(Case *c, Array *output, const Array *length) {
    Buffer *buffer = (Buffer *)output;
    const Buffer *stating = (const Buffer *)length;
    if (!buffer->is_output || output->layout.is_matrix || !stating->is_output ||
        length->count == 0 || stating == buffer) {
        job_blame_workbook(phrase("In the case %s, case_set_length needs a vector that is an "
                                  "output, and another output for its length.",
                                  c->label));
    }
    buffer->length = stating;
    buffer->room = output->layout.cols;
}

void case_forget_lengths(Case *c) {
    for (size_t i = 0; i < c->buffer_count; i++) {
        if (c->buffers[i].length) {
            buffer_set_length(&c->buffers[i], INFINITY);
        }
    }
}

void *case_keep(Case *c, void *memory) {
    c->scratch = require_more(c->scratch, (c->scratch_count + 1) * sizeof *c->scratch);
    return c->scratch[c->scratch_count++] = memory;
}

void *case_scratch(Case *c, size_t bytes) {
    return c->is_sketch ? NULL : case_keep(c, require_memory(bytes));
}

void case_close(Case *c) {
    job.cases_passed += c->call != NULL;
    watching_end_case(c);
    for (size_t i = 0; i < c->buffer_count; i++) {
        buffer_close(&c->buffers[i]);
    }
    for (size_t i = 0; i < c->scratch_count; i++) {
        free(c->scratch[i]);
    }
    free(c->scratch);
    free(c);
}

bool case_next(Case *c) {
    if (c->round >= c->rounds) {
        return false;
    }
    c->round++;
    c->explanation = c->symptom = NULL;
    case_forget_lengths(c);
    return true;
}

int case_round(const Case *c) {
    return c->round;
}

void case_once(Case *c) {
    c->rounds = 1;
}

static void add_suspect(Case *c, Suspect suspect) {
    for (size_t i = 0; i < c->suspect_count; i++) {
        Suspect *known = &c->suspects[i];
        if (known->output == suspect.output && known->mistaken == suspect.mistaken) {
            *known = suspect;
            return;
        }
    }
    if (c->suspect_count == MOST_SUSPECTS) {
        kit_cannot_run("a case may have %d suspects", MOST_SUSPECTS);
    }
    c->suspects[c->suspect_count++] = suspect;
}

void case_suspect(Case *c, const Array *output, Oracle *mistaken, const char *cause) {
    add_suspect(c, (Suspect){output, mistaken, cause, false});
}

void case_suspect_symptom(Case *c, const Array *output, Oracle *mistaken, const char *cause) {
    add_suspect(c, (Suspect){output, mistaken, cause, true});
}

void case_contrast(Case *c, CaseCheck *control, const void *data, const char *cause) {
    c->contrast = (Contrast){control, data, cause};
}

void case_inquire(Case *c, CaseInquiry *inquiry) {
    c->inquiry = inquiry;
}

void case_explain(Case *c, const char *cause) {
    c->explanation = cause;
}

void case_explain_symptom(Case *c, const char *cause) {
    c->symptom = cause;
}

void case_exposes(Case *c, const char *cause) {
    c->exposes = cause;
}

size_t case_launches(const Case *c) {
    return c->launches;
}

const struct simulator_activity *case_activity(const Case *c) {
    return job.simulated && job.stage == SAFE ? &c->activity : NULL;
}

size_t case_device_bytes(const Case *c) {
    return c->device_bytes;
}

void case_last_grid(const Case *c, unsigned grid[3]) {
    for (int axis = 0; axis < 3; axis++) {
        grid[axis] = c->launch.grid[axis];
    }
}

size_t case_last_blocks(const Case *c) {
    return (size_t)c->launch.grid[0] * c->launch.grid[1] * c->launch.grid[2];
}

size_t case_last_block_threads(const Case *c) {
    return (size_t)c->launch.block[0] * c->launch.block[1] * c->launch.block[2];
}
