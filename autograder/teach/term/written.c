#include "written.h"

#include "base/digest.h"
#include "base/encoding.h"
#include "base/files.h"
#include "book/written_answers.h"

#include <glib.h>
#include <stdlib.h>

enum { LARGEST_TEXT = 1 << 20 };

static bool has_name_like(const char *pattern, const char *path) {
    return g_regex_match_simple(pattern, base_name(path), G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

bool is_written_work(const char *path) {
    // The top folder of a whole checkout has the first two, and editors turn code into the others.
    return has_name_like("\\.(md|txt|pdf|docx?|odt|rtf|png|jpe?g)$|^(online)?text\\.html$", path) &&
           !has_name_like("^(readme|guide)\\.md$|^cmakelists\\.txt$|\\.(c|cu|h)\\.txt$", path);
}

// Moodle's online text is HTML. It is shown as the words in it, and never as markup.
static const char *words_in_html(const char *page) {
    const char *lines = replace_pattern(page, "(?i)<(br|/p|/div|/li|/h\\d)\\b[^>]*>", "\n");
    const char *words = replace_pattern(lines, "<[^>]*>", "");
    const char *const entities[][2] = {
        {"&nbsp;", " "}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}};
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++) {
        words = replace_all(words, entities[i][0], entities[i][1]);
    }
    return words;
}

// NULL unless the file is text of a size that suits a page.
static const char *text_in(const char *path) {
    const char *string = has_name_like("\\.(md|txt|html)$", path)
                             ? as_text(read_file(path, LARGEST_TEXT)).bytes
                             : NULL;
    return string && has_name_like("\\.html$", path) ? words_in_html(string) : string;
}

WrittenWork read_written_work(const char *folder, const Lab *lab) {
    WrittenWork work = {0};
    for (size_t i = 0; lab && i < lab->questions.count; i++) {
        list_add(&work.answers, "");
    }
    const List paths = folder ? files_under(folder, "") : (List){0};
    FOR_VALUES(path, paths) {
        const char *words = text_in(path);
        if (words && lab) {
            const WrittenAnswers read = read_answers(lab, words);
            for (size_t i = 0; i < work.answers.count; i++) {
                const char *earlier = work.answers.items[i], *answer = read.answers.items[i];
                work.answers.items[i] =
                    text("%s%s%s", earlier, *earlier && *answer ? "\n\n" : "", answer);
            }
            words = read.loose;
        }
        if (!words || *g_strstrip(text("%s", words))) {
            array_add(&work.documents, (Document){path, words});
        }
    }
    return work;
}

const char *version_of_answer(const WrittenWork *work, size_t question) {
    if (!*work->answers.items[question] && work->documents.count == 0) {
        return NULL;
    }
    List parts = list_of(work->answers.items[question]);
    FOR_EACH(document, work->documents) {
        const Contents raw = document->words ? (Contents){0} : must_read_file(document->path);
        list_add(&parts,
                 document->words ? document->words : digest_of_bytes(raw.bytes, raw.length));
        free(raw.bytes); // a whole class's documents would not fit in memory
    }
    // The letter keeps a spreadsheet from taking the digits for a number.
    return text("v%.8s", digest_of_text(list_join(parts, "\n")));
}
