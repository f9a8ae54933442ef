#include "times.h"

#include "text.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A spreadsheet rewrites a date in its own style, so the three parts may come in any order.
static const char TIME[] =
    "^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?"
    "(?<first>\\d{1,4}|[a-z]{3,9})(?<separator>[-/. ]) ?(?<second>\\d{1,2}|[a-z]{3,9})[-/., ] ?"
    "(?<third>\\d{1,4})"
    "(?:(?:t|,? +)(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<seconds>\\d\\d)(?:\\.\\d+)?)?"
    " ?(?<half>[ap]m\\b)?)?"
    "(?: *(?<zone>[a-z+][^ ]*|-\\d[\\d:]*))?$";
static const char MONTHS[] =
    "january february march april may june july august september october november december";

static const struct {
    const char *name;
    int64_t seconds;
} UNITS[] = {{"week", 7 * (int64_t)DAY}, {"day", DAY}, {"hour", HOUR}, {"minute", MINUTE}};

// NULL if the pattern does not match. Case does not matter.
static GMatchInfo *match_of(const char *pattern, const char *string) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    GMatchInfo *match;
    return g_regex_match(regex, string, 0, &match) ? match : NULL;
}

static const char *part_of(const GMatchInfo *match, const char *name) {
    const char *part = g_match_info_fetch_named(match, name);
    return part ? part : "";
}

static int number_in(const char *digits) {
    return (int)strtol(digits, NULL, 10);
}

// NULL if there is no such zone. GLib would take "UTC+2" as POSIX does, for two hours west.
static GTimeZone *zone_named(const char *name) {
    const GMatchInfo *offset = match_of(
        "^(z|utc|gmt|(utc|gmt)?(?<sign>[+-])(?<hours>1[0-4]|0?\\d)(:?(?<minutes>[0-5]\\d))?)$",
        name);
    if (offset) {
        const int seconds = HOUR * number_in(part_of(offset, "hours")) +
                            MINUTE * number_in(part_of(offset, "minutes"));
        return g_time_zone_new_offset(*part_of(offset, "sign") == '-' ? -seconds : seconds);
    }
    // A name that GLib does not know gives UTC.
    GTimeZone *zone = match_of("^[a-z]+(/[\\w+-]+)+$", name) ? g_time_zone_new(name) : NULL;
    return zone && same_text(g_time_zone_get_identifier(zone), name) ? zone : NULL;
}

const char *problem_with_zone(const char *zone) {
    return zone_named(zone)
               ? NULL
               : text("`%s` is not a time zone that this machine knows. Write one like "
                      "Europe/London (which needs the package tzdata), UTC or +02:00.",
                      zone);
}

// From 1, or 0 if the word is not the start of a month's name.
static int month_named(const char *word) {
    const List months = split(MONTHS, " ");
    for (size_t i = 0; i < months.count; i++) {
        if (starts_with(months.items[i], g_ascii_strdown(word, -1))) {
            return (int)i + 1;
        }
    }
    return 0;
}

typedef struct {
    int year, month, day;
    bool is_ambiguous;
} Date;

static Date date_in(const GMatchInfo *match) {
    const char *first = part_of(match, "first"), *second = part_of(match, "second");
    const int a = number_in(first), b = number_in(second), c = number_in(part_of(match, "third"));
    const int year = c < 100 ? 2000 + c : c;
    if (g_ascii_isalpha(*first)) {
        return (Date){year, month_named(first), b, false};
    }
    const int month = g_ascii_isalpha(*second) ? month_named(second) : b;
    if (strlen(first) == 4) {
        return (Date){a, month, c, false};
    }
    // Wherever dates have full stops, the day comes first.
    if (g_ascii_isalpha(*second) || *part_of(match, "separator") == '.' || a > 12) {
        return (Date){year, month, a, false};
    }
    return (Date){year, a, b, .is_ambiguous = b <= 12 && a != b};
}

// The seconds from midnight to the last one that the text covers, or -1.
static int time_of_day_in(const GMatchInfo *match) {
    if (!*part_of(match, "hour")) {
        return DAY - 1;
    }
    const char half = g_ascii_tolower(*part_of(match, "half"));
    const int hour = number_in(part_of(match, "hour")),
              minute = number_in(part_of(match, "minute"));
    const int second = *part_of(match, "seconds") ? number_in(part_of(match, "seconds")) : 59;
    if (hour > (half ? 12 : 23) || minute > 59 || second > 59) {
        return -1;
    }
    return HOUR * (half ? hour % 12 + (half == 'p' ? 12 : 0) : hour) + MINUTE * minute + second;
}

