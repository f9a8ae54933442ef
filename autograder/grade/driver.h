// The one way to grade: requests in, events and Results out.
//
//     Requests requests = {0};
//     array_add(&requests, (Request){exercise, read_source(path), options});
//     Results results = grade_requests(&(Grader){machine, .on_event = show}, requests);
//
// All the answers are checked (built, tested, and run under the checkers) in parallel. One whose
// result may be the machine's doing is checked once more, alone, and that result stands. Then those
// that passed are timed, one at a time. Each step runs in a forked process, so whatever happens to
// one answer, the others go on.
#ifndef GRADE_DRIVER_H
#define GRADE_DRIVER_H

#include "book/selection.h"
#include "book/source.h"
#include "machine/machine.h"

typedef struct {
    uint32_t seed;
    bool speed, large; // whether to time it, and to run the large cases
    bool details;      // counters, advice, pictures and the GPU's ceilings, which carry no marks
    bool show_bug;     // grade an untouched find-the-bug starter, to show what is wrong with it
    bool profile;      // fill in Result.profile, if it is correct and safe
    const char *card;  // the file of the card to forecast its speed for, or NULL for no forecast
} Options;
extern const Layout OPTIONS_LAYOUT;

// All that decides a result, apart from the machine.
typedef struct {
    const Exercise *exercise; // with the course's points and share
    Source source;
    Options options;
    // NULL, or this answer's result from a run that checked it and did not get to time it.
    const Result *checked;
} Request;
typedef ARRAY_OF(Request) Requests;

// Another machine that grades in this one's place. remote/ has one for ssh and one for a server.
typedef struct Executor Executor;
typedef void Listener(const Event *event, void *context);
struct Executor {
    const char *name; // for the `remote` field of results
    Site site;
    const char *account; // results that were kept under another account there are not used
    // Sends the requests, and passes on the events that come back. It may give up before the last.
    void (*grade)(const Executor *executor, Requests requests, Listener *listener, void *context);
    void *context;
};

// Where requests are graded, and who hears of it.
typedef struct {
    const Machine *machine;
    const Executor *executor; // NULL, unless the grader comes from grader_elsewhere
    const Sandbox *sandbox;   // for every compile and run of an answer, or NULL
    bool one_at_a_time;       // for checks that may each take most of the memory
    bool is_second_try;       // another grader has made the first, so this one starts alone
    // Times each answer this many more times, each on the next seed, with an EVENT_FINISHED for
    // each.
    long extra_timings;
    void (*on_event)(const Event *event, void *context); // or NULL. Never after an interrupt
    void *context;
} Grader;

// The results, in the requests' order. Builds stay on disk until they are timed, and memory is not
// freed, so a caller with thousands of answers passes a few hundred at a time, in a forked process.
Results grade_requests(const Grader *grader, Requests requests);

// A grader that hands its requests to the executor, and never looks at this machine. A request
// that the executor gives up on is NOT_RUN. The site's target must be one that exists.
Grader grader_elsewhere(const Executor *executor, const char *build);

// What this grader would tell one that hands requests to it.
Site describe_site(const Grader *grader, const Book *book);

// The result of a missing or unreadable file, or of an untouched starter; NULL for any other.
Result *result_without_building(const Grader *grader, const Request *request);

// For an answer that never reached the driver. If it is NOT_RUN, the gap is MACHINE_FAULT.
Result ungraded_result(const Grader *grader, const Request *request, Status status,
                       const char *message);

// A result file for these results, dated now.
ResultFile new_result_file(const Machine *machine, Options options, const Book *book,
                           Results results);

// The same for any grader's results, also those from elsewhere.
ResultFile result_file_from(const Grader *grader, Options options, const Book *book,
                            Results results);

// Grades a folder of answers, but not those whose kept results still hold (docs/grading.md).
// The folder is shaped like starter/. Unless the seed was chosen, a result for any seed will do.
// Events are only of the answers that are graded anew, and number those alone.
Results grade_folder(const Grader *grader, Options options, Selection selection, const char *folder,
                     bool seed_was_chosen);

// What grade_folder last kept for the answer at this path, on any target, or NULL. The answer may
// have changed since.
const KeptResult *latest_result(const char *build, const Exercise *exercise, const char *path);

// The newest result that is known for the exercise's file in work/, as that file is now. `latest`
// is the latest grading's file, or NULL. Without a result it is NOT_RUN, and NOT_GRADED_YET.
Result standing_result(const Grader *grader, const Exercise *exercise, const ResultFile *latest);

// Whether all but the answer's own file is as it was for this result.
bool origin_holds(const Result *result, const Exercise *exercise);

// A digest of all that decides marks: the grader, chapters, solutions and data.
const char *workbook_version(const Book *book);

// A digest of the code that grades, and of the chapter's manifest, contracts and tests. Two copies
// of the workbook that agree on it may grade for each other, as a handout and its checkout do.
const char *chapter_version(const Chapter *chapter);

// A request as a file, for another copy of the workbook (docs/requests.md).
const char *request_as_text(const Book *book, const Request *request);

// Dies, saying why, unless it is a whole request for this version of its chapter.
Request read_request_file(const char *path, const Book *book);

// The part of the points that correct and safe earns.
double correctness_points(const Exercise *exercise);

// What an exercise can earn, and all but the bonus ones together.
double points_on_offer(const Exercise *exercise, bool with_speed);
double total_on_offer(Selection selection, bool with_speed);

// Tries each thing that grading needs, and prints how to mend what fails. False if any is broken.
bool examine_machine(const Machine *machine);

#endif
