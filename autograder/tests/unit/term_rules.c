// From automatic marks to a lab's total, and from those to the term's.
#include "base/files.h"
#include "base/times.h"
#include "dying.h"
#include "teach/gradebook/term.h"
#include "teach/term/lab_rules.h"

#include <math.h>
#include <stdlib.h>

// Out of 10 + 30 = 40, with a bonus of 8. A test's own keys go in the lab's section.
static const char COURSE[] =
    "time_zone = UTC\n[exercise hello]\npoints = 10\n[exercise multiply]\npoints = 30\n"
    "[exercise overlap]\npoints = 8\nbonus = yes\n"
    "[lab one]\nexercises = hello multiply overlap\ndeadline = 2020-10-09 17:00\n";
static const int64_t DEADLINE = 1602262859; // 17:00:59

static Person people[] = {{"a", "Student A", .group = "Team"},
                          {"b", "Student B", .group = "Team"},
                          {"c", "Student C", .email = "c@example.org"},
                          {"d1", .name = "Student D"},
                          {"d2", .name = "Student D"}};
enum { A, B, C, PEOPLE = 5 };

static const char *out(void) {
    static const char *folder;
    return folder = folder ? folder : scratch_folder("/tmp");
}

static const LabRules *rules_in_folder(void) {
    Book *book = allocate(1, sizeof *book);
    *book = read_book(NULL);
    apply_course(book, text("%s/course.ini", out()));
    choose_lab(book, "one");
    static Person absent = {"e", .name = "Student E"};
    return read_lab_rules(&(LabSetup){out(), book, select_exercises(book, NULL, NULL), true,
                                      .handed_in = {people, PEOPLE, PEOPLE},
                                      .listed = {&absent, 1, 1}});
}

static const LabRules *rules_with(const char *keys, const char *rows) {
    write_text(text("%s/course.ini", out()), text("%s%s\n", COURSE, keys));
    write_text(text("%s/adjustments.csv", out()), text("student,exercise,points,reason\n%s", rows));
    return rules_in_folder();
}

static Earned earning(double hello, double multiply, double bonus, int64_t late_by) {
    Earned earned = {.handed_in = true, .handed_in_at = DEADLINE + late_by};
    array_add(&earned.points, hello);
    array_add(&earned.points, multiply);
    array_add(&earned.points, bonus);
    return earned;
}

static double total_of(const LabRules *rules, size_t who, Earned earned) {
    return lab_total(rules, people[who], earned).total;
}

static double absentees_total(const LabRules *rules) {
    const Earned nothing = {.points = earning(0, 0, 0, 0).points};
    return lab_total(rules, absentees(rules).items[0], nothing).total;
}

Test(lateness, each_day_that_has_begun_costs_its_part) {
    const LabRules *rules = rules_with("late = 10% per day\nlate_limit = 3 days", "");
    cr_expect_eq(total_of(rules, A, earning(10, 20, 0, 0)), 30);
    cr_expect_eq(total_of(rules, A, earning(10, 20, 0, 1)), 26);
    cr_expect_eq(total_of(rules, A, earning(10, 20, 0, DAY)), 26);
    cr_expect_eq(total_of(rules, A, earning(10, 20, 0, DAY + 1)), 22);
    cr_expect_eq(total_of(rules, A, earning(10, 20, 0, 3 * DAY + 1)), 0);
    cr_expect_eq(total_of(rules, A, earning(3, 0, 0, 1)), 0);
}

Test(lateness, grace_and_extensions) {
    people[C].extended_to = DEADLINE + DAY;
    const LabRules *rules = rules_with("late = 25%\ngrace = 15 minutes",
                                       "Team,extension,2 days,\nb,extension,2020-10-10 17:00,\n");
    cr_expect_eq(total_of(rules, A, earning(10, 30, 0, 2 * DAY + 15 * MINUTE)), 40);
    cr_expect_eq(total_of(rules, A, earning(10, 30, 0, 2 * DAY + 16 * MINUTE)), 30);
    cr_expect_eq(total_of(rules, B, earning(10, 30, 0, 2 * (int64_t)DAY)), 40); // the longer counts
    cr_expect_eq(total_of(rules, C, earning(10, 30, 0, DAY)), 40);
    cr_expect_eq(deadline_for(rules, people[C]).last_second, DEADLINE + DAY + 15 * (int64_t)MINUTE);
    cr_expect(!extensions_are_open(rules));
    cr_expect(extensions_are_open(rules_with("", "a,extension,2999-01-01,\n")));
}

