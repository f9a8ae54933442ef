#include "written.h"

#include "base/files.h"
#include "report/page.h"

#include <glib.h>
#include <string.h>

static const char STYLE[] =
    "<style>body{max-width:90rem}"
    ".scripts{display:grid;grid-template-columns:repeat(auto-fill,minmax(18rem,1fr));gap:0 1rem}"
    ".scripts pre{font:inherit}</style>\n";

typedef struct {
    const char *out;
    const Lab *lab;
    Scripts scripts;
} Page;

static void print_question(FILE *out, const Page *page, size_t place) {
    const Question *question = &page->lab->questions.items[place];
    fprintf(out, "<h2>%s, out of %g</h2>\n<p>%s</p>\n<div class=\"scripts\">\n",
            html(question->name), question->points, html(question->text));
    FOR_EACH(script, page->scripts) {
        const char *answer = script->work.answers.items[place];
        if (!*answer && script->work.documents.count == 0) {
            continue;
        }
        fprintf(out, "<section><h3>%s</h3>\n", html(script->label));
        if (*answer) {
            fprintf(out, "<pre>%s</pre>\n", html(answer));
        }
        if (script->work.documents.count) {
            fprintf(out, "<p class=\"note\">See their <a href=\"#work-%zu\">other work</a>.</p>\n",
                    script->member->place);
        }
        fputs("</section>\n", out);
    }
    fputs("</div>\n", out);
}

static void print_documents(FILE *out, const Page *page, const Script *script) {
    fprintf(out, "<section id=\"work-%zu\"><h3>%s</h3>\n", script->member->place,
            html(script->label));
    FOR_EACH(document, script->work.documents) {
        const char *name = html(base_name(document->path));
        if (document->words) {
            fprintf(out, "<p class=\"note\">%s</p><pre>%s</pre>\n", name, html(document->words));
        } else {
            const char *link =
                g_uri_escape_string(document->path + strlen(page->out) + 1, "/", false);
            fprintf(out, "<p><a href=\"%s\">%s</a></p>\n", link, name);
        }
    }
    fputs("</section>\n", out);
}

static void print_page(FILE *out, const void *subject) {
    const Page *page = subject;
    const size_t questions = page->lab ? page->lab->questions.count : 0;
    fputs(STYLE, out);
    fputs(questions ? "<p>Give each answer its points in <code>" WRITTEN_MARKS_FILE
                      "</code>, and run <code>make class</code> again. A student who wrote nothing "
                      "is not shown, and gets 0.</p>\n"
                    : "<p>The course file sets no questions. To give points for this work, add "
                      "<code>extra</code> rows to <code>adjustments.csv</code>.</p>\n",
          out);
    for (size_t i = 0; i < questions; i++) {
        print_question(out, page, i);
    }
    size_t shown = 0;
    FOR_EACH(script, page->scripts) {
        if (script->work.documents.count) {
            fputs(shown++ ? "" : "<h2>Documents and other text</h2>\n<div class=\"scripts\">\n",
                  out);
            print_documents(out, page, script);
        }
    }
    fputs(shown ? "</div>\n" : "", out);
}

const char *written_page(const char *out, const Lab *lab, Scripts scripts) {
    return whole_page(lab ? text("Written work: %s", lab->title) : "Written work", print_page,
                      &(Page){out, lab, scripts});
}
