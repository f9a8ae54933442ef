#include "names.h"

#include "digest.h"
#include "encoding.h"

#include <glib.h>

enum { LONGEST_NAME = 100 };

const char *shown_name(const char *name) {
    name = as_utf8(name);
    return g_strdelimit(printable_text(name), "\n\t", ' ');
}

const char *safe_name(const char *name) {
    char *safe = g_strdelimit(text("%.*s", LONGEST_NAME, shown_name(name)), "/\\:*?\"<>|", '_');
    const char *end;
    g_utf8_validate(safe, -1, &end);
    safe[end - safe] = '\0'; // in case a character was cut in two
    if (*safe == '.' || *safe == '-') {
        *safe = '_';
    }
    return safe;
}

const char *key_for(const char *name, const char *id) {
    const char *whole = id ? text("%s-%s", name, id) : name, *key = safe_name(whole);
    return same_text(key, whole) ? key : text("%s-%.8s", key, digest_of_text(whole));
}
