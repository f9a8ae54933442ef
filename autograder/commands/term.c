// make term: one gradebook from the labs' folders (docs/term.md).
#include "commands.h"

#include "base/error.h"
#include "teach/class/gradebook.h"
#include "teach/gradebook/term.h"

int command_term(const Settings *settings) {
    const char *labs = setting(settings, "LABS"), *out = setting(settings, "OUT");
    if (!labs || !out) {
        die("Say where the labs' folders are, and where the gradebook should go: make term "
            "LABS=marks OUT=marks/term");
    }
    const Book book = chosen_book(settings);
    Term term = find_labs(book.course, labs);
    term.column = printable_text(setting_or(settings, "ASSIGNMENT", "Labs"));
    check_assignment_name(term.column);
    join_students(&term, setting(settings, "ROSTER"));
    FOR_EACH(student, term.students) {
        add_up_term(&term, student);
    }
    write_term(&term, out);
    return 0;
}
