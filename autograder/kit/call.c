#include "call.h"

#include "failure.h"
#include "faults.h"
#include "job.h"
#include "memory_use.h"
#include "quiet.h"
#include "recording.h"
#include "show.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGEST_REMEMBERED = 1 << 24, LEAK_CONFIRMATIONS = 3 };

void call_begin(Case *c) {
    if (job.runtime) {
        require_cuda(job.runtime->synchronize(), "preparing a call");
        c->launches = job.observer->launch_count();
        if (job.simulated) {
            job.observer->mark_activity();
        }
    }
    job.calling = c;
}

void call_end(Case *c) {
    job_note_resets();
    job.calling = NULL;
    if (job.runtime) {
        c->launches = job.observer->launch_count() - c->launches;
        job.launches += c->launches;
    }
}

static void prepare(Case *c) {
    case_forget_lengths(c);
    for (size_t i = 0; i < c->buffer_count; i++) {
        Buffer *buffer = &c->buffers[i];
        if (buffer->guard_bytes) {
            buffer_fill_with_junk(buffer, c->round + 1);
        }
        if (buffer->is_in_place) {
            memcpy(buffer->array.values, buffer->array.before, buffer->value_bytes);
        }
        if (buffer_is_read(buffer)) {
            buffer_upload(buffer);
        }
    }
}

static void download_outputs(Case *c, bool on_device) {
    for (size_t i = 0; i < c->buffer_count; i++) {
        Buffer *buffer = &c->buffers[i];
        if (buffer->is_output && buffer->on_device == on_device && !(on_device && buffer->length)) {
            buffer_download(buffer);
        }
    }
}

// The rest of such an output may never have been written, and a checker objects to copying that.
static void download_stated_lengths(Case *c) {
    for (Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++) {
        if (buffer->length) {
            buffer_set_length(buffer, array_get(&buffer->length->array, 0));
        }
        if (buffer->length && buffer->on_device) {
            buffer_download(buffer);
        }
    }
}

static void collect(Case *c) {
    download_outputs(c, false);
    fail_on_cuda_error(c);
    recording_end_call();
    if (job.simulated) {
        job.observer->read_activity(&c->activity);
    }
    for (size_t i = 0; i < c->buffer_count; i++) {
        buffer_refresh_mirror(&c->buffers[i]);
    }
    download_outputs(c, true);
    download_stated_lengths(c);
    c->finished_late = false;
    for (size_t i = 0; job.runtime && i < c->buffer_count; i++) {
        size_t index;
        const Buffer *buffer = &c->buffers[i];
        if (buffer->is_output && !buffer->on_device && buffer_was_changed(buffer, &index)) {
            c->finished_late = true;
        }
    }
}

static void make_call(Case *c) {
    if (job.observer) {
        job.observer->take_peak_bytes();
    }
    call_begin(c);
    recording_begin_call(c);
    const double began = thread_seconds();
    c->call(job.answer, c->data);
    c->host_seconds = thread_seconds() - began;
    call_end(c);
    c->device_bytes = job.observer ? job.observer->take_peak_bytes() : 0;
}

void case_repeat_call(Case *c) {
    job_mark_output();
    prepare(c);
    make_call(c);
    collect(c);
}

static void fail_on_side_effects(Case *c) {
    if (c->finished_late) {
        fail(c, (Failure){.message = "The output was still being written when the function "
                                     "returned.",
                          .cause = "Launches and asynchronous copies return at once: synchronise "
                                   "before you return a result in host memory.",
                          // A GPU may happen to finish in time, which hides the mistake.
                          .is_certain = true});
    }
    fail_on_overrun(c);
    for (size_t i = 0; i < c->buffer_count; i++) {
        size_t index;
        const Buffer *buffer = &c->buffers[i];
        if (!buffer->is_output && buffer_was_changed(buffer, &index)) {
            fail(c, (Failure){.message = phrase("The input %s was changed.",
                                                element_name(&buffer->array, index)),
                              .cause =
                                  "Inputs belong to the caller. Is one used for working values, or "
                                  "is it the destination of a store or a copy by mistake?"});
        }
    }
}

