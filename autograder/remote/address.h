// What REMOTE= names: ssh://[user@]host[:port][/folder], or a server's http:// or https:// address.
#ifndef REMOTE_ADDRESS_H
#define REMOTE_ADDRESS_H

#include <stdbool.h>

typedef enum { OVER_SSH, OVER_HTTP, OVER_HTTPS } Scheme;

typedef struct {
    const char *whole; // without a slash at its end
    Scheme scheme;
    const char *host;               // without the brackets round an IPv6 address
    const char *user, *port, *path; // each may be ""
} Address;

// Dies, saying why, unless it is one. No part of an Address can be taken for an option.
Address parse_address(const char *given);

// Only by its usual names: in doubt, an address is another machine's.
bool is_this_machine(Address address);

#endif
