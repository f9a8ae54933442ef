#include "staff.h"

#include "http.h"

#include "base/digest.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/progress.h"
#include "book/source.h"

#include <glib.h>
#include <stdio.h>

enum { HAND_IN_PATIENCE_SECONDS = 10 };
static const char RECEIPTS[] = "work/.receipts";

void hand_in(const Membership *membership, const char *zip, List labs) {
    const Contents contents = must_read_file(zip);
    const char *sha256 = digest_of_bytes(contents.bytes, contents.length);
    const char *query =
        labs.count ? text("?lab=%s", g_uri_escape_string(list_join(labs, ","), NULL, false)) : "";
    fflush(stdout);
    const Reply reply =
        call_server(membership, (HttpCall){"POST", text("/api/hand-ins%s", query), contents,
                                           .is_zip = true, .patience = HAND_IN_PATIENCE_SECONDS});
    if (reply.trouble || !same_text(get_text(reply.json, "sha256"), sha256)) {
        die("NOT handed in: the server at %s %s. %s is written, so run `make submit` again soon, "
            "or hand that file in as your course says.",
            membership->address, reply.trouble ? reply.trouble : "gave no receipt for this zip",
            zip);
    }
    const char *named_lab = as_clause(get_text(reply.json, "lab"));
    const List receipt = list_of(
        text("receipt   %.0f%s%s", get_number(reply.json, "receipt"), *named_lab ? ", for " : "",
             named_lab),
        text("student   %s", as_clause(get_text(reply.json, "student"))),
        text("received  %s, by the server's clock", as_clause(get_text(reply.json, "received"))),
        text("sha256    %s", sha256));
    progress_clear();
    printf("Handed in to %s. This is also kept in %s:\n  %s\n", membership->address, RECEIPTS,
           list_join(receipt, "\n  "));
    fflush(stdout);
    record_line(RECEIPTS, text("%s  %s", membership->address, list_join(receipt, "  ")));
}

// `undone` starts the sentence that reports a failure.
static const json_t *post(const Membership *membership, const char *route, const json_t *body,
                          const char *undone) {
    const Reply reply = call_server(membership, (HttpCall){"POST", route, .body = json_body(body)});
    if (reply.trouble) {
        die("%s: the server at %s %s.", undone, membership->address, reply.trouble);
    }
    progress_clear();
    return reply.json;
}

void raise_hand(const Membership *membership, const char *exercise, const char *note) {
    const json_t *hand = json_pack("{sbss*ss*}", "raised", true, "exercise", exercise, "note",
                                   note ? printable_text(as_utf8(note)) : NULL);
    const json_t *reply = post(membership, "/api/hand", hand, "Your hand was not raised");
    printf("Your hand is raised, and you are number %.0f in line. `make help-me DONE=1` lowers "
           "it.\n",
           get_number(reply, "place"));
}

void lower_hand(const Membership *membership) {
    post(membership, "/api/hand", json_pack("{sb}", "raised", false), "Your hand was not lowered");
    puts("Your hand is lowered.");
}

void choose_nickname(const Membership *membership, const char *nickname) {
    nickname = printable_text(as_utf8(nickname));
    post(membership, "/api/nickname", json_pack("{ss}", "nickname", nickname),
         "Your nickname was not changed");
    puts(*nickname ? text("The projector may now show your progress and your fastest times as %s. "
                          "`make nickname NAME=none` takes them off.",
                          nickname)
                   : "The projector no longer shows a nickname for you.");
}
