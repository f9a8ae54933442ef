// What a route's handler is given, and how it replies. docs/server.md lists the routes.
//
//     static void count_students(Call *call) {
//         const long count = store_number(call->server->store, "SELECT count(*) FROM students",
//         ""); reply_json(call, HTTP_OK, json_pack("{sI}", "students", count));
//     }
//     const Route SOME_ROUTES[] = {{"GET", "/count", FOR_STAFF, .handle = count_students}, {0}};
//
// Handlers run one at a time, each in a transaction, and the reply leaves after the commit.
//
// Unlike the rest of the grader, this process lives for a term, so a handler frees all that it
// allocates (json_auto_t, g_autofree). That rules out text(), allocate(), List, set_text, to_json
// and from_json, except at the start. get_text, get_number and same_text allocate nothing.
#ifndef SERVE_SERVER_H
#define SERVE_SERVER_H

#include "book/selection.h"
#include "remote/course_api.h"
#include "store.h"

typedef struct {
    Store *store;
    const char *out;
    const Book *book;
    Selection exercises; // the course's
    const char *title;   // of the course
    // How many requests can run at once. With GRADE=off it is 0, and students grade for themselves.
    size_t slots;
    const json_t *greeting; // what /api/hello tells every student
    const json_t *versions; // each chapter's chapter_version, by its name
    const json_t *cards;    // the file of each card, by the name that a student's copy gives it
    bool queue_has_changed; // since the dispatcher last looked
} Server;

// Whose token a call must carry, as "Authorization: Bearer TOKEN".
typedef enum {
    FOR_ANYONE,
    FOR_STUDENT,
    FOR_PROJECTOR, // or for staff
    FOR_STAFF
} Access;

typedef struct {
    Server *server;
    long student;     // students.id, on a route FOR_STUDENT
    const char *body; // followed by a zero byte
    size_t body_length;
    const json_t *json; // the body, if it is a JSON object; otherwise NULL
} Call;

typedef struct {
    const char *method, *path;
    Access access;
    size_t largest_body; // in bytes
    void (*handle)(Call *call);
} Route;

// The value of ?name=, decoded, or NULL if it is missing or is not UTF-8.
const char *call_argument(const Call *call, const char *name);

// A handler ends with one of these four. Every reply forbids caching and framing, and lets a page
// load only the server's own scripts, styles and pictures, and pictures in data: addresses.
void reply_json(Call *call, unsigned status, json_t *body); // takes over the body
void reply_bytes(Call *call, const char *content_type, const char *bytes, size_t length);
// {"error": code, "message": a sentence for the user}
__attribute__((format(printf, 4, 5))) void refuse(Call *call, unsigned status, const char *code,
                                                  const char *format, ...);
// Holds the call open, to be handled again within a second. False if it has waited for 20 s, in
// which case the handler replies after all.
bool reply_later(Call *call);

// The course's exercise of this name, or NULL.
const Exercise *served_exercise(const Server *server, const char *name);

// A line on standard error, after the time.
__attribute__((format(printf, 1, 2))) void log_line(const char *format, ...);

// What board/ provides. The routes end in {0}.
extern const Route BOARD_ROUTES[];
void prepare_board(Server *server); // at the start, in a transaction: makes its own tables
// For each finished `make grade` or `make profile`, in the transaction that records it. `result` is
// an exercise of a result file. Unless it was graded here, it is only the student's word.
void board_note_result(Server *server, long student, const Exercise *exercise, const char *code,
                       const json_t *result, bool graded_here);

#endif