// Allocations in the simulator, bytes under AddressSanitizer, and nothing elsewhere.
static size_t memory_in_use(void) {
    if (job.observer) {
        return job.observer->live_allocations ? job.observer->live_allocations() : 0;
    }
    size_t (*allocated)(void) = dlsym(RTLD_DEFAULT, "__sanitizer_get_current_allocated_bytes");
    return allocated ? allocated() : 0;
}

// Scratch memory that is kept for the next call is no leak. Memory that grows with every call is.
static void fail_on_leak(Case *c) {
    for (int i = 0; i < LEAK_CONFIRMATIONS; i++) {
        const size_t before = memory_in_use();
        if (job.observer) {
            job.observer->mark_allocations();
        }
        case_repeat_call(c);
        if (memory_in_use() <= before) {
            return;
        }
    }
    if (job.observer) {
        job.observer->report_leaks();
    }
    fail(c, (Failure){.status = "unsafe",
                      .message = "Every call leaks memory.",
                      .cause = "Free what you allocate, on every way out of the function."});
}

static void remember_outputs(Case *c) {
    for (size_t i = 0; i < c->buffer_count; i++) {
        Buffer *buffer = &c->buffers[i];
        const size_t bytes = buffer->value_bytes;
        if (buffer->is_in_place) {
            memcpy(buffer->array.before, buffer->array.values, bytes);
        } else if (c->call && buffer->is_output && bytes <= LARGEST_REMEMBERED) {
            buffer->previous = buffer->previous ? buffer->previous : require_memory(bytes);
            memcpy(buffer->previous, buffer->array.values, bytes);
        }
    }
}

static void start(Case *c, Call *call, const void *data) {
    job_admit_answer(); // for a scale test that has cases of its own
    remember_outputs(c);
    c->call = call;
    c->data = data;
    job_mark_output();
    prepare(c);
}

void case_call(Case *c, Call *call, const void *data) {
    start(c, call, data);
    const bool watch_memory = job.stage == SAFE && c->round == 2;
    const size_t before = watch_memory ? memory_in_use() : 0;
    make_call(c);
    collect(c);
    const bool grew = watch_memory && memory_in_use() > before;
    fail_on_side_effects(c);
    if (grew) {
        fail_on_leak(c);
    }
}

size_t case_call_measuring_memory(Case *c, Call *call, const void *data) {
    start(c, call, data);
    const MemoryUse before = memory_use_begin();
    make_call(c);
    const size_t peak = memory_use_peak_since(before);
    collect(c);
    fail_on_side_effects(c);
    return peak;
}

const char *case_call_capturing(Case *c, Call *call, const void *data) {
    start(c, call, data);
    fflush(stdout);
    const int original = dup(STDOUT_FILENO), capture = memfd_create("printed", 0);
    if (original < 0 || capture < 0 || dup2(capture, STDOUT_FILENO) < 0) {
        kit_cannot_run("the tests could not capture standard output");
    }
    make_call(c);
    fflush(stdout);
    const off_t printed = lseek(capture, 0, SEEK_END);
    collect(c);
    fflush(stdout);
    if (lseek(capture, 0, SEEK_END) > printed) {
        fail(c, (Failure){.message = "The text had not been printed when the function returned.",
                          .cause = "A launch returns at once, and a kernel's printf appears only "
                                   "when the host waits: call cudaDeviceSynchronize()."});
    }
    dup2(original, STDOUT_FILENO);
    char *text = case_scratch(c, (size_t)printed + 1);
    if (pread(capture, text, (size_t)printed, 0) != printed) {
        kit_cannot_run("the tests could not read back standard output");
    }
    close(original);
    close(capture);
    if (job.watching) {
        fwrite(text, 1, (size_t)printed, stdout);
    }
    fail_on_side_effects(c);
    return text;
}
