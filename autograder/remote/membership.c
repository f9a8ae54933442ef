#include "membership.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/fields.h"
#include "base/files.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

static const Layout MEMBERSHIP = LAYOUT(
    Membership, {FIELD(Membership, address)}, {FIELD(Membership, token), .optional = true},
    {FIELD(Membership, certificate), .optional = true},
    {FIELD(Membership, invitation), .optional = true}, {FIELD(Membership, insecure)},
    {FIELD(Membership, wait)}, {FIELD(Membership, local)},
    {FIELD(Membership, srun), .optional = true}, {FIELD(Membership, setup), .optional = true});

bool is_of_server(const Membership *membership) {
    return membership && starts_with(membership->address, "http");
}

// One for each folder, since a student may take two courses.
const char *membership_path(void) {
    return text("%s/gpu-workbook/%.16s.json", g_get_user_config_dir(),
                digest_of_text(realpath(".", NULL)));
}

Membership *remembered_membership(void) {
    const char *path = membership_path();
    if (!file_exists(path)) {
        return NULL;
    }
    Membership *membership = from_json(&MEMBERSHIP, json_load_file(path, 0, NULL));
    if (!*membership->address || (is_of_server(membership) && !membership->token)) {
        fprintf(stderr, "%s is damaged, and was ignored. Run `make join` again.\n", path);
        return NULL;
    }
    return membership;
}

void remember_membership(const Membership *membership) {
    const char *path = membership_path();
    const char *contents = json_dumps(to_json(&MEMBERSHIP, membership), JSON_INDENT(1));
    GError *error = NULL;
    if (g_mkdir_with_parents(folder_of(path), 0700) != 0) {
        die("Cannot make the folder %s: %m.", folder_of(path));
    }
    if (!g_file_set_contents_full(path, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                  &error)) {
        die("%s.", error->message);
    }
}
