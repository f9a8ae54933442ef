#include "entries.h"

#include "base/error.h"
#include "file_names.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

enum { LARGEST_INNER_ZIP = 256 << 20, DEEPEST_FOLDER = 32 };

static int is_not_a_dot(const struct dirent *entry) {
    return !same_text(entry->d_name, ".") && !same_text(entry->d_name, "..");
}

static void add_children(Entries *entries, const char *folder, const char *prefix, bool follow) {
    struct dirent **names;
    const int count = scandir(folder, &names, is_not_a_dot, alphasort);
    if (count < 0) {
        entries->problem =
            text("cannot be read (%s%s)", *prefix ? text("%s: ", prefix) : "", strerror(errno));
        return;
    }
    for (int i = 0; i < count; i++) {
        const char *path = text("%s/%s", folder, names[i]->d_name);
        struct stat status = {0};
        if (!follow || stat(path, &status) != 0) {
            lstat(path, &status);
        }
        array_add(entries, (Entry){.path = text("%s%s", prefix, names[i]->d_name),
                                   .kind = S_ISDIR(status.st_mode)   ? ENTRY_FOLDER
                                           : S_ISLNK(status.st_mode) ? ENTRY_LINK
                                                                     : ENTRY_FILE,
                                   .size = (uint64_t)status.st_size,
                                   .on_disk = path});
        free(names[i]);
    }
    free((void *)names);
}

Entries list_top_of_folder(const char *folder) {
    Entries entries = {0};
    add_children(&entries, folder, "", true);
    return entries;
}

Entries list_folder(const char *folder) {
    Entries entries = {0};
    add_children(&entries, folder, "", false);
    for (size_t i = 0; i < entries.count && !entries.problem; i++) {
        const Entry entry = entries.items[i];
        if (entry.kind != ENTRY_FOLDER || is_litter(base_name(entry.path))) {
            continue;
        }
        add_children(&entries, entry.on_disk, text("%s/", entry.path), false);
        if (entries.count > MOST_ENTRIES || split(entry.path, "/").count > DEEPEST_FOLDER) {
            entries.problem = text("holds more than %d files, or folders more than %d deep",
                                   MOST_ENTRIES, DEEPEST_FOLDER);
        }
    }
    return entries;
}

// A mapping, unlike an open file, has no position for forked processes to move under each other.
static Contents map_file(const char *path, const char **problem) {
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status = {0};
    void *bytes = file < 0 || fstat(file, &status) != 0
                      ? MAP_FAILED
                      : mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    *problem = file >= 0 && status.st_size == 0 ? "is empty"
                                                : text("cannot be read (%s)", strerror(errno));
    if (file >= 0) {
        close(file);
    }
    return bytes == MAP_FAILED ? (Contents){0} : (Contents){bytes, (size_t)status.st_size};
}

static Entry zip_entry(zip_t *zip, uint64_t index) {
    zip_stat_t status;
    zip_stat_init(&status);
    zip_stat_index(zip, index, 0, &status);
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(zip, index, 0, &system, &attributes);
    char *path = replace_all(status.name ? status.name : "", "\\", "/"); // PowerShell writes those
    while (starts_with(path, "./")) {
        path += 2;
    }
    const bool is_directory = !*path || ends_with(path, "/");
    if (*path && is_directory) {
        path[strlen(path) - 1] = '\0';
    }
    return (Entry){.path = path,
                   .kind = S_ISLNK(attributes >> 16) ? ENTRY_LINK
                           : is_directory            ? ENTRY_FOLDER
                                                     : ENTRY_FILE,
                   .size = status.size,
                   .packed_size = status.comp_size,
                   .zip = zip,
                   .index = index};
}

Entries list_zip(const Entry *file) {
    const char *problem = NULL;
    const Contents bytes = file->on_disk ? map_file(file->on_disk, &problem)
                                         : read_entry(file, LARGEST_INNER_ZIP, &problem);
    if (!bytes.bytes || bytes.length == 0) {
        return (Entries){.problem = bytes.bytes ? "is empty" : problem};
    }
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_buffer_create(bytes.bytes, bytes.length, 0, &error);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (!zip) {
        return (Entries){.problem =
                             text("is damaged or not a zip (%s)", zip_error_strerror(&error))};
    }
    Entries entries = {0};
    for (zip_int64_t i = 0, count = zip_get_num_entries(zip, 0); i < count; i++) {
        const Entry entry = zip_entry(zip, (uint64_t)i);
        if (*entry.path) {
            array_add(&entries, entry);
        }
    }
    return entries;
}

Contents read_entry(const Entry *entry, size_t most, const char **problem) {
    if (entry->size > most) {
        *problem = text("is larger than %zu MB", most >> 20);
        return (Contents){0};
    }
    if (entry->problem) {
        *problem = entry->problem;
        return (Contents){0};
    }
    if (entry->on_disk) {
        const Contents contents = read_file(entry->on_disk, most);
        *problem = contents.bytes ? NULL : text("cannot be read (%s)", strerror(errno));
        return contents;
    }
    zip_file_t *file = zip_fopen_index(entry->zip, entry->index, 0);
    if (!file) {
        *problem = text("cannot be unpacked (%s)", zip_strerror(entry->zip));
        return (Contents){0};
    }
    // Asking for one byte more shows a size that was understated, and has the checksum verified.
    Contents contents = {allocate(entry->size + 2, 1), 0};
    zip_int64_t got;
    while ((got = zip_fread(file, contents.bytes + contents.length,
                            entry->size + 1 - contents.length)) > 0) {
        contents.length += (size_t)got;
    }
    *problem = got < 0 ? text("cannot be unpacked (%s)", zip_file_strerror(file))
               : contents.length != entry->size ? "is not the size that its zip claims"
                                                : NULL;
    zip_fclose(file);
    return *problem ? (Contents){0} : contents;
}