Test(lateness, no_extension_shortens_another) {
    people[C].extended_to = DEADLINE + 3 * (int64_t)DAY;
    const LabRules *rules =
        rules_with("late = 25%", "a,extension,1 hour,\n*,extension,2 days,\nc,extension,1 day,\n");
    cr_expect_eq(total_of(rules, A, earning(10, 30, 0, 2 * (int64_t)DAY)), 40);
    cr_expect_eq(total_of(rules, A, earning(10, 30, 0, 2 * DAY + 1)), 30);
    cr_expect_eq(total_of(rules, C, earning(10, 30, 0, 3 * (int64_t)DAY)), 40);
}

Test(lateness, days_of_extension_keep_the_time_of_day) {
    // London's clocks go back on the 25th.
    rules_with("", "a,extension,1 day,\nb,extension,24 hours,\n");
    const char *course = text("%s/course.ini", out());
    write_text(course,
               replace_all(must_read_file(course).bytes, "09 17:00", "24 17:00 Europe/London"));
    const LabRules *rules = rules_in_folder();
    cr_expect_str_eq(time_text(deadline_for(rules, people[A]).last_second, "Europe/London"),
                     "2020-10-25 17:00 GMT");
    cr_expect_str_eq(time_text(deadline_for(rules, people[B]).last_second, "Europe/London"),
                     "2020-10-25 16:00 GMT");
}

Test(lateness, a_label_without_a_time) {
    Earned labelled = earning(10, 30, 0, -DEADLINE);
    labelled.lms_says_late = true;
    cr_expect(isnan(total_of(rules_with("late = 10% per day", ""), A, labelled)));
    cr_expect_eq(total_of(rules_with("late = 10% per day", "a,late,30 hours,"), A, labelled), 32);
    cr_expect_eq(total_of(rules_with("late = 25%", ""), A, labelled), 30);
    cr_expect_eq(total_of(rules_with("late = 25%", "a,late,no,"), A, labelled), 40);
    cr_expect_eq(total_of(rules_with("late = lms", ""), A, labelled), 40);
}

Test(lab_total, adjustments_then_the_penalty_then_the_cap) {
    const LabRules *rules =
        rules_with("late = 10%\ncap = 100%", "a,multiply.cu,full,appeal\na,extra,\"1,5\",\n");
    const LabTotal total = lab_total(rules, people[A], earning(10, 0, 8, 1));
    cr_expect_eq(total.total, 40); // 10 + 30 + 8 + 1.5 - 4 = 45.5
    cr_expect_str_eq(total.steps.items[0], "multiply was set to 30 of 30, in place of 0 (appeal).");
    cr_expect_eq(total_of(rules, A, earning(5, 0, 0, 1)), 32.5); // 5 + 30 + 1.5 - 4
}

Test(lab_total, the_narrowest_row_counts_in_any_order) {
    const LabRules *rules = rules_with("", "Student B,hello,1,\n*,hello,full,\nteam,hello,5,\n");
    cr_expect_eq(total_of(rules, A, earning(0, 0, 0, 0)), 5);
    cr_expect_eq(total_of(rules, B, earning(0, 0, 0, 0)), 1);
    cr_expect_eq(total_of(rules, C, earning(0, 0, 0, 0)), 10);
    cr_expect_str_eq(lab_total(rules, people[A], earning(0, 0, 0, 0)).notes.items[0],
                     "One row of adjustments.csv gives 5 for hello, and counts in place of a wider "
                     "one that gives 10.");
    cr_expect_eq(absentees_total(rules), 0);
    cr_expect_eq(absentees_total(rules_with("", "Student E,total,12,by mail")), 12);
}

Test(lab_total, unmeasured_points_blank_it_until_they_are_set) {
    const LabRules *rules = rules_with("late = 10%", "a,multiply,6,\n");
    cr_expect_eq(total_of(rules, A, earning(10, NAN, 0, 0)), 16);
    cr_expect(isnan(total_of(rules, B, earning(10, NAN, 0, 1))));
}

Test(lab_total, excusals) {
    const LabRules *rules = rules_with("", "a,hello,excused,\nC@example.org,excused,,ill\n");
    cr_expect_eq(total_of(rules, A, earning(0, 15, 0, 0)), 20); // half of the rest, so half of 40
    const LabTotal excused = lab_total(rules, people[C], earning(10, 30, 0, 0));
    cr_expect(excused.excused && isnan(excused.total));
}

