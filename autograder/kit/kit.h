// The testing kit: arrays, cases, judging and workloads. A test normally reaches it through
// problem.h, which runs the cases that the manifest lists. docs/writing-tests.md shows both at
// work.
//
// A test file does not link with the answer. The grader names an answer, the kit loads it, and
// the test calls it through a pointer, so one file serves every exercise with that signature.
// A check that fails reports why and ends the test: it does not return.
#ifndef KIT_H
#define KIT_H

#include "elements.h"
#include "simulator/include/simulator_activity.h"

#include <criterion/criterion.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What a test hands to case_call, and its callbacks get back. problem.h gives it a type.
#ifndef KIT_DATA
#define KIT_DATA void
#endif

// A Criterion test that the grader runs at one stage, in the order of the file. It follows the
// manifest's cases, except in `scale`, where it comes before them. The stages:
//   correct  marked cases, smallest first; outputs start as junk between guard zones
//   scale    as correct, at the sizes that an answer's own launches show to be risky
//   large    as correct, with LARGE=1 only, and never in the simulator
//   safe     small cases on exact-size, unfilled buffers, run under each checker
//   fast     workloads, timed against the baseline and the reference
//   profile  one case shaped like the workloads, small enough for the simulator's counters
//   picture  one unmarked case that calls case_picture, for the report
// A CUDA answer's correct tests are run a second time, with launches that do nothing. If all of
// them pass again, the host did the work, and the answer is wrong.
#define GRADED_TEST(stage, name)                                                                   \
    static void stage##_##name##_body(void);                                                       \
    Test(stage, name, .data = stage##_##name##_body) {                                             \
        kit_run_test(stage##_##name##_body);                                                       \
    }                                                                                              \
    static void stage##_##name##_body(void)
void kit_run_test(void (*body)(void));

// What is being graded ---------------------------------------------------------------------------

bool exercise_is(const char *name);
bool answer_is_cuda(void);
bool kit_answer_is_openmp(void);
// True only for a CUDA answer in the simulator, which needs smaller cases.
bool in_simulator(void);

// Arrays -----------------------------------------------------------------------------------------

// By default a CUDA answer gets device memory and a C answer host memory. An output in host or
// pinned memory is read as soon as the answer returns, without waiting for the GPU.
typedef enum { DEFAULT_MEMORY, HOST_MEMORY, PINNED_MEMORY } Memory;

typedef struct {
    const char *name; // as the contract calls it
    ElementType type;
    size_t rows, cols;
    bool is_matrix;
    size_t lanes; // numbers in a cell: 2 for a complex number, 3 for a colour; 1 by default
    size_t pitch; // cells from one row to the next; cols by default, and always in a workload
    Memory memory;
    size_t pool; // workloads only: see workload_open
} Layout;

Layout vector(const char *name, ElementType type, size_t length);
Layout matrix(const char *name, ElementType type, size_t rows, size_t cols);

typedef struct {
    Layout layout;
    void *values;  // on the host, without pitch: fill an input's; an output's after case_call
    size_t count;  // numbers in values
    void *pointer; // what to pass to the answer
    Agreement agreement;
    void *before; // of an array that is changed in place: its values before the latest call
} Array;

// The number at an index of values, and how to set it, whatever the type.
double array_get(const Array *array, size_t index);
void array_set(Array *array, size_t index, double value);

// Cases ------------------------------------------------------------------------------------------

// A case owns its arrays and scratch memory until case_close.
typedef struct Case Case;

// Any function. A test casts it back: ((typeof(name) *)answer)(...).
typedef void (*Function)(void);
typedef void Call(Function answer, const KIT_DATA *data);

// The label completes "wrong for ...", as in "n = 257".
__attribute__((format(printf, 1, 2))) Case *case_open(const char *label_format, ...);
Array *case_input(Case *c, Layout layout);
Array *case_output(Case *c, Layout layout);
// An array that the answer reads and writes: fill it before each call, and judge it as an output.
Array *case_input_output(Case *c, Layout layout);
// For a vector of which the answer fills only the start, and says in length[0], another output, how
// many cells that is. After a call, the vector's count is that length, and only so much is judged.
void case_set_length(Case *c, Array *output, const Array *length);
void *case_scratch(Case *c, size_t bytes); // zeroed
void case_close(Case *c);

// Loop on this, filling the inputs afresh each time: it is true twice, so that an answer that
// remembers its last result, or needs a clean start, fails. (Once for profile and picture.)
bool case_next(Case *c);
// Makes case_next true only once, for a case that is expensive.
void case_once(Case *c);

// Random numbers that depend on the run's seed and the case's label alone.
uint64_t case_random(Case *c);
double case_uniform(Case *c, double low, double high);
double case_normal(Case *c);
void fill_uniform(Case *c, Array *array, double low, double high); // integers: low <= x < high
void fill_normal(Case *c, Array *array, double mean, double deviation);

// Copies the inputs in, calls the answer and copies the outputs back. Fails on a CUDA error, a
// changed input, a write outside an output, or a leak. It may make the call more than once.
void case_call(Case *c, Call *call, const KIT_DATA *data);
// The same, and gives what had been printed when the answer returned. The case owns the text.
const char *case_call_capturing(Case *c, Call *call, const KIT_DATA *data);

// As case_call, and gives the most bytes that the answer used at once beside the case's arrays: on
// the heap, on a stack, static or mapped. (For device memory, see case_device_bytes.) It counts
// once it is touched, and only where it passes the process's earlier peak, so measure in a correct
// test of its own, from small to large. Compare two sizes: a runtime's own needs come to a few
// megabytes.
size_t case_call_measuring_memory(Case *c, Call *call, const KIT_DATA *data);

// The most device and managed memory that the latest call held at once, in bytes as it asked for
// them. Memory that it kept from an earlier call does not count. 0 for a C answer.
size_t case_device_bytes(const Case *c);

// How many launches the latest call made, for a case that grows until several chunks meet.
size_t case_launches(const Case *c);

// How many times the cost of the latest call one more call may have. It comes from the steps in the
// simulator, and from the processor time of a C answer. On a GPU it is infinite.
double case_headroom(const Case *c);

// For a case that grows from `size` towards `most`, at a cost that may grow as size^power: the
// next size that the headroom allows. 0 if there is none, or `most` has been reached.
size_t kit_next_size(size_t size, size_t most, double headroom, int power);

// What the latest call did, for judging its technique by what ran. NULL except in a safe test under
// the simulator, where every CUDA answer is tried, with or without a GPU.
const struct simulator_activity *case_activity(const Case *c);

// The grid of the latest call's last launch, for a test that tries a costly case only if the
// answer's grid could outgrow a limit.
void case_last_grid(const Case *c, unsigned grid[3]);
size_t case_last_block_threads(const Case *c);

// Opens, judges and closes one case or more.
typedef void CaseCheck(const void *data);

// Runs the check on teams of several sizes if the answer is in OpenMP, and once if it is not. One
// team has fewer threads than the answer asks for. Labels get the team added.
void kit_on_each_team(CaseCheck *check, const void *data);

// Judging ----------------------------------------------------------------------------------------

// NaN never passes. An infinite value must be matched exactly.
typedef struct {
    double value, tolerance;
} Expected;

// What belongs at an index of an output's values. It gets the data that case_call got, and may be
// called in any order and from several threads.
typedef Expected Oracle(const KIT_DATA *data, size_t index);

void expect_each(Case *c, const Array *output, Oracle *oracle);

// For a contract that says "does nothing". It can judge only where outputs start as junk.
void case_expect_untouched(Case *c, const Array *output, const char *cause);

// Names a known mistake, before expect_each. The cause is shown if the output is wrong and all of
// it is what `mistaken` gives.
void case_suspect(Case *c, const Array *output, Oracle *mistaken, const char *cause);
// The same, for an output that a race or unset memory could leave too, such as a sum that lacks
// some terms. The cause gives way to a checker's finding.
void case_suspect_symptom(Case *c, const Array *output, Oracle *mistaken, const char *cause);

// For a case built to expose one mistake, such as data far from zero. The control is a case that
// differs in that one respect. It runs only after this case has failed and nothing else explains
// why, and the cause is shown only if it passes. `data` must live as long as the case.
void case_contrast(Case *c, CaseCheck *control, const void *data, const char *cause);

// Looks for a cause by calling the answer on inputs that give its mistake away, such as all ones.
// It runs only after the case has failed and nothing else explains why. It gets the data of the
// latest call, may refill the case's inputs, and gives a cause or NULL. A control's cause is
// preferred.
typedef const char *CaseInquiry(Case *c, const KIT_DATA *data);
void case_inquire(Case *c, CaseInquiry *inquiry);

// The cause that the test itself has found in the latest call's output, before expect_each.
void case_explain(Case *c, const char *cause);
void case_explain_symptom(Case *c, const char *cause); // gives way, as a suspect's symptom does

// The cause to show if nothing else explains a failure. The kit asks for no evidence, so the test
// must have its own, and say no more than that shows.
void case_exposes(Case *c, const char *cause);

// For a judgement of the test's own. The cause may be NULL: guess only when the evidence fits.
// It gives way to a checker's finding, unless it came from case_explain.
__attribute__((noreturn, format(printf, 3, 4))) void case_fail(Case *c, const char *cause,
                                                               const char *format, ...);

// As case_fail, for a demand on how the work is done, such as a bound on memory. It holds even
// where the results of the model that showed it are not trusted.
__attribute__((noreturn, format(printf, 3, 4))) void case_fail_demand(Case *c, const char *cause,
                                                                      const char *format, ...);

// Fails if one thread did all the work of an OpenMP answer's latest call. For a safe case large
// enough that no sensible `if` clause or chunk size would leave it to one thread.
void case_expect_shared_work(Case *c);
// The same question without the verdict, so that only a suspect pays for a larger case. True where
// it cannot be seen, which is everywhere but under the race checker.
bool case_work_is_shared(Case *c);

// Fails if a single GPU thread read all the data in the latest call. For a safe case of an exercise
// that is not timed, too large to be one thread's sensible share.
void case_expect_several_threads(Case *c);
// The same question without the verdict, so that only a suspect pays for that case.
bool case_ran_on_one_thread(const Case *c);

// A remark that costs nothing. `file` is NULL and `line` 0 where the place is not known.
__attribute__((format(printf, 4, 5))) void kit_warn(const char *kind, const char *file, int line,
                                                    const char *format, ...);

// Says that what ran lacks the idea which the contract states, so it earns no speed points.
__attribute__((format(printf, 1, 2))) void kit_lacks_idea(const char *format, ...);

// For a fault of the workbook or the machine, such as a missing data file. It costs no marks.
__attribute__((noreturn, format(printf, 1, 2))) void kit_cannot_run(const char *format, ...);

// Hands the report two RGB pictures of at most 320 x 256 pixels.
void case_picture(Case *c, size_t width, size_t height, const uint8_t *answer_rgb,
                  const uint8_t *expected_rgb);

// Workloads --------------------------------------------------------------------------------------

// Opens a case for timing. Add arrays, fill the inputs once, and call workload_time.
// Every round of timed calls sees other contents. An input of up to layout.pool cells (about 4
// million by default) is filled whole and rotated by whole rows, all inputs by the same number,
// so points stay with their labels. Of a larger one, values holds only the pool, which is
// repeated from a changing start. An output has no values: it is held against the reference's.
// An array that is changed in place is both: it is filled as an input, anew for every call.
__attribute__((format(printf, 1, 2))) Case *workload_open(const char *label_format, ...);

typedef enum { LIMITED_BY_MEMORY, LIMITED_BY_ARITHMETIC, LIMITED_BY_BUS } Limit;

typedef struct {
    Call *call; // also calls the baseline and the reference, which share the signature
    KIT_DATA *data;
    // Optional: changes the data's parameters for a round, such as a seed.
    void (*vary)(KIT_DATA *data, uint64_t random);
    // Does some or all of the work in serial C, in under 0.1 s, on the inputs' values and scratch
    // memory, and returns the share that it did. It gets the manifest's `serial` solution, if any.
    double (*serial)(Function serial_solution, const KIT_DATA *data);
    int calls; // calls in one timed batch, for work under 0.3 ms; 1 by default

    // The least work that one call needs, for the rate and the roofline. Leave out what has no
    // meaning. With items, the rate is shown in those: "samples", "bases".
    Limit limit;
    double bytes, flops, items;
    const char *item_name;
} Workload;

// Times the workload and closes the case.
void workload_time(Case *c, Workload workload);

#endif
