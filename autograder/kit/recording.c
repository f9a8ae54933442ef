#include "recording.h"

#include "job.h"
#include "problem.h"
#include "replay/recorder/recorder.h"

#include <stdlib.h>

enum { MOST_WRONG_NUMBERS = 2048 };

static const Recorder *recorder(void) {
    const bool is_wanted = job.watching && !job.is_off_the_record && getenv(PLAN_VARIABLE);
    return is_wanted ? job_answer_symbol("replay_recorder") : NULL;
}

static CaseArray described(const Buffer *buffer) {
    const Layout layout = buffer->array.layout;
    const bool is_real = layout.type == F32 || layout.type == F64;
    return (CaseArray){.name = layout.name,
                       .start = buffer->array.pointer,
                       .bytes = buffer->bytes,
                       .type = (char)(is_real              ? 'f'
                                      : layout.type == I32 ? 'i'
                                                           : 'u'),
                       .cell_bytes = element_size(layout.type),
                       .columns = layout.is_matrix ? layout.pitch * layout.lanes : 0,
                       .is_input = buffer_is_read(buffer)};
}

void recording_begin_call(const Case *c) {
    if (!recorder()) {
        return;
    }
    CaseArray arrays[MOST_ARRAYS];
    for (size_t i = 0; i < c->buffer_count; i++) {
        arrays[i] = described(&c->buffers[i]);
    }
    recorder()->call_begins(arrays, c->buffer_count);
}

void recording_end_call(void) {
    if (recorder()) {
        recorder()->call_ends();
    }
}

void recording_note_wrong(const Evidence *evidence) {
    if (!recorder()) {
        return;
    }
    static WrongNumber numbers[MOST_WRONG_NUMBERS];
    const Array *array = &evidence->output->array;
    const size_t row = array->layout.cols * array->layout.lanes;
    const size_t pitch = array->layout.pitch * array->layout.lanes;
    size_t listed = 0;
    for (size_t i = evidence->first; i <= evidence->last && listed < MOST_WRONG_NUMBERS; i++) {
        if (!case_fits_at(evidence->c, array, evidence->oracle, i)) {
            numbers[listed++] = (WrongNumber){i / row * pitch + i % row, array_get(array, i),
                                              evidence->oracle(evidence->c->data, i).value};
        }
    }
    recorder()->output_is_wrong(array->pointer, numbers, listed, evidence->wrong);
}
