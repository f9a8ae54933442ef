#include "job.h"

#include "failure.h"
#include "faults.h"
#include "forecast.h"
#include "private_places.h"
#include "sandboxed.h"
#include "watching.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <glib.h>
#include <omp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

Job job;

json_t *job_setting(const char *key) {
    json_t *value = json_object_get(job.settings, key);
    if (!value) {
        job_blame_workbook(phrase("The kit asked for `%s`, which a job lacks.", key));
    }
    return value;
}

static const char *setting(const char *key) {
    return json_string_value(job_setting(key));
}

static int choice(const char *key, const char *const *names) {
    int index = 0;
    while (names[index + 1] && strcmp(setting(key), names[index]) != 0) {
        index++;
    }
    return index;
}

static void read_lines(const json_t *given) {
    CaseLine *lines = require_memory(json_array_size(given) * sizeof *lines);
    for (size_t i = 0; i < json_array_size(given); i++) {
        json_unpack(json_array_get(given, i), "{ssssss}", "key", &lines[i].key, "text",
                    &lines[i].text, "place", &lines[i].place);
    }
    job.lines = lines;
    job.line_count = json_array_size(given);
}

bool job_read(void) {
    const char *text = getenv(JOB_VARIABLE);
    job.settings = text ? json_loads(text, 0, NULL) : NULL;
    if (!job.settings) {
        return false;
    }
    job.stage = (Stage)choice("stage", STAGE_NAMES);
    job.workload_use = (WorkloadUse)choice("workloads", WORKLOAD_USE_NAMES);
    job.exercise = setting("exercise");
    job.test = setting("test");
    read_lines(job_setting("cases"));
    job.seed = (uint64_t)json_integer_value(job_setting("seed"));
    job.simulated = json_is_true(job_setting("simulated"));
    return true;
}

