// The HTML pages. Each is self-contained, and all that comes from a result stays text.
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include "standings.h"

const char *html_report(const ResultFile *file, const char *title);

// For a student of a class. `account` has a sentence for each step from these marks to the total.
const char *feedback_page(const ResultFile *file, const char *title, List account);

// For the lab: who is stuck where, the most common diagnoses and the fastest answers. Each name
// links to students/KEY/feedback.html.
const char *overview_page(const Standings *class);

#endif
