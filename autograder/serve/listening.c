#include "listening.h"

#include "base/error.h"
#include "base/text.h"

#include <glib.h>
#include <netdb.h>
#include <string.h>
#include <sys/socket.h>

typedef struct {
    char host[NI_MAXHOST], port[NI_MAXSERV];
} HostAndPort;

static HostAndPort host_and_port(const struct sockaddr *address, socklen_t length) {
    HostAndPort numbers = {0};
    getnameinfo(address, length, numbers.host, sizeof numbers.host, numbers.port,
                sizeof numbers.port, NI_NUMERICHOST | NI_NUMERICSERV);
    return numbers;
}

Doorway start_listening(Listening listening) {
    struct addrinfo *address;
    const int error = getaddrinfo(listening.host, text("%d", listening.port),
                                  &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &address);
    if (error) {
        die("LISTEN=%s is not an address: %s.", printable_text(listening.host),
            gai_strerror(error));
    }
    const HostAndPort wanted = host_and_port(address->ai_addr, address->ai_addrlen);
    const bool is_loopback = starts_with(wanted.host, "127.") || same_text(wanted.host, "::1");
    if (!is_loopback && !listening.certificate && !listening.may_be_unencrypted) {
        die("With LISTEN=%s, tokens and answers would cross the network unencrypted. Give CERT= "
            "and KEY=, or if only a proxy that you trust can reach this address, INSECURE=1.",
            listening.host);
    }
    const int door = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    // Otherwise a restart would have to wait for the old connections to be forgotten.
    setsockopt(door, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (door < 0 || bind(door, address->ai_addr, address->ai_addrlen) != 0 ||
        listen(door, SOMAXCONN) != 0) {
        die("Cannot listen on port %d of %s: %m. PORT= and LISTEN= choose another.", listening.port,
            listening.host);
    }
    getsockname(door, address->ai_addr, &address->ai_addrlen);
    const bool is_every_address = same_text(wanted.host, "0.0.0.0") || same_text(wanted.host, "::");
    const char *host = is_every_address              ? g_get_host_name()
                       : strchr(listening.host, ':') ? text("[%s]", listening.host)
                                                     : listening.host;
    return (Doorway){door, text("%s://%s:%s", listening.certificate ? "https" : "http", host,
                                host_and_port(address->ai_addr, address->ai_addrlen).port)};
}
