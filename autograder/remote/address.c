#include "address.h"

#include "base/error.h"
#include "base/text.h"

#include <arpa/inet.h>
#include <glib.h>
#include <string.h>

// Narrower than a URL, so that ssh, curl and we cannot disagree on which host it names.
static const char FORM[] = "^(?<scheme>ssh|https?)://"
                           "(?:(?<user>\\w[\\w.@+-]*)@)?"
                           "(?|(?<host>\\w[\\w.-]*)|\\[(?<host>[0-9a-f:.]+)\\])"
                           "(?::(?<port>\\d{1,5}))?"
                           "(?<path>(?:/[\\w.~+@-]+)*)/*\\z";

static const char *part_of(const GMatchInfo *match, const char *name) {
    const char *part = g_match_info_fetch_named(match, name);
    return part ? part : "";
}

Address parse_address(const char *given) {
    given = g_strstrip(text("%s", given));
    GMatchInfo *match;
    if (!g_regex_match(g_regex_new(FORM, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL), given, 0,
                       &match)) {
        die("REMOTE=%s is not an address. Write ssh://user@host for a machine that you can log in "
            "to, https://host:port for your course's server, or none.",
            printable_text(given));
    }
    const char *scheme = g_ascii_strdown(part_of(match, "scheme"), -1);
    const Address address = {
        .whole = text("%s%s", scheme, replace_pattern(given + strlen(scheme), "/+\\z", "")),
        .scheme = same_text(scheme, "ssh")    ? OVER_SSH
                  : same_text(scheme, "http") ? OVER_HTTP
                                              : OVER_HTTPS,
        .host = part_of(match, "host"),
        .user = part_of(match, "user"),
        .port = part_of(match, "port"),
        .path = part_of(match, "path")};
    if (*address.port && !parse_whole_number(address.port, 1, 65535, &(long long){0})) {
        die("The port in REMOTE=%s must be from 1 to 65535.", address.whole);
    }
    if (*address.user && address.scheme != OVER_SSH) {
        die("A server's address has no user name: leave out `%s@`.", address.user);
    }
    return address;
}

bool is_this_machine(Address address) {
    enum { LOOPBACK_NETWORK = 127 };
    unsigned char four[4];
    struct in6_addr six;
    return g_ascii_strcasecmp(address.host, "localhost") == 0 ||
           (inet_pton(AF_INET, address.host, four) == 1 && four[0] == LOOPBACK_NETWORK) ||
           (inet_pton(AF_INET6, address.host, &six) == 1 && IN6_IS_ADDR_LOOPBACK(&six));
}
