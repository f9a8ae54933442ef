#include "handout.h"

#include "base/digest.h"
#include "base/error.h"
#include "process/process.h"

#include <sys/stat.h>
#include <zip.h>

static bool add_member(zip_t *zip, const ZipMember *member, const char *file) {
    zip_source_t *source =
        file ? zip_source_file(zip, file, 0, 0)
             : zip_source_buffer(zip, member->contents.bytes, member->contents.length, 0);
    const zip_int64_t index =
        source ? zip_file_add(zip, member->name, source, ZIP_FL_ENC_UTF_8) : -1;
    const zip_uint32_t mode = S_IFREG | (member->executable ? 0755 : 0644);
    return index >= 0 && zip_file_set_external_attributes(zip, (zip_uint64_t)index, 0,
                                                          ZIP_OPSYS_UNIX, mode << 16) == 0;
}

// `files` is NULL, or has the file that each member's contents are in.
static void write_members(const char *path, const ZipMember *members, size_t count,
                          const char **files) {
    make_folders(folder_of(path));
    int code;
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, &code);
    if (!zip) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        die("Cannot write %s: %s.", path, zip_error_strerror(&error));
    }
    bool added = true;
    for (size_t i = 0; added && i < count; i++) {
        added = add_member(zip, &members[i], files ? files[i] : NULL);
    }
    if (!added || zip_close(zip) != 0) {
        die("Cannot write %s: %s.", path, zip_strerror(zip));
    }
}

void write_zip(const char *path, const ZipMember *members, size_t count) {
    write_members(path, members, count, NULL);
}

void write_zip_of_files(const char *path, List names, List files) {
    ZipMember *members = allocate(names.count, sizeof *members);
    for (size_t i = 0; i < names.count; i++) {
        members[i].name = names.items[i];
    }
    write_members(path, members, names.count, files.items);
}

void write_checksums(const char *top, const char *name, List paths) {
    List lines = {0};
    FOR_EACH(path, paths) {
        const Contents file = must_read_file(text("%s/%s", top, *path));
        list_add(&lines, text("%s  %s\n", digest_of_bytes(file.bytes, file.length), *path));
    }
    write_text(text("%s/%s", top, name), list_join(lines, ""));
}

Contents packed_folder(const char *folder) {
    const char *archive = text("%s.tar.gz", folder);
    const Outcome outcome =
        run_program(list_of("tar", "--create", "--gzip", "--file", archive, "--sort=name",
                            "--owner=0", "--group=0", "--numeric-owner", "--mode=u=rwX,go=rX",
                            "--directory", folder_of(folder), base_name(folder)),
                    300);
    if (!succeeded(outcome)) {
        die("Cannot write %s: tar %s.\n%s", archive, describe_ending(outcome), outcome.output);
    }
    return must_read_file(archive);
}
