// make_zip ZIP [NAME FILE]...: writes a zip with exactly these names. A FILE that is a link is
// stored as a link.
// make_zip --read ZIP [NAME]: prints the names in a zip, or the file of that name.
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

static zip_source_t *link_source(zip_t *zip, const char *path) {
    static char targets[1 << 16]; // libzip reads them when the zip is closed
    static size_t used;
    char *target = targets + used;
    const ssize_t length = readlink(path, target, sizeof targets - used);
    used += length > 0 ? (size_t)length : 0;
    return length < 0 ? NULL : zip_source_buffer(zip, target, (zip_uint64_t)length, 0);
}

static int add(zip_t *zip, const char *name, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return -1;
    }
    zip_source_t *source =
        S_ISLNK(status.st_mode) ? link_source(zip, path) : zip_source_file(zip, path, 0, 0);
    const zip_int64_t index = source ? zip_file_add(zip, name, source, ZIP_FL_ENC_GUESS) : -1;
    return index < 0 ? -1
                     : zip_file_set_external_attributes(zip, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX,
                                                        status.st_mode << 16);
}

static int print_from(const char *path, const char *name) {
    zip_t *zip = zip_open(path, ZIP_RDONLY, NULL);
    zip_file_t *file = zip && name ? zip_fopen(zip, name, 0) : NULL;
    if (!zip || (name && !file)) {
        fprintf(stderr, "Cannot read %s %s.\n", path, name ? name : "");
        return 1;
    }
    for (zip_int64_t i = 0; !name && i < zip_get_num_entries(zip, 0); i++) {
        puts(zip_get_name(zip, (zip_uint64_t)i, 0));
    }
    for (char byte; file && zip_fread(file, &byte, 1) == 1;) {
        putchar(byte);
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc > 2 && strcmp(argv[1], "--read") == 0) {
        return print_from(argv[2], argv[3]);
    }
    zip_t *zip = argc % 2 == 0 ? zip_open(argv[1], ZIP_CREATE | ZIP_TRUNCATE, NULL) : NULL;
    if (!zip) {
        fputs("Usage: make_zip ZIP [NAME FILE]...\n", stderr);
        return 2;
    }
    for (int i = 2; i < argc; i += 2) {
        if (add(zip, argv[i], argv[i + 1]) != 0) {
            fprintf(stderr, "Cannot add %s to %s.\n", argv[i + 1], argv[1]);
            return 1;
        }
    }
    return zip_close(zip) != 0;
}