// `on_clock` is what the zone's clocks show, counted as if it were UTC. When they go back, they
// show it twice, and when they go forward, never. Returns how often.
static int moments_showing(int64_t on_clock, GTimeZone *zone, int64_t *when) {
    int count = 0;
    for (int64_t nearby = on_clock - DAY; nearby <= on_clock + DAY; nearby += 2 * (int64_t)DAY) {
        const int offset = g_time_zone_get_offset(
            zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, nearby));
        const int64_t moment = on_clock - offset;
        const int interval = g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, moment);
        if (g_time_zone_get_offset(zone, interval) == offset && (count == 0 || moment != *when)) {
            *when = moment;
            count++;
        }
    }
    return count;
}

const char *zone_in(const char *string) {
    const GMatchInfo *match = match_of(TIME, string);
    return match && *part_of(match, "zone") ? part_of(match, "zone") : NULL;
}

const char *parse_time(const char *string, const char *usual_zone, int64_t *when) {
    const GMatchInfo *match = match_of(TIME, string);
    const Date date = match ? date_in(match) : (Date){0};
    const int time_of_day = match ? time_of_day_in(match) : -1;
    GDateTime *midnight = date.year >= 2000 && time_of_day >= 0
                              ? g_date_time_new_utc(date.year, date.month, date.day, 0, 0, 0)
                              : NULL;
    if (!midnight) {
        return text("`%s` is not a time. Write one like 2026-10-09 17:00.", string);
    }
    if (date.is_ambiguous) {
        return text("`%s` may have the day or the month first. Write it like 2026-10-09 17:00, and "
                    "end it with the time zone, so that a spreadsheet leaves it as it is.",
                    string);
    }
    const char *zone = zone_in(string) ? zone_in(string) : usual_zone;
    if (!zone) {
        return text("`%s` needs a time zone after it, such as Europe/London, UTC or +02:00.",
                    string);
    }
    if (problem_with_zone(zone)) {
        return problem_with_zone(zone);
    }
    const int moments =
        moments_showing(g_date_time_to_unix(midnight) + time_of_day, zone_named(zone), when);
    return moments == 1 ? NULL
                        : text("`%s` %s in %s, where the clocks change that day. End it with an "
                               "offset, such as +01:00.",
                               string, moments ? "happens twice" : "never happens", zone);
}

bool parse_duration(const char *string, int64_t *seconds) {
    double sum = 0;
    const char *rest = string;
    do {
        const GMatchInfo *match =
            match_of("^\\+? ?(?<count>\\d{1,4}([.,]\\d\\d?)?) ?(?<unit>w(eeks?)?|d(ays?)?|"
                     "h(ours?|rs?)?|min(ute)?s?)(,? +(?<rest>.+))?$",
                     rest);
        if (!match) {
            return false;
        }
        const double count = strtod(replace_all(part_of(match, "count"), ",", "."), NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
            const bool is_unit = *UNITS[i].name == g_ascii_tolower(*part_of(match, "unit"));
            sum += is_unit ? count * (double)UNITS[i].seconds : 0;
        }
        rest = part_of(match, "rest");
    } while (*rest);
    *seconds = llround(sum);
    return true;
}

static GDateTime *on_clocks_of(const char *zone, int64_t when) {
    GTimeZone *known = zone ? zone_named(zone) : NULL;
    GDateTime *utc = g_date_time_new_from_unix_utc(when);
    return known ? g_date_time_to_timezone(utc, known) : utc;
}

int64_t days_after(int64_t when, int days, const char *zone) {
    return g_date_time_to_unix(g_date_time_add_days(on_clocks_of(zone, when), days));
}

static const char *formatted(int64_t when, const char *zone, const char *format) {
    return g_date_time_format(on_clocks_of(zone, when), format);
}

const char *time_text(int64_t when, const char *zone) {
    // GLib names a zone that is only an offset like +01:00:00.
    const char *named = replace_all(formatted(when, zone, "%F %R %Z"), "+00:00:00", "UTC");
    return replace_pattern(named, "(?<=[+-]\\d\\d:\\d\\d):00$", "");
}

const char *exact_time_text(int64_t when, const char *zone) {
    return formatted(when, zone, "%F %T %:z");
}

const char *duration_text(int64_t seconds) {
    List parts = {0};
    int64_t left = (seconds + MINUTE - 1) / MINUTE * MINUTE;
    for (size_t i = 1; i < G_N_ELEMENTS(UNITS); i++) { // people count lateness in days, not weeks
        const long long count = left / UNITS[i].seconds;
        left %= UNITS[i].seconds;
        list_add(&parts,
                 count ? text("%lld %s%s", count, UNITS[i].name, count == 1 ? "" : "s") : NULL);
    }
    return parts.count ? list_join(parts, " ") : "0 minutes";
}
