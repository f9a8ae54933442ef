// make book: OUT/book/, the book for the browser (docs/site.md).
#include "commands.h"

#include "site/site.h"

#include <stdio.h>

int command_book(const Settings *settings) {
    const Book book = chosen_book(settings);
    const Machine machine = inspect_machine(settings->build, "simulator", "none");
    const char *folder = text("%s/book", setting_or(settings, "OUT", "build"));
    write_site(folder, &book, &machine.tools);
    printf("%s/index.html\n", folder);
    return 0;
}
