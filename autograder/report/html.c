#include "html.h"

#include "page.h"
#include "wording.h"

#include <glib.h>

// Text in which `this` is code.
static const char *prose(const char *string) {
    GRegex *code = g_regex_new("`([^`]+)`", 0, 0, NULL);
    return g_regex_replace(code, html(string), -1, 0, "<code>\\1</code>", 0, NULL);
}

static const char *heading_of(const ChapterTitle *chapter) {
    return text("%ld. %s", chapter->number, html(chapter->title));
}

static const char *points_html(double won, double most, double unmeasured) {
    return text("%g of %g%s", won, most,
                unmeasured > 0 ? text(", %g not measured", unmeasured) : "");
}

static void print_progress(FILE *out, const ResultFile *file) {
    fputs("<h2>Progress</h2>\n", out);
    FOR_EACH(chapter, file->chapters) {
        const Points sum =
            total_points(results_in_chapter(file->exercises, chapter->number), false);
        if (sum.max_points > 0) {
            fprintf(
                out,
                "<div class=\"rung\"><div class=\"row\"><a href=\"#chapter-%ld\">%s</a>"
                "<span>%s</span></div>%s</div>\n",
                chapter->number, heading_of(chapter),
                points_html(sum.points, sum.max_points, sum.unmeasured_points),
                meter_html(sum.points / sum.max_points, sum.unmeasured_points / sum.max_points));
        }
    }
    fputs("<p class=\"note\">Bonus points included. Hatched points were not measured: they are "
          "neither won nor lost.</p>\n",
          out);
}

static void print_explanation(FILE *out, const Result *result) {
    fprintf(out, "<pre>%s</pre>\n", html(result->message));
    if (result->numbers) {
        fprintf(out, "<pre class=\"scroll\">%s</pre>\n", html(result->numbers));
    }
    if (result->output) {
        fprintf(out, "<p>It printed:</p><pre>%s</pre>\n", html(result->output));
    }
    fprintf(out, "<p class=\"note\"><code>%s</code></p>\n", html(result->file));
}

static void print_paragraphs(FILE *out, const char *class, List paragraphs) {
    FOR_EACH(paragraph, paragraphs) {
        fprintf(out, "<p class=\"%s\">%s</p>\n", class, html(*paragraph));
    }
}

static void print_result(FILE *out, const Result *result) {
    const Status status = result->status;
    fprintf(out,
            "<section><div class=\"row\"><h3>%s%s</h3><span><span class=\"status %s\">%s</span> "
            "%s</span></div>\n",
            html(result->name), result->bonus ? " (bonus)" : "",
            status == PASSED                      ? "good"
            : status == TODO || status == NOT_RUN ? ""
                                                  : "bad",
            status_word(result),
            points_html(result->points, result->max_points, result->unmeasured_points));
    if (has_something_to_explain(result)) {
        print_explanation(out, result);
    } else {
        fprintf(out, "<p>%s</p>\n", html(status == TODO ? result->summary : result->message));
    }
    print_paragraphs(out, "warning", warnings_on(result));
    print_paragraphs(out, "note", notes_on(result));
    const Tip *tip = first_of(result->advice);
    if (status == SLOW || (!result->speed && tip && tip->topic == TOPIC_COALESCING)) {
        print_warp_access(out, result->counters);
    }
    print_pictures(out, result->pictures);
    fputs("</section>\n", out);
}

static void print_marks(FILE *out, const ResultFile *file, const char *next) {
    fprintf(out, "<p><b>%s</b></p>\n<p>Next: %s</p>\n<p class=\"note\">%s, %s</p>\n",
            html(score_text(file)), prose(next), html(where_graded(file)), html(file->graded_at));
    print_progress(out, file);
    print_roofline(out, file->exercises);
    FOR_EACH(chapter, file->chapters) {
        const Results results = results_in_chapter(file->exercises, chapter->number);
        if (results.count) {
            fprintf(out, "<h2 id=\"chapter-%ld\">%s</h2>\n", chapter->number, heading_of(chapter));
        }
        print_ladder(out, results);
        FOR_EACH(result, results) {
            print_result(out, result);
        }
    }
}

static void print_file(FILE *out, const void *file) {
    print_marks(out, file, next_step(file));
}

const char *html_report(const ResultFile *file, const char *title) {
    return whole_page(title, print_file, file);
}

typedef struct {
    const ResultFile *file;
    List account;
} Feedback;

static void print_feedback(FILE *out, const void *subject) {
    const Feedback *feedback = subject;
    if (feedback->account.count) {
        fputs("<h2>Your total</h2>\n", out);
        print_paragraphs(out, "step", feedback->account);
        fputs("<h2>The automatic marks</h2>\n", out);
    }
    // A student cannot close a gap in the class's grading by grading again at home.
    const ResultFile *file = feedback->file;
    const bool waits = file->unmeasured_points > 0 && !next_exercise(file);
    print_marks(out, file,
                waits ? "some points are not measured. Read why below, and ask your instructor."
                      : next_step(file));
}

const char *feedback_page(const ResultFile *file, const char *title, List account) {
    return whole_page(title, print_feedback, &(Feedback){file, account});
}
