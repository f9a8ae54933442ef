#include "version.h"

// A release that can move a mark says how in docs/updating.md, which `make version` prints.
const char *release_version(void) {
    return "1.1";
}
