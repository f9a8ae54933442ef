// The life of a request in the store. Call each of these in a transaction.
//
//     waiting -> running -> finished, or failed if its worker dies twice
//     waiting -> replaced, by a newer save;  either -> cancelled;  running -> waiting, to run again
//
// A waiting request has a `station` once it is sent to one, and is running once its worker reports.
#ifndef SERVE_SERVICE_QUEUE_H
#define SERVE_SERVICE_QUEUE_H

#include "serve/server.h"

// Gives its id, which is the old one if the same job is still waiting or running. `job` is as in
// job/job.h. A student has at most one waiting request for each kind and exercise.
long add_request(Server *server, long student, const json_t *job);
long count_waiting(Store *store);

// `ids` are numbers with commas between them. Both heed only this student's own requests.
long cancel_requests(Server *server, long student, const char *ids);
// A row for each: `id`, `state`, and as they apply `place` and `event`.
json_t *states_of_requests(Store *store, long student, const char *ids);
json_t *outcome_of_request(Store *store, long request); // an object, empty if there is none

// Gives each waiting request its place. Those without a station follow: `id`, `student` and
// `is_second_try`, in order.
json_t *line_up(Store *store);

// Gives its job.
json_t *send_request(Store *store, long request, const char *station);
bool is_still_wanted(Store *store, long request);
void note_progress(Store *store, long request, const json_t *event);
void end_request(Store *store, long request, const char *state, const json_t *outcome);
// Its second try goes to the back of the queue.
void defer_request(Store *store, long request);
// Its worker died. It keeps its place, and gives false if that had happened before.
bool retry_request(Store *store, long request);

// At the start: whatever was under way waits again, in its old place.
void resume_requests(Store *store);
void forget_old_requests(Store *store);

#endif
