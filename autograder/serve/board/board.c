// The board's tables, its routes, and the files of its two pages.
#include "board.h"

#include "base/embedded.h"

#include <string.h>

enum { LARGEST_BODY = 16 << 10 };

static const char SCHEMA[] =
    // The latest result of each student on each exercise.
    "CREATE TABLE IF NOT EXISTS board_work ("
    "  student INTEGER NOT NULL REFERENCES students, exercise TEXT NOT NULL,"
    "  serial INTEGER NOT NULL UNIQUE," // rises with each result, so a page can ask for the new
                                        // ones
    "  status TEXT NOT NULL,"           // a result's, or probably-slow
    "  cause TEXT NOT NULL,"
    "  digest TEXT NOT NULL," // of the code
    "  graded_here INTEGER NOT NULL, tried_at REAL NOT NULL,"
    "  failing_since REAL,"            // NULL unless it is failing
    "  failed_tries INTEGER NOT NULL," // since then
    "  best INTEGER NOT NULL, best_at REAL NOT NULL,"
    "  speed REAL," // the highest that the server has measured, as a multiple of the reference's
    "  PRIMARY KEY (student, exercise));"
    "CREATE INDEX IF NOT EXISTS board_work_by_time ON board_work (tried_at);"

    // The bulky parts of the same.
    "CREATE TABLE IF NOT EXISTS board_answers ("
    "  student INTEGER NOT NULL REFERENCES students, exercise TEXT NOT NULL,"
    "  file TEXT NOT NULL, diagnosis TEXT NOT NULL, code TEXT NOT NULL,"
    "  PRIMARY KEY (student, exercise));"

    "CREATE TABLE IF NOT EXISTS board_hands ("
    "  student INTEGER PRIMARY KEY REFERENCES students,"
    "  exercise TEXT NOT NULL, note TEXT NOT NULL,"
    "  raised_at REAL NOT NULL, lowered_at REAL);"

    "CREATE TABLE IF NOT EXISTS board_nicknames ("
    "  student INTEGER PRIMARY KEY REFERENCES students,"
    "  nickname TEXT, folded TEXT UNIQUE," // both NULL if the student has none
    "  is_barred INTEGER NOT NULL DEFAULT 0);";

void prepare_board(Server *server) {
    store_script(server->store, SCHEMA);
}

// Defines a handler that replies with one file of page/.
#define PAGE_FILE(handler, file, type)                                                             \
    EMBED_FILE(handler##_text, "autograder/serve/board/page/" file);                               \
    static void handler(Call *call) {                                                              \
        reply_bytes(call, type "; charset=utf-8", handler##_text, strlen(handler##_text));         \
    }

PAGE_FILE(board_html, "board.html", "text/html")
PAGE_FILE(projector_html, "projector.html", "text/html")
PAGE_FILE(common_css, "common.css", "text/css")
PAGE_FILE(board_css, "board.css", "text/css")
PAGE_FILE(projector_css, "projector.css", "text/css")
PAGE_FILE(drawing_js, "drawing.js", "text/javascript")
PAGE_FILE(session_js, "session.js", "text/javascript")
PAGE_FILE(lab_js, "lab.js", "text/javascript")
PAGE_FILE(lists_js, "lists.js", "text/javascript")
PAGE_FILE(grid_js, "grid.js", "text/javascript")
PAGE_FILE(student_js, "student.js", "text/javascript")
PAGE_FILE(board_js, "board.js", "text/javascript")
PAGE_FILE(projector_js, "projector.js", "text/javascript")

// The files hold nothing of the course or the class, so anyone may have them.
const Route BOARD_ROUTES[] = {
    {"GET", "/", FOR_ANYONE, .handle = board_html},
    {"GET", "/projector", FOR_ANYONE, .handle = projector_html},
    {"GET", "/page/common.css", FOR_ANYONE, .handle = common_css},
    {"GET", "/page/board.css", FOR_ANYONE, .handle = board_css},
    {"GET", "/page/projector.css", FOR_ANYONE, .handle = projector_css},
    {"GET", "/page/drawing.js", FOR_ANYONE, .handle = drawing_js},
    {"GET", "/page/session.js", FOR_ANYONE, .handle = session_js},
    {"GET", "/page/lab.js", FOR_ANYONE, .handle = lab_js},
    {"GET", "/page/lists.js", FOR_ANYONE, .handle = lists_js},
    {"GET", "/page/grid.js", FOR_ANYONE, .handle = grid_js},
    {"GET", "/page/student.js", FOR_ANYONE, .handle = student_js},
    {"GET", "/page/board.js", FOR_ANYONE, .handle = board_js},
    {"GET", "/page/projector.js", FOR_ANYONE, .handle = projector_js},

    {"POST", "/api/hand", FOR_STUDENT, LARGEST_BODY, set_own_hand},
    {"POST", "/api/nickname", FOR_STUDENT, LARGEST_BODY, choose_own_nickname},
    {"GET", "/api/projector", FOR_PROJECTOR, .handle = show_projector},
    {"GET", "/api/board", FOR_STAFF, .handle = show_board},
    {"GET", "/api/board/answer", FOR_STAFF, .handle = show_answer},
    {"POST", "/api/board/hand", FOR_STAFF, LARGEST_BODY, set_students_hand},
    {"POST", "/api/board/projector", FOR_STAFF, LARGEST_BODY, bar_from_projector},
    {0},
};
