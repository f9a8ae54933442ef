// What a student's commands and the course's server must agree on (docs/server.md).
#ifndef REMOTE_COURSE_API_H
#define REMOTE_COURSE_API_H

enum {
    PROTOCOL_VERSION = 1,
    MOST_IDS_IN_A_CALL = 200,
    SLOWEST_BYTES_A_SECOND = 32 << 10, // that the server waits for
};

enum {
    HTTP_OK = 200,
    HTTP_ACCEPTED = 202,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORISED = 401,
    HTTP_NOT_FOUND = 404,
    HTTP_CONFLICT = 409,
    HTTP_LENGTH_REQUIRED = 411,
    HTTP_TOO_LARGE = 413,
    HTTP_TOO_MANY = 429,
    HTTP_BAD_GATEWAY = 502,
    HTTP_UNAVAILABLE = 503,
};

#endif
