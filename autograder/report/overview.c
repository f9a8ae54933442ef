#include "html.h"

#include "page.h"
#include "wording.h"

#include <glib.h>
#include <math.h>

enum { SHOWN_DIAGNOSES = 3, SHOWN_FASTEST = 5 };

// An item in a list of which only the first few are shown.
typedef struct {
    double score; // above 0
    const char *html;
    const char *kind; // of a diagnosis: its text without the numbers
} Ranked;
typedef ARRAY_OF(Ranked) Ranking;

// Takes out the one with the highest score, or the earliest of several.
static Ranked take_best(Ranking ranking) {
    Ranked *best = ranking.items;
    FOR_EACH(item, ranking) {
        best = item->score > best->score ? item : best;
    }
    const Ranked taken = *best;
    best->score = 0;
    return taken;
}

static const char *link_to(const Standing *standing) {
    return text("<a href=\"students/%s/feedback.html\">%s</a>",
                g_uri_escape_string(standing->key, NULL, false), html(standing->student.name));
}

static void print_progress(FILE *out, const Standings *class) {
    fputs("<h2>Exercises</h2>\n<div class=\"scroll\"><table>\n<tr><th>Exercise</th><th></th>"
          "<th class=\"number\">Passed</th><th class=\"number\">Slow</th>"
          "<th class=\"number\">Failed</th><th class=\"number\">Not started</th>"
          "<th class=\"number\">Not graded</th></tr>\n",
          out);
    const double students = (double)class->students.count;
    for (size_t i = 0; i < class->selection.count; i++) {
        double count[STATUS_COUNT] = {0};
        FOR_EACH(standing, class->students) {
            count[standing->marks.items[i].status]++;
        }
        const double absent = count[TODO] + count[MISSING];
        const double cells[] = {count[PASSED], count[SLOW],
                                students - count[PASSED] - count[SLOW] - absent - count[NOT_RUN],
                                absent, count[NOT_RUN]};
        fprintf(out, "<tr><td>%s</td><td>%s</td>", html(class->selection.items[i]->name),
                meter_html(count[PASSED] / students, count[NOT_RUN] / students));
        for (size_t c = 0; c < G_N_ELEMENTS(cells); c++) {
            fprintf(out, "<td class=\"number\">%.0f</td>", cells[c]);
        }
        fputs("</tr>\n", out);
    }
    fputs("</table></div>\n", out);
}

// The first diagnosis of each kind, scored by how many have that kind.
static Ranking diagnoses_of(const Standings *class, size_t exercise) {
    Ranking found = {0};
    FOR_EACH(standing, class->students) {
        const char *diagnosis = standing->marks.items[exercise].diagnosis;
        if (!diagnosis) {
            continue;
        }
        const char *kind = list_join(split(diagnosis, "0123456789"), "");
        size_t place = 0;
        while (place < found.count && !same_text(found.items[place].kind, kind)) {
            place++;
        }
        if (place == found.count) {
            array_add(&found, (Ranked){0, html(diagnosis), kind});
        }
        found.items[place].score++;
    }
    return found;
}

static bool is_stuck_at(const Standing *standing, size_t exercise) {
    size_t first = 0;
    while (first <= exercise && !is_failure(standing->marks.items[first].status)) {
        first++;
    }
    return first == exercise;
}

static const char *trouble_at(const Standings *class, size_t exercise) {
    const Ranking diagnoses = diagnoses_of(class, exercise);
    List items = {0}, stuck = {0};
    while (items.count < MIN(diagnoses.count, SHOWN_DIAGNOSES)) {
        const Ranked best = take_best(diagnoses);
        list_add(&items, text("<li><b>%.0f &times;</b> %s</li>\n", best.score, best.html));
    }
    FOR_EACH(standing, class->students) {
        list_add(&stuck, is_stuck_at(standing, exercise) ? link_to(standing) : NULL);
    }
    const char *who =
        stuck.count ? text("<p>Stuck here: %s</p>\n", list_join(stuck, " &middot; ")) : "";
    return items.count ? text("<ul>\n%s</ul>\n%s", list_join(items, ""), who) : NULL;
}

