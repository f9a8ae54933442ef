// Linux's Landlock, which the C library does not wrap. The kit links this too.
#ifndef PROCESS_LANDLOCK_H
#define PROCESS_LANDLOCK_H

#include <stdbool.h>
#include <stdint.h>

// The kernel's numbers for the rights that we name. They are written out because a compiler's
// kernel headers may be years older than the running kernel, and have no Landlock.
enum {
    LANDLOCK_ACCESS_FS_EXECUTE = 1 << 0,
    LANDLOCK_ACCESS_FS_WRITE_FILE = 1 << 1,
    LANDLOCK_ACCESS_FS_READ_FILE = 1 << 2,
    LANDLOCK_ACCESS_FS_READ_DIR = 1 << 3,
    LANDLOCK_REFER = 1 << 13,
    LANDLOCK_TRUNCATE = 1 << 14,
};

// Every right over files that this kernel can withhold; 0, with errno set, without Landlock.
uint64_t landlock_rights(void);

// Rules that withhold these rights wherever they are not granted, or -1.
int landlock_rules(uint64_t withheld);

// Grants rights in a file or under a folder. One that cannot be opened is passed over.
void landlock_grant(int rules, const char *path, uint64_t rights);

// For good, in this thread and all that it starts. Closes the rules.
bool landlock_enforce(int rules);

// From now on this thread writes only to the folder, /tmp, /dev and its own part of /proc.
bool landlock_narrow_writes(const char *folder);

#endif
