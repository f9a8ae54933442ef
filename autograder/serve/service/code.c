#include "code.h"

#include "book/source.h"

#include <glib.h>
#include <string.h>

const char *problem_with_code(const char *base64) {
    gsize length;
    g_autofree guchar *bytes = g_base64_decode(base64, &length);
    g_autofree char *again = g_base64_encode(bytes, length);
    return !same_text(again, base64)     ? "is not in base64"
           : length == 0                 ? "is missing or empty"
           : length > MOST_SOURCE_BYTES  ? "is larger than 1 MB, the limit for an answer"
           : memchr(bytes, '\0', length) ? "is not text"
                                         : NULL;
}

char *code_to_show(const char *base64) {
    gsize length;
    g_autofree guchar *bytes = g_base64_decode(base64, &length);
    return g_utf8_make_valid((const char *)bytes, (gssize)length);
}