Test(adjustments, mistakes_name_their_row) {
    const char *const mistakes[][2] = {
        {"Student Z,hello,1,", "`Student Z,hello,1,`: no student or group is called"},
        {"Stüdent Cc,hello,1,", "`. Did you mean Student C?"},
        {"Nobody,hello,1,", "called `Nobody`. Someone who"},
        {"Student D,hello,1,", "Write one of: d1; d2"},
        {",hello,1,", "names no student"},
        {"a,helo,1,", "no exercise `helo`"},
        {"a,hello,11,", "from 0 to 10"},
        {"a,hello,+2,", "write `extra`"},
        {"a,hello,3,5", "if the points are 3.5"},
        {"a,hello,1,\n*,hello,2,\n*,hello,3,", "says otherwise of Student A"},
        {"a,hello,,", "from 0 to 10"},
        {"a,hello,1,\na,hello,2,", "an earlier row says otherwise"},
        {"a,extension,2,", "write a duration"},
        {"a,extension,2020-10-01,", "ends before the deadline"},
        {"a,extension,10/11/2020,", "day or the month first"},
        {"a,hello,1,too, many", "more cells than the header"}};
    out();
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        EXPECT_REFUSAL(mistakes[i][1], rules_with("", mistakes[i][0]));
    }
}

Test(written_marks, count_only_for_the_answer_that_was_marked) {
    const char *question = "[question why]\nlab = one\npoints = 4\ntext = Why?";
    const char *marks = text("%s/written.csv", out());
    Earned earned = earning(10, 30, 0, 0);
    earned.documents = text("%s/written", out());
    write_text(text("%s/answers.md", earned.documents), "## why\nBecause.\n");
    const LabRules *rules = rules_with(question, "");
    cr_expect_eq(lab_out_of(rules), 44);
    cr_expect_eq(total_of(rules, C, earning(10, 30, 0, 0)), 40);
    const LabTotal unmarked = lab_total(rules, people[C], earned);
    cr_expect(isnan(unmarked.total));

    keep_total(rules, people[C], earned, &unmarked);
    finish_lab(rules);
    write_text(marks, replace_all(must_read_file(marks).bytes, "c,why,", "c,why,3"));
    cr_expect_eq(total_of(rules_with(question, ""), C, earned), 43);
    write_text(text("%s/answers.md", earned.documents), "## why\nFor another reason.\n");
    cr_expect(isnan(total_of(rules_with(question, ""), C, earned)));
}

enum { LABS = 5 };
static const double EXCUSED = -1;

static TermStudent term_of(size_t count, const double *weights, const double *percents,
                           size_t drop) {
    Term term = {.drop = drop};
    TermStudent student = {.scores = allocate(count, sizeof(LabScore))};
    for (size_t i = 0; i < count; i++) {
        array_add(&term.labs, (MarkedLab){.weight = weights[i]});
        student.scores[i] = (LabScore){.excused = percents[i] == EXCUSED, .percent = percents[i]};
    }
    add_up_term(&term, &student);
    return student;
}

Test(term_total, excused_blank_and_weightless_labs) {
    const double weights[] = {1, 3, 0};
    cr_expect_eq(term_of(3, weights, (double[]){20, 100, NAN}, 0).total, 80);
    cr_expect_eq(term_of(3, weights, (double[]){20, 100, 0}, 1).total, 100);
    cr_expect_eq(term_of(3, weights, (double[]){20, EXCUSED, 0}, 1).total, 20);
    cr_expect(isnan(term_of(3, weights, (double[]){NAN, 100, 0}, 1).total));
    cr_expect(isnan(term_of(3, weights, (double[]){EXCUSED, EXCUSED, 0}, 0).total));
    cr_expect_str_eq(percent_cell(100 * 1.005 / 100), "1.01");
}

static double best_of_every_choice(const double *weights, const double *percents, size_t drop) {
    double best = 0;
    for (unsigned dropped = 0; dropped < 1U << LABS; dropped++) {
        double sum = 0, weight = 0;
        for (size_t i = 0; i < LABS; i++) {
            sum += dropped >> i & 1 ? 0 : weights[i] * percents[i];
            weight += dropped >> i & 1 ? 0 : weights[i];
        }
        best = (size_t)__builtin_popcount(dropped) == drop ? fmax(best, sum / weight) : best;
    }
    return best;
}

