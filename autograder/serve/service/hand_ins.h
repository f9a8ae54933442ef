// Work that is handed in for marks. It lies in OUT/hand-ins/ as plain files, which make class
// reads.
#ifndef SERVE_SERVICE_HAND_INS_H
#define SERVE_SERVICE_HAND_INS_H

#include "serve/server.h"

extern const Route HAND_IN_ROUTES[];

// In a transaction, which is spoilt if this fails: writes hand-ins.csv from the store.
void list_hand_ins(Server *server);

#endif
