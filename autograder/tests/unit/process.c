#include "base/files.h"
#include "process/queue.h"
#include "process/workers.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static Outcome run_script(Command command, const char *script) {
    command.seconds = command.seconds > 0 ? command.seconds : 60;
    list_add(&command.arguments, "sh", "-c", script);
    return run_command(&command);
}

static bool is_gone(const char *printed_id) {
    const pid_t id = (pid_t)strtol(printed_id, NULL, 10);
    return id > 1 && kill(id, 0) != 0 && errno == ESRCH;
}

Test(process, gives_status_and_both_outputs) {
    const Outcome outcome = run_script((Command){0}, "echo out; echo err >&2; exit 7");
    cr_expect(outcome.ending == EXITED && outcome.code == 7);
    cr_expect_str_eq(outcome.output, "out\nerr\n");
    cr_expect_eq(run_script((Command){0}, "kill -SEGV $$").code, SIGSEGV);
}

Test(process, says_when_there_is_no_such_program) {
    const Outcome outcome = run_program(list_of("no-such-program"), 60);
    cr_expect(outcome.ending == NOT_STARTED && outcome.code == ENOENT);
}

Test(process, ends_descendants_that_left_the_session) {
    const Outcome outcome = run_script((Command){0}, "setsid sleep 1000 & echo $!");
    cr_expect(succeeded(outcome) && is_gone(outcome.output));
}

Test(process, stops_a_busy_loop_and_a_sleeper) {
    const Outcome busy = run_script((Command){.seconds = 0.3}, "echo $$; while :; do :; done");
    cr_expect(busy.ending == OUT_OF_TIME && is_gone(busy.output));
    cr_expect_eq(run_script((Command){.seconds = 0.3}, "sleep 1000").ending, OUT_OF_TIME);
}

// As when a job or a container is paused, supervisor and all.
Test(process, does_not_count_a_pause_of_everything) {
    const char *script = "kill -STOP $PPID; sleep 11; kill -CONT $PPID; sleep 0.05";
    cr_expect(succeeded(run_script((Command){.seconds = 0.5}, script)));
}

Test(process, stops_endless_output_and_keeps_its_start) {
    const Outcome outcome = run_script((Command){0}, "echo first; yes");
    cr_expect_eq(outcome.ending, TOO_MUCH_OUTPUT);
    cr_expect(starts_with(outcome.output, "first\n") && strlen(outcome.output) < 40000);
}

Test(process, stops_a_memory_hog) {
    const Command command = {.memory_bytes = 32 << 20};
    cr_expect_eq(run_script(command, "(head -c 200000000 /dev/zero; sleep 1000) | tail").ending,
                 TOO_MUCH_MEMORY);
}

Test(process, stops_too_many_processes) {
    cr_expect_eq(run_script((Command){0}, "for i in $(seq 150); do sleep 1000 & done; wait").ending,
                 TOO_MANY_PROCESSES);
}

Test(process, drops_variables_that_would_change_marks) {
    setenv("OMP_PROC_BIND", "true", true);
    setenv("CUDA_VISIBLE_DEVICES", "3", true);
    cr_expect_str_eq(
        run_script((Command){0}, "echo \"$OMP_PROC_BIND/$CUDA_VISIBLE_DEVICES\"").output, "/3\n");
}

typedef struct {
    long value;
} Square;
static const Layout SQUARE = LAYOUT(Square, {FIELD(Square, value)});

static void square(size_t index, void *context, void *answer) {
    (void)context;
    usleep(index % 2 ? 0 : 20000);
    ((Square *)answer)->value = (long)(index * index);
}

Test(workers, answer_in_the_order_of_the_tasks) {
    const Square *squares = run_tasks(&(Tasks){6, 3, square, .answer = &SQUARE});
    for (long i = 0; i < 6; i++) {
        cr_expect_eq(squares[i].value, i * i);
    }
}

// Each grader adds a letter to the log when its turn comes, and a dot before it ends.
static pid_t start_grader(const char *folder, Claim kind, char letter) {
    const size_t tickets = files_under(text("%s/turns", folder), "").count;
    const pid_t id = fork();
    if (id == 0) {
        Ticket turn = wait_in_queue(text("%s/turns", folder), kind);
        const int log = open(text("%s/log", folder), O_WRONLY | O_APPEND | O_CREAT, 0600);
        bool logged = write(log, &letter, 1) == 1;
        usleep(50000);
        logged = logged && write(log, ".", 1) == 1;
        leave_queue(&turn);
        _exit(!logged);
    }
    while (files_matching(text("%s/turns/1-*", folder)).count == tickets &&
           !file_exists(text("%s/log", folder))) {
        usleep(1000);
    }
    return id;
}

