// One student's term: each lab, how its mark came about, and the sum.
#include "term.h"

#include "report/page.h"
#include "report/wording.h"

#include <math.h>

static const char STYLE[] = "<style>.total{font-size:1.4rem;margin:.8rem 0}"
                            ".idle td{color:#666}ul{margin:.3rem 0;padding-left:1.3rem}"
                            "@media(max-width:30rem){table .meter{display:none}}</style>\n";

typedef struct {
    const Term *term;
    const TermStudent *student;
} Page;

static bool counts(const MarkedLab *lab, const LabScore *score) {
    return !score->excused && !score->dropped && lab->weight > 0;
}

static const char *remarks_on(const LabScore *score) {
    const bool is_blank = isnan(score->points) && !score->excused;
    const bool handed_in = score->kept && score->kept->handed_in;
    List words = {0};
    list_add(&words, score->excused ? "excused"
                     : is_blank     ? "no mark yet"
                     : handed_in    ? NULL
                                    : "not handed in");
    list_add(&words, score->kept && score->kept->late ? "late" : NULL);
    list_add(&words, score->dropped ? "dropped" : NULL);
    return list_join(words, ", ");
}

static void print_row(FILE *out, const MarkedLab *lab, const LabScore *score) {
    const bool has_mark = !isnan(score->points);
    fprintf(out,
            "<tr%s><td>%s<div class=\"note\">%s</div><td class=\"number\">%s<td "
            "class=\"number\">%s<td>%s"
            "<td class=\"number\">%g\n",
            counts(lab, score) ? "" : " class=\"idle\"", html(lab->title), remarks_on(score),
            has_mark ? text("%g of %g", score->points, lab->kept->out_of) : "",
            has_mark ? text("%s%%", percent_cell(score->percent)) : "",
            has_mark ? meter_html(score->percent / 100, 0) : "", lab->weight);
}

static void print_sum(FILE *out, const Term *term, const TermStudent *student) {
    List parts = {0};
    double weights = 0;
    for (size_t i = 0; i < term->labs.count; i++) {
        const MarkedLab *lab = &term->labs.items[i];
        const LabScore *score = &student->scores[i];
        if (counts(lab, score)) {
            list_add(&parts,
                     text("%g&nbsp;×&nbsp;%g/%g", lab->weight, score->points, lab->kept->out_of));
            weights += lab->weight;
        }
    }
    fprintf(out,
            "<p>The total is the weighted mean of the labs that count:</p>\n"
            "<p>(%s) ÷ %g = %s%%</p>\n",
            list_join(parts, " + "), weights, percent_cell(student->total));
    if (term->drop) {
        fprintf(out,
                "<p class=\"note\">The course drops up to %s, chosen to give you the highest "
                "total.</p>\n",
                counted(term->drop, "lab"));
    }
}

static void print_steps(FILE *out, const MarkedLab *lab, const LabScore *score) {
    if (!score->kept || score->kept->steps.count == 0) {
        return;
    }
    fprintf(out, "<section><h3>%s</h3>\n<ul>\n", html(lab->title));
    FOR_VALUES(step, score->kept->steps) {
        fprintf(out, "<li>%s\n", html(step));
    }
    fputs("</ul></section>\n", out);
}

static void print_page(FILE *out, const void *subject) {
    const Term *term = ((const Page *)subject)->term;
    const TermStudent *student = ((const Page *)subject)->student;
    fputs(STYLE, out);
    fprintf(out, "<p class=\"total\">%s</p>\n",
            isnan(student->total)
                ? "There is no total yet."
                : text("Total%s: <b>%s%%</b>", term->labs_to_come.count ? " so far" : "",
                       percent_cell(student->total)));
    fputs("<div class=\"scroll\"><table>\n<tr><th>Lab<th class=\"number\">Points"
          "<th class=\"number\">Mark<th><th class=\"number\">Weight\n",
          out);
    for (size_t i = 0; i < term->labs.count; i++) {
        print_row(out, &term->labs.items[i], &student->scores[i]);
    }
    fputs("</table></div>\n", out);
    if (!isnan(student->total)) {
        print_sum(out, term, student);
    }
    if (term->labs_to_come.count) {
        fprintf(out, "<p class=\"note\">Not marked yet, and not in the total: %s.</p>\n",
                html(list_join(term->labs_to_come, ", ")));
    }
    for (size_t i = 0; i < term->labs.count; i++) {
        print_steps(out, &term->labs.items[i], &student->scores[i]);
    }
}

const char *term_page(const Term *term, const TermStudent *student) {
    return whole_page(text("%s: %s", term->title, student->name), print_page,
                      &(Page){term, student});
}
