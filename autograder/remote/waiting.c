#include "waiting.h"

#include "base/error.h"
#include "base/progress.h"

#include <glib.h>
#include <limits.h>

enum {
    RESTART_SECONDS = 30, // that a server may be away for, once it has greeted us
    // Unless WAIT= says otherwise, we wait so long for a queue that moves, or that stands still.
    USUAL_WAIT_SECONDS = 900,
    STANDSTILL_SECONDS = 180,
};

typedef struct {
    Visit *visit;
    Tickets tickets;
    long place; // of our first request, or 0 unless all are waiting
    double waiting_since, moved_at;
    const char *newer_save; // the digest of one that was seen a moment ago, or NULL
} Wait;

static double patience_of(const Visit *visit) {
    const long limit = visit->membership->wait;
    return (double)(limit != USUAL_WAIT && limit < RESTART_SECONDS ? limit : RESTART_SECONDS);
}

long join_queue(Visit *visit, const char *route, Contents body) {
    const Reply reply = call_server(
        visit->membership, (HttpCall){"POST", route, body, .patience = patience_of(visit)});
    const long id = (long)json_integer_value(json_object_get(reply.json, "id"));
    if (reply.trouble) {
        visit->trouble = reply.trouble;
        visit->is_lost = reply.may_pass;
    } else if (id == NO_TICKET) {
        visit->trouble = "gave the request no number";
    }
    return reply.trouble ? NO_TICKET : id;
}

static bool is_in_state(const json_t *news, const char *state) {
    return same_text(get_text(news, "state"), state);
}

static const char *open_ids(Tickets tickets) {
    List ids = {0};
    FOR_EACH(ticket, tickets) {
        if (ticket->id != NO_TICKET && ids.count < MOST_IDS_IN_A_CALL) {
            list_add(&ids, text("%ld", ticket->id));
        }
    }
    return list_join(ids, ",");
}

// Editors save in several steps, so a newer save counts once it has been seen twice.
static bool has_newer_save(Wait *wait) {
    const char *seen = wait->newer_save;
    wait->newer_save = NULL;
    FOR_EACH(ticket, wait->tickets) {
        if (ticket->id == NO_TICKET || !is_in_state(ticket->news, "waiting")) {
            continue;
        }
        const Source now = read_source(ticket->source->path);
        if (now.state == SOURCE_READ && !same_text(now.sha256, ticket->source->sha256)) {
            wait->newer_save = now.sha256;
        }
    }
    return same_text(seen, wait->newer_save);
}

static bool has_waited_enough(const Wait *wait) {
    const long limit = wait->visit->membership->wait;
    const double now = seconds_now(), waited = now - wait->waiting_since;
    return wait->place > 0 && (limit == USUAL_WAIT ? waited > USUAL_WAIT_SECONDS ||
                                                         now - wait->moved_at > STANDSTILL_SECONDS
                                                   : waited > (double)limit);
}

static bool keep_waiting(void *context) {
    Wait *wait = context;
    Visit *visit = wait->visit;
    visit->is_outdated = visit->is_outdated || (visit->follows_saves && has_newer_save(wait));
    return !was_interrupted() && !visit->is_outdated && !has_waited_enough(wait);
}

static void note_place(Wait *wait) {
    long place = LONG_MAX;
    FOR_EACH(ticket, wait->tickets) {
        const long own = (long)json_integer_value(json_object_get(ticket->news, "place"));
        place = ticket->id != NO_TICKET && own < place ? own : place;
    }
    place = place == LONG_MAX ? 0 : place;
    if (place == wait->place) {
        return;
    }
    wait->waiting_since = wait->place == 0 ? seconds_now() : wait->waiting_since;
    wait->moved_at = seconds_now();
    wait->place = place;
    if (place > 0) {
        progress("Place %ld in the server's queue. Ctrl-C cancels.", place);
    }
}

// False if it tells the caller nothing.
static bool take_news(Wait *wait, Ticket *ticket, const json_t *news) {
    const bool is_new = !json_equal(news, ticket->news);
    ticket->news = news;
    if (is_in_state(news, "waiting") || is_in_state(news, "running")) {
        return is_new && is_in_state(news, "running");
    }
    ticket->id = NO_TICKET;
    wait->place = 0; // the wait for the next one starts now
    if (is_in_state(news, "finished") || is_in_state(news, "replaced") ||
        is_in_state(news, "cancelled")) {
        return true;
    }
    wait->visit->trouble = is_in_state(news, "failed")
                               ? text("failed (%s)", as_clause(get_text(news, "message")))
                               : "has lost the request";
    return false;
}

static const json_t *news_of(const Ticket *ticket, const json_t *reply) {
    const json_t *news;
    size_t index;
    json_array_foreach(json_object_get(reply, "requests"), index, news) {
        if (json_integer_value(json_object_get(news, "id")) == ticket->id) {
            return news;
        }
    }
    return NULL;
}

void follow_tickets(Visit *visit, Tickets tickets,
                    void (*on_news)(size_t index, const json_t *news, void *context),
                    void *context) {
    Wait wait = {.visit = visit, .tickets = tickets};
    const char *tag = "";
    while (*open_ids(tickets) && !visit->is_lost && keep_waiting(&wait)) {
        const char *route = text("/api/requests?ids=%s&seen=%s", open_ids(tickets),
                                 g_uri_escape_string(tag, NULL, false));
        const Reply reply = call_server(visit->membership,
                                        (HttpCall){"GET", route, .patience = patience_of(visit),
                                                   .keep_waiting = keep_waiting, .context = &wait});
        if (reply.was_abandoned) {
            break;
        }
        tag = get_text(reply.json, "tag");
        if (reply.trouble || !*tag) {
            visit->trouble = reply.trouble ? reply.trouble : "says nothing of the request";
            visit->is_lost = true;
            break;
        }
        for (size_t i = 0; i < tickets.count; i++) {
            Ticket *ticket = &tickets.items[i];
            const json_t *news = ticket->id == NO_TICKET ? NULL : news_of(ticket, reply.json);
            if (news && take_news(&wait, ticket, news)) {
                on_news(i, news, context);
            }
        }
        note_place(&wait);
    }
    if (has_waited_enough(&wait)) {
        visit->trouble = text("is busy (you were still at place %ld after %.0f s)", wait.place,
                              seconds_now() - wait.waiting_since);
    }
    if (*open_ids(tickets) && !visit->is_lost && (!visit->is_outdated || was_interrupted())) {
        call_server(visit->membership,
                    (HttpCall){"DELETE", .path = text("/api/requests?ids=%s", open_ids(tickets))});
    }
    exit_if_interrupted();
}
