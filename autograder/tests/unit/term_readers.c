// Times, rosters, labs, stamps and written answers, as people write them.
#include "base/files.h"
#include "base/sheet.h"
#include "base/times.h"
#include "book/roster.h"
#include "book/stamp.h"
#include "book/written_answers.h"
#include "dying.h"

static const char *file_with(const char *contents) {
    const char *path = text("%s/file", scratch_folder("/tmp"));
    write_text(path, contents);
    return path;
}

static const char *in_utc(const char *written, const char *zone) {
    int64_t when = 0;
    const char *problem = parse_time(written, zone, &when);
    return problem ? problem : exact_time_text(when, NULL);
}

Test(times, reads_what_spreadsheets_and_moodle_write) {
    const char *const forms[] = {"2026-10-29 17:00",   "2026/10/29 5:00 PM",
                                 "29.10.2026 17:00",   "29/10/26 17:00",
                                 "10/29/2026 17:00",   "Thursday, 29 October 2026, 5:00 PM",
                                 "Oct 29, 2026 17:00", "2026-10-29T15:00:59Z"};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        cr_expect_str_eq(in_utc(forms[i], "+02:00"), "2026-10-29 15:00:59 +00:00", "%s", forms[i]);
    }
    cr_expect_str_eq(in_utc("2026-10-29", "UTC-5"), "2026-10-30 04:59:59 +00:00");
    cr_expect_str_eq(in_utc("2026-10-29 12:30 AM", "UTC"), "2026-10-29 00:30:59 +00:00");
}

Test(times, refuses_what_is_ambiguous) {
    cr_expect(strstr(in_utc("03/04/2026 17:00", "UTC"), "day or the month first"));
    cr_expect(strstr(in_utc("2026-10-09 17:00", NULL), "needs a time zone"));
    cr_expect(strstr(in_utc("2026-10-09 17:00 CST", NULL), "not a time zone"));
    cr_expect(strstr(in_utc("2026-02-30 17:00", "UTC"), "not a time"));
}

Test(times, knows_when_the_clocks_change) {
    if (problem_with_zone("Europe/London")) {
        cr_skip_test("it needs tzdata");
    }
    cr_expect_str_eq(in_utc("2026-10-24 17:00", "Europe/London"), "2026-10-24 16:00:59 +00:00");
    cr_expect_str_eq(in_utc("2026-10-25 17:00", "Europe/London"), "2026-10-25 17:00:59 +00:00");
    cr_expect(strstr(in_utc("2026-10-25 01:30", "Europe/London"), "happens twice"));
    cr_expect(strstr(in_utc("2026-03-29 01:30", "Europe/London"), "never happens"));
}

Test(times, durations) {
    int64_t seconds = 0;
    cr_expect(parse_duration("1 day 6 hours", &seconds) && seconds == 30 * (int64_t)HOUR);
    cr_expect(parse_duration("1,5 days", &seconds) && seconds == 36 * (int64_t)HOUR);
    cr_expect(!parse_duration("2", &seconds) && !parse_duration("2 months", &seconds));
    cr_expect_str_eq(duration_text(DAY + 1), "1 day 1 minute");
}

Test(sheet, points_are_never_guessed_at) {
    double points = 0;
    cr_expect(parse_points("7,5", &points) && points == 7.5);
    cr_expect(!parse_points("1,000", &points) && !parse_points("nan", &points) &&
              !parse_points("", &points) && !parse_points("50%", &points));
}

