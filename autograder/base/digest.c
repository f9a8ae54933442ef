#include "digest.h"

#include "files.h"

#include <fcntl.h>
#include <glib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// A file's times may be as coarse as 2 s, so a newer file could change again and look the same.
enum { SETTLED_SECONDS = 3 };
enum { DIGEST_LENGTH = 64, LARGEST_STORE = 1 << 20 };

// The store has a line "DIGEST VERSION" for each version of a file. Lines are only ever added.
static const char *store;
static GHashTable *known;
static long store_bytes_read;

const char *digest_of_bytes(const char *bytes, size_t length) {
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, length);
}

const char *digest_of_text(const char *string) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, string, -1);
}

void keep_digests_in(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > LARGEST_STORE) {
        unlink(path); // most of it is of files that have since changed
    }
    store = path;
    known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    store_bytes_read = 0;
}

// Takes in what has been added to the store. A damaged line matches no file's version.
static void read_store(void) {
    FILE *file = fopen(store, "re");
    if (!file) {
        return;
    }
    g_autofree char *line = NULL;
    size_t room = 0;
    fseek(file, store_bytes_read, SEEK_SET);
    for (ssize_t length; (length = getline(&line, &room, file)) > 0 && line[length - 1] == '\n';) {
        store_bytes_read += length;
        if (strspn(line, "0123456789abcdef") == DIGEST_LENGTH && line[DIGEST_LENGTH] == ' ') {
            g_hash_table_insert(known, g_strdup(line + DIGEST_LENGTH + 1),
                                g_strndup(line, DIGEST_LENGTH));
        }
    }
    fclose(file);
}

// The store only saves time, so it need not be writable.
static void add_to_store(const char *version, const char *digest) {
    FILE *file = fopen(store, "ae");
    if (file) {
        fprintf(file, "%s %s", digest, version);
        fclose(file);
    }
    g_hash_table_insert(known, g_strdup(version), g_strdup(digest));
}

// Unlike stat, opening a file makes a network's file system ask its server.
static bool fresh_status(const char *path, struct stat *status) {
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    const bool is_known = fstat(file, status) == 0;
    close(file);
    return is_known;
}

// A line that changes whenever the file does, or NULL if that cannot be promised.
static char *version_of(const char *path) {
    struct stat file;
    if (!fresh_status(path, &file) || strchr(path, '\n') ||
        time(NULL) - MAX(file.st_mtime, file.st_ctime) < SETTLED_SECONDS) {
        return NULL;
    }
    return text("%ju %jd %jd.%ld %jd.%ld %s\n", (uintmax_t)file.st_ino, (intmax_t)file.st_size,
                (intmax_t)file.st_mtime, file.st_mtim.tv_nsec, (intmax_t)file.st_ctime,
                file.st_ctim.tv_nsec, path);
}

const char *digest_of_file(const char *path) {
    g_autofree char *version = store ? version_of(path) : NULL;
    if (version && !g_hash_table_contains(known, version)) {
        read_store();
    }
    if (version && g_hash_table_contains(known, version)) {
        return g_hash_table_lookup(known, version);
    }
    const Contents file = read_file(path, G_MAXSIZE);
    if (!file.bytes) {
        return NULL;
    }
    const char *digest = digest_of_bytes(file.bytes, file.length);
    g_free(file.bytes);
    if (version) {
        add_to_store(version, digest);
    }
    return digest;
}

const char *digest_of_files(List paths) {
    List lines = {0};
    FOR_VALUES(path, paths) {
        const char *digest = digest_of_file(path);
        list_add(&lines, text("%s %s", digest ? digest : "absent", path));
    }
    return digest_of_text(list_join(lines, "\n"));
}
