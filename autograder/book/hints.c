#include "hints.h"

#include "base/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 78 };

static void print_wrapped(const char *lead, const char *paragraph) {
    const List words = split(paragraph, " ");
    const size_t indent = (size_t)printf("%s", lead);
    size_t column = indent;
    for (size_t i = 0; i < words.count; i++) {
        if (column > indent && column + 1 + strlen(words.items[i]) > WIDTH) {
            column = (size_t)printf("\n%*s", (int)indent, "") - 1;
        }
        column += (size_t)printf(" %s", words.items[i]);
    }
    puts("\n");
}

void print_next_hint(const Exercise *exercise) {
    const char *path = text("work/.hints/%s", exercise->name);
    const Contents record = read_file(path, 64);
    const size_t before = record.bytes ? strtoul(record.bytes, NULL, 10) : 0,
                 all = exercise->hints.count;
    const size_t shown = before < all ? before + 1 : all;
    write_text(path, text("%zu\n", shown));
    for (size_t i = 0; i < shown; i++) {
        print_wrapped(text("Hint %zu of %zu:", i + 1, all), exercise->hints.items[i]);
    }
    if (shown < all) {
        printf("Try that first; `make hint EX=%s%s` gives the next.\n", exercise->name,
               book_setting(exercise->chapter->folder));
    } else {
        printf("That was the last. The lesson is %s/README.md.\n", exercise->chapter->folder);
    }
    if (exercise->stairs.count > 0) {
        printf("Each of the lesson's %zu steps has a hint too: `make hint EX=%s STEP=1%s`.\n",
               exercise->stairs.count, exercise->name, book_setting(exercise->chapter->folder));
    }
}

void print_step_hint(const Exercise *exercise, size_t number) {
    const Stair *stair = &exercise->stairs.items[number - 1];
    printf("Step %zu of %zu: %s.\n\n", number, exercise->stairs.count, stair->title);
    print_wrapped("Hint:", stair->hint);
    printf("The lesson is %s/README.md.\n", exercise->chapter->folder);
    if (file_exists(stair->file)) {
        printf("When you have tried it, %s shows one way.\n", stair->file);
    }
}