Test(roster, from_moodle_with_a_title_and_semicolons) {
    const Enrolment *roster = read_enrolment(
        file_with("\xEF\xBB\xBFParticipants;;;\r\nFirst name;Last name;ID number;Email address\r\n"
                  "Student;A;007;a@example.org\r\n;;;\r\nStudent;B;8;b1@example.org\r\n"
                  "Student;B;9;b2@example.org\r\n"));
    cr_assert_eq(roster->students.count, 3);
    const Enrolled *a = roster->students.items;
    cr_expect_str_eq(a[2].student, "Student B (b2@example.org)");
    cr_expect_eq(find_enrolled(roster, (Clues){.name = "student  a"}), a);
    cr_expect_eq(find_enrolled(roster, (Clues){.name = "7"}), a);
    cr_expect_eq(find_enrolled(roster, (Clues){"Student B", .email = "B2@example.org"}), a + 2);
    cr_expect_null(find_enrolled(roster, (Clues){.name = "Student B"}));
    cr_expect_null(find_enrolled(roster, (Clues){"Student A", .email = "other@example.org"}));
}

Test(roster, from_canvas) {
    const Enrolment *roster =
        read_enrolment(file_with("Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (4)\n"
                                 "    Points Possible,,,,,10\n\"A, Student\",11,12,a,One,\n"
                                 "\"B, Student\",12,11,b,One,\n\"Student, Test\",99,,0a1b,One,\n"));
    cr_assert_eq(roster->students.count, 2);
    const Enrolled *a = roster->students.items;
    cr_expect_eq(find_enrolled(roster, (Clues){"renamed", .canvas_id = "12"}), a + 1);
    cr_expect_eq(find_enrolled(roster, (Clues){.name = "Student A"}), a);
    cr_expect_null(find_enrolled(roster, (Clues){"astudent", .canvas_id = "13"}));
}

Test(roster, accents_and_punctuation) {
    const Enrolment *roster =
        read_enrolment(file_with("student\nStüdent O'A\nStudent É\nStudent È\nab1-2\n"));
    const Enrolled *a = roster->students.items;
    cr_expect_eq(find_enrolled(roster, (Clues){.name = "Student OA"}), a);
    cr_expect_eq(find_enrolled(roster, (Clues){.name = "O’A, Stüdent"}), a);
    cr_expect_eq(find_enrolled(roster, (Clues){.name = "Student È"}), a + 2);
    cr_expect_null(find_enrolled(roster, (Clues){.name = "Student E"}));
    cr_expect_null(find_enrolled(roster, (Clues){.name = "ab12"}));
}

Test(roster, numbers_that_a_spreadsheet_rewrote) {
    const Enrolment *roster = read_enrolment(file_with("student,canvas id\nStudent A,101.0\n"));
    cr_expect_str_eq(roster->students.items[0].canvas_id, "101");
    const char *rounded = file_with("student,canvas id\nStudent A,1.23457E+11\n");
    EXPECT_REFUSAL("has rounded", read_enrolment(rounded));
}

Test(roster, groups) {
    const Enrolment *roster = read_enrolment(
        file_with("student,group\nA,Team 1\nB,Team 1\nC,Team 2.1\nD,Team 21\nE,F\nF,F\nG,\n"));
    cr_expect_eq(group_called(roster, "team1").count, 2);
    cr_expect_eq(group_called(roster, "team21").count, 0); // it could be either
    cr_expect_eq(group_called(roster, "F").count, 0);      // it could be the student
}

Test(roster, mistakes) {
    const char *twice = file_with("student\nStudent A\nstudent a\n");
    const char *headless = file_with("Student A,1\n"), *empty = file_with("student,email\n");
    EXPECT_REFUSAL("twice", read_enrolment(twice));
    EXPECT_REFUSAL("needs a header", read_enrolment(headless));
    EXPECT_REFUSAL("lists no student", read_enrolment(empty));
}

static Book book_with(const char *path) {
    Book book = read_book(NULL);
    apply_course(&book, path);
    return book;
}

static const char COURSE[] =
    "title = T\ntime_zone = +02:00\nlate = 10% per day\ndrop = 1\nspeed = off\nunsafe = 50%\n"
    "[lab one]\nchapters = 1\nwithout = overlap\nweight = 2\ndeadline = 2026-10-09 17:00\n"
    "[lab two]\nexercises = pi_serial\nweight = 3\nlate = none\n"
    "[question why]\nlab = one\npoints = 2\ntext = Why # so?\n"
    "[question how]\nlab = one\npoints = 1\ntext = How?\n";

