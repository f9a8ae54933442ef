// Names that come from outside, such as a student's or a file's, made fit to show and to store.
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

// A name in UTF-8 on one line, for showing.
const char *shown_name(const char *name);

// The name as far as it is safe for a file or folder on any system.
const char *safe_name(const char *name);

// Names a student's folders. It is the same whoever else hands in. `id` may be NULL.
const char *key_for(const char *name, const char *id);

#endif
