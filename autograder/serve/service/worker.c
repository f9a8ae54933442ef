#include "worker.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/progress.h"
#include "process/queue.h"
#include "serve/server.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_REPORT = 8 << 20, SECONDS_TO_STOP = 10 };

// The server's connections would stay open for as long as any worker held them.
static void close_servers_files(void) {
    const List files = files_matching("/proc/self/fd/*");
    FOR_VALUES(path, files) {
        const int file = (int)strtol(base_name(path), NULL, 10);
        if (file > STDERR_FILENO) {
            close(file);
        }
    }
}

// srun passes the job on and the reports back, and on SIGTERM cancels its job.
static void hand_to_slurm(const Station *station, const json_t *job) {
    const int input = memfd_create("job", MFD_CLOEXEC);
    signal(SIGTERM, SIG_DFL);
    exit_if_interrupted();
    if (json_dumpfd(job, input, JSON_COMPACT) == 0 && lseek(input, 0, SEEK_SET) == 0 &&
        dup2(input, STDIN_FILENO) >= 0) {
        execvp(station->srun.items[0], (char **)station->srun.items);
    }
    die("Cannot run srun: %m.");
}

static void work_here(const Station *station, const json_t *job) {
    const char *name = get_text(job, "exercise");
    if (station->device) {
        setenv("CUDA_VISIBLE_DEVICES", station->device, true);
    }
    // C and OpenMP are timed on the processors, which all the GPUs' requests share.
    if (!*name || exercise_named(station->workplace.book, name)->language == LANGUAGE_CUDA) {
        gpu_in_queue = station->gpu;
    }
    do_job(&station->workplace, job);
}

static void become_worker(const Station *station, const json_t *job, pid_t server, int reports) {
    setsid(); // Ctrl-C is for the server, which then stops its workers
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != server) {
        _exit(EXIT_INTERRUPTED);
    }
    dup2(reports, STDOUT_FILENO);
    close_servers_files();
    if (station->srun.count > 0) {
        hand_to_slurm(station, job);
    } else {
        work_here(station, job);
    }
    exit(EXIT_SUCCESS);
}

Worker start_worker(const Station *station, const json_t *job) {
    int ends[2] = {-1, -1};
    fflush(NULL);
    const pid_t server = getpid(), id = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (id == 0) {
        become_worker(station, job, server, ends[1]);
    }
    if (id < 0) {
        log_line("Cannot start a process: %s.", strerror(errno));
        close(ends[0]);
        close(ends[1]);
        return (Worker){.reports = -1};
    }
    close(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return (Worker){id, ends[0], .unread = g_string_new("")};
}

static void bury(Worker *worker) {
    close(worker->reports);
    TEMP_FAILURE_RETRY(waitpid(worker->id, NULL, 0));
    g_string_free(worker->unread, true);
    *worker = (Worker){.reports = -1, .stopped_at = worker->stopped_at};
}

// False if there is nothing more for now.
static bool read_more(Worker *worker) {
    char bytes[1 << 16];
    const ssize_t count = TEMP_FAILURE_RETRY(read(worker->reports, bytes, sizeof bytes));
    if (count == 0) {
        bury(worker);
        return false;
    }
    if (worker->unread->len > LONGEST_REPORT) { // what is left of that line is then no report
        g_string_truncate(worker->unread, 0);
    }
    g_string_append_len(worker->unread, bytes, MAX(count, 0));
    return count > 0;
}

// Other lines are passed over: a cluster's prologue may print some.
json_t *next_report(Worker *worker) {
    while (worker->id) {
        const char *end = memchr(worker->unread->str, '\n', worker->unread->len);
        if (end) {
            const size_t length = (size_t)(end - worker->unread->str);
            json_auto_t *report = json_loadb(worker->unread->str, length, 0, NULL);
            g_string_erase(worker->unread, 0, (gssize)length + 1);
            if (*get_text(report, "state")) {
                return json_incref(report);
            }
        } else if (!read_more(worker)) {
            break;
        }
    }
    return NULL;
}

void stop_worker(Worker *worker) {
    if (worker->id && worker->stopped_at == 0) {
        kill(worker->id, SIGTERM);
        worker->stopped_at = seconds_now();
    } else if (worker->id && seconds_now() - worker->stopped_at > SECONDS_TO_STOP) {
        kill(worker->id, SIGKILL);
    }
}