Test(term_total, drops_what_helps_most) {
    const TermStudent student = term_of(3, (double[]){1, 4, 1}, (double[]){40, 50, 100}, 1);
    cr_expect(student.total == 70 && student.scores[1].dropped);
    unsigned short state[3] = {1, 2, 3};
    for (size_t trial = 0; trial < 1000; trial++) {
        double weights[LABS], percents[LABS];
        for (size_t i = 0; i < LABS; i++) {
            weights[i] = (double)(1 + nrand48(state) % 9);
            percents[i] = (double)(nrand48(state) % 12 * 10);
        }
        cr_assert_float_eq(term_of(LABS, weights, percents, trial % LABS).total,
                           best_of_every_choice(weights, percents, trial % LABS), 1e-6);
    }
}

static MarkedLab lab_of(const char *name, KeptTotal *totals, size_t count) {
    KeptLab *kept = allocate(1, sizeof *kept);
    *kept = (KeptLab){.out_of = 10, .totals = {totals, count, count}};
    return (MarkedLab){name, .weight = 1, .kept = kept};
}

#define HANDED_IN(key, name, points, ...)                                                          \
    { key, name, .handed_in = true, .total = points, __VA_ARGS__ }

Test(term_students, without_a_roster_namesakes_need_an_address) {
    KeptTotal first[] = {HANDED_IN("a-1", "Student A", 1), HANDED_IN("b-2", "Student B", 2),
                         HANDED_IN("b-3", "Student B", 3),
                         HANDED_IN("c-4", "Student C", 4, .email = "c1@example.org"),
                         HANDED_IN("c-5", "Student C", 5, .email = "c2@example.org")};
    KeptTotal second[] = {HANDED_IN("a-9", "student a", 9), HANDED_IN("b-8", "Student B", 8),
                          HANDED_IN("c-7", "Student C", 7, .email = "c2@example.org")};
    Term term = {0};
    array_add(&term.labs, lab_of("one", first, 5));
    array_add(&term.labs, lab_of("two", second, 3));
    join_students(&term, NULL);
    const double totals[] = {50, NAN, NAN, 20, 60, NAN};
    cr_assert_eq(term.students.count, 6);
    for (size_t i = 0; i < term.students.count; i++) {
        add_up_term(&term, &term.students.items[i]);
        cr_expect_str_eq(percent_cell(term.students.items[i].total), percent_cell(totals[i]));
    }
}

Test(term_students, a_later_roster_finds_whose_work_it_was) {
    KeptTotal rows[] = {{"Student A", "Student A", .identity = "Student A"},
                        HANDED_IN("login-a", "login-a", 7),
                        HANDED_IN("Student B", "Student B", 1),
                        HANDED_IN("login-b", "login-b", 2)};
    const char *roster = text("%s/roster.csv", out());
    write_text(roster, "student,login\nStudent A,login-a\nStudent B,login-b\n");
    Term term = {0};
    array_add(&term.labs, lab_of("one", rows, 4));
    join_students(&term, roster);
    cr_assert_eq(term.students.count, 2);
    cr_expect_eq(term.students.items[0].scores[0].points, 7);
    cr_expect(isnan(term.students.items[1].scores[0].points)); // two marks, and no guess
}

Test(term_students, an_address_that_changes_between_labs) {
    KeptTotal rows[] = {
        HANDED_IN("a-1", "Student A", 7, .identity = "Student A", .email = "a@example.org"),
        HANDED_IN("b-2", "Student B", 8, .identity = "Student B", .email = "b@example.org"),
        HANDED_IN("c-3", "Student C", 9, .identity = "Student C", .email = "c@example.org")};
    const char *header = "full name,email,id number,login\n", *roster = text("%s/now.csv", out());
    write_text(text("%s/then.csv", out()),
               text("%sStudent A,a@example.org,1,\nStudent B,b@example.org,,\n"
                    "Student C,c@example.org,,\n",
                    header));
    write_text(roster, text("%sStudent Z,z@example.org,1,\nStudent B,b2@example.org,,\n"
                            "Student C,c2@example.org,,c@example.org\n",
                            header));
    Term term = {0};
    array_add(&term.labs, lab_of("one", rows, 3));
    term.labs.items[0].folder = out();
    ((KeptLab *)term.labs.items[0].kept)->roster = "then.csv";
    join_students(&term, roster);
    cr_expect_eq(term.students.items[0].scores[0].points, 7);  // by the ID number
    cr_expect(isnan(term.students.items[1].scores[0].points)); // perhaps a namesake, so no guess
    cr_expect_eq(term.students.items[2].scores[0].points, 9);  // by the `login` column
}
