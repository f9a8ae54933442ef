#include "http.h"

#include "address.h"
#include "child.h"

#include "base/error.h"
#include "base/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    CONNECT_SECONDS = 4,
    QUICK_CALL_SECONDS = 10,
    LONG_CALL_SECONDS = 40, // to send a body, or for a reply that the server holds for up to 20
    SECONDS_AFTER_INTERRUPT = 2,
    LONGEST_MESSAGE = 300,
};
enum { CURL_UNTRUSTED_CERTIFICATE = 60 };

Contents json_body(const json_t *json) {
    char *bytes = json_dumps(json, JSON_COMPACT);
    return (Contents){bytes, strlen(bytes)};
}

// The system's, or else one that is downloaded. NULL if that fails, which has then said why.
static const char *find_curl(void) {
    static const char *program;
    program = program ? program : find_program("curl");
    char *set = NULL;
    if (!program &&
        g_spawn_command_line_sync("bash autograder/setup/libraries/extra.sh curl", &set, NULL, NULL,
                                  NULL) &&
        *set) {
        program = text("%s/bin/curl", first_line(set));
    }
    return program;
}

// One that has no name on any disk, and that curl inherits.
static int file_holding(Contents contents) {
    const int file = memfd_create("call", 0);
    if (file < 0 || write(file, contents.bytes, contents.length) != (ssize_t)contents.length) {
        die("Cannot prepare a call to the server: %m.");
    }
    return file;
}

void refuse_to_expose_token(const Membership *membership) {
    const Address address = parse_address(membership->address);
    if (address.scheme == OVER_HTTP && !is_this_machine(address) && !membership->insecure) {
        die("%s is not encrypted, so others on the network could read your token, and it was not "
            "sent. Ask for an https:// address, or if you trust the network, give `make join` "
            "INSECURE=1.",
            address.whole);
    }
}

static const char *option(const char *name, const char *value) {
    const char *escaped = replace_all(replace_all(value, "\\", "\\\\"), "\"", "\\\"");
    return text("%s = \"%s\"", name, replace_all(escaped, "\n", "\\n"));
}

static const char *curl_options(const Membership *membership, HttpCall call, int body_file,
                                int certificate_file) {
    const Address address = parse_address(membership->address);
    const size_t seconds = call.body.bytes || call.keep_waiting
                               ? LONG_CALL_SECONDS + call.body.length / SLOWEST_BYTES_A_SECOND
                               : QUICK_CALL_SECONDS;
    List options = list_of("silent", "show-error", "globoff", option("request", call.method),
                           option("url", text("%s%s", address.whole, call.path)),
                           option("header", text("Authorization: Bearer %s", membership->token)),
                           text("connect-timeout = %d", CONNECT_SECONDS),
                           text("max-time = %zu", seconds), option("write-out", "\n%{http_code}"));
    if (address.scheme == OVER_HTTP || is_this_machine(address)) {
        list_add(&options, option("noproxy", "*")); // a proxy could read the token
    }
    if (membership->certificate) {
        list_add(&options, option("cacert", text("/proc/self/fd/%d", certificate_file)));
    }
    if (call.body.bytes) {
        list_add(
            &options, option("data-binary", text("@/proc/self/fd/%d", body_file)),
            option("header", "Expect:"), // or curl may wait a second for leave to send
            option("header", text("Content-Type: application/%s", call.is_zip ? "zip" : "json")));
    }
    return text("%s\n", list_join(options, "\n"));
}

const char *as_clause(const char *message) {
    const char *line = first_line(printable(message, strnlen(message, LONGEST_MESSAGE)));
    return replace_pattern(line, "[. ]+\\z", "");
}

static Reply failure_of_curl(int exit_status, const char *output) {
    const char *said = g_strrstr(output, "curl: (");
    const char *cause = said ? as_clause(replace_pattern(said, "\\Acurl: \\(\\d+\\) ", ""))
                             : text("curl ended with status %d", exit_status);
    if (exit_status == CURL_UNTRUSTED_CERTIFICATE) {
        return (Reply){.trouble = text("has a certificate that is not trusted here (%s; if your "
                                       "course gave you its own, give `make join` CA=file)",
                                       cause)};
    }
    return (Reply){.trouble = text("does not answer (%s)", cause), .may_pass = true};
}

