// The one test that this process runs, and its channel back to the grader.
//
// The grader describes the job in the environment (protocol/job.h). The kit answers by appending
// records to a file (protocol/records.h), each with the job's token, so nothing that an answer
// prints can be a verdict.
#ifndef KIT_JOB_H
#define KIT_JOB_H

#include "device/device.h"
#include "kit.h"
#include "protocol/case_line.h"
#include "protocol/names.h"

#include <jansson.h>

typedef struct {
    json_t *settings;
    const CaseLine *lines;
    size_t line_count;
    const char *test; // the key of the lines to run, unless a GRADED_TEST is run
    WorkloadUse workload_use;
    const char *exercise;
    Stage stage;
    uint64_t seed;
    bool simulated;
    Function answer;
    const Runtime *runtime; // these three are NULL for a C answer
    const Observer *observer;
    const Instruments *instruments;
    size_t cases_passed, launches;
    Case *calling;          // the case whose call to the answer has not returned
    bool is_off_the_record; // the verdict has been sent, and only the passing of what runs is news
    bool watching;          // the one case that the job asks for is running (watching.h)
} Job;

// Tests are plain functions without parameters, so the job is the process's own.
extern Job job;

// Reads JOB_VARIABLE; false if it is not set.
bool job_read(void);

// The grader writes every key, if only as null, so any other is a mistake and ends the test.
json_t *job_setting(const char *key);

// The function that the job names under this key, or NULL if it names none.
Function job_load(const char *key);

// Seals this process, and then loads the answer into job.answer, unless that has been done.
void job_admit_answer(void);

// What the answer's library defines under this name, or NULL. It admits the answer.
void *job_answer_symbol(const char *name);

// From here on nothing that is printed or that the simulator reports is kept, and no record is sent
// until is_off_the_record is cleared.
void job_go_off_the_record(void);

// Sends a record and releases the fields.
void job_record(const char *kind, json_t *fields);

// Tells the grader, once, that the answer has reset the GPU, which makes every call slow.
void job_note_resets(void);

// Prints the line after which the grader takes what is printed to be the coming call's.
void job_mark_output(void);

// A JSON string from bytes that need not be UTF-8.
json_t *job_text(const char *text);

// Ends the test; its verdict has been recorded.
__attribute__((noreturn)) void job_stop(void);

// Ends the test as passed, although it has more cases.
__attribute__((noreturn)) void job_end_early(void);

// As kit_cannot_run, for a mistake in the tests or their manifest.
__attribute__((noreturn)) void job_blame_workbook(const char *message);

// Ends a scale test as passed if device memory has run out, by this error or an earlier one. A card
// with more might have had enough, and a mark must not depend on the card.
void job_excuse_shortage(int error);

// For the kit's own CUDA calls and allocations, whose failure is not the answer's fault.
void require_cuda(int error, const char *doing);
void *require_memory(size_t bytes);
void *require_more(void *memory, size_t bytes); // as realloc

// How many threads the kit's own loop over this many numbers should use.
int threads_for(size_t count);

#endif
