#include "invitation.h"

#include "address.h"

#include "base/digest.h"
#include "base/encoding.h"
#include "base/error.h"
#include "book/book.h"

#include <glib.h>

static const char CERTIFICATE_FILE[] = "server.pem";
static const char CERTIFICATE[] =
    "-----BEGIN CERTIFICATE-----[\\w+/=\\s]+-----END CERTIFICATE-----";

enum { LARGEST_FILE = 1 << 20 };

// "" if it is not text.
static const char *text_in(const char *path) {
    const Contents raw = read_file(path, LARGEST_FILE);
    if (!raw.bytes) {
        die("Cannot read %s: %m.", printable_text(path));
    }
    const char *contents = as_text(raw).bytes;
    return contents ? contents : "";
}

// Only those, since the file may hold the server's private key too.
static const char *certificates_in(const char *path) {
    List found = {0};
    GMatchInfo *match;
    for (g_regex_match(g_regex_new(CERTIFICATE, G_REGEX_RAW, 0, NULL), text_in(path), 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        list_add(&found, text("%s\n", g_match_info_fetch(match, 0)));
    }
    if (found.count == 0) {
        die("%s holds no certificate. CA= takes a PEM file, which has a line -----BEGIN "
            "CERTIFICATE-----.",
            printable_text(path));
    }
    return list_join(found, "");
}

Invitation new_invitation(const char *address, const char *certificate_file) {
    if (certificate_file && (!address || parse_address(address).scheme != OVER_HTTPS)) {
        die("CA= is for a server's certificate, and goes with REMOTE=https://host:port.");
    }
    return (Invitation){address ? parse_address(address).whole : NULL,
                        certificate_file ? certificates_in(expand_home(certificate_file)) : NULL};
}

// The certificate's file is written even if it is empty, to replace that of an earlier handout.
void write_invitation(const char *top, Invitation invitation) {
    if (invitation.address) {
        write_text(text("%s/%s", top, HANDOUT_ADDRESS), text("%s\n", invitation.address));
        write_text(text("%s/%s", top, CERTIFICATE_FILE),
                   invitation.certificate ? invitation.certificate : "");
    }
}

Invitation invitation_in_this_folder(void) {
    const List words = split(file_exists(HANDOUT_ADDRESS) ? text_in(HANDOUT_ADDRESS) : "", " \t\n");
    if (words.count == 0) {
        return (Invitation){0};
    }
    const bool has_certificate = file_exists(CERTIFICATE_FILE) && *text_in(CERTIFICATE_FILE);
    return (Invitation){printable_text(words.items[0]),
                        has_certificate ? certificates_in(CERTIFICATE_FILE) : NULL};
}

const char *digest_of_invitation(Invitation invitation) {
    return digest_of_text(text("%s %s", invitation.address ? invitation.address : "",
                               invitation.certificate ? invitation.certificate : ""));
}
