#include "ssh.h"

#include "far_copy.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/progress.h"
#include "forecast/card.h"
#include "forecast/references.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct Login {
    FarShell *shell;
    const char *build;
    const Book *book;
    List launcher; // srun and its options, or nothing
    List settings;
    const char *far_card; // where the requests' card is there, or NULL if it has the same path
};

static List launcher_for(const char *options) {
    char **words;
    if (!options) {
        return (List){0};
    }
    if (!g_shell_parse_argv(options, NULL, &words, NULL) || *words[0] != '-') {
        die("SRUN must be 1, or srun's options, as in SRUN=\"--gres=gpu:1 --partition=teaching\".");
    }
    List launcher = list_of("srun", "--job-name=workbook");
    list_append_all(&launcher, (const char *const *)words);
    return list_add(&launcher, "--ntasks=1");
}

// One for each workbook here, so that two versions do not undo each other's builds. It is always a
// folder of our own making, since files in it are removed.
static const char *far_folder(Address address, const Book *book) {
    const char *parent =
        *address.path ? replace_pattern(address.path, "\\A/~(?=/|\\z)", ".") : ".cache";
    return text("%s/gpu-workbook-%.12s", parent,
                digest_of_text(text("%s %s", realpath(".", NULL), book->root)));
}

Login *log_in(const Membership *membership, const char *build, const Book *book, List settings) {
    const Address address = parse_address(membership->address);
    Login *login = allocate(1, sizeof *login);
    *login = (Login){.build = build,
                     .book = book,
                     .launcher = launcher_for(membership->srun),
                     .settings = list_copy(settings)};
    list_add(&login->settings, *book->root ? "BOOK=" FAR_BOOK : NULL);
    login->shell = open_far_shell(address, far_folder(address, book), membership->setup);
    update_far_copy(login->shell, build, book->root);
    return login;
}

bool is_logged_in(Login *login) {
    return login && far_shell_is_open(login->shell);
}

// A compute node may be of another system than the login node, and then needs its own build.
static void start_workbook(Login *login, List command) {
    List words = list_copy(login->launcher);
    list_add(&words, "sh", FAR_WORKBOOK, login->launcher.count ? "--build" : NULL);
    list_extend(&words, command);
    list_extend(&words, login->settings);
    start_task(login->shell, words);
}

// NULL when the task has ended. Other lines, such as those of a cluster's prologue, are left out.
static const json_t *next_object(FarShell *shell) {
    for (Contents line; next_output(shell, &line);) {
        const json_t *object = json_loadb(line.bytes, line.length, 0, NULL);
        if (json_is_object(object)) {
            return object;
        }
    }
    return NULL;
}

__attribute__((noreturn)) static void die_of_far_grader(const FarShell *shell) {
    die("The grader at %s stopped with status %d, for any reason above.", shell->address.whole,
        shell->status);
}

static void grade_over_ssh(const Executor *executor, Requests requests, Listener *listener,
                           void *context) {
    const Login *login = executor->context;
    GString *input = g_string_new("");
    FOR_VALUES(request, requests) {
        request.options.card = login->far_card ? login->far_card : request.options.card;
        g_string_append(input, request_as_text(login->book, &request));
        g_string_append_c(input, '\0');
    }
    feed_task(login->shell, (Contents){input->str, input->len});
    for (const json_t *event; (event = next_object(login->shell));) {
        listener(from_json(&EVENT, event), context);
    }
    if (login->shell->status != 0) {
        die_of_far_grader(login->shell);
    }
}

// NULL if it ended without a word.
static const json_t *greeting_of_far_grader(Login *login) {
    start_workbook(login, list_of("grade-requests"));
    return next_object(login->shell);
}

const Executor *start_far_grader(Login *login, const char *card) {
    FarShell *shell = login->shell;
    if (card && !list_has(card_files(), card) && !same_text(card, HANDOUT_CARD)) {
        login->far_card = send_files(shell, login->build, list_of(card, references_file_of(card)));
    }
    const json_t *greeting = greeting_of_far_grader(login);
    if (!greeting && shell->status == LACKS_LIBRARIES) {
        send_libraries(shell, login->build);
        greeting = greeting_of_far_grader(login);
    }
    if (!greeting) {
        die_of_far_grader(shell);
    }
    const Site *site = from_json(&SITE, greeting);
    Executor *executor = allocate(1, sizeof *executor);
    *executor = (Executor){shell->address.whole, *site, "", grade_over_ssh, login};
    return executor;
}

List headers_beside(const char *path) {
    const List beside = files_in(folder_of(path));
    List headers = {0};
    FOR_VALUES(file, beside) {
        const bool is_header = g_regex_match_simple("\\.(h|cuh|hpp)$", file, G_REGEX_RAW, 0);
        list_add(&headers, is_header ? file : NULL);
    }
    return headers;
}

int run_over_ssh(Login *login, const char *path) {
    List files = list_of(path);
    list_extend(&files, headers_beside(path));
    const char *far_path = send_files(login->shell, login->build, files);
    start_workbook(login, list_of("run", "REMOTE=none", text("FILE=%s", far_path)));
    feed_task(login->shell, (Contents){0});
    for (Contents line; next_output(login->shell, &line);) {
        fwrite(line.bytes, 1, line.length, stdout);
        fflush(stdout);
        free(line.bytes);
    }
    return login->shell->status;
}

// Workers print events too. A long line takes several writes, so the processes take turns.
static void print_event(const Event *event, void *turns) {
    (void)!TEMP_FAILURE_RETRY(lockf(fileno(turns), F_LOCK, 0));
    printf("%s\n", event_as_text(event));
    fflush(stdout);
    (void)!lockf(fileno(turns), F_ULOCK, 0);
}

void grade_for_caller(Grader grader, const Book *book) {
    const Site site = describe_site(&grader, book);
    printf("%s\n", json_dumps(to_json(&SITE, &site), JSON_COMPACT));
    fflush(stdout);

    const char *scratch = scratch_folder(text("%s/scratch", grader.machine->tools.build));
    const char *path = text("%s/request.json", scratch);
    Requests requests = {0};
    char *request = NULL;
    for (size_t room = 0; getdelim(&request, &room, '\0', stdin) > 0;) {
        write_text(path, request);
        array_add(&requests, read_request_file(path, book));
    }
    exit_if_interrupted();
    grader.on_event = print_event;
    grader.context = fopen(path, "we");
    if (!grader.context) {
        die("Cannot write %s: %m.", path);
    }
    grade_requests(&grader, requests);
}
