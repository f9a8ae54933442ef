#include "roster_watch.h"

#include "serve/server.h"

#include <glib.h>

static struct stat status_of(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return status;
}

static bool is_unchanged(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

RosterWatch watch_roster(const char *path, const char *out) {
    const struct stat status = status_of(path);
    return (RosterWatch){path, out, status, status};
}

static void enrol_in_another_process(const RosterWatch *watch) {
    g_autofree char *roster = g_strconcat("ROSTER=", watch->path, NULL);
    g_autofree char *out = g_strconcat("OUT=", watch->out, NULL);
    g_autofree char *news = NULL, *complaint = NULL;
    g_autoptr(GError) error = NULL;
    char *arguments[] = {"/proc/self/exe", "enrol", roster, out, NULL};
    int status = 0;
    if (g_spawn_sync(NULL, arguments, NULL, 0, NULL, NULL, &news, &complaint, &status, &error) &&
        status == 0) {
        log_line("%s", g_strchomp(news));
    } else {
        log_line("The roster has changed, but the old one still applies. %s",
                 error ? error->message : g_strchomp(complaint));
    }
}

void look_at_roster(RosterWatch *watch) {
    const struct stat now = status_of(watch->path);
    if (!is_unchanged(&now, &watch->read) && is_unchanged(&now, &watch->seen)) {
        watch->read = now;
        enrol_in_another_process(watch);
    }
    watch->seen = now;
}
