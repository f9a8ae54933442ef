// Puts a recording, its source and the files of page/ together.
#include "base/embedded.h"
#include "base/json.h"
#include "takes.h"

#include <string.h>

enum { MOST_PAGE_BYTES = 5000000, PRINTED_LINES = 200 };

EMBED_FILE(REPLAY_HTML, "autograder/replay/page/replay.html");
EMBED_FILE(REPLAY_STYLE, "autograder/replay/page/replay.css");
EMBED_FILE(REPLAY_ELEMENTS, "autograder/replay/page/elements.js");
EMBED_FILE(REPLAY_NUMBERS, "autograder/replay/page/numbers.js");
EMBED_FILE(REPLAY_SOURCE, "autograder/replay/page/source.js");
EMBED_FILE(REPLAY_MEMORY, "autograder/replay/page/memory.js");
EMBED_FILE(REPLAY_PLAYER, "autograder/replay/page/player.js");
EMBED_FILE(REPLAY_TABLES, "autograder/replay/page/tables.js");
EMBED_FILE(REPLAY_TIMELINE, "autograder/replay/page/timeline.js");
EMBED_FILE(REPLAY_REGIONS, "autograder/replay/page/regions.js");
EMBED_FILE(REPLAY_LAUNCH, "autograder/replay/page/launch.js");
EMBED_FILE(REPLAY_COSTS, "autograder/replay/page/costs.js");
EMBED_FILE(REPLAY_RACES, "autograder/replay/page/races.js");
EMBED_FILE(REPLAY_CAPTIONS, "autograder/replay/page/captions.js");
EMBED_FILE(REPLAY_SIGHTS, "autograder/replay/page/sights.js");
EMBED_FILE(REPLAY_PICTURES, "autograder/replay/page/pictures.js");
EMBED_FILE(REPLAY_LANES, "autograder/replay/page/lanes.js");
EMBED_FILE(REPLAY_KERNELS, "autograder/replay/page/kernels.js");

static const char *script_for(const Subject *subject) {
    List files = list_of(REPLAY_ELEMENTS, REPLAY_NUMBERS, REPLAY_SOURCE, REPLAY_MEMORY,
                         REPLAY_TABLES, REPLAY_PLAYER);
    if (subject->is_openmp) {
        list_add(&files, REPLAY_TIMELINE, REPLAY_REGIONS);
    } else {
        list_add(&files, REPLAY_LAUNCH, REPLAY_COSTS, REPLAY_RACES, REPLAY_CAPTIONS, REPLAY_SIGHTS,
                 REPLAY_PICTURES, REPLAY_LANES, REPLAY_KERNELS);
    }
    return list_join(files, "\n");
}

// With "<" escaped, nothing that a student has written can end the element that holds the data.
static const char *data_for(const Subject *subject, Take take) {
    const json_t *data = json_pack(
        "{so so so so so so si sO}", "title", printable_json(subject->title), "path",
        printable_json(subject->source.path), "label", printable_json(subject->label), "verdict",
        printable_json(subject->verdict), "source", printable_json(subject->source.code), "printed",
        printable_json(first_lines(take.printed, PRINTED_LINES)), "blamedLine",
        subject->blamed_line, "records", take.records);
    return replace_all(json_dumps(data, JSON_COMPACT), "<", "\\u003c");
}

static const char *why_nothing_ran(const Subject *subject, Take take) {
    const json_t *finding = find_record(take.records, "finding", NULL, NULL);
    const char *reason = finding            ? get_text(finding, "message")
                         : subject->verdict ? subject->verdict
                                            : first_lines(take.printed, 10);
    const char *advice = subject->verdict ? ""
                         : subject->label
                             ? "\nIf it does so only for larger cases, choose one with SIZE=."
                             : "\nThe same file with make run and TARGET=simulator may say why.";
    return text("There is nothing to replay, because %s %s.%s%s%s", subject->source.path,
                subject->is_openmp ? "ran no parallel region with more than one thread"
                                   : "ran no kernel",
                *reason ? "\n" : "", reason, advice);
}

static const char *opening_of(const Subject *subject, Take take) {
    const json_t *race = find_record(take.records, "finding", "kind", "race");
    const json_t *first = race ? race : find_record(take.records, "finding", "severity", "fault");
    const json_t *wrong = find_record(take.records, "wrong", NULL, NULL);
    return first   ? text("a finding on line %.0f (%s)", get_number(first, "line"),
                          printable_text(get_text(first, "kind")))
           : wrong ? text("the first wrong number of %s", printable_text(get_text(wrong, "name")))
           : subject->verdict ? "what the tests said"
                              : NULL;
}

Replay replay_of(const Subject *subject) {
    const Take take = record_subject(subject);
    if (!find_record(take.records, subject->is_openmp ? "region" : "launch", NULL, NULL)) {
        return (Replay){.problem = why_nothing_ran(subject, take)};
    }
    const char *page = text(
        "%s<style>\n%s</style>\n<script id=\"recording\" type=\"application/json\">%s</script>\n"
        "<script>\n%s</script>\n",
        REPLAY_HTML, REPLAY_STYLE, data_for(subject, take), script_for(subject));
    if (strlen(page) >= MOST_PAGE_BYTES) {
        return (Replay){.problem = text("The replay of %s would pass the limit of 5 MB. Make the "
                                        "file shorter, or its problem smaller.",
                                        subject->source.path)};
    }
    return (Replay){.page = page, .opening = opening_of(subject, take)};
}