static const char *fastest_at(const Standings *class, size_t exercise) {
    Ranking timed = {0};
    FOR_EACH(standing, class->students) {
        const Mark *mark = &standing->marks.items[exercise];
        if (mark->status == PASSED && mark->speedup > 0) {
            const char *item =
                text("<li>%s: %s over %s%s</li>\n", link_to(standing), factor_text(mark->speedup),
                     html(baseline_name(class->selection.items[exercise])),
                     mark->rate ? text(", %s", html(mark->rate)) : "");
            array_add(&timed, (Ranked){mark->speedup, item, NULL});
        }
    }
    List items = {0};
    while (items.count < MIN(timed.count, SHOWN_FASTEST)) {
        list_add(&items, take_best(timed).html);
    }
    return items.count ? text("<ol>\n%s</ol>\n", list_join(items, "")) : NULL;
}

// A section for each exercise that `describe` has something to say of.
static const char *by_exercise(const Standings *class, const char *otherwise,
                               const char *(*describe)(const Standings *class, size_t exercise)) {
    List sections = {0};
    for (size_t i = 0; i < class->selection.count; i++) {
        const char *name = html(class->selection.items[i]->name), *body = describe(class, i);
        list_add(&sections, body ? text("<h3>%s</h3>\n%s", name, body) : NULL);
    }
    return sections.count ? list_join(sections, "") : text("<p>%s</p>\n", otherwise);
}

static void print_notes(FILE *out, const Standings *class) {
    bool any = false;
    FOR_EACH(standing, class->students) {
        if (*standing->student.notes) {
            fprintf(out, "%s<li>%s: %s</li>\n", any ? "" : "<h2>To look into</h2>\n<ul>\n",
                    link_to(standing), html(standing->student.notes));
            any = true;
        }
    }
    fputs(any ? "</ul>\n" : "", out);
}

static void print_students(FILE *out, const Standings *class) {
    fprintf(out,
            "<h2>Students</h2>\n<div class=\"scroll\"><table>\n<tr><th>Student</th>"
            "<th class=\"number\">Total of %g</th>",
            class->out_of);
    for (size_t i = 0; i < class->selection.count; i++) {
        fprintf(out, "<th>%s</th>", html(class->selection.items[i]->name));
    }
    fputs("</tr>\n", out);
    FOR_EACH(standing, class->students) {
        const StudentTotal *student = &standing->student;
        fprintf(out, "<tr><td>%s%s</td><td class=\"number\">%s</td>", link_to(standing),
                student->late ? " (late)" : "",
                student->unmeasured > 0 ? text("(%g unmeasured)", student->unmeasured)
                : standing->excused     ? "(excused)"
                : isnan(student->total) ? "(blank)"
                                        : text("%g", student->total));
        FOR_EACH(mark, standing->marks) {
            fprintf(out, "<td><span class=\"status%s\">%s</span></td>",
                    mark->status == PASSED     ? " good"
                    : is_failure(mark->status) ? " bad"
                                               : "",
                    status_name(mark->status));
        }
        fputs("</tr>\n", out);
    }
    fputs("</table></div>\n", out);
}

static void print_overview(FILE *out, const void *subject) {
    const Standings *class = subject;
    fprintf(out, "<p class=\"note\">%s, graded %s with seed %u%s.</p>\n",
            counted(class->students.count, "student"),
            class->on_gpu ? "on a GPU" : "in the simulator", class->seed,
            class->with_speed ? "" : ", for correctness alone");
    print_progress(out, class);
    fprintf(out,
            "<h2>Who is stuck where</h2>\n<p class=\"note\">The most common diagnoses, and each "
            "student under the first exercise that they tried and did not pass.</p>\n%s"
            "<h2>The fastest solutions</h2>\n%s",
            by_exercise(class, "Nobody.", trouble_at),
            by_exercise(class, "No solution that passed was timed.", fastest_at));
    print_notes(out, class);
    print_students(out, class);
}

const char *overview_page(const Standings *class) {
    return whole_page(text("%s: the class", class->title), print_overview, class);
}
