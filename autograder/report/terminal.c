#include "terminal.h"

#include "base/progress.h"
#include "wording.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FAILURES_IN_FULL = 3 };
static const char BOLD[] = "1", FAINT[] = "2", GREEN[] = "32", YELLOW[] = "33", RED[] = "1;31";

static bool wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           !same_text(getenv("TERM"), "dumb");
}

static const char *styled(const char *style, const char *string) {
    return wants_colour() ? text("\033[%sm%s\033[0m", style, string) : string;
}

static const char *style_of(Status status) {
    return status == PASSED                      ? GREEN
           : status == TODO                      ? FAINT
           : status == SLOW || status == NOT_RUN ? YELLOW
                                                 : RED;
}

static void print_indented(int indent, const char *lines) {
    while (lines && *lines) {
        const size_t length = strcspn(lines, "\n");
        printf("%*s%.*s\n", indent, "", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

static void print_row(const Result *result) {
    const char *account = one_line_account(result);
    printf("  %-20s %s %6s%s%s\n", text("%s%s", result->name, result->bonus ? " *" : ""),
           styled(style_of(result->status), text("%-11s", status_word(result))),
           text("%g/%g", result->points, result->max_points), *account ? "  " : "", account);
    print_indented(43, list_join(notes_on(result), "\n"));
    print_indented(4, list_join(warnings_on(result), "\n"));
}

// A later chapter that has not been started takes one line.
static void print_chapter(Results shown, const ChapterTitle *chapter) {
    const Results results = results_in_chapter(shown, chapter->number);
    if (results.count == 0) {
        return;
    }
    bool is_listed = shown.items[0].chapter == chapter->number;
    FOR_EACH(result, results) {
        is_listed = is_listed || result->status != TODO;
    }
    printf("%s%s\n", styled(BOLD, text("%ld  %s", chapter->number, chapter->title)),
           is_listed ? "" : text(": %zu to do", results.count));
    for (size_t i = 0; is_listed && i < results.count; i++) {
        print_row(&results.items[i]);
    }
}

static void print_failure(const ResultFile *file, const Result *result) {
    const char *name = styled(BOLD, result->name), *rest = strchr(result->message, '\n');
    if (result->status == BUILD_ERROR) {
        printf("\n%s does not build:\n", name);
        print_indented(2, result->message);
    } else {
        printf("\n%s: %s\n", name, first_line(result->message));
        print_indented(2, rest ? rest + 1 : NULL);
    }
    print_indented(4, result->numbers);
    if (result->output) {
        print_indented(2, text("It printed:\n| %s", replace_all(result->output, "\n", "\n| ")));
    }
    if (result->status != NOT_RUN) {
        const char *chosen = text("EX=%s%s", result->name, book_of(file));
        const bool has_a_case = is_failure(result->status) && result->status != BUILD_ERROR;
        const bool has_a_kernel = has_a_case && ends_with(result->file, ".cu");
        printf("  %s    make hint %s%s%s\n", result->file, chosen,
               has_a_kernel ? text("    make trace %s", chosen) : "",
               has_a_case ? text("    make debug %s", chosen) : "");
    }
}

static void print_results(const ResultFile *file, Results shown) {
    printf("%s\n\n", where_graded(file));
    FOR_EACH(chapter, file->chapters) {
        print_chapter(shown, chapter);
    }
    size_t failures = 0;
    FOR_EACH(result, shown) {
        if (!has_something_to_explain(result) || result->status == MISSING) {
            continue;
        }
        if (++failures <= FAILURES_IN_FULL) {
            print_failure(file, result);
        } else {
            printf("%s%s: %s\n", failures == FAILURES_IN_FULL + 1 ? "\n" : "",
                   styled(BOLD, result->name), first_line(result->message));
        }
    }
    printf("\n%s %s%s\n", styled(BOLD, "Score:"), score_text(file),
           file->bonus.max_points > 0 ? " (*)" : "");
}

void print_report(const ResultFile *file) {
    print_results(file, file->exercises);
    printf("%s %s\n", styled(BOLD, "Next:"), next_step(file));
}

const Result *print_watch_screen(const ResultFile *file, const Result *saved) {
    const Result *next = next_exercise(file), *shown = saved ? saved : next;
    const Result *current = saved && saved->status != PASSED ? saved : next;
    fputs(wants_colour() ? "\033[H\033[2J" : "", stdout); // clears the screen
    print_results(file, shown ? (Results){(Result[]){*shown}, 1, 1} : file->exercises);
    if (!current) {
        printf("Next: %s\n", next_step(file));
    } else if (current == saved) {
        printf("Next: edit %s and save it.\n", current->file);
    } else {
        printf("%s %s: %s.\n  Read %s, edit %s and save it.\n", saved ? "Moving on to" : "Next is",
               current->name, current->summary, lesson_of(file, current), current->file);
    }
    puts("\nWatching. Type h and Enter for a hint, q and Enter to stop.");
    fflush(stdout);
    return current;
}

void show_event(const Event *event, void *context) {
    (void)context;
    const char *name = event->exercise;
    const long done = event->done, total = event->total;
    switch (event->kind) {
    case EVENT_STARTED:
        progress("Checking %s", total == 1 ? name : text("%ld answers", total));
        break;
    case EVENT_CHECKED:
        progress("[%ld/%ld] checked %s", done, total, name);
        break;
    case EVENT_CHECKED_AGAIN:
        progress("[%ld/%ld] checked again, alone, %s", done, total, name);
        break;
    case EVENT_TIMING:
        progress("[%ld/%ld] timing %s", done, total, name);
        break;
    case EVENT_QUEUED:
        progress("Waiting for other graders on this machine: %ld ahead in the queue", total);
        break;
    case EVENT_MACHINE_BUSY:
        progress("Waiting to time %s: other programs are using the machine", name);
        break;
    case EVENT_TIMING_AGAIN:
        progress("Timing %s again: the verdict is close", name);
        break;
    case EVENT_FINISHED:
        break;
    }
}
