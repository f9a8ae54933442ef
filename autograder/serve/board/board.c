// The staff's board.
#include "serve/server.h"

const Route BOARD_ROUTES[] = {{0}};

void prepare_board(Server *server) {
    (void)server;
}

void board_note_result(Server *server, long student, const Exercise *exercise, const char *code,
                       const json_t *result, bool graded_here) {
    (void)server, (void)student, (void)exercise, (void)code, (void)result, (void)graded_here;
}
