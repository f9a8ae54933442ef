// SHA-256, as 64 hexadecimal digits.
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include "text.h"

const char *digest_of_bytes(const char *bytes, size_t length);
const char *digest_of_text(const char *string);
const char *digest_of_file(const char *path); // NULL if it cannot be read

// Covers each file's path and contents, or its absence.
const char *digest_of_files(List paths);

// Every command hashes the same thousand files: the grader, the data and the system's headers.
// After this call, a file is hashed once for each change, by whichever process first needs it.
void keep_digests_in(const char *path);

#endif
