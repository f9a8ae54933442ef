// For trial.py. Each line of input is a class: the paths of its answers to one exercise, separated
// by tabs. Each line of output has the pairs that would be listed, as first,second,score.
#include "book/source.h"
#include "teach/similar/pairs.h"

#include <stdio.h>

int main(void) {
    const Book book = read_book(NULL);
    const Lessons lessons = read_lessons(&book);
    const Author nobody = {0};
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0; puts("")) {
        const List paths = split(line, "\t\n");
        Answers answers = {0};
        FOR_VALUES(path, paths) {
            const char *code = code_in(path);
            array_add(&answers, (Answer){&nobody, code, shape_of(code, lessons)});
        }
        const Comparison comparison = compare_answers(answers);
        FOR_EACH(pair, comparison.pairs) {
            printf("%zu,%zu,%ld ", pair->first, pair->second, pair->score);
        }
    }
    return 0;
}
