#include "landlock.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

// The kernel's interface, which is the same on x86-64 and aarch64.
enum { CREATE_RULES_CALL = 444, ADD_RULE_CALL = 445, RESTRICT_SELF_CALL = 446 };
enum { ASK_FOR_VERSION = 1, RULE_FOR_PATH = 1 };
typedef struct __attribute__((packed)) {
    uint64_t rights;
    int32_t file;
} PathRule;

// Version 1 has thirteen rights. Versions 2 and 3 add one each.
enum { FIRST_RIGHTS = LANDLOCK_REFER - 1 };
static const uint64_t FILE_RIGHTS = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                                    LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_TRUNCATE;

uint64_t landlock_rights(void) {
    const long version = syscall(CREATE_RULES_CALL, NULL, 0, ASK_FOR_VERSION);
    return (version >= 1 ? FIRST_RIGHTS : 0) | (version >= 2 ? LANDLOCK_REFER : 0) |
           (version >= 3 ? LANDLOCK_TRUNCATE : 0);
}

int landlock_rules(uint64_t withheld) {
    return (int)syscall(CREATE_RULES_CALL, &withheld, sizeof withheld, 0);
}

void landlock_grant(int rules, const char *path, uint64_t rights) {
    const int file = open(path, O_PATH | O_CLOEXEC);
    struct stat status;
    if (file < 0) {
        return;
    }
    const bool is_folder = fstat(file, &status) == 0 && S_ISDIR(status.st_mode);
    const PathRule rule = {is_folder ? rights : rights & FILE_RIGHTS, file};
    syscall(ADD_RULE_CALL, rules, RULE_FOR_PATH, &rule, 0);
    close(file);
}

bool landlock_enforce(int rules) {
    const bool enforced =
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(RESTRICT_SELF_CALL, rules, 0) == 0;
    close(rules);
    return enforced;
}

bool landlock_narrow_writes(const char *folder) {
    const int rules = landlock_rules(LANDLOCK_ACCESS_FS_WRITE_FILE);
    if (rules < 0) {
        return false;
    }
    // Left open, since /proc forgets an idle folder and the rule with it.
    (void)open("/proc/self", O_PATH | O_CLOEXEC);
    const char *const still_writable[] = {"/proc/self", "/dev", "/tmp", folder};
    for (size_t i = 0; i < sizeof still_writable / sizeof *still_writable; i++) {
        landlock_grant(rules, still_writable[i], LANDLOCK_ACCESS_FS_WRITE_FILE);
    }
    return landlock_enforce(rules);
}
