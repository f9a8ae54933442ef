// A student's commands for the course's server: join, help-me and nickname (docs/remote.md).
#include "commands.h"
#include "joined.h"

#include "base/encoding.h"
#include "base/error.h"
#include "remote/course_server.h"
#include "remote/invitation.h"
#include "remote/ssh.h"
#include "remote/staff.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static const char WHAT_STAFF_SEE[] =
    "Staff can see each answer that you grade from this folder, its result, and when you graded "
    "it.\nOther students never see your name or your code. The projector shows a nickname, if you "
    "choose one\nwith `make nickname NAME=text`. A command with REMOTE=none sends nothing.";

enum { MOST_INPUT_BYTES = 4096 };

// Up to the first line's end. In a lab others can see the screen, so a terminal does not show it.
static Contents read_unseen(const char *prompt) {
    struct termios usual;
    const bool is_terminal = tcgetattr(STDIN_FILENO, &usual) == 0;
    if (is_terminal) {
        struct termios unseen = usual;
        unseen.c_lflag = (unseen.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
        tcsetattr(STDIN_FILENO, TCSANOW, &unseen);
        fputs(prompt, stderr);
    }
    Contents input = {allocate(MOST_INPUT_BYTES + 1, 1), 0};
    ssize_t length = 1;
    while (length > 0 && !memchr(input.bytes, '\n', input.length)) {
        length = read(STDIN_FILENO, input.bytes + input.length, MOST_INPUT_BYTES - input.length);
        input.length += length > 0 ? (size_t)length : 0;
    }
    if (is_terminal) {
        tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    }
    exit_if_interrupted();
    return input;
}

// A copy from a web page or a mail may bring no-break and zero-width spaces with it.
static const char *without_margins(const char *pasted) {
    const GRegex *margin = g_regex_new("\\A[\\s\\p{Z}\\p{Cf}]+|[\\s\\p{Z}\\p{Cf}]+\\z", 0, 0, NULL);
    return g_regex_replace_literal(margin, pasted, -1, 0, "", 0, NULL);
}

// `known` is the one from an earlier `make join`, or NULL.
static const char *read_token(const char *known) {
    const char *prompt = known ? "Paste your token, or press Enter to keep the one that you have: "
                               : "Paste your token (it will not be shown), and press Enter: ";
    const char *input = as_text(read_unseen(prompt)).bytes;
    const char *token = without_margins(input ? input : "?");
    if (!*token && !known) {
        die("No token was given. Paste it when `make join` asks, or run `make join < file`.");
    }
    if (*token && !g_regex_match_simple("\\A[\\w.~+/=-]{1,200}\\z", token, G_REGEX_RAW, 0)) {
        die("That is not a token, and it was not sent. A token is one word: give it alone, without "
            "your name or quotes.");
    }
    return *token ? token : known;
}

static const char *what_to_check(long status) {
    return status == 0 ? " Check the address, with its port and its http:// or https://. Off "
                         "campus, you may need a VPN."
           : status == HTTP_UNAUTHORISED ? " Paste the whole of a student's token, not the board's."
           : status == HTTP_NOT_FOUND    ? " Check the end of the address."
                                         : "";
}

static void join_server(const Settings *settings, Membership *membership) {
    refuse_to_expose_token(membership);
    membership->token = read_token(membership->token);
    const Visit *visit = greet_server(membership, settings->build, NULL);
    if (visit->trouble) {
        die("Not joined: the server at %s %s.%s", membership->address, visit->trouble,
            what_to_check(visit->greeting_status));
    }
    remember_membership(membership);
    printf("Joined %s%s%s as %s. Your token is kept in %s.\n", visit->title,
           *visit->title ? " at " : "", membership->address, visit->student, membership_path());
    puts(visit->is_for_board_only
             ? "Your answers are graded on this machine, and the results go to the staff's board."
             : "make grade, watch, profile and run now use the server.");
    printf("make submit hands in there, and make help-me raises your hand.\n\n%s\n",
           WHAT_STAFF_SEE);
}

// A student who chose another server than this very handout's stays with it. May be NULL.
static const char *usual_address(Invitation invitation, const Membership *before) {
    const bool has_chosen =
        is_of_server(before) && same_text(before->invitation, digest_of_invitation(invitation));
    if (invitation.address && !has_chosen) {
        return invitation.address;
    }
    return before && !same_text(before->address, NO_REMOTE) ? before->address : NULL;
}

int command_join(const Settings *settings) {
    const Invitation invitation = invitation_in_this_folder();
    const Membership *before = remembered_membership();
    const char *address = setting_or(settings, "REMOTE", usual_address(invitation, before));
    if (!address) {
        die("Name your course's server, as in: make join REMOTE=https://host:port");
    }
    Membership *membership = membership_for(address);
    if (invitation.certificate && same_text(invitation.address, membership->address)) {
        membership->certificate = invitation.certificate;
    }
    membership->invitation = digest_of_invitation(invitation);
    apply_remote_settings(settings, membership);
    if (is_of_server(membership)) {
        join_server(settings, membership);
        return 0;
    }
    const bool is_leaving = same_text(membership->address, NO_REMOTE);
    if (!is_leaving) {
        const Book book = read_book(setting(settings, "BOOK"));
        log_in(membership, settings->build, &book, (List){0});
    }
    remember_membership(membership);
    printf("make grade, watch, profile and run now use %s.\n",
           is_leaving ? "this machine" : membership->address);
    if (before && is_of_server(before)) {
        printf("This folder has left %s, and forgotten your token.\n", before->address);
    }
    return 0;
}

static const Membership *joined_server(const char *command) {
    const Membership *membership = remembered_membership();
    if (!is_of_server(membership)) {
        die("make %s needs your course's server: run `make join` first.", command);
    }
    remind_of_new_invitation(membership);
    return membership;
}

int command_help_me(const Settings *settings) {
    const Membership *membership = joined_server("help-me");
    if (setting_is_on(settings, "DONE", false)) {
        lower_hand(membership);
        return 0;
    }
    const Book book = read_book(setting(settings, "BOOK"));
    const char *name = setting(settings, "EX");
    raise_hand(membership, name ? exercise_named(&book, name)->name : NULL,
               setting(settings, "NOTE"));
    puts("Staff can see the answers that you last graded, and their results.");
    return 0;
}

int command_nickname(const Settings *settings) {
    const Membership *membership = joined_server("nickname");
    const char *name = setting(settings, "NAME");
    if (!name) {
        die("Give the name that the projector may show, as in: make nickname NAME=Warp9");
    }
    choose_nickname(membership, same_text(name, "none") ? "" : name);
    return 0;
}
