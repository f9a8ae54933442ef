#include "staff.h"

#include "http.h"

#include "base/digest.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/fields.h"
#include "base/progress.h"
#include "base/times.h"
#include "book/source.h"

#include <glib.h>
#include <stdio.h>

enum { HAND_IN_PATIENCE_SECONDS = 10 };
static const char RECEIPTS[] = "work/.receipts";
static const Layout HANDED_IN = LAYOUT(HandedIn, {FIELD(HandedIn, earlier_answers)});

static const char *in_query(List names) {
    return g_uri_escape_string(list_join(names, ","), NULL, false);
}

static const char *next_step_after(Reply reply) {
    return reply.status == HTTP_TOO_LARGE
               ? "Shrink the large documents in work/, and run `make submit` again"
           : reply.trouble && !reply.may_pass ? "Run `make submit` again once that is put right"
                                              : "Run `make submit` again soon";
}

// The zip has been handed in, so a full disk must not make the command fail.
static bool keep_receipt(const char *line) {
    List lines = recorded_lines(RECEIPTS);
    list_add(&lines, list_has(lines, line) ? NULL : line);
    return g_file_set_contents(RECEIPTS, text("%s\n", list_join(lines, "\n")), -1, NULL);
}

static void show_receipt(const Membership *membership, const json_t *json) {
    const char *lab = as_clause(get_text(json, "lab"));
    const List receipt =
        list_of(text("receipt   %.0f%s%s", get_number(json, "receipt"), *lab ? ", for " : "", lab),
                text("student   %s", as_clause(get_text(json, "student"))),
                text("received  %s, by the server's clock", as_clause(get_text(json, "received"))),
                text("sha256    %s", get_text(json, "sha256")));
    const bool is_kept =
        keep_receipt(text("%s  %s", membership->address, list_join(receipt, "  ")));
    progress_clear();
    printf("Handed in to %s. %s %s:\n  %s\n", membership->address,
           is_kept ? "This is also kept in" : "Save this, since it could not be written to",
           RECEIPTS, list_join(receipt, "\n  "));
}

HandedIn hand_in(const Membership *membership, const char *zip, List labs, List answers) {
    const Contents contents = must_read_file(zip);
    const char *route = text("/api/hand-ins?lab=%s&answers=%s", in_query(labs), in_query(answers));
    const Reply reply = call_server(membership, (HttpCall){"POST", route, contents, .is_zip = true,
                                                           .patience = HAND_IN_PATIENCE_SECONDS});
    if (reply.trouble || !same_text(get_text(reply.json, "sha256"),
                                    digest_of_bytes(contents.bytes, contents.length))) {
        die("NOT handed in: the server at %s %s. %s, or hand in %s as your course says.",
            membership->address, reply.trouble ? reply.trouble : "gave no receipt for this zip",
            next_step_after(reply), zip);
    }
    show_receipt(membership, reply.json);
    HandedIn handed_in = *(HandedIn *)from_json(&HANDED_IN, reply.json);
    parse_time(get_text(reply.json, "received"), NULL, &handed_in.received);
    return handed_in;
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