Test(labs, inherit_from_the_course) {
    Book book = book_with(file_with(COURSE));
    const Lab *labs = book.course->labs.items;
    cr_expect(labs[0].late.part == 0.1 && labs[0].late.period == DAY && labs[1].late.part == 0);
    cr_expect_str_eq(time_text(labs[0].deadline, NULL), "2026-10-09 15:00 UTC");
    cr_expect_str_eq(labs[0].questions.items[0].text, "Why # so?");
    cr_expect(exercise_named(&book, "overlap")->left_out);
    choose_lab(&book, "TWO");
    cr_expect_eq(select_exercises(&book, NULL, NULL).count, 1);
}

Test(labs, reach_students_unchanged) {
    const Book ours = book_with(file_with(COURSE));
    const Book theirs =
        book_with(file_with(course_for_students(&ours, select_exercises(&ours, NULL, NULL))));
    const Lab *a = ours.course->labs.items, *b = theirs.course->labs.items;
    cr_expect(!theirs.course->speed && exercise_named(&theirs, "multiply")->credit.unsafe == 0.5);
    cr_expect(a->deadline == b->deadline && a->exercises.count == b->exercises.count);
    cr_expect_str_eq(blank_answers(a), blank_answers(b));
}

Test(labs, mistakes) {
    const char *const mistakes[][2] = {
        {"[lab a]\nchapters = 1\ndeadline = 2026-10-09 17:00\n", ":3: `2026-10-09 17:00` needs a"},
        {"[lab a]\nchapters = 1\nweight = 1\n[lab b]\nchapters = 2\n", "[lab b] needs a weight"},
        {"[lab a]\nchapters = 1\nlate = 10\n", "late must be like"},
        {"[lab a]\nweight = 1\n", "has no exercises"},
        {"drop = 1\n[lab a]\nchapters = 1\n", "from 0 to 0"},
        {"late = 10%\n", "is for labs"},
        {"[lab a]\nchapters = 1\n[question q]\nlab = b\npoints = 1\ntext = ?\n", "no lab `b`"},
        {"[lab ../a]\nchapters = 1\n", "the name may have"}};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        const char *path = file_with(mistakes[i][0]);
        EXPECT_REFUSAL(mistakes[i][1], book_with(path));
    }
}

Test(stamp, tells_another_lab_from_another_version) {
    Book book = book_with(file_with(COURSE));
    choose_lab(&book, "one");
    Stamp stamp = stamp_for(&book, (Selection){0});
    cr_expect_null(check_stamp(&book, stamp_as_text(&stamp)).note);
    cr_expect_null(check_stamp(&book, "not a stamp").note);
    stamp.version = "0.9";
    const Mismatch older = check_stamp(&book, stamp_as_text(&stamp));
    cr_expect(strstr(older.note, "version 0.9") && !older.is_other_work);
    choose_lab(&book, "two");
    const Mismatch other = check_stamp(&book, stamp_as_text(&stamp));
    cr_expect(strstr(other.note, "made for one, not for two") && other.is_other_work);
}

Test(written_answers, lose_no_word) {
    const Lab *lab = book_with(file_with(COURSE)).course->labs.items;
    const WrittenAnswers blank = read_answers(lab, blank_answers(lab));
    cr_expect(!*blank.loose && !*list_join(blank.answers, ""));
    const WrittenAnswers read = read_answers(
        lab, "Hello.\n# HOW: thus\n## However\nmore\n## why (2 points)\n> Why # so?\nSo.");
    cr_expect_str_eq(read.loose, "Hello.");
    cr_expect_str_eq(read.answers.items[0], "So.");
    cr_expect_str_eq(read.answers.items[1], "thus\n## However\nmore");
}
