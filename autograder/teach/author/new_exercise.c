#include "author.h"

#include "base/error.h"
#include "base/files.h"
#include "compile/recipes.h"

#include <dlfcn.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 40, FIRST_OWN_CHAPTER = 50, LAST_CHAPTER = 99 };

// The compilers refuse the other keywords. These may pass here and fail under a student's nvcc.
static const char RESERVED[] =
    "^(main|concept|requires|u?(ll)?(min|max)|(r?norm([34]d)?|normcdf(inv)?|rsqrt|rcbrt|rhypot|"
    "(sin|cos|sincos)pi|erfc?inv|erfcx|fdivide)f?)$";

typedef struct {
    const char *path, *text, *purpose;
} File;

enum { CONTRACT, SOLUTION, TEST, MANIFEST, LESSON, FILE_COUNT };

static void check_name(const Book *book, const char *name) {
    if (!matches_pattern("^[a-z][a-z0-9_]*\\z", name) || strlen(name) > LONGEST_NAME) {
        die("`%s` cannot name an exercise. It is also the function's name, so it starts with a "
            "letter, and has up to %d of a-z, 0-9 and _.",
            printable_text(name), LONGEST_NAME);
    }
    const Selection all = select_exercises(book, NULL, NULL);
    for (size_t i = 0; i < all.count; i++) {
        if (same_text(all.items[i]->name, name)) {
            die("%s already has an exercise called %s.", all.items[i]->chapter->folder, name);
        }
    }
    if (dlsym(RTLD_DEFAULT, name) || matches_pattern(RESERVED, name)) {
        die("`%s` cannot name an exercise: C, C++, CUDA or a library already uses that name.",
            name);
    }
}

static bool has_chapter(const Book *book, long long number) {
    for (size_t i = 0; i < book->chapter_count; i++) {
        if (book->chapters[i].number == number) {
            return true;
        }
    }
    return false;
}

// One that is yet to be written has no title.
static Chapter chosen_chapter(const Book *book, const char *root, const char *word,
                              const char *exercise) {
    long long number = FIRST_OWN_CHAPTER;
    if (word &&
        (!parse_whole_number(word, 1, LAST_CHAPTER, &number) || has_chapter(book, number))) {
        const Chapter *chapter = chapter_named(book, word, "");
        if (!same_text(chapter->root, root)) {
            die("Chapter %s is the workbook's, and not in your book. Leave out CH= to start a "
                "chapter there.",
                chapter->name);
        }
        return *chapter;
    }
    while (has_chapter(book, number)) {
        number++;
    }
    if (number > LAST_CHAPTER) {
        die("Every chapter number from %d to %d is taken. Name a chapter with CH=.",
            FIRST_OWN_CHAPTER, LAST_CHAPTER);
    }
    const char *name = text("%02lld-%s", number, exercise);
    const char *folder = text("%schapters/%s", root, name);
    return (Chapter){.root = root,
                     .name = name,
                     .folder = folder,
                     .header = text("%s/contracts.h", folder),
                     .datasets = "datasets"};
}

static const char *header_name(const Chapter *chapter) {
    return chapter->header + strlen(chapter->folder) + 1;
}

static const char *from_template(const char *file, const Chapter *chapter, const char *name) {
    const char *plain = must_read_file(text("autograder/teach/author/template/%s", file)).bytes;
    return replace_all(replace_all(plain, "new_exercise", name), "contracts.h",
                       header_name(chapter));
}

// Inserts before the last `landmark`, or else at the end. The file's own bytes stay as they are.
static const char *with_addition(const char *path, const char *addition, const char *landmark) {
    const Contents old = must_read_file(path);
    if (strlen(old.bytes) != old.length) {
        die("Save %s as UTF-8, so that it can be added to.", path);
    }
    const char *rest = landmark ? g_strrstr(old.bytes, landmark) : old.bytes + old.length;
    const char *added = text(landmark ? "%s\n" : "\n%s", addition);
    return text("%.*s%s%s", (int)(rest - old.bytes), old.bytes,
                strstr(old.bytes, "\r\n") ? replace_all(added, "\n", "\r\n") : added, rest);
}

static const char *part_of(const char *whole, const char *first, const char *after_last) {
    const char *start = strstr(whole, first);
    return text("%.*s", (int)(g_strrstr(start, after_last) - start), start);
}

