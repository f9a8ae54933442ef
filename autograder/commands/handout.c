// make handout: OUT/handout.tar.gz, the student edition (docs/handouts.md).
#include "commands.h"

#include "base/error.h"
#include "book/course.h"
#include "teach/handout/handout.h"

#include <stdlib.h>

// A machine for each toolkit that NVCC= lists. No GPU is needed.
static Machines compiling_machines(const Settings *settings) {
    const List compilers = split(setting_or(settings, "NVCC", ""), ",");
    Machines machines = {0};
    List releases = {0};
    for (size_t i = 0; i == 0 || i < compilers.count; i++) {
        const Machine machine = inspect_machine(settings->build, "simulator",
                                                compilers.count ? compilers.items[i] : NULL);
        const char *release =
            machine.tools.nvcc ? text("%ld", strtol(machine.tools.nvcc_version, NULL, 10)) : NULL;
        if (list_has(releases, release)) {
            die("NVCC= names two compilers of CUDA %s. Keep the older.", release);
        }
        list_add(&releases, release);
        array_add(&machines, machine);
    }
    return machines;
}

// A lab's handout keeps the labs before it, so that late work and earlier points still count.
static Selection with_earlier_labs(const Book *book, Selection chosen) {
    const Lab *own = chosen_lab(book);
    if (!own) {
        return chosen;
    }
    Selection selection = {0};
    FOR_VALUES(exercise, book->exercises) {
        bool is_set = selection_has(chosen, exercise);
        for (const Lab *lab = book->course->labs.items; lab < own; lab++) {
            is_set |= selection_has(lab->exercises, exercise);
        }
        if (is_set) {
            array_add(&selection, exercise);
        }
    }
    return selection;
}

int command_handout(const Settings *settings) {
    const Book book = chosen_book(settings);
    const Selection selection = with_earlier_labs(&book, chosen_exercises(settings, &book));
    const bool offline = setting_is_on(settings, "OFFLINE", false);
    const char *path = text("%s/handout.tar.gz", setting_or(settings, "OUT", "build"));
    const Invitation invitation =
        new_invitation(setting(settings, "REMOTE"), setting(settings, "CA"));
    make_folders(folder_of(path));
    write_handout(path, &book, selection, compiling_machines(settings), setting(settings, "CARD"),
                  offline, invitation);
    return 0;
}