json_t *job_text(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

void job_record(const char *kind, json_t *fields) {
    if (job.is_off_the_record) {
        json_decref(fields);
        return;
    }
    json_object_set_new(fields, "record", json_string(kind));
    json_object_set_new(fields, "token", json_string(setting("token")));
    char *line = json_dumps(fields, JSON_COMPACT);
    const int file = open(setting("records"), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (line && file >= 0) {
        dprintf(file, "%s\n", line);
    }
    if (file >= 0) {
        close(file);
    }
    free(line);
    json_decref(fields);
}

void job_go_off_the_record(void) {
    fflush(NULL);
    const int nowhere = memfd_create("unread", 0);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    if (job.simulated) {
        job.observer->stop_reporting();
    }
    job.is_off_the_record = true;
    job.watching = false;
}

void job_note_resets(void) {
    static bool noted;
    if (!noted && job.observer && job.observer->reset_count && job.observer->reset_count() > 0) {
        job_record("reset", json_object());
        noted = true;
    }
}

void job_mark_output(void) {
    if (!json_is_true(job_setting("in_one_process"))) { // where a person reads it, in a debugger
        puts(setting("token"));
    }
    fflush(stdout);
}

void job_stop(void) {
    // Criterion's own way out is a longjmp, which is not safe from an exit handler or a thread.
    fflush(stdout);
    _exit(EXIT_FAILURE);
}

void kit_cannot_run(const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    job_record("cannot_run", json_pack("{so}", "message", job_text(message)));
    job_stop();
}

void job_blame_workbook(const char *message) {
    job_record("faulty_tests", json_pack("{so}", "message", job_text(message)));
    job_stop();
}

static void record_done(void) {
    job_record("done", json_pack("{sIsI}", "cases", (json_int_t)job.cases_passed, "launches",
                                 (json_int_t)job.launches));
}

void job_end_early(void) {
    record_done();
    fflush(stdout);
    _exit(EXIT_SUCCESS);
}

void job_excuse_shortage(int error) {
    if (job.stage != SCALE || !job.runtime) {
        return;
    }
    if (strcmp(job.runtime->error_name(error), "cudaErrorMemoryAllocation") == 0 ||
        (job.observer->ran_out_of_memory && job.observer->ran_out_of_memory())) {
        job_end_early();
    }
}

void require_cuda(int error, const char *doing) {
    if (error != 0) {
        job_excuse_shortage(error);
        kit_cannot_run("CUDA failed while the tests were %s: %s", doing,
                       job.runtime->error_text(error));
    }
}

void *require_memory(size_t bytes) {
    void *memory = calloc(bytes ? bytes : 1, 1);
    if (!memory) {
        kit_cannot_run("this machine cannot spare %zu MB of memory for the tests", bytes >> 20);
    }
    return memory;
}

void *require_more(void *memory, size_t bytes) {
    void *grown = realloc(memory, bytes);
    if (!grown) {
        kit_cannot_run("this machine has no memory left for the tests");
    }
    return grown;
}

int threads_for(size_t count) {
    const int processors = omp_get_num_procs();
    return count < (1 << 20) ? 1 : processors < 16 ? processors : 16;
}

static void *open_library(const char *path, int flags) {
    void *library = dlopen(path, RTLD_NOW | flags);
    if (!library) {
        kit_cannot_run("%s", dlerror());
    }
    return library;
}

Function job_load(const char *key) {
    const char *path = NULL, *symbol = NULL;
    if (json_unpack(job_setting(key), "{ssss}", "path", &path, "symbol", &symbol)) {
        return NULL;
    }
    void *library = open_library(path, RTLD_LOCAL);
    const Function function = (Function)dlsym(library, symbol);
    if (!function) {
        kit_cannot_run("%s", dlerror());
    }
    return function;
}

void *job_answer_symbol(const char *name) {
    job_admit_answer();
    const json_t *path = json_object_get(job_setting("answer"), "path");
    return dlsym(open_library(json_string_value(path), RTLD_LOCAL), name);
}

static void start_device(const char *path) {
    void *plugin = open_library(path, RTLD_GLOBAL);
    job.runtime = dlsym(plugin, "device_runtime");
    job.observer = dlsym(plugin, "device_observer");
    job.instruments = dlsym(plugin, "device_instruments");
    require_cuda(job.runtime->synchronize(), "starting");
    if (job.stage == CORRECT && job.observer->fill_new_memory) {
        job.observer->fill_new_memory();
    }
}

// Without its kernels' results a right answer may do anything: crash, or wait for ever. So this
// comes after the verdict, has a limit on its time, and is news only if it reaches its end.
static void try_without_kernels(void (*body)(void)) {
    const struct itimerval limit = {.it_value.tv_sec = 1 + clock() / CLOCKS_PER_SEC};
    setitimer(ITIMER_PROF, &limit, NULL);
    job_go_off_the_record();
    job.observer->skip_kernels(true);
    job.seed++; // memory that the answer keeps still holds the results for the first seed
    body();
    job.is_off_the_record = false;
    job_record("right_without_kernels", json_object());
}

void job_admit_answer(void) {
    if (job.answer) {
        return;
    }
    seal_this_process();
    job.answer = job_load("answer");
    atexit(fail_if_answer_exits);
}

void kit_run_test(void (*body)(void)) {
    if (!job_read()) {
        cr_assert_fail("These tests are run by the grader: use make grade.");
    }
    unsetenv(JOB_VARIABLE);
    unlink_criterions_socket();
    if (setting("device")) {
        start_device(setting("device"));
    }
    // From here on, a process that dies without a word is the answer's doing.
    job_record("started", json_object());
    watching_begin_test();
    if (job.stage != SCALE) { // which first starts processes, as a sealed one cannot
        job_admit_answer();
    }
    if (job.workload_use == FORECAST_WORKLOADS) {
        forecast_begin();
    }
    body();
    record_done();
    if (job.runtime && job.stage == CORRECT) {
        try_without_kernels(body);
    }
}

bool exercise_is(const char *name) {
    return strcmp(job.exercise, name) == 0;
}

bool answer_is_cuda(void) {
    return job.runtime != NULL;
}

bool kit_answer_is_openmp(void) {
    return setting("language") && strcmp(setting("language"), "openmp") == 0;
}

bool in_simulator(void) {
    return job.simulated;
}
