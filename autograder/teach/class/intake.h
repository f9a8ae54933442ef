// From what one student has handed in to their answers: every version is kept (versions.h), the
// one that counts is searched (submission.h), and a file is chosen for each exercise.
#ifndef CLASS_INTAKE_H
#define CLASS_INTAKE_H

#include "student.h"

// Copies each answer to its taken_file, and keeps a record, which read_intake gives back.
// Returns how the submission's stamp differs from the class's, or NULL.
const char *take_in(Student student, Deadline deadline);

#endif
