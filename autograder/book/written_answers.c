#include "written_answers.h"

#include "base/error.h"

#include <glib.h>
#include <string.h>

static const char INSTRUCTIONS[] =
    "Write each answer under its question, and keep the headings. `make submit` packs this file.";

const char *answers_file_name(const Lab *lab) {
    return text("answers-%s.md", lab->name);
}

static const char *title_of(const Lab *lab) {
    return text("# Written answers: %s", lab->title);
}

static const char *quoted(const Question *question) {
    return text("> %s", question->text);
}

const char *blank_answers(const Lab *lab) {
    List parts = list_of(text("%s\n\n%s\n", title_of(lab), INSTRUCTIONS));
    FOR_EACH(question, lab->questions) {
        list_add(&parts, text("## %s (%g point%s)\n\n%s\n\n", question->name, question->points,
                              question->points == 1 ? "" : "s", quoted(question)));
    }
    return list_join(parts, "\n");
}

// The question whose heading this is, or the count of questions. *rest is what else the line says.
static size_t question_headed(const Lab *lab, const char *line, const char **rest) {
    const char *name = line + strspn(line, "# \t");
    for (size_t i = 0; i < lab->questions.count && *line == '#'; i++) {
        const size_t length = strlen(lab->questions.items[i].name);
        if (g_ascii_strncasecmp(name, lab->questions.items[i].name, length) == 0 &&
            strchr(" \t:(.", name[length])) { // which finds the line's end too
            *rest = replace_pattern(name + length, "^[ \\t:.]*(\\([\\d.]+ points?\\))?", "");
            return i;
        }
    }
    return lab->questions.count;
}

WrittenAnswers read_answers(const Lab *lab, const char *string) {
    const size_t count = lab->questions.count;
    List *lines = allocate(count + 1, sizeof *lines); // the last are under no question
    size_t current = count;
    for (char **next = g_strsplit(string, "\n", -1); *next; next++) {
        const char *line = *next;
        const size_t headed = question_headed(lab, line, &line);
        current = headed < count ? headed : current;
        list_add(&lines[current], line);
    }
    WrittenAnswers read = {0};
    for (size_t i = 0; i < count; i++) {
        const char *question = quoted(&lab->questions.items[i]);
        list_add(&read.answers, g_strstrip(replace_all(list_join(lines[i], "\n"), question, "")));
    }
    const char *loose = replace_all(list_join(lines[count], "\n"), title_of(lab), "");
    read.loose = g_strstrip(replace_all(loose, INSTRUCTIONS, ""));
    return read;
}
