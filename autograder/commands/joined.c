#include "joined.h"

#include "base/error.h"
#include "remote/address.h"
#include "remote/invitation.h"

#include <stdio.h>

static const char USUAL_SRUN[] = "--gres=gpu:1 --cpus-per-task=4";
enum { LONGEST_WAIT = 24 * 60 * 60 };

Membership *membership_for(const char *address) {
    Membership *membership = allocate(1, sizeof *membership);
    *membership =
        (Membership){same_text(address, NO_REMOTE) ? NO_REMOTE : parse_address(address).whole,
                     .wait = USUAL_WAIT};
    if (same_text(address, NO_REMOTE)) {
        return membership;
    }
    Membership *remembered = remembered_membership();
    return remembered && same_text(remembered->address, membership->address) ? remembered
                                                                             : membership;
}

static void refuse_any_of(const Settings *settings, const char *names, const char *purpose) {
    const List refused = split(names, " ");
    FOR_VALUES(name, refused) {
        if (setting(settings, name)) {
            die("%s= is only for %s (docs/remote.md).", name, purpose);
        }
    }
}

void apply_remote_settings(const Settings *settings, Membership *membership) {
    if (!starts_with(membership->address, "ssh:")) {
        refuse_any_of(settings, "SRUN SETUP", "REMOTE=ssh://user@host");
    }
    if (!is_of_server(membership)) {
        refuse_any_of(settings, "WAIT LOCAL CA INSECURE", "a course's server");
    }
    const char *srun = setting_or(settings, "SRUN", membership->srun);
    membership->srun = same_text(srun, "1") ? USUAL_SRUN : same_text(srun, "0") ? NULL : srun;
    membership->setup = setting_or(settings, "SETUP", membership->setup);
    membership->wait = (long)setting_number(settings, "WAIT", 1, LONGEST_WAIT, membership->wait);
    membership->local = setting_is_on(settings, "LOCAL", membership->local);
    membership->insecure = setting_is_on(settings, "INSECURE", membership->insecure);
    if (setting(settings, "CA")) {
        membership->certificate =
            new_invitation(membership->address, setting(settings, "CA")).certificate;
    }
}

void remind_of_new_invitation(const Membership *membership) {
    const Invitation invitation = invitation_in_this_folder();
    if (!is_of_server(membership) || !invitation.address ||
        same_text(membership->invitation, digest_of_invitation(invitation))) {
        return;
    }
    if (!same_text(invitation.address, membership->address)) {
        fprintf(stderr,
                "Your course's server is now at %s, but this folder still uses %s. Run `make "
                "join`, with your token.\n",
                invitation.address, membership->address);
    } else if (invitation.certificate &&
               !same_text(invitation.certificate, membership->certificate)) {
        fputs("Your course's server has a new certificate. Run `make join`, and press Enter.\n",
              stderr);
    }
}

const Membership *chosen_membership(const Settings *settings) {
    const char *given = setting(settings, "REMOTE");
    Membership *membership = given ? membership_for(given) : remembered_membership();
    membership = membership ? membership : membership_for(NO_REMOTE);
    if (is_of_server(membership) && !membership->token) {
        die("This folder has not joined %s. Run `make join REMOTE=%s` first, with your token.",
            membership->address, membership->address);
    }
    apply_remote_settings(settings, membership);
    return same_text(membership->address, NO_REMOTE) ? NULL : membership;
}
