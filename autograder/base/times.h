// Times and durations as people and spreadsheets write them. A time is in seconds since 1970, UTC.
//
//     int64_t deadline;
//     const char *problem = parse_time("2026-10-09 17:00", "Europe/London", &deadline);
#ifndef BASE_TIMES_H
#define BASE_TIMES_H

#include <stdbool.h>
#include <stdint.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

// A zone is UTC, an offset such as +02:00 or UTC+2, or a name such as Europe/London that this
// machine knows. Gives NULL for those, and otherwise a sentence that says what is wrong.
const char *problem_with_zone(const char *zone);

// A date, then perhaps a time of day and a zone; without a zone, `usual_zone` applies, which may be
// NULL. *when is the last second that the text covers: 17:00:59 for 17:00, and 23:59:59 for a date
// alone. Gives NULL, or a sentence that says why the text means no time, or more than one.
const char *parse_time(const char *string, const char *usual_zone, int64_t *when);

// The zone that ends such a text, or NULL.
const char *zone_in(const char *string);

// "90 minutes", "2 days" or "1 day 6 hours". A day has 24 hours, and a week 7 days.
bool parse_duration(const char *string, int64_t *seconds);

// The same time of day so many days on, even if the clocks change in between. `zone` may be NULL.
int64_t days_after(int64_t when, int days, const char *zone);

// "2026-10-09 17:00 BST", in UTC if `zone` is NULL.
const char *time_text(int64_t when, const char *zone);

// "2026-10-09 17:00:59 +01:00", which parse_time reads back even where no zone is known by name.
const char *exact_time_text(int64_t when, const char *zone);

// "1 day 6 hours", in whole minutes, rounded up.
const char *duration_text(int64_t seconds);

#endif
