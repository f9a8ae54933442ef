// The page that each student gets back, and the zip in which an LMS takes them all at once.
#ifndef CLASS_FEEDBACK_H
#define CLASS_FEEDBACK_H

#include "worksheet.h"

// With SPEED=off, the points for speed are not part of the total, and so are not missing from it.
double unmeasured_in(const Class *class, const Exercise *exercise, const Result *result);

// `steps` lead from the automatic marks to the total. Changes `file`.
void write_feedback(const Student *student, ResultFile *file, List steps, bool hides_seed);

// OUT/feedback.zip, if an LMS would take anyone's page. `sheet` may be NULL.
void write_feedback_zip(const Class *class, Students students, const Worksheet *sheet);

#endif
