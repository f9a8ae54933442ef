// The folder OUT, where a class keeps its state.
#include "class.h"

#include "base/error.h"
#include "base/files.h"
#include "file_names.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *state_path(const char *out, const char *name) {
    return text("%s/state/%s", out, name);
}

const char *kept_roster(const char *out) {
    const char *path = state_path(out, KEPT_ROSTER);
    return file_exists(path) ? path : NULL;
}

List read_state(const char *out, const char *name) {
    const char *path = state_path(out, name);
    return file_exists(path) ? split(must_read_file(path).bytes, "\n") : (List){0};
}

void write_state(const char *out, const char *name, List lines) {
    FOR_EACH(line, lines) {
        if (strchr(*line, '\n')) {
            die("A setting may not hold a line break: %s", shown_name(*line));
        }
    }
    write_text(state_path(out, name), text("%s\n", list_join(lines, "\n")));
}

// Marks must not be committed by accident. In a folder that has other uses, only ours are named.
static void hide_from_git(const char *out, List ours) {
    const char *path = text("%s/.gitignore", out);
    if (!file_exists(path)) {
        write_text(path, files_in(out).count ? text("/%s\n/adjustments.csv\n/written.csv\n/logs\n",
                                                    list_join(ours, "\n/"))
                                             : "*\n");
    }
}

void prepare_out(const char *out) {
    const List ours =
        split("grades.csv canvas.csv moodle.csv changes.csv feedback.zip overview.html "
              "similar.csv similar.html similar written.html students state",
              " ");
    for (size_t i = 0; i < ours.count && !file_exists(state_path(out, "lock")); i++) {
        const char *path = text("%s/%s", out, ours.items[i]);
        if (file_exists(path) && rmdir(path) != 0) {
            die("%s was not written by make class, which would replace it. Choose another OUT.",
                path);
        }
    }
    if (!file_exists(out)) {
        make_folders(out);
        chmod(out, 0700); // students may have accounts on this machine
    }
    hide_from_git(out, ours);
    make_folders(state_path(out, ""));
}

// Closing any descriptor of the file would release this kind of lock, so a process has only one.
// Unlike flock's, it is not inherited by workers, and it holds across NFS.
int lock_out(const char *out, bool shared) {
    const char *path = state_path(out, "lock");
    const int lock_file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock_file < 0) {
        die("Cannot write %s: %m.", path);
    }
    struct flock lock = {.l_type = shared ? F_RDLCK : F_WRLCK};
    // A run that has just been killed may need a moment to let go.
    for (int tries = 0; fcntl(lock_file, F_SETLK, &lock) != 0; tries++) {
        if (errno != EAGAIN && errno != EACCES) {
            break; // a file system without locks
        }
        if (!shared && tries == 20) {
            die("Another make class, or one of its Slurm jobs, is at work in %s.", out);
        }
        usleep(100000);
        exit_if_interrupted();
    }
    return lock_file;
}
