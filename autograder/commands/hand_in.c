#include "hand_in.h"

#include "joined.h"

#include "base/times.h"
#include "book/stamp.h"
#include "remote/invitation.h"
#include "remote/staff.h"

#include <stdio.h>

// The exercises that will be marked from this zip, if it is the one that counts. Without labs only
// the instructor knows, so they are taken to be the chosen ones and the rest of their chapters.
static List marked_together(const Book *book, List labs, Selection chosen) {
    List names = {0};
    for (size_t i = 0; book->course && i < book->course->labs.count; i++) {
        const Lab *lab = &book->course->labs.items[i];
        list_extend(&names, list_has(labs, lab->name) ? names_of(lab->exercises) : (List){0});
    }
    FOR_VALUES(exercise, book->exercises) {
        if (!labs.count && !exercise->left_out && selection_touches(chosen, exercise->chapter)) {
            list_add(&names, exercise->name);
        }
    }
    return names;
}

// As after `make submit EX=name`, or a hand-in from a second computer.
static void warn_of_answers_dropped(List marked, List earlier, List now) {
    List dropped = {0};
    FOR_VALUES(name, marked) {
        if (list_has(earlier, name) && !list_has(now, name) && !list_has(dropped, name)) {
            list_add(&dropped, name);
        }
    }
    if (dropped.count) {
        printf("WARNING: you handed in %s earlier, but not in this zip. Hand-ins do not add up: "
               "only one counts for a lab.\nRun `make submit` again, without EX=, in a folder that "
               "has all your answers.\n",
               list_join(dropped, ", "));
    }
}

// A handout says nothing of grace or extensions.
static void warn_if_late(const Book *book, List labs, int64_t received) {
    for (size_t i = 0; book->course && i < book->course->labs.count; i++) {
        const Lab *lab = &book->course->labs.items[i];
        if (list_has(labs, lab->name) && lab->deadline && received > lab->deadline) {
            printf("This came after the deadline of %s, %s. Unless you were given more time it is "
                   "late, and if an earlier hand-in was on time, that one counts.\n",
                   lab->name, time_text(lab->deadline, lab->time_zone));
        }
    }
}

void hand_in_if_joined(const Settings *settings, const char *zip, const Book *book,
                       Selection chosen, Selection answered) {
    const Membership *membership = chosen_membership(settings);
    if (!is_of_server(membership)) {
        printf("Nothing has been sent: upload %s where your course asks for it.\n", zip);
        if (invitation_in_this_folder().address && !setting(settings, "REMOTE")) {
            puts("If your course takes hand-ins at its server, run `make join`, and then this "
                 "again.");
        }
        return;
    }
    remind_of_new_invitation(membership);
    const List labs = stamp_for(book, answered).labs, answers = names_of(answered);
    const HandedIn handed_in = hand_in(membership, zip, labs, answers);
    warn_if_late(book, labs, handed_in.received);
    warn_of_answers_dropped(marked_together(book, labs, chosen), handed_in.earlier_answers,
                            answers);
}
