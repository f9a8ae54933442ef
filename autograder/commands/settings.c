#include "settings.h"

#include "base/error.h"
#include "base/files.h"
#include "book/course.h"
#include "book/handouts.h"
#include "forecast/card.h"
#include "machine/machine.h"
#include "report/terminal.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char SWITCH_WORDS[] = "1 on yes true 0 off no false";

const char *build_folder(void) {
    const char *self = realpath("/proc/self/exe", NULL);
    const char *build = self ? text("build/%s", base_name(folder_of(folder_of(self)))) : NULL;
    if (!build || !is_folder(build)) {
        die("Run make in the workbook's top folder.");
    }
    return build;
}

Settings read_settings(const char *build, const char *command, const char *known, char **words) {
    Settings settings = {.build = build};
    const List names = split(text("%s BOOK", known), " "); // every command takes BOOK=
    for (; *words; words++) {
        const char *name = printable(*words, strcspn(*words, "="));
        if (!strchr(*words, '=') || !list_has(names, name)) {
            die("make %s does not take %s=. Did you mean %s=? It takes %s.", command, name,
                nearest(name, names), list_join(names, ", "));
        }
        list_add(&settings.words, *words);
    }
    return settings;
}

const char *setting(const Settings *settings, const char *name) {
    const char *prefix = text("%s=", name), *value = NULL;
    for (size_t i = 0; i < settings->words.count; i++) {
        if (starts_with(settings->words.items[i], prefix)) {
            value = settings->words.items[i] + strlen(prefix);
        }
    }
    return value && *value ? value : NULL;
}

const char *setting_or(const Settings *settings, const char *name, const char *otherwise) {
    const char *value = setting(settings, name);
    return value ? value : otherwise;
}

long long setting_number(const Settings *settings, const char *name, long long lowest,
                         long long highest, long long otherwise) {
    const char *value = setting(settings, name);
    long long number = otherwise;
    if (value && !parse_whole_number(value, lowest, highest, &number)) {
        die("%s must be a whole number from %lld to %lld, not `%s`.", name, lowest, highest,
            printable_text(value));
    }
    return number;
}

bool setting_is_on(const Settings *settings, const char *name, bool otherwise) {
    const char *value = setting(settings, name);
    if (!value) {
        return otherwise;
    }
    if (!list_has(split(SWITCH_WORDS, " "), value)) {
        die("%s must be 1 or 0 (on or off), not `%s`.", name, printable_text(value));
    }
    return list_has(split("1 on yes true", " "), value);
}

const Machine *chosen_machine(const Settings *settings) {
    Machine *machine = allocate(1, sizeof *machine);
    *machine =
        inspect_machine(settings->build, setting(settings, "TARGET"), setting(settings, "NVCC"));
    return machine;
}

const char *toolkit_headers(const Settings *settings) {
    // With REMOTE=, the path may be that of another machine.
    const char *nvcc = setting(settings, "NVCC");
    Toolchain tools = {0};
    find_toolkit(&tools, nvcc && (same_text(nvcc, "none") || file_exists(nvcc)) ? nvcc : NULL);
    return tools.cuda_include;
}

Grader chosen_grader(const Settings *settings) {
    return (Grader){.machine = chosen_machine(settings), .on_event = show_event};
}

Book chosen_book(const Settings *settings) {
    Book book = read_book(setting(settings, "BOOK"));
    const char *given = setting(settings, "COURSE");
    if (given ? !same_text(given, "none") : file_exists(DEFAULT_COURSE_FILE)) {
        apply_course(&book,
                     given ? given
                           : course_file_with(&book, setting(settings, "LAB"),
                                              setting(settings, "CH"), setting(settings, "EX")));
    }
    if (setting(settings, "LAB")) {
        choose_lab(&book, setting(settings, "LAB"));
    }
    if (book.course && !book.course->speed && !same_text(setting(settings, "SPEED"), "forecast")) {
        ((Course *)book.course)->speed = setting_is_on(settings, "SPEED", false);
    }
    return book;
}

bool seed_is_chosen(const Settings *settings, const Book *book) {
    return setting(settings, "SEED") || (book->course && book->course->has_seed);
}

Options chosen_options(const Settings *settings, const Book *book) {
    const Course *course = book->course;
    const uint32_t fresh = g_random_int() % 1000000; // short enough to type
    const bool forecasts = same_text(setting(settings, "SPEED"), "forecast");
    const bool speed = forecasts || setting_is_on(settings, "SPEED", !course || course->speed);
    const char *card = setting(settings, "CARD");
    card = forecasts || card ? card_chosen(card).path : NULL;
    return (Options){
        .card = speed ? card : NULL,
        .seed = (uint32_t)setting_number(settings, "SEED", 0, UINT32_MAX,
                                         course && course->has_seed ? course->seed : fresh),
        .speed = speed,
        .large = setting_is_on(settings, "LARGE", course && course->large)};
}

void forecast_without_gpu(Options *options, const Machine *machine) {
    if (options->speed && !options->card && !machine->target->is_real) {
        options->card = card_chosen(NULL).path;
    }
}

const Sandbox *chosen_sandbox(const Settings *settings, const Machine *machine, bool on_by_default,
                              List secrets) {
    const char *given = setting(settings, "SANDBOX");
    const bool names_kind = same_text(given, "bubblewrap") || same_text(given, "landlock");
    if (given && !names_kind && !list_has(split(SWITCH_WORDS, " "), given)) {
        die("SANDBOX must be on, off, bubblewrap or landlock, not `%s`.", printable_text(given));
    }
    if (!names_kind && !setting_is_on(settings, "SANDBOX", on_by_default)) {
        return NULL;
    }
    if (setting(settings, "BOOK")) {
        list_add(&secrets, realpath(book_root(setting(settings, "BOOK")), NULL));
    }
    const SandboxState state = find_sandbox(machine, names_kind ? given : NULL, secrets);
    if (!state.sandbox) {
        die("No sandbox starts here, so nothing was graded.\n%s\n%s%sSANDBOX=off grades without "
            "one, which lets the answers do whatever you can do.",
            state.problems, state.fix ? state.fix : "", state.fix ? "\n" : "");
    }
    return state.sandbox;
}

Selection chosen_exercises(const Settings *settings, const Book *book) {
    return select_exercises(book, setting(settings, "CH"), setting(settings, "EX"));
}

const Exercise *chosen_exercise(const Settings *settings, const Book *book, const char *command) {
    const char *name = setting(settings, "EX");
    if (!name) {
        die("Name the exercise, as in: make %s EX=%s", command,
            book->chapters[0].exercises[0].name);
    }
    return exercise_named(book, name);
}
