// The commands that help a student between gradings: hint, reset and doctor.
#include "commands.h"

#include "base/error.h"
#include "book/hints.h"
#include "book/work.h"

#include <stdio.h>

int command_hint(const Settings *settings) {
    const Book book = read_book(setting(settings, "BOOK"));
    const Exercise *exercise = chosen_exercise(settings, &book, "hint");
    update_work_folder(&book);
    if (!setting(settings, "STEP")) {
        print_next_hint(exercise);
    } else if (exercise->stairs.count == 0) {
        die("%s is not divided into steps: leave STEP out.", exercise->name);
    } else {
        const long long last = (long long)exercise->stairs.count;
        print_step_hint(exercise, (size_t)setting_number(settings, "STEP", 1, last, 1));
    }
    return 0;
}

int command_reset(const Settings *settings) {
    const Book book = read_book(setting(settings, "BOOK"));
    const Exercise *exercise = chosen_exercise(settings, &book, "reset");
    update_work_folder(&book);
    const char *backup = reset_to_starter(exercise);
    printf("work/%s is the starter%s\n", exercise->file,
           backup ? text(" again. Your version is kept as %s", backup) : " already.");
    return 0;
}

int command_doctor(const Settings *settings) {
    const char *message = setting(settings, "ERROR");
    if (!message && setting(settings, "BOOK")) {
        const Book book = read_book(setting(settings, "BOOK"));
        printf("%-8s %-18s %s\n", "ok", "your book", book.root);
    }
    if (!message) {
        return examine_machine(chosen_machine(settings)) ? 0 : EXIT_NOT_PASSED;
    }
    if (!fix_for_error(message)) {
        die("That is not a set-up error that the doctor knows. Plain `make doctor` checks this "
            "machine.");
    }
    puts(fix_for_error(message));
    return 0;
}
