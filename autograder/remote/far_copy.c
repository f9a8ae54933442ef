#include "far_copy.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/progress.h"
#include "process/process.h"
#include "report/wording.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

// All that grading reads, in a checkout or a handout. So never work/.
static const char TOPS[] = "Makefile autograder chapters datasets references solutions starter "
                           "handout.sha256 card.ini card.jsonl";
static const char TOPS_OF_A_BOOK[] = "chapters datasets solutions starter";
// Lessons, the project's own tests, and names that sha256sum would escape.
static const char NOT_NEEDED[] = "\\.md$|/figures/[^/]*$|^autograder/(.*/)?tests/|[\\\\\r\n]";

enum { PACKING_SECONDS = 300 };

typedef struct {
    const char *here, *there;
    const char *line; // as sha256sum would print it there
} Shipment;
typedef ARRAY_OF(Shipment) Shipments;

static void add_files(Shipments *files, const char *root, const char *tops, const char *far_root) {
    const GRegex *not_needed = g_regex_new(NOT_NEEDED, G_REGEX_RAW, 0, NULL);
    const List names = split(tops, " ");
    FOR_VALUES(name, names) {
        const char *top = text("%s%s", root, name);
        const List paths = is_folder(top) ? files_under(top, "") : list_of(top);
        FOR_VALUES(path, paths) {
            const char *there = text("%s%s", far_root, path + strlen(root));
            const char *digest =
                g_regex_match(not_needed, there, 0, NULL) ? NULL : digest_of_file(path);
            if (digest) {
                array_add(files, (Shipment){path, there, text("%s  %s", digest, there)});
            }
        }
    }
}

static int by_line(const void *a, const void *b) {
    return strcmp(((const Shipment *)a)->line, ((const Shipment *)b)->line);
}

static Contents listing_of(Shipments files) {
    List lines = {0};
    FOR_EACH(file, files) {
        list_add(&lines, file->line);
    }
    char *listing = text("%s\n", list_join(lines, "\n"));
    return (Contents){listing, strlen(listing)};
}

// `names` are inside `folder`, and get the same paths there.
static void send_archive(FarShell *shell, const char *scratch, const char *folder, List names) {
    const char *archive = text("%s/archive.tar.gz", scratch);
    List tar = list_of("tar", "--create", "--gzip", "--dereference", "--file", archive,
                       "--directory", folder, "--");
    list_extend(&tar, names);
    const char *trouble = trouble_with(run_program(tar, PACKING_SECONDS), "tar");
    if (trouble) {
        die("Cannot pack the files for %s: %s", shell->address.whole, trouble);
    }
    do_task(shell, list_of("unpack"), must_read_file(archive));
    remove_tree(scratch);
    progress_clear();
    if (shell->status != 0) {
        die("The files could not be written at %s. If its home folder is full, name another: "
            "REMOTE=ssh://user@host/scratch/user.",
            shell->address.whole);
    }
}

static void ship(FarShell *shell, const char *build, Shipments files) {
    const char *scratch = scratch_folder(text("%s/scratch", build));
    List tops = {0};
    FOR_EACH(file, files) {
        copy_file(file->here, text("%s/files/%s", scratch, file->there));
        const char *top = split(file->there, "/").items[0];
        list_add(&tops, list_has(tops, top) ? NULL : top);
    }
    send_archive(shell, scratch, text("%s/files", scratch), tops);
}

static List about_tops(const char *function) {
    return split(text("%s %s %s", function, TOPS, FAR_BOOK), " ");
}

