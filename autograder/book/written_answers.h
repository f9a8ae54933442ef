// The file in which a student answers a lab's questions: Markdown, with a heading for each.
//
//     write_text(text("work/%s", answers_file_name(lab)), blank_answers(lab));
//     const WrittenAnswers read = read_answers(lab, what_came_back);
#ifndef BOOK_WRITTEN_ANSWERS_H
#define BOOK_WRITTEN_ANSWERS_H

#include "course.h"

const char *answers_file_name(const Lab *lab); // "answers-lab1.md"
const char *blank_answers(const Lab *lab);

typedef struct {
    List answers;      // one for each of the lab's questions; "" if nothing was written
    const char *loose; // what was written above the first question, or ""
} WrittenAnswers;

// Takes out only what blank_answers put in, so that no word of the student's is lost.
WrittenAnswers read_answers(const Lab *lab, const char *string);

#endif