// A header that is not shaped like the template's gets the declaration with all that it needs.
static void add_to_chapter(File *contract, File *manifest) {
    static const char END_OF_C[] = "#ifdef __cplusplus\n}";
    const char *header = must_read_file(contract->path).bytes;
    if (strstr(header, END_OF_C) && strstr(header, "<stddef.h>")) {
        const char *declaration = part_of(contract->text, "// Sets", text("\n%s", END_OF_C));
        contract->text = with_addition(contract->path, declaration, END_OF_C);
    } else {
        contract->text =
            with_addition(contract->path, part_of(contract->text, "#include", "\n#endif"), NULL);
    }
    manifest->text = with_addition(manifest->path, strstr(manifest->text, "[exercise"), NULL);
}

// Only the compilers know every keyword, and every name in the chapter's and the kit's headers.
static void try_compiling(const Toolchain *tools, Chapter chapter, const char *name,
                          const File *files) {
    const char *scratch = scratch_folder(text("%s/scratch", tools->build));
    const char *solution = text("%s/solution.cu", scratch), *test = text("%s/test.c", scratch);
    chapter.header = text("%s/%s", scratch, header_name(&chapter));
    write_text(chapter.header, files[CONTRACT].text);
    write_text(solution, files[SOLUTION].text);
    write_text(test, files[TEST].text);
    const Exercise trial = {
        .chapter = &chapter, .name = name, .language = LANGUAGE_CUDA, .tests = list_of(test)};
    const char *problem = trusted_answer(tools, &trial, solution).problem;
    problem = problem ? problem : test_program(tools, &trial).problem;
    if (problem) {
        const char *error = strstr(problem, "error");
        die("With an exercise called `%s` the chapter does not compile, so nothing was written. Is "
            "that a keyword of C or C++, or a name that a header uses? The compiler says:\n%s",
            name, first_line(error ? error : problem));
    }
}

static void refuse_to_overwrite(const char *path) {
    if (file_exists(path)) {
        die("%s is in the way, so nothing was written.", path);
    }
}

static void print_next_steps(const char *name, const char *book_folder) {
    const char *which =
        text("EX=%s%s", name, book_folder ? text(" BOOK=%s", g_shell_quote(book_folder)) : "");
    printf("\nSee it pass:\n    make grade FROM=solutions %s\n"
           "Then make it your own (docs/adding-an-exercise.md). After changing the solution:\n"
           "    make starters %s\n",
           which, which);
}

void write_new_exercise(const Toolchain *tools, const char *name, const char *own_folder,
                        const char *chapter_word) {
    const char *folder = own_folder ? expand_home(own_folder) : NULL;
    const char *root = !folder ? "" : file_exists(folder) ? book_root(folder) : text("%s/", folder);
    const Book before = read_book(manifests_in(root).count ? folder : NULL);
    check_name(&before, name);
    const Chapter chapter = chosen_chapter(&before, root, chapter_word, name);

    File files[FILE_COUNT] = {
        [CONTRACT] = {chapter.header, from_template("contracts.h", &chapter, name), "contract"},
        [SOLUTION] = {text("%ssolutions/%s/%s.cu", root, chapter.name, name),
                      from_template("solution.cu", &chapter, name), "solution"},
        [TEST] = {text("%s/tests/%s.c", chapter.folder, name),
                  from_template("test.c", &chapter, name), "test"},
        [MANIFEST] = {text("%s/manifest.ini", chapter.folder),
                      from_template("manifest.ini", &chapter, name), "cases, hints"},
        [LESSON] = {text("%s/README.md", chapter.folder),
                    from_template("README.md", &chapter, name), "lesson"},
    };
    refuse_to_overwrite(files[SOLUTION].path);
    refuse_to_overwrite(files[TEST].path);
    refuse_to_overwrite(text("%sstarter/%s/%s.cu", root, chapter.name, name));
    if (chapter.title) {
        add_to_chapter(&files[CONTRACT], &files[MANIFEST]);
    } else {
        refuse_to_overwrite(chapter.folder);
    }
    try_compiling(tools, chapter, name, files);

    for (size_t i = 0; i < (chapter.title ? LESSON : FILE_COUNT); i++) {
        write_text(files[i].path, files[i].text);
        printf("%-13s %s\n", files[i].purpose, files[i].path);
    }
    const Book after = read_book(folder);
    make_starters(select_exercises(&after, NULL, name));
    print_next_steps(name, folder);
}