static const char *log_after_all(const char *folder) {
    while (wait(NULL) > 0) {
    }
    return must_read_file(text("%s/log", folder)).bytes;
}

Test(turns, come_in_order_of_arrival, .timeout = 120) {
    const char *folder = scratch_folder("/tmp");
    Ticket first = wait_in_queue(text("%s/turns", folder), CLAIM_PART_OF_GPU);
    start_grader(folder, CLAIM_MACHINE, 'a');
    start_grader(folder, CLAIM_PART_OF_GPU, 'b'); // could share with the first, but came after a
    start_grader(folder, CLAIM_MACHINE, 'c');
    cr_expect(!file_exists(text("%s/log", folder)));
    leave_queue(&first);
    cr_expect_str_eq(log_after_all(folder), "a.b.c.");
    remove_tree(folder);
}

Test(turns, may_be_shared_and_are_open_to_every_user, .timeout = 120) {
    const char *folder = scratch_folder("/tmp"), *turns = text("%s/turns", folder);
    Ticket one = wait_in_queue(turns, CLAIM_PART_OF_GPU),
           other = wait_in_queue(turns, CLAIM_PART_OF_GPU);
    struct stat status;
    cr_expect(renew_ticket(&one) && renew_ticket(&other));
    cr_expect(stat(turns, &status) == 0 && (status.st_mode & 07777) == 01777);
    remove_tree(folder);
}

Test(turns, on_the_gpu_are_shared_among_a_limited_number, .timeout = 120) {
    const char *folder = scratch_folder("/tmp"), *turns = text("%s/turns", folder);
    Ticket sharing[MOST_SHARING_THE_GPU];
    for (size_t i = 0; i < MOST_SHARING_THE_GPU; i++) {
        sharing[i] = wait_in_queue(turns, CLAIM_PART_OF_GPU);
    }
    start_grader(folder, CLAIM_PART_OF_GPU, 'a');
    waitpid(start_grader(folder, CLAIM_PROCESSOR, 'b'), NULL, 0);
    leave_queue(&sharing[0]);
    cr_expect_str_eq(log_after_all(folder), "b.a.");
    remove_tree(folder);
}

Test(turns, on_one_gpu_do_not_wait_for_another, .timeout = 120) {
    const char *folder = scratch_folder("/tmp"), *turns = text("%s/turns", folder);
    gpu_in_queue = 1;
    Ticket timing = wait_in_queue(turns, CLAIM_MACHINE);
    start_grader(folder, CLAIM_PART_OF_GPU, 'a');
    gpu_in_queue = 10;
    waitpid(start_grader(folder, CLAIM_MACHINE, 'b'), NULL, 0);
    leave_queue(&timing);
    cr_expect_str_eq(log_after_all(folder), "b.a.");
    remove_tree(folder);
}

Test(turns, that_name_no_gpu_hold_up_every_gpu, .timeout = 120) {
    const char *folder = scratch_folder("/tmp");
    Ticket timing = wait_in_queue(text("%s/turns", folder), CLAIM_MACHINE);
    gpu_in_queue = 1;
    start_grader(folder, CLAIM_PART_OF_GPU, 'a');
    gpu_in_queue = ANY_GPU;
    start_grader(folder, CLAIM_MACHINE, 'b');
    cr_expect(!file_exists(text("%s/log", folder)));
    leave_queue(&timing);
    cr_expect_str_eq(log_after_all(folder), "a.b.");
    remove_tree(folder);
}

Test(turns, lapse_when_their_holder_stops, .timeout = 120) {
    const char *folder = scratch_folder("/tmp");
    Ticket neglected = wait_in_queue(text("%s/turns", folder), CLAIM_MACHINE);
    start_grader(folder, CLAIM_MACHINE, 'a');
    cr_expect_str_eq(log_after_all(folder), "a.");
    cr_expect(!renew_ticket(&neglected));
    remove_tree(folder);
}