static void send_changes(FarShell *shell, const char *build, const char *book_root) {
    Shipments files = {0}, lacking = {0};
    add_files(&files, "", TOPS, "");
    if (*book_root) {
        add_files(&files, book_root, TOPS_OF_A_BOOK, FAR_BOOK "/");
    }
    if (files.count) {
        qsort(files.items, files.count, sizeof *files.items, by_line);
    }
    const Contents listing = listing_of(files);
    if (list_has(do_task(shell, about_tops("digest_of_files"), (Contents){0}),
                 text("%s  -", digest_of_text(listing.bytes)))) {
        return;
    }
    // The far machine only chooses among our lines, so it cannot ask for any other file.
    const List asked_for = do_task(shell, about_tops("compare_files"), listing);
    FOR_EACH(file, files) {
        if (list_has(asked_for, file->line)) {
            array_add(&lacking, *file);
        }
    }
    if (lacking.count) {
        progress("Sending %s of the workbook to %s", counted(lacking.count, "file"),
                 shell->address.host);
        ship(shell, build, lacking);
    }
}

void send_libraries(FarShell *shell, const char *build) {
    struct utsname system;
    uname(&system);
    const bool is_alike =
        list_has(do_task(shell, list_of("uname", "-m"), (Contents){0}), system.machine);
    if (files_matching(".deps/*/lib").count == 0) {
        if (!is_alike) {
            die("%s has another kind of processor, so libraries from here would not do. Run `make "
                "deps` on a machine like it, and copy that .deps folder into this workbook.",
                shell->address.host);
        }
        // Not run_command, which would hide the proxy settings that apt may need.
        int status = 1;
        g_spawn_command_line_sync("bash autograder/setup/deps.sh", NULL, NULL, &status, NULL);
        exit_if_interrupted();
        if (status != 0) {
            die("Neither %s nor this machine could download the libraries.", shell->address.host);
        }
    }
    fprintf(stderr, "Sending the libraries in .deps/ to %s instead.\n", shell->address.host);
    // A set may have been replaced under its old name, so each build there chooses again.
    do_task(shell, list_of("sh", "-c", "rm -rf .deps build/*/libraries.mk"), (Contents){0});
    const List sets = files_in(".deps");
    List needed = {0};
    FOR_VALUES(set, sets) {
        list_add(&needed, same_text(base_name(set), "extras") ? NULL : set);
    }
    send_archive(shell, scratch_folder(text("%s/scratch", build)), ".", needed);
}

void update_far_copy(FarShell *shell, const char *build, const char *book_root) {
    const List building = list_of("sh", FAR_WORKBOOK, "--build");
    type_command(shell, list_of("lock"));
    send_changes(shell, build, book_root);
    do_task(shell, building, (Contents){0});
    if (shell->status == LACKS_LIBRARIES) {
        send_libraries(shell, build);
        do_task(shell, building, (Contents){0});
    }
    if (shell->status == LACKS_LIBRARIES) {
        die("The libraries from here do not suit %s. Run `make deps DEBIAN_MIRROR=address` here "
            "for "
            "a set that suits every system (docs/systems.md), and try again.",
            shell->address.host);
    }
    if (shell->status != 0) {
        die("The grader could not be built at %s, for the reason above. If it needs a command "
            "first, give that as in SETUP=\"module load gcc cuda\".",
            shell->address.whole);
    }
    type_command(shell, list_of("unlock"));
}

// The folder is named after the files' contents. Students may share a login, and two of them may
// send an x.cu at once; and a header that has since been deleted here must not be found there.
const char *send_files(FarShell *shell, const char *build, List paths) {
    Shipments files = {0};
    FOR_VALUES(path, paths) {
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            const Contents file = must_read_file(path);
            const char *digest = digest_of_bytes(file.bytes, file.length);
            array_add(&files, (Shipment){path, .line = text("%s  %s", digest, base_name(path))});
        }
    }
    const char *folder = text("sent/%.12s", digest_of_text(listing_of(files).bytes));
    FOR_EACH(file, files) {
        file->there = text("%s/%s", folder, base_name(file->here));
    }
    do_task(shell, list_of("remove_old_files"), (Contents){0});
    ship(shell, build, files);
    return text("%s/%s", folder, base_name(paths.items[0]));
}