// curl has written the body, and then the status on a line of its own.
static Reply reply_in(const GString *output) {
    const char *last_line = memrchr(output->str, '\n', output->len);
    const size_t length = last_line ? (size_t)(last_line - output->str) : 0;
    Reply reply = {.status = strtol(output->str + length, NULL, 10),
                   .json = json_loadb(output->str, length, 0, NULL)};
    // From 502 on, either the server is full or a proxy has lost it.
    reply.may_pass = reply.status == HTTP_TOO_MANY || reply.status >= HTTP_BAD_GATEWAY;
    const char *message = get_text(reply.json, "message");
    if (reply.status == HTTP_UNAUTHORISED) {
        reply.trouble = "does not know your token (`make join` takes a new one)";
    } else if (reply.status == HTTP_CONFLICT &&
               same_text(get_text(reply.json, "error"), "version")) {
        reply.trouble = OTHER_VERSION;
    } else if (reply.status / 100 != 2 && *message) {
        reply.trouble = text("refuses (%s)", as_clause(message));
    } else if (reply.status / 100 != 2 || !json_is_object(reply.json)) {
        reply.trouble = text("does not answer as a course's server does (HTTP %ld)", reply.status);
    }
    return reply;
}

static Reply call_once(const Membership *membership, HttpCall call) {
    const char *program = find_curl(), *certificate = membership->certificate;
    if (!program) {
        return (Reply){.trouble = "cannot be called without curl (install it)"};
    }
    const int body_file = file_holding(call.body);
    const int certificate_file =
        file_holding((Contents){(char *)certificate, certificate ? strlen(certificate) : 0});
    const char *options = curl_options(membership, call, body_file, certificate_file);
    // --disable leaves out the user's .curlrc, which might follow redirections or skip checks.
    Child *curl = start_child(list_of(program, "--disable", "--stderr", "-", "--config", "-"),
                              WITHOUT_TERMINAL);
    close(body_file);
    close(certificate_file);
    send_to_child(curl, options, strlen(options));
    close_input(curl);
    double deadline = INFINITY;
    while (!curl->has_ended && seconds_now() < deadline) {
        listen_to_child(curl);
        if (call.keep_waiting && !call.keep_waiting(call.context)) {
            deadline = -INFINITY;
        } else if (was_interrupted()) {
            deadline = fmin(deadline, seconds_now() + SECONDS_AFTER_INTERRUPT);
        }
    }
    const bool was_abandoned = !curl->has_ended;
    const int exit_status = end_child(curl);
    return was_abandoned      ? (Reply){.trouble = "was not waited for", .was_abandoned = true}
           : exit_status != 0 ? failure_of_curl(exit_status, curl->unread->str)
                              : reply_in(curl->unread);
}

Reply call_server(const Membership *membership, HttpCall call) {
    static const double FIRST_PAUSE = 0.2, LONGEST_PAUSE = 2, PATIENCE_WITH_RATE = 10;
    refuse_to_expose_token(membership);
    Reply reply = call_once(membership, call);
    const double failed_at = seconds_now();
    double pause = FIRST_PAUSE;
    while (reply.may_pass && !was_interrupted() &&
           seconds_now() - failed_at <
               fmax(call.patience, reply.status == HTTP_TOO_MANY ? PATIENCE_WITH_RATE : 0)) {
        if (pause == FIRST_PAUSE) {
            progress("Trying again, because the server %s", reply.trouble);
        }
        // At random, so that a whole class does not come back at the same instant.
        usleep((useconds_t)(1e6 * pause * g_random_double_range(0.5, 1)));
        pause = fmin(2 * pause, LONGEST_PAUSE);
        reply = call_once(membership, call);
    }
    return reply;
}
